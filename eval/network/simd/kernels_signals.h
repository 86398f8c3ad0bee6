// The kernels that handle signals. Include it after kernels_body.h, with four more primitives: shift_up,
// multiply_high (the upper half of each product), store_bytes and total.

#include <string.h>

enum { MAX_SIGNAL_VECTORS = 2 * MAX_SIGNALS / LANES };

_Static_assert(2 * SIGNAL_BLOCK % LANES == 0, "signals fill whole vectors");
_Static_assert(MAX_SIGNALS == 2 * SIGNAL_BLOCK, "there is a case for each width");
_Static_assert(RANGE_STEPS == 2, "receive takes two steps each way");
_Static_assert(RANGE_COUNT *RANGE_STEPS <= BORDER, "a range ends within the walls");
_Static_assert((uint64_t)MAX_STONES *DIRECTION_COUNT *RANGE_STEPS * 2 * (2 * MAX_FEATURE) *
                       (2 * MAX_FEATURE) <=
                   UINT32_MAX,
               "a link fits, even if every gate doubles its signal");

TARGET static inline Vector gated(Vector signals, const int16_t *gate) {
    return multiply_high(shift_up(signals, 16 - KERNEL_GATE_BITS), load(gate));
}

SPECIALISED const int16_t *line_gates(const int16_t *gates, int kind, uint32_t shapes, int direction,
                                      int signals) {
    // Each byte of these pairs Black's shape with White's, for one direction.
    uint32_t pairs = direction % 2 ? (shapes & 0xF0F0) | (shapes >> 20 & 0x0F0F)
                                   : (shapes << 4 & 0xF0F0) | (shapes >> 16 & 0x0F0F);
    return gates + ((size_t)(uint8_t)(pairs >> 8 * (direction / 2)) * GATE_STRIDE + kind) * 2 * signals;
}

// What the neighbours along one line send. `sent` is those lanes' place in the first slot.
SPECIALISED Vector receive(const char *sent, const Slot *centre, int direction, int range) {
    const int inner = (range * RANGE_STEPS + 1) * direction_step(direction);
    const int outer = inner + direction_step(direction);
    return add(
        add(load((const int16_t *)(sent + centre[inner])), load((const int16_t *)(sent + centre[-inner]))),
        add(load((const int16_t *)(sent + centre[outer])), load((const int16_t *)(sent + centre[-outer]))));
}

// The first lanes of two views, side by side.
SPECIALISED Vector load_views(const int16_t *first, int apart, int lane, int signals) {
    return load_both(first, first + apart, signals, lane);
}

// One point at a time, so that a pair whose points both change is counted once.
SPECIALISED void send_width(const Tables *shared, const Board *board, const Update *update, uint32_t *links,
                            int signals, bool linked) {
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
            Vector own = load_views(slot_features(&tables, slot), channels, i * LANES, signals);
#pragma GCC unroll 4
            for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
                char *sent = all_sent + sizeof(int16_t) * (direction * 2 * signals + i * LANES);
                Vector fresh =
                    gated(own, line_gates(tables.gates, SENDING, shapes, direction, signals) + i * LANES);
                if (linked) {
                    sums[i] = multiply_add(sums[i], subtract(fresh, load((const int16_t *)(sent + old.slot))),
                                           receive(sent, tables.slots + old.point, direction, CLOSE_RANGE));
                }
                store((int16_t *)(sent + slot), fresh);
            }
        }
        tables.slots[old.point] = slot;
    }
    int32_t changes[MAX_SIGNALS];
    for (int i = 0; i < vectors; i++) {
        store_sums(changes + i * (LANES / 2), sums[i]);
    }
    for (int i = 0; linked && i < signals; i++) {
        links[i] += (uint32_t)changes[i];
    }
}

TARGET static void send(const Tables *tables, const Board *board, const Update *update, uint32_t *links) {
    const bool linked = tables->shape.pooling == POOLING_LINKS;
    if (tables->shape.signals == MAX_SIGNALS) {
        send_width(tables, board, update, links, MAX_SIGNALS, linked);
    } else if (linked) {
        send_width(tables, board, update, links, SIGNAL_BLOCK, true);
    } else {
        send_width(tables, board, update, links, SIGNAL_BLOCK, false);
    }
}

// For each range, what the point receives, and that times its own signals.
SPECIALISED void list_signal_terms(const Tables *tables, const Slot *centre, uint32_t shapes, int signals,
                                   int16_t *terms) {
    const int channels = (int)tables->shape.channels;
    const char *const all_sent = (const char *)(slot_features(tables, 0) + 2 * channels);
#pragma GCC unroll 4
    for (int lane = 0; lane < 2 * signals; lane += LANES) {
        const Vector own = load_views(slot_features(tables, *centre), channels, lane, signals);
#pragma GCC unroll 2
        for (int range = 0; range < RANGE_COUNT; range++) {
            Vector lines[DIRECTION_COUNT];
#pragma GCC unroll 4
            for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
                const char *sent = all_sent + sizeof(int16_t) * (direction * 2 * signals + lane);
                lines[direction] = gated(receive(sent, centre, direction, range),
                                         line_gates(tables->gates, range, shapes, direction, signals) + lane);
            }
            Vector received =
                clip(shift_down(add(add(lines[0], lines[1]), add(lines[2], lines[3])), RECEIVED_SHIFT));
            store(terms + range * 4 * signals + lane, received);
            store(terms + range * 4 * signals + 2 * signals + lane, scaled_product(received, own));
        }
    }
}

static inline size_t classes_at(const Tables *tables, const Board *board, Point point) {
    return class_pair(tables->classes, board_shapes(board, point, BLACK), board_shapes(board, point, WHITE));
}

// `count` is a multiple of two blocks.
SPECIALISED Sums weigh_terms(Sums sums, const int16_t *terms, int count, const int16_t *weights,
                             const int16_t *row) {
    for (int first = 0; first < count; first += 2 * UNIT_BLOCK) {
#pragma GCC unroll 8
        for (int lane = 0; lane < 2 * UNIT_BLOCK; lane += LANES) {
            const Vector weight = add(load(weights + first + lane), load(row + first + lane));
            sums = multiply_add(sums, weight, load(terms + first + lane));
        }
    }
    return sums;
}

SPECIALISED int weigh_point(const Tables *tables, Point point, const int16_t *signal_terms, int signals,
                            const int16_t *weights, const int16_t *row) {
    const int count = 2 * (int)tables->shape.channels;
    const Sums sums =
        weigh_terms(no_sums(), slot_features(tables, tables->slots[point]), count, weights, row);
    return total(weigh_terms(sums, signal_terms, RANGE_COUNT * 4 * signals, weights + count, row + count));
}

// In two loops over a few points at a time: as one, it needs more registers than there are.
SPECIALISED void policy_dot_width(const Tables *shared, const Board *board, const int16_t *weights,
                                  const int16_t *class_weights, const PointList *points,
                                  int *restrict products, int signals) {
    enum { POINTS_AT_A_TIME = 16 };
    const Tables tables = *shared;
    const int signal_count = RANGE_COUNT * 4 * signals;
    _Alignas(64) int16_t terms[POINTS_AT_A_TIME * RANGE_COUNT * 4 * MAX_SIGNALS];
    for (int first = 0; first < points->count; first += POINTS_AT_A_TIME) {
        const int16_t *batch = points->points + first;
        const int count = points->count - first < POINTS_AT_A_TIME ? points->count - first : POINTS_AT_A_TIME;
        for (int n = 0; n < count; n++) {
            list_signal_terms(&tables, tables.slots + batch[n], board->shapes[batch[n]], signals,
                              terms + n * signal_count);
        }
        for (int n = 0; n < count; n++) {
            const size_t pair = classes_at(&tables, board, batch[n]);
            products[first + n] = weigh_point(&tables, batch[n], terms + n * signal_count, signals, weights,
                                              class_weights + pair * network_term_count(tables.shape));
        }
    }
}

TARGET static void policy_dot(const Tables *tables, const Board *board, const int16_t *weights, int urgency,
                              const PointList *points, int *products) {
    const int16_t *class_weights =
        tables->class_weights[board->side] + urgency * CLASS_PAIRS * network_term_count(tables->shape);
    if (tables->shape.signals == SIGNAL_BLOCK) {
        policy_dot_width(tables, board, weights, class_weights, points, products, SIGNAL_BLOCK);
    } else {
        policy_dot_width(tables, board, weights, class_weights, points, products, MAX_SIGNALS);
    }
}

SPECIALISED void store_channels(int16_t *to, const int16_t *view, int channels) {
    for (const int16_t *end = view + channels; view < end; view += UNIT_BLOCK, to += UNIT_BLOCK / 2) {
#pragma GCC unroll 4
        for (int lane = 0; lane < UNIT_BLOCK; lane += LANES) {
            store_bytes(to + lane / 2, load(view + lane));
        }
    }
}

// In two loops, as policy_dot is.
SPECIALISED void list_terms_width(const Tables *shared, const Board *board, Forcing batch,
                                  ThreatTerms *restrict bytes, int signals) {
    const Tables tables = *shared;
    const int channels = (int)tables.shape.channels;
    const Colour mover = board->side;
    const int to_waiter = mover == BLACK ? signals : -signals;
    for (int n = 0; n < batch.count; n++) {
        const Point point = forcing_point(batch, n);
        _Alignas(32) int16_t terms[RANGE_COUNT * 4 * MAX_SIGNALS];
        list_signal_terms(&tables, tables.slots + point, board->shapes[point], signals, terms);
#pragma GCC unroll 8
        for (int i = 0; i < RANGE_COUNT * 4 * signals; i += LANES) {
            const int lane = i % (2 * signals);
            store_bytes(bytes->words[n] + channels + i / 2,
                        load_views(terms + i - lane + (int)mover * signals, to_waiter, lane, signals));
        }
    }
    for (int n = 0; n < batch.count; n++) {
        const Point point = forcing_point(batch, n);
        const int16_t *features = slot_features(&tables, tables.slots[point]);
        store_channels(bytes->words[n], features + (int)mover * channels, channels);
        store_channels(bytes->words[n] + channels / 2, features + (int)opponent(mover) * channels, channels);
        batch.pairs[n / 2].classes[n % 2] = (uint16_t)class_pair(
            tables.classes, board_shapes(board, point, mover), board_shapes(board, point, opponent(mover)));
    }
}

TARGET static void list_terms(const Tables *tables, const Board *board, Forcing batch, ThreatTerms *terms) {
    if (batch.count % 2) {
        memset(terms->words[batch.count], 0, sizeof *terms->words);
    }
    if (tables->shape.signals == SIGNAL_BLOCK) {
        list_terms_width(tables, board, batch, terms, SIGNAL_BLOCK);
    } else {
        list_terms_width(tables, board, batch, terms, MAX_SIGNALS);
    }
}
