// The .npy container, as far as a stack of boards needs it.
#pragma once

#include "base/buffer.h"
#include "base/text.h"

typedef struct {
    int64_t boards;
    int64_t height;
    int64_t width;
    char kind; // NumPy's: b, i, u or f
    int item_bytes;
    bool big_endian;
    bool fortran_order;
    const unsigned char *data; // points into the file
} NpyArray;

bool npy_has_magic(const Buffer *content);

// Fails unless the file holds every number of an array with two or three dimensions.
bool npy_array_parse(const Buffer *content, NpyArray *array, Error *error);

double npy_array_at(const NpyArray *array, int64_t board, int y, int x);

// For int8 numbers in row order, which the caller adds.
void npy_array_write_header(int boards, int height, int width, Buffer *out);
