// The kernels, written once. The including file first defines the function attribute TARGET,
// a Vector of LANES 16-bit lanes, Sums of half as many 32-bit lanes, and these primitives over them:
//
//   load, store, widen (loads 8-bit lanes), add, subtract, clip (to 0..MAX_ROW_SUM), multiply,
//   shift_down (with the sign), repeat_pair, no_sums, multiply_add (of neighbouring lanes), store_sums.
//
// Vectors of more than eight lanes also need load_halves, and define LOADS_HALVES.
// All arithmetic wraps, so that even absurd weights give the same result on every path.

// Compiled anew for each constant width that it is called with, so that its vectors stay in registers.
#define SPECIALISED TARGET __attribute__((always_inline)) static inline

enum {
    BLOCK_SUMS = UNIT_BLOCK / (LANES / 2),
    // So many points' features can be traded before a 16-bit lane overflows.
    MAX_TRADES = INT16_MAX / MAX_FEATURE,
};

static inline int16_t *slot_features(const Tables *tables, Slot slot) {
    return (int16_t *)(tables->slot_memory + slot);
}

TARGET static inline Vector zeros(void) {
    static const int16_t lanes[LANES];
    return load(lanes);
}

// From `lane` on, of `count` lanes at `first` followed by as many at `second`.
SPECIALISED Vector load_both(const int16_t *first, const int16_t *second, int count, int lane) {
#ifdef LOADS_HALVES
    if (count < LANES) {
        return load_halves(first, second);
    }
#endif
    return load((lane < count ? first : second) + lane % count);
}

// For lanes of 0 to 255, one of them at most MAX_ROW_SUM.
TARGET static inline Vector scaled_product(Vector a, Vector b) {
    return shift_down(multiply(a, b), ROW_BITS);
}

SPECIALISED Vector view_features(const Tables *tables, const PointRows *rows, int view, int lane,
                                 int channels) {
    Vector sum = add(widen(tables->shapes[view][0] + lane + (size_t)rows->combinations[view] * channels),
                     widen(tables->shapes[view][1] + lane + (size_t)rows->combinations[view ^ 1] * channels));
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        size_t row = rows->windows[direction][view];
        sum = add(sum, widen(tables->windows[direction / 2] + lane + row * channels));
    }
    sum = clip(add(sum, widen(tables->rings + lane + (size_t)rows->rings[view] * channels)));
    return scaled_product(sum, sum);
}

// Trades the update's points from `first` to `end`, and stores what that adds to the sums.
SPECIALISED void trade_features(const Tables *shared, const Update *update, int first, int end, int channels,
                                int16_t *change) {
    const Tables tables = *shared; // copies, which the stores below cannot alias
    const Update points = *update;
    const Slot stride = slot_bytes(tables.shape);
    const int vectors = 2 * channels / LANES;
    Vector sums[2 * MAX_CHANNELS / LANES];
#pragma GCC unroll 16
    for (int i = 0; i < vectors; i++) {
        sums[i] = zeros();
    }
    int n = first;
    for (; n < end && n < points.empty_count; n++) {
        const PointRows rows = points.rows[n];
        const int16_t *old = slot_features(&tables, points.displaced[n].slot);
        int16_t *fresh = slot_features(&tables, points.first_slot + n * stride);
#pragma GCC unroll 16
        for (int i = 0; i < vectors; i++) {
            Vector features =
                view_features(&tables, &rows, i * LANES / channels, i * LANES % channels, channels);
            sums[i] = add(sums[i], subtract(features, load(old + i * LANES)));
            store(fresh + i * LANES, features);
        }
    }
    for (; n < end; n++) {
#pragma GCC unroll 16
        for (int i = 0; i < vectors; i++) {
            sums[i] = subtract(sums[i], load(slot_features(&tables, points.displaced[n].slot) + i * LANES));
        }
    }
#pragma GCC unroll 16
    for (int i = 0; i < vectors; i++) {
        store(change + i * LANES, sums[i]);
    }
}

SPECIALISED void refresh_width(const Tables *tables, const Update *update, const int32_t *below,
                               int32_t *restrict sums, int channels) {
    for (int i = 0; i < 2 * channels; i++) {
        sums[i] = below[i];
    }
    for (int first = 0; first < update->count; first += MAX_TRADES) {
        int16_t change[2 * MAX_CHANNELS];
        int end = first + MAX_TRADES < update->count ? first + MAX_TRADES : update->count;
        trade_features(tables, update, first, end, channels, change);
        for (int i = 0; i < 2 * channels; i++) {
            sums[i] += change[i];
        }
    }
}

_Static_assert(MAX_CHANNELS == 4 * UNIT_BLOCK, "refresh has a case for each width");

TARGET static void refresh(const Tables *tables, const Update *update, const int32_t *below, int32_t *sums) {
    switch (tables->shape.channels / UNIT_BLOCK) {
    case 1:
        refresh_width(tables, update, below, sums, UNIT_BLOCK);
        break;
    case 2:
        refresh_width(tables, update, below, sums, 2 * UNIT_BLOCK);
        break;
    case 3:
        refresh_width(tables, update, below, sums, 3 * UNIT_BLOCK);
        break;
    default:
        refresh_width(tables, update, below, sums, 4 * UNIT_BLOCK);
    }
}

// The first `size` outputs of a layer that is `width` wide.
SPECIALISED void dense_block(const int16_t *input, int count, const int16_t *weights, const int16_t *bias,
                             int width, int size, bool clipped, int16_t *restrict output) {
    const int vectors = size / (LANES / 2);
    Sums sums[BLOCK_SUMS];
    int32_t totals[UNIT_BLOCK];
    for (int i = 0; i < vectors; i++) {
        sums[i] = no_sums();
    }
#pragma GCC unroll 4
    for (int pair = 0; pair < count / 2; pair++) {
        Vector inputs = repeat_pair(input + 2 * pair);
#pragma GCC unroll 8
        for (int i = 0; i < vectors; i++) {
            sums[i] = multiply_add(sums[i], inputs, load(weights + 2 * pair * width + i * LANES));
        }
    }
    for (int i = 0; i < vectors; i++) {
        store_sums(totals + i * (LANES / 2), sums[i]);
    }
    const int least = clipped ? 0 : INT16_MIN;
    const int most = clipped ? MAX_HIDDEN : INT16_MAX;
    for (int i = 0; i < size; i++) {
        int value = (totals[i] >> WEIGHT_BITS) + bias[i];
        value = value < least ? least : value;
        output[i] = (int16_t)(value > most ? most : value);
    }
}

TARGET static void dense(const int16_t *input, int count, const int16_t *weights, const int16_t *bias,
                         int width, bool clipped, int16_t *restrict output) {
    int first = 0;
    for (; first + UNIT_BLOCK <= width; first += UNIT_BLOCK) {
        dense_block(input, count, weights + 2 * first, bias + first, width, UNIT_BLOCK, clipped,
                    output + first);
    }
    if (first < width) {
        dense_block(input, count, weights + 2 * first, bias + first, width, THREAT_BLOCK, clipped,
                    output + first);
    }
}
