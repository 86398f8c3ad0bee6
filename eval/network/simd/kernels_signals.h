// The kernels that handle signals. Include it after kernels_body.h, with two more primitives: multiply_high
// (the upper half of each product) and total. Vectors that are wider than SIGNAL_BLOCK also need load_halves.

enum { MAX_SIGNAL_VECTORS = 2 * MAX_SIGNALS / LANES };

_Static_assert(2 * SIGNAL_BLOCK % LANES == 0, "signals fill whole vectors");
_Static_assert(MAX_SIGNALS == 2 * SIGNAL_BLOCK, "there is a case for each width");
_Static_assert(RANGE_STEPS == 2, "receive takes two steps each way");
_Static_assert(RANGE_COUNT *RANGE_STEPS <= BORDER, "a range ends within the walls");
_Static_assert(KERNEL_GATE_BITS == 16 - 2, "gated multiplies by four");
_Static_assert((uint64_t)MAX_STONES *DIRECTION_COUNT *RANGE_STEPS * 2 * (2 * MAX_FEATURE) *
                       (2 * MAX_FEATURE) <=
                   UINT32_MAX,
               "a link fits, even if every gate doubles its signal");

TARGET static inline Vector gated(Vector signals, const int16_t *gate) {
    Vector doubled = add(signals, signals);
    return multiply_high(add(doubled, doubled), load(gate));
}

SPECIALISED const int16_t *line_gates(const Tables *tables, uint32_t shapes, int direction, int signals) {
    // Each byte of these pairs Black's shape with White's, for one direction.
    uint32_t pairs = direction % 2 ? (shapes & 0xF0F0) | (shapes >> 20 & 0x0F0F)
                                   : (shapes << 4 & 0xF0F0) | (shapes >> 16 & 0x0F0F);
    return tables->gates + (size_t)(uint8_t)(pairs >> 8 * (direction / 2)) * 2 * signals;
}

// What the neighbours along one line send. `sent` is those lanes' place in the first slot.
SPECIALISED Vector receive(const char *sent, const Slot *centre, int direction, int range) {
    const int inner = (range * RANGE_STEPS + 1) * direction_step(direction);
    const int outer = inner + direction_step(direction);
    return add(
        add(load((const int16_t *)(sent + centre[inner])), load((const int16_t *)(sent + centre[-inner]))),
        add(load((const int16_t *)(sent + centre[outer])), load((const int16_t *)(sent + centre[-outer]))));
}

// The first channels of each view, side by side.
SPECIALISED Vector own_signals(const int16_t *features, int channels, int lane, int signals) {
#ifdef VECTOR_HOLDS_BOTH_VIEWS
    if (signals < LANES) {
        return load_halves(features, features + channels);
    }
#endif
    return load(features + lane / signals * channels + lane % signals);
}

// One point at a time, so that a pair whose points both change is counted once.
SPECIALISED void relink_width(const Tables *shared, const Board *board, const Update *update, uint32_t *links,
                              int signals) {
    const Tables tables = *shared;
    const Update points = *update;
    const int channels = (int)tables.shape.channels;
    const int vectors = 2 * signals / LANES;
    const Slot stride = slot_bytes(tables.shape);
    char *const all_sent = (char *)(slot_features(&tables, 0) + 2 * channels);
    Sums sums[MAX_SIGNAL_VECTORS];
    for (int i = 0; i < vectors; i++) {
        sums[i] = no_sums();
    }
    for (int n = 0; n < points.count; n++) {
        const Displaced old = points.displaced[n];
        const Slot slot = n < points.empty_count ? points.first_slot + n * stride : NO_FEATURES;
        const uint32_t shapes = board->shapes[old.point];
#pragma GCC unroll 4
        for (int i = 0; i < vectors; i++) {
            Vector own = own_signals(slot_features(&tables, slot), channels, i * LANES, signals);
#pragma GCC unroll 4
            for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
                char *sent = all_sent + sizeof(int16_t) * (direction * 2 * signals + i * LANES);
                Vector fresh = gated(own, line_gates(&tables, shapes, direction, signals) + i * LANES);
                sums[i] = multiply_add(sums[i], subtract(fresh, load((const int16_t *)(sent + old.slot))),
                                       receive(sent, tables.slots + old.point, direction, CLOSE_RANGE));
                store((int16_t *)(sent + slot), fresh);
            }
        }
        tables.slots[old.point] = slot;
    }
    int32_t changes[MAX_SIGNALS];
    for (int i = 0; i < vectors; i++) {
        store_sums(changes + i * (LANES / 2), sums[i]);
    }
    for (int i = 0; i < signals; i++) {
        links[i] += (uint32_t)changes[i];
    }
}

TARGET static void relink(const Tables *tables, const Board *board, const Update *update, uint32_t *links) {
    if (tables->shape.signals == SIGNAL_BLOCK) {
        relink_width(tables, board, update, links, SIGNAL_BLOCK);
    } else {
        relink_width(tables, board, update, links, MAX_SIGNALS);
    }
}

SPECIALISED void policy_dot_width(const Tables *shared, const Board *board, const int16_t *weights,
                                  const PointList *points, int *restrict products, int signals) {
    const Tables tables = *shared;
    const int channels = (int)tables.shape.channels;
    const char *const all_sent = (const char *)(slot_features(&tables, 0) + 2 * channels);
    for (int n = 0, count = points->count; n < count; n++) {
        const Slot *centre = tables.slots + points->points[n];
        const int16_t *features = slot_features(&tables, *centre);
        const uint32_t shapes = board->shapes[points->points[n]];
        Sums sums = no_sums();
        for (int first = 0; first < 2 * channels; first += 2 * UNIT_BLOCK) {
#pragma GCC unroll 8
            for (int lane = 0; lane < 2 * UNIT_BLOCK; lane += LANES) {
                sums = multiply_add(sums, load(weights + first + lane), load(features + first + lane));
            }
        }
#pragma GCC unroll 4
        for (int lane = 0; lane < 2 * signals; lane += LANES) {
            const Vector own = own_signals(features, channels, lane, signals);
#pragma GCC unroll 2
            for (int range = 0; range < RANGE_COUNT; range++) {
                const int16_t *terms = weights + 2 * channels + range * 4 * signals + lane;
                Vector lines[DIRECTION_COUNT];
#pragma GCC unroll 4
                for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
                    const char *sent = all_sent + sizeof(int16_t) * (direction * 2 * signals + lane);
                    lines[direction] = gated(receive(sent, centre, direction, range),
                                             line_gates(&tables, shapes, direction, signals) + lane);
                }
                Vector received =
                    clip(shift_down(add(add(lines[0], lines[1]), add(lines[2], lines[3])), RECEIVED_SHIFT));
                sums = multiply_add(sums, load(terms), received);
                sums = multiply_add(sums, load(terms + 2 * signals), scaled_product(received, own));
            }
        }
        products[n] = total(sums);
    }
}

TARGET static void policy_dot(const Tables *tables, const Board *board, const int16_t *weights,
                              const PointList *points, int *products) {
    if (tables->shape.signals == SIGNAL_BLOCK) {
        policy_dot_width(tables, board, weights, points, products, SIGNAL_BLOCK);
    } else {
        policy_dot_width(tables, board, weights, points, products, MAX_SIGNALS);
    }
}
