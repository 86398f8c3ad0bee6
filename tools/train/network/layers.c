// The dense layers in a pass.
#include "tools/train/matrix.h"
#include "tools/train/network/pass.h"

#include <string.h>

void layer_forward(const Pass *pass, const Layer *layer, int bias, const float *input, float *output) {
    const Tensor *tensor = layer->weights;
    memcpy(output, pass->weights + bias, tensor->width * sizeof *output);
    matrix_add_product(output, matrix_of(input, 1, tensor->rows), pass->weights + tensor->offset,
                       tensor->width);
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
