// The kernels, written once. The including file first defines the function attribute TARGET,
// a Vector of LANES 16-bit lanes, Sums of half as many 32-bit lanes, and these primitives over them:
//
//   load, store, widen (loads 8-bit lanes), add, subtract, clip (to 0..MAX_ROW_SUM), multiply,
//   shift_down, repeat_pair, no_sums, multiply_add (of neighbouring lanes), store_sums.
//
// All arithmetic wraps, so that even absurd weights give the same result on every path.

enum { VIEW_VECTORS = VIEW_CHANNELS / LANES, VECTORS = CHANNELS / LANES, BLOCK = NARROW / (LANES / 2) };

// For lanes of 0 to 255, one of them at most MAX_ROW_SUM.
TARGET static inline Vector scaled_product(Vector a, Vector b) {
    return shift_down(multiply(a, b), ROW_BITS);
}

TARGET static void refresh(const Tables *tables, const PointRows *rows, int first_slot, int end_slot,
                           Features *sum) {
    const Tables local = *tables; // which the stores below cannot alias
    Vector sums[VECTORS];
    for (int i = 0; i < VECTORS; i++) {
        sums[i] = load(&sum->views[i / VIEW_VECTORS][i % VIEW_VECTORS * LANES]);
    }
    for (int slot = first_slot; slot < end_slot; slot++, rows++) {
        const Features *old = &local.features_by_slot[local.displaced[slot].slot];
        Features *fresh = &local.features_by_slot[slot];
#pragma GCC unroll 8
        for (int i = 0; i < VECTORS; i++) {
            int view = i / VIEW_VECTORS;
            int lane = i % VIEW_VECTORS * LANES;
            Vector features = add(widen(local.sides[view]->shapes[0][rows->combinations[view]] + lane),
                                  widen(local.sides[view]->shapes[1][rows->combinations[view ^ 1]] + lane));
#pragma GCC unroll 4
            for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
                features =
                    add(features,
                        widen(local.shared->windows[direction / 2][rows->windows[direction][view]] + lane));
            }
            features = clip(add(features, widen(local.shared->rings[rows->rings[view]] + lane)));
            features = scaled_product(features, features);
            sums[i] = add(sums[i], subtract(features, load(&old->views[view][lane])));
            store(&fresh->views[view][lane], features);
        }
    }
    for (int i = 0; i < VECTORS; i++) {
        store(&sum->views[i / VIEW_VECTORS][i % VIEW_VECTORS * LANES], sums[i]);
    }
}

TARGET static void dense(const int16_t *input, int count, const int16_t *weights, const int16_t *bias,
                         int width, int wanted, bool clipped, int16_t *restrict output) {
    for (int first = 0; first < wanted; first += NARROW) {
        Sums sums[BLOCK];
        int32_t totals[NARROW];
        for (int i = 0; i < BLOCK; i++) {
            sums[i] = no_sums();
        }
#pragma GCC unroll 4
        for (int pair = 0; pair < count / 2; pair++) {
            Vector inputs = repeat_pair(input + 2 * pair);
#pragma GCC unroll 8
            for (int i = 0; i < BLOCK; i++) {
                sums[i] =
                    multiply_add(sums[i], inputs, load(weights + 2 * (pair * width + first) + i * LANES));
            }
        }
        for (int i = 0; i < BLOCK; i++) {
            store_sums(totals + i * (LANES / 2), sums[i]);
        }
        const int least = clipped ? 0 : INT32_MIN;
        const int most = clipped ? MAX_HIDDEN : INT32_MAX;
        for (int i = 0; i < NARROW; i++) {
            int value = (totals[i] >> WEIGHT_BITS) + bias[first + i];
            value = value < least ? least : value;
            output[first + i] = (int16_t)(value > most ? most : value);
        }
    }
}
