// The dense layers in a pass.
#include "tools/train/network/pass.h"

#include <string.h>

void layer_forward(const Pass *pass, const Layer *layer, int bias, const float *input, float *output) {
    const Tensor *tensor = layer->weights;
    for (int first = 0; first < tensor->width; first += UNIT_BLOCK) {
        Floats sums[UNIT_BLOCK / FLOAT_LANES];
        memcpy(sums, pass->weights + bias + first, sizeof sums);
        const float *row = pass->weights + tensor->offset + first;
        for (int i = 0; i < tensor->rows; i++, row += tensor->width) {
#pragma GCC unroll 4
            for (int k = 0; k < UNIT_BLOCK / FLOAT_LANES; k++) {
                sums[k] += SPLAT(input[i]) * FLOATS(row + k * FLOAT_LANES);
            }
        }
        memcpy(output + first, sums, sizeof sums);
    }
}

void layer_backward(const Pass *pass, const Layer *layer, int bias, const float *input, const float *error,
                    float *input_error) {
    const Tensor *tensor = layer->weights;
    const int width = whole_vectors(tensor->width);
    vector_add(pass->gradient + bias, error, width);
    for (int i = 0; i < tensor->rows; i++) {
        if (input[i] != 0) {
            vector_add_scaled(pass->gradient + tensor_offset(tensor, i), error, input[i], width);
            input_error[i] += vector_dot(pass->weights + tensor_offset(tensor, i), error, width);
        }
    }
}
