#include "tools/train/transfer.h"

#include <math.h>
#include <string.h>

static int file_length(const Axis *axis) {
    int length = 0;
    for (int part = 0; part < MAX_AXIS_PARTS; part++) {
        length += axis->in_file[part];
    }
    return length;
}

static int model_index(const Axis *axis, int in_file) {
    int skipped = 0;
    for (int part = 0; in_file >= axis->in_file[part]; part++) {
        in_file -= axis->in_file[part];
        skipped += axis->in_model[part];
    }
    return skipped + in_file;
}

// Inputs are never negative, so the weights of each sign have the range to themselves.
static float safe_scale(const Tensor *tensor, const float *column) {
    float sums[2] = {0, 0};
    for (int row = 0; row < tensor->rows; row++) {
        sums[column[row * tensor->width] < 0] += fabsf(column[row * tensor->width]);
    }
    // Rounding adds less than a step to each.
    int most_steps = INT32_MAX / tensor->largest_input - tensor->rows;
    return fminf(tensor->scale, (float)most_steps / fmaxf(fmaxf(sums[0], sums[1]), 1));
}

void transfer_tensor(const Transfer *transfer, const Tensor *tensor, size_t file_offset, Axis rows,
                     Axis columns) {
    const float limit = tensor->bytes == 1 ? INT8_MAX : INT16_MAX;
    const int together = tensor->largest_input ? (int)sizeof(int32_t) / tensor->bytes : 1;
    for (int column = 0, width = file_length(&columns); column < width; column++) {
        const int first = tensor->offset + model_index(&columns, column);
        const float scale = transfer->target && tensor->largest_input
                                ? safe_scale(tensor, transfer->written + first)
                                : tensor->scale;
        for (int row = 0, height = file_length(&rows); row < height; row++) {
            int index = first + model_index(&rows, row) * tensor->width;
            size_t place = (row - row % together) * width + together * column + row % together;
            size_t position = file_offset + place * tensor->bytes;
            int16_t steps = 0;
            if (transfer->target) {
                steps = (int16_t)fmaxf(-limit, fminf(rintf(transfer->written[index] * scale), limit));
                memcpy(transfer->target->payload + position, &steps, tensor->bytes);
            } else {
                memcpy(&steps, transfer->source->payload + position, tensor->bytes);
                transfer->read[index] = (float)(tensor->bytes == 1 ? (int8_t)steps : steps) / scale;
            }
        }
    }
}
