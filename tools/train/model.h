// A trainable copy, in floats, of one weight file's tensors.
//
// A weight is its starting value, plus a parameter of its own, plus the shared parameters tied to it.
// Rare rows so learn from similar common ones, and the sum folds into a plain row for the engine.
#pragma once

#include "base/random.h"
#include "eval/weights.h"

typedef struct {
    size_t file_offset; // in the payload; unused in a shared tensor
    int rows;
    int width;
    int bytes;        // of a weight in the file: 1 or 2; 0 for a shared tensor, which is folded away
    float scale;      // file units to 1.0
    bool paired;      // the file interleaves each two rows, for multiply-add instructions
    float noise;      // spread of the starting values
    float rate_scale; // learning rate, relative
    float decay;      // pull towards the starting values, relative
    int twin;   // offset of Black's tensor in White's, which starts from it where a file has only one side
    int offset; // in the arrays below; set by model_add
} Tensor;

typedef struct {
    int row;
    int shared;
    int width;
} Tie;

enum { MAX_TENSORS = 56 };

typedef struct {
    Evaluation evaluation;
    Rule rule;
    int tensor_count;
    Tensor tensors[MAX_TENSORS];
    int tie_count;
    Tie *ties;
    int size; // floats in each array
    float *start;
    float *parameters;
    float *weights; // the sums
    bool rounded;   // ... to what the file can hold
} Model;

// Lays out a zeroed model: add every tensor and tie, then call model_begin. Returns the tensor's offset.
int model_add(Model *model, Tensor tensor);
void model_tie(Model *model, int row, int shared, int width);

// Starts from `earlier`, which may be for another rule, or from noise if that is NULL.
void model_begin(Model *model, const Weights *earlier, Random *random);
void model_free(Model *model);

// Brings `weights` in line with `parameters`. Rounding them to the file's steps teaches the model to bear it.
void model_fold(Model *model, bool rounded);

// Turns a gradient by weights into one by parameters, in place.
void model_unfold(const Model *model, float *gradient);

// free() the result.
Weights *model_export(const Model *model);
