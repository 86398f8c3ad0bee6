// The kernels for a head that reads threat units. Include it after kernels_body.h, with four more primitives,
// which all saturate: add_saturated, add_neighbours (of two vectors, into one), store_bytes (without a sign),
// and multiply_bytes (those by bytes with a sign, adding each lane's two products).

#include <math.h>

enum {
    THREAT_BLOCK = FIRST_THREAT_UNITS,
    // A unit's sum has two lanes, one for each pair of four inputs.
    BLOCK_VECTORS = 2 * THREAT_BLOCK / LANES,
};

_Static_assert((int)THREAT_BATCH <= MAX_TRADES, "a batch's sums fit in 16 bits");

// A block of units at two points, which share each load of the weights.
SPECIALISED void weigh_bytes(const int16_t *inputs, int stride, int count, const int16_t *weights, int width,
                             Vector sums[2 * BLOCK_VECTORS]) {
    static const int16_t zeros[LANES];
#pragma GCC unroll 8
    for (int i = 0; i < 2 * BLOCK_VECTORS; i++) {
        sums[i] = load(zeros);
    }
    for (int first = 0; first < count / 2; first += THREAT_BLOCK / 2) {
#pragma GCC unroll 16
        for (int step = 0; step < THREAT_BLOCK / 4 * BLOCK_VECTORS; step++) {
            const int word = first + step / BLOCK_VECTORS * 2;
            const int i = step % BLOCK_VECTORS;
            const Vector row = load(weights + word * width + i * LANES);
            sums[i] = add_saturated(sums[i], multiply_bytes(repeat_pair(inputs + word), row));
            sums[BLOCK_VECTORS + i] = add_saturated(sums[BLOCK_VECTORS + i],
                                                    multiply_bytes(repeat_pair(inputs + stride + word), row));
        }
    }
}

// Adds the squares of a block at two points to `squares`. If `outputs` is not NULL, it gets the units.
SPECIALISED void finish_units(const Vector sums[2 * BLOCK_VECTORS], const int16_t *first_bias,
                              const int16_t *second_bias, int16_t *squares, int16_t *outputs) {
#pragma GCC unroll 4
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        const int lane = i * LANES;
        const Vector bias = load_both(first_bias, second_bias, THREAT_BLOCK, lane);
        const Vector sum = shift_down(add_neighbours(sums[2 * i], sums[2 * i + 1]),
                                      ROW_BITS + THREAT_WEIGHT_BITS - HEAD_BITS);
        const Vector units = clip(shift_down(add_saturated(sum, bias), HEAD_BITS - ROW_BITS));
        store(squares + lane, add(load(squares + lane), scaled_product(units, units)));
        if (outputs) {
            store_bytes(outputs + lane / 2, units);
        }
    }
}

// `inputs` has `count` bytes for each of the batch's points, `stride` words apart.
SPECIALISED void apply_threat_layer(ThreatLayer layer, int width, const ThreatBatch *batch,
                                    const int16_t *inputs, int stride, int count, int16_t *outputs,
                                    int32_t *restrict totals) {
    // A last point without a partner is paired with one of no inputs and no bias.
    static const int16_t no_bias[SECOND_THREAT_UNITS];
    _Alignas(CACHE_LINE) int16_t squares[SECOND_THREAT_UNITS / THREAT_BLOCK][2 * THREAT_BLOCK] = {0};
    for (int n = 0; n < batch->count; n += 2) {
        const int16_t *first_bias = layer.biases + batch->classes[n] * width;
        const int16_t *second_bias =
            n + 1 < batch->count ? layer.biases + batch->classes[n + 1] * width : no_bias;
#pragma GCC unroll 2
        for (int unit = 0; unit < width; unit += THREAT_BLOCK) {
            Vector sums[2 * BLOCK_VECTORS];
            weigh_bytes(inputs + n * stride, stride, count, layer.weights + 2 * unit, width, sums);
            finish_units(sums, first_bias + unit, second_bias + unit, squares[unit / THREAT_BLOCK],
                         outputs ? outputs + n * THREAT_BLOCK / 2 : NULL);
        }
    }
    for (int block = 0; block < width / THREAT_BLOCK; block++) {
        for (int i = 0; i < THREAT_BLOCK; i++) {
            totals[block * THREAT_BLOCK + i] += squares[block][i] + squares[block][THREAT_BLOCK + i];
        }
    }
}

TARGET static void sum_threats(const Tables *tables, Colour mover, const ThreatBatch *batch, int32_t *sums) {
    const ThreatLayer *layers = tables->threats[mover];
    _Alignas(CACHE_LINE) int16_t units[THREAT_BATCH * FIRST_THREAT_UNITS / 2];
    apply_threat_layer(layers[0], FIRST_THREAT_UNITS, batch, batch->terms, MAX_TERMS / 2,
                       network_term_count(tables->shape), units, sums);
    apply_threat_layer(layers[1], SECOND_THREAT_UNITS, batch, units, FIRST_THREAT_UNITS / 2,
                       FIRST_THREAT_UNITS, NULL, sums + FIRST_THREAT_UNITS);
}

// A float holds each of these numbers exactly, and every processor rounds its root alike.
TARGET static void roots(const int32_t *sums, int count, int16_t *restrict inputs) {
    for (int first = 0; first < count; first += THREAT_BLOCK) {
        for (int i = 0; i < THREAT_BLOCK; i++) {
            const float root = sqrtf((float)((sums[first + i] + ROOT_OFFSET) * HEAD_SCALE));
            inputs[first + i] = (int16_t)((int)root - ROOT_OF_OFFSET);
        }
    }
}
