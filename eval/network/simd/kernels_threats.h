// The kernels for a head that reads threat units. Include it after kernels_body.h, with maximum and four more
// primitives, which all saturate: add_saturated, add_neighbours (of two vectors, into one), store_bytes
// (without a sign), and multiply_bytes (those by bytes with a sign, adding each lane's two products).

#include <math.h>

// A unit's sum has two lanes, one for each pair of four inputs. As many hold a block of units at two points.
enum { BLOCK_VECTORS = 2 * THREAT_BLOCK / LANES };

_Static_assert((int)THREAT_BATCH <= MAX_TRADES, "a batch's sums fit in 16 bits");

// A pair's inputs, in blocks of bytes. The steps are in words.
typedef struct {
    const int16_t *words;
    int blocks, block_step, point_step;
} PairInputs;

// A block of units at both points of a pair, over all the pairs so far.
typedef struct {
    _Alignas(CACHE_LINE) int16_t squares[2 * THREAT_BLOCK];
    int16_t maxima[2 * THREAT_BLOCK];
} BlockPool;

SPECIALISED void weigh_bytes(PairInputs inputs, const int16_t *weights, int width,
                             Vector sums[2 * BLOCK_VECTORS]) {
#pragma GCC unroll 8
    for (int i = 0; i < 2 * BLOCK_VECTORS; i++) {
        sums[i] = zeros();
    }
    for (int block = 0; block < inputs.blocks; block++) {
        const int16_t *first = inputs.words + block * inputs.block_step;
        const int16_t *second = first + inputs.point_step;
#pragma GCC unroll 16
        for (int step = 0; step < BLOCK_WORDS / 2 * BLOCK_VECTORS; step++) {
            const int word = step / BLOCK_VECTORS * 2;
            const int i = step % BLOCK_VECTORS;
            const Vector row = load(weights + (block * BLOCK_WORDS + word) * width + i * LANES);
            sums[i] = add_saturated(sums[i], multiply_bytes(repeat_pair(first + word), row));
            sums[BLOCK_VECTORS + i] =
                add_saturated(sums[BLOCK_VECTORS + i], multiply_bytes(repeat_pair(second + word), row));
        }
    }
}

SPECIALISED void finish_units(const Vector sums[2 * BLOCK_VECTORS], const int16_t *context,
                              const int16_t *first_bias, const int16_t *second_bias, bool has_maxima,
                              BlockPool *pool, int16_t *outputs) {
#pragma GCC unroll 4
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        const int lane = i * LANES;
        Vector sum = shift_down(add_neighbours(sums[2 * i], sums[2 * i + 1]),
                                ROW_BITS + THREAT_WEIGHT_BITS - HEAD_BITS);
        sum = add_saturated(sum, load_both(context, context, THREAT_BLOCK, lane));
        sum = add_saturated(sum, load_both(first_bias, second_bias, THREAT_BLOCK, lane));
        const Vector units = clip(shift_down(sum, HEAD_BITS - ROW_BITS));
        store(pool->squares + lane, add(load(pool->squares + lane), scaled_product(units, units)));
        if (has_maxima) {
            store(pool->maxima + lane, maximum(load(pool->maxima + lane), units));
        }
        store_bytes(outputs + lane / 2, units);
    }
}

// `maxima` may be NULL. Inlined, these loops would not be vectorised.
TARGET __attribute__((noinline)) static void add_to_pool(const BlockPool *block, int32_t *restrict sums,
                                                         int16_t *restrict maxima) {
    for (int i = 0; i < THREAT_BLOCK; i++) {
        sums[i] += (int16_t)(block->squares[i] + block->squares[THREAT_BLOCK + i]);
    }
    for (int i = 0; maxima && i < THREAT_BLOCK; i++) {
        maxima[i] = (int16_t)max_int(maxima[i], max_int(block->maxima[i], block->maxima[THREAT_BLOCK + i]));
    }
}

// The layer's units are `width` from `first` on. `pair_step` leads from one pair's inputs to the next's.
SPECIALISED void apply_threat_layer(ThreatLayer layer, int first, int width, Forcing batch, PairInputs inputs,
                                    int pair_step, ThreatPool *pool) {
    const bool has_maxima = first > 0;
    BlockPool blocks[SECOND_THREAT_UNITS / THREAT_BLOCK];
#pragma GCC unroll 8
    for (int i = 0; i < 2 * width; i += LANES) {
        store(blocks[i / (2 * THREAT_BLOCK)].squares + i % (2 * THREAT_BLOCK), zeros());
        store(blocks[i / (2 * THREAT_BLOCK)].maxima + i % (2 * THREAT_BLOCK), zeros());
    }
    // A missing point has this bias, which silences it whatever its inputs are.
    int16_t lowest[SECOND_THREAT_UNITS];
    for (int i = 0; i < width; i++) {
        lowest[i] = INT16_MIN;
    }
    for (int n = 0; n < batch.count; n += 2, inputs.words += pair_step) {
        ForcingPair *pair = &batch.pairs[n / 2];
        const int16_t *first_bias = layer.biases + (size_t)pair->classes[0] * width;
        const int16_t *second_bias =
            n + 1 < batch.count ? layer.biases + (size_t)pair->classes[1] * width : lowest;
#pragma GCC unroll 2
        for (int unit = 0; unit < width; unit += THREAT_BLOCK) {
            Vector sums[2 * BLOCK_VECTORS];
            weigh_bytes(inputs, layer.weights + 2 * unit, width, sums);
            finish_units(sums, pool->context + first + unit, first_bias + unit, second_bias + unit,
                         has_maxima, &blocks[unit / THREAT_BLOCK],
                         (int16_t *)pair->blocks[FIRST_UNIT_BLOCK + (first + unit) / THREAT_BLOCK]);
        }
    }
    for (int unit = 0; unit < width; unit += THREAT_BLOCK) {
        add_to_pool(&blocks[unit / THREAT_BLOCK], pool->sums + first + unit,
                    has_maxima ? pool->maxima + unit : NULL);
    }
}

TARGET static void first_threats(const Tables *tables, Colour mover, Forcing batch, const ThreatTerms *terms,
                                 ThreatPool *pool) {
    const PairInputs inputs = {(const int16_t *)terms, network_term_count(tables->shape) / THREAT_BLOCK,
                               BLOCK_WORDS, MAX_TERMS / 2};
    apply_threat_layer(tables->threats[mover].layers[0], 0, FIRST_THREAT_UNITS, batch, inputs, MAX_TERMS,
                       pool);
}

TARGET static void second_threats(const Tables *tables, Colour mover, Forcing batch, ThreatPool *pool) {
    const PairInputs inputs = {(const int16_t *)batch.pairs, SECOND_THREAT_INPUTS / THREAT_BLOCK,
                               2 * BLOCK_WORDS, BLOCK_WORDS};
    apply_threat_layer(tables->threats[mover].layers[1], FIRST_THREAT_UNITS, SECOND_THREAT_UNITS, batch,
                       inputs, sizeof(ForcingPair) / sizeof(int16_t), pool);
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
