#include "tools/train/model.h"

#include "base/heap.h"
#include "tools/train/vectors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int model_add(Model *model, Tensor tensor) {
    tensor.offset = model->size;
    model->size += tensor.rows * tensor.width;
    model->tensors[model->tensor_count++] = tensor;
    return tensor.offset;
}

void model_tie(Model *model, int row, int shared, int width) {
    model->ties = heap_make_room(model->ties, model->tie_count, sizeof(Tie));
    model->ties[model->tie_count++] = (Tie){row, shared, width};
}

static size_t file_position(const Tensor *tensor, int index) {
    int row = index / tensor->width;
    int column = index % tensor->width;
    int place = tensor->paired ? (row - row % 2) * tensor->width + 2 * column + row % 2 : index;
    return tensor->file_offset + (size_t)place * tensor->bytes;
}

static float file_weight(const Weights *file, const Tensor *tensor, int index) {
    const char *bytes = file->payload + file_position(tensor, index);
    int16_t wide = 0;
    memcpy(&wide, bytes, tensor->bytes);
    return (float)(tensor->bytes == 1 ? (int8_t)wide : wide) / tensor->scale;
}

void model_begin(Model *model, const Weights *earlier, Random *random) {
    model->start = heap_allocate(model->size, sizeof(float));
    model->parameters = heap_allocate(model->size, sizeof(float));
    model->weights = heap_allocate(model->size, sizeof(float));
    for (const Tensor *tensor = model->tensors; tensor < model->tensors + model->tensor_count; tensor++) {
        float *start = model->start + tensor->offset;
        for (int i = 0; i < tensor->rows * tensor->width; i++) {
            if (!earlier) {
                model->parameters[tensor->offset + i] = tensor->noise * (float)(2 * random_unit(random) - 1);
            } else if (tensor->bytes) {
                start[i] = tensor->file_offset < earlier->payload_size ? file_weight(earlier, tensor, i)
                                                                       : model->start[tensor->twin + i];
            }
        }
    }
}

void model_free(Model *model) {
    free(model->ties);
    free(model->start);
    free(model->parameters);
    free(model->weights);
}

static float largest_step(const Tensor *tensor) {
    return tensor->bytes == 1 ? INT8_MAX : INT16_MAX;
}

static void round_to_file(const Tensor *tensor, float *weights) {
    // Adding this pushes a float's fraction out of its mantissa; unlike rintf, it vectorises everywhere.
    const float rounder = 0x1.8p23F;
    const float limit = largest_step(tensor);
    const float scale = tensor->scale;
    const float step = 1 / scale;
    for (int i = 0, count = tensor->rows * tensor->width; i < count; i++) {
        float steps = weights[i] * scale;
        steps = steps > limit ? limit : steps;
        steps = steps < -limit ? -limit : steps;
        steps += rounder;
        weights[i] = (steps - rounder) * step;
    }
}

void model_fold(Model *model, bool rounded) {
    model->rounded = rounded;
    memcpy(model->weights, model->start, model->size * sizeof(float));
    vector_add(model->weights, model->parameters, model->size);
    for (const Tie *tie = model->ties; tie < model->ties + model->tie_count; tie++) {
        vector_add(model->weights + tie->row, model->parameters + tie->shared, tie->width);
    }
    for (const Tensor *tensor = model->tensors; rounded && tensor < model->tensors + model->tensor_count;
         tensor++) {
        if (tensor->bytes) {
            round_to_file(tensor, model->weights + tensor->offset);
        }
    }
}

void model_unfold(const Model *model, float *gradient) {
    for (const Tie *tie = model->ties; tie < model->ties + model->tie_count; tie++) {
        vector_add(gradient + tie->shared, gradient + tie->row, tie->width);
    }
}

Weights *model_export(const Model *model) {
    Weights *file = heap_require(weights_create(model->evaluation, model->rule));
    for (const Tensor *tensor = model->tensors; tensor < model->tensors + model->tensor_count; tensor++) {
        for (int i = 0; tensor->bytes && i < tensor->rows * tensor->width; i++) {
            float steps = rintf(model->weights[tensor->offset + i] * tensor->scale);
            int16_t weight = (int16_t)fmaxf(-largest_step(tensor), fminf(steps, largest_step(tensor)));
            memcpy(file->payload + file_position(tensor, i), &weight, tensor->bytes);
        }
    }
    weights_seal(file);
    return file;
}
