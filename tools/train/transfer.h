// Copies tensors between a model's floats and a weight file, either way.
#pragma once

#include "eval/weights.h"
#include "tools/train/model.h"

// Set the first two to read a file, or the last two to write one.
typedef struct {
    const Weights *source;
    float *read;
    const float *written;
    Weights *target;
} Transfer;

enum { MAX_AXIS_PARTS = 2 + RANGE_COUNT * 4 };

// A tensor's rows or columns, as consecutive parts. Each may be shorter in a file that is read.
typedef struct {
    int in_file[MAX_AXIS_PARTS];
    int in_model[MAX_AXIS_PARTS];
} Axis;

static inline Axis axis_of(int in_file, int in_model) {
    return (Axis){{in_file}, {in_model}};
}

// A dense layer's column is scaled down on its way into a file, if its sum could overflow 32 bits.
void transfer_tensor(const Transfer *transfer, const Tensor *tensor, size_t file_offset, Axis rows,
                     Axis columns);

static inline void transfer_whole(const Transfer *transfer, const Tensor *tensor, size_t file_offset) {
    transfer_tensor(transfer, tensor, file_offset, axis_of(tensor->rows, tensor->rows),
                    axis_of(tensor->width, tensor->width));
}
