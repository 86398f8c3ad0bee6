// A trainable copy, in floats, of the tensors of one or more weight files.
//
// A weight is its starting value plus a change. A row's change is its own parameters plus the changes of the
// rows that it is tied to. Rare rows so learn from similar common ones, and the sum folds into a plain row
// for the engine.
#pragma once

#include "base/random.h"

#include <stdbool.h>

typedef struct {
    int rows;
    int width;
    int bytes;         // of a weight in the file: 1 or 2; 0 for a tensor that is folded away
    float scale;       // file units to 1.0
    int largest_input; // of a dense layer, whose rows the file interleaves; otherwise 0
    float noise;       // spread of the parameters in a model that starts from nothing
    float rate_scale;  // learning rate, relative
    float decay;       // pull towards the starting values, relative
    bool orthogonal;   // whether it takes orthogonal steps; its rows must all be used together
    int offset;        // in the model's arrays; set by model_add, as is the next
    int first_row;
} Tensor;

typedef struct {
    int row;
    int parent;
    float share; // of the parent's change
} Tie;

typedef struct {
    const Tensor *tensor;
    int offset;
    int first_tie; // the next row's ends them
} Row;

enum { MAX_TENSORS = 320 };

typedef struct {
    int tensor_count;
    Tensor tensors[MAX_TENSORS];
    int row_count;
    Row *rows;
    int tie_count;
    Tie *ties;
    int size; // floats in each array
    float *start;
    float *parameters;
} Model;

// Lay out a zeroed model by adding every tensor and tie. Then model_begin gives it weights of zero.
const Tensor *model_add(Model *model, Tensor tensor);
void model_tie(Model *model, const Tensor *tensor, int row, const Tensor *parent, int parent_row);
void model_begin(Model *model);
void model_free(Model *model);

// An array like the model's, of zeros.
float *model_array(const Model *model);
void model_free_array(const Model *model, float *array);

// Makes one column of a tensor start from nothing.
void model_restart_column(Model *model, const Tensor *tensor, int column, Random *random);

// Makes all of them do so.
void model_restart(Model *model, Random *random);

static inline int tensor_offset(const Tensor *tensor, int row) {
    return tensor->offset + row * tensor->width;
}

static inline float random_noise(Random *random, float spread) {
    return spread * (float)(2 * random_unit(random) - 1);
}
