// The kernels that handle signals. Include it after kernels_body.h, with one more primitive: total.
// Vectors that hold the signals of both views also need load_halves.

enum { SIGNAL_VECTORS = SIGNALS / LANES };

_Static_assert(SIGNALS % LANES == 0, "signals fill whole vectors");

TARGET static inline Vector signals_both_ways(const Signals *centre, int step, int lane) {
    return add(load(centre[step].channels + lane), load(centre[-step].channels + lane));
}

_Static_assert(SIGNAL_REACH == 2, "receive takes two steps each way");

TARGET static inline Vector receive(const Signals *centre, int lane) {
    Vector lines[DIRECTION_COUNT];
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int step = direction_step(direction);
        lines[direction] =
            add(signals_both_ways(centre, step, lane), signals_both_ways(centre, 2 * step, lane));
    }
    return add(add(lines[0], lines[1]), add(lines[2], lines[3]));
}

// The first channels of each view, side by side.
TARGET static inline Vector signals_sent(const Features *features, int lane) {
#ifdef VECTOR_HOLDS_BOTH_VIEWS
    return load_halves(features->views[BLACK] + lane, features->views[WHITE] + lane);
#else
    return load(&features->views[lane / VIEW_SIGNALS][lane % VIEW_SIGNALS]);
#endif
}

// One point at a time, so that a pair whose points both change is counted once.
TARGET static void relink(const Tables *tables, const uint16_t *slots, const PointList *points,
                          Signals *displaced, int32_t links[LINKS]) {
    Signals *signals = tables->signals;
    const Features *features_by_slot = tables->features_by_slot;
    Sums sums[SIGNAL_VECTORS];
    for (int i = 0; i < SIGNAL_VECTORS; i++) {
        sums[i] = no_sums();
    }
    for (int n = 0, count = points->count; n < count; n++) {
        const Features *features = &features_by_slot[slots[points->points[n]]];
        Signals *own = &signals[points->points[n]];
#pragma GCC unroll 2
        for (int i = 0; i < SIGNAL_VECTORS; i++) {
            Vector old = load(own->channels + i * LANES);
            Vector fresh = signals_sent(features, i * LANES);
            sums[i] = multiply_add(sums[i], subtract(fresh, old), receive(own, i * LANES));
            store(own->channels + i * LANES, fresh);
            store(displaced[n].channels + i * LANES, old);
        }
    }
    int32_t changes[SIGNAL_VECTORS * LANES / 2];
    for (int i = 0; i < SIGNAL_VECTORS; i++) {
        store_sums(changes + i * (LANES / 2), sums[i]);
    }
    for (int i = 0; i < LINKS; i++) {
        links[i] += changes[i];
    }
}

TARGET static void policy_dot(const Tables *tables, const PolicyWeights *policy, const uint16_t *slots,
                              const PointList *points, int *restrict products) {
    const Tables local = *tables;
    const PolicyWeights weights = *policy; // a copy, which can stay in registers
    for (int n = 0, count = points->count; n < count; n++) {
        const Features *features = &local.features_by_slot[slots[points->points[n]]];
        const Signals *own = &local.signals[points->points[n]];
        Sums sums = no_sums();
#pragma GCC unroll 8
        for (int i = 0; i < VECTORS; i++) {
            int view = i / VIEW_VECTORS;
            int lane = i % VIEW_VECTORS * LANES;
            sums = multiply_add(sums, load(&weights.features.views[view][lane]),
                                load(&features->views[view][lane]));
        }
#pragma GCC unroll 2
        for (int lane = 0; lane < SIGNALS; lane += LANES) {
            Vector received = clip(shift_down(receive(own, lane), RECEIVED_SHIFT));
            Vector echoed = scaled_product(received, load(own->channels + lane));
            sums = multiply_add(sums, load(weights.received.channels + lane), received);
            sums = multiply_add(sums, load(weights.echoed.channels + lane), echoed);
        }
        products[n] = total(sums);
    }
}
