// The kernels, written once. The including file first defines KERNELS_NAME, the function attribute TARGET,
// a Vector of LANES 16-bit lanes, Sums of half as many 32-bit lanes, and these primitives over them:
//
//   load, store, widen (loads 8-bit lanes), add, subtract, clip (to 0..MAX_ROW_SUM), square (in ROW_SCALE),
//   repeat_pair, no_sums, multiply_add (of neighbouring lanes), store_sums, total.
//
// All arithmetic wraps, so that even absurd weights give the same result on every path.

enum { VIEW_VECTORS = VIEW_CHANNELS / LANES, VECTORS = CHANNELS / LANES, BLOCK = NARROW / (LANES / 2) };

_Static_assert(HIDDEN == CHANNELS, "every dense layer has as many inputs");

TARGET static void refresh(const Tables *tables, const Refresh *points, int count, int first_slot,
                           Features *sum) {
    const Tables local = *tables; // which the stores below cannot alias
    Features *fresh = local.shelf + first_slot;
    Vector sums[VECTORS];
    for (int i = 0; i < VECTORS; i++) {
        sums[i] = load(&sum->views[i / VIEW_VECTORS][i % VIEW_VECTORS * LANES]);
    }
    for (const Refresh *point = points; point < points + count; point++, fresh++) {
#pragma GCC unroll 8
        for (int i = 0; i < VECTORS; i++) {
            int view = i / VIEW_VECTORS;
            int lane = i % VIEW_VECTORS * LANES;
            const PointRows *rows = &point->rows;
            Vector features = add(widen(local.sides[view]->shapes[0][rows->combinations[view]] + lane),
                                  widen(local.sides[view]->shapes[1][rows->combinations[view ^ 1]] + lane));
#pragma GCC unroll 4
            for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
                features =
                    add(features,
                        widen(local.shared->windows[direction / 2][rows->windows[direction][view]] + lane));
            }
            features = square(clip(add(features, widen(local.shared->rings[rows->rings[view]] + lane))));
            sums[i] = add(sums[i], subtract(features, load(&local.shelf[point->old_slot].views[view][lane])));
            store(&fresh->views[view][lane], features);
        }
    }
    for (int i = 0; i < VECTORS; i++) {
        store(&sum->views[i / VIEW_VECTORS][i % VIEW_VECTORS * LANES], sums[i]);
    }
}

TARGET static void dense(const int16_t *input, const int16_t *weights, int width, int32_t *output) {
    for (int first = 0; first < width; first += NARROW) {
        Sums sums[BLOCK];
        for (int i = 0; i < BLOCK; i++) {
            sums[i] = no_sums();
        }
#pragma GCC unroll 4
        for (int pair = 0; pair < CHANNELS / 2; pair++) {
            Vector inputs = repeat_pair(input + 2 * pair);
#pragma GCC unroll 8
            for (int i = 0; i < BLOCK; i++) {
                sums[i] =
                    multiply_add(sums[i], inputs, load(weights + 2 * (pair * width + first) + i * LANES));
            }
        }
        for (int i = 0; i < BLOCK; i++) {
            store_sums(output + first + i * (LANES / 2), sums[i]);
        }
    }
}

TARGET static void match(const Features *probe, const Features *shelf, const uint16_t *slots,
                         const PointList *points, int *products) {
    for (int n = 0, count = points->count; n < count; n++) {
        const Features *features = &shelf[slots[points->points[n]]];
        Sums sums = no_sums();
#pragma GCC unroll 8
        for (int i = 0; i < VECTORS; i++) {
            int view = i / VIEW_VECTORS;
            int lane = i % VIEW_VECTORS * LANES;
            sums = multiply_add(sums, load(&probe->views[view][lane]), load(&features->views[view][lane]));
        }
        products[n] = total(sums);
    }
}

static const Kernels KERNELS = {KERNELS_NAME, refresh, dense, match};
