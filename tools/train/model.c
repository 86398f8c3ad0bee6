#include "tools/train/model.h"

#include "base/heap.h"
#include "tools/train/vectors.h"

#include <assert.h>
#include <stdlib.h>

const Tensor *model_add(Model *model, Tensor tensor) {
    assert(model->tensor_count < MAX_TENSORS);
    tensor.offset = model->size;
    tensor.first_row = model->row_count;
    model->size += tensor.rows * tensor.width;
    model->row_count += tensor.rows;
    model->tensors[model->tensor_count] = tensor;
    return &model->tensors[model->tensor_count++];
}

void model_tie(Model *model, const Tensor *tensor, int row, const Tensor *parent, int parent_row) {
    model->ties = heap_make_room(model->ties, model->tie_count, sizeof(Tie));
    model->ties[model->tie_count++] = (Tie){tensor->first_row + row, parent->first_row + parent_row, 1};
}

// A counting sort by row, which leaves each row's `first_tie` right.
static void sort_ties(Model *model) {
    for (int i = 0; i < model->tie_count; i++) {
        model->rows[model->ties[i].row].first_tie++;
    }
    for (int row = 0; row < model->row_count; row++) {
        model->rows[row + 1].first_tie += model->rows[row].first_tie;
    }
    Tie *sorted = heap_allocate(model->tie_count, sizeof *sorted);
    for (int i = model->tie_count - 1; i >= 0; i--) {
        sorted[--model->rows[model->ties[i].row].first_tie] = model->ties[i];
    }
    free(model->ties);
    model->ties = sorted;
}

void model_begin(Model *model) {
    model->start = model_array(model);
    model->parameters = model_array(model);
    model->rows = heap_allocate((size_t)model->row_count + 1, sizeof(Row));
    for (const Tensor *tensor = model->tensors; tensor < model->tensors + model->tensor_count; tensor++) {
        for (int row = 0; row < tensor->rows; row++) {
            model->rows[tensor->first_row + row] =
                (Row){.tensor = tensor, .offset = tensor_offset(tensor, row)};
        }
    }
    sort_ties(model);
}

void model_free(Model *model) {
    free(model->rows);
    free(model->ties);
    model_free_array(model, model->start);
    model_free_array(model, model->parameters);
}

float *model_array(const Model *model) {
    return vectors_allocate(model->size * sizeof(float));
}

void model_free_array(const Model *model, float *array) {
    vectors_free(array, model->size * sizeof(float));
}

void model_restart_column(Model *model, const Tensor *tensor, int column, Random *random) {
    for (int row = 0; row < tensor->rows; row++) {
        int index = tensor_offset(tensor, row) + column;
        model->start[index] = 0;
        model->parameters[index] = tensor->noise > 0 ? random_noise(random, tensor->noise) : 0;
    }
}

void model_restart(Model *model, Random *random) {
    for (const Tensor *tensor = model->tensors; tensor < model->tensors + model->tensor_count; tensor++) {
        for (int column = 0; tensor->noise > 0 && column < tensor->width; column++) {
            model_restart_column(model, tensor, column, random);
        }
    }
}
