#include "tools/train/network/signals.h"

#include <string.h>

static const float RECEIVED_SHRINK = 1.0F / (1 << RECEIVED_SHIFT);
static const float RECEIVED_CEILING = (float)MAX_ROW_SUM / ROW_SCALE;

enum { RANGE_NEIGHBOURS = 2 * RANGE_STEPS };

static inline int neighbour_step(int direction, int range, int neighbour) {
    return direction_step(direction) * (range * RANGE_STEPS + 1 + neighbour / 2) * (neighbour % 2 ? 1 : -1);
}

void signals_begin(SignalMap *map, const Study *study, const Side *const sides[2], int first) {
    const Board *board = study->board;
    map->workspace = study->workspace;
    map->channels = sides[BLACK]->shapes[0]->width;
    map->signals = sides[BLACK]->gates[SENDING]->width;
    map->first = first;
    for (int kind = 0; kind < GATE_KINDS; kind++) {
        map->gates[BLACK][kind] = sides[BLACK]->gates[kind]->offset + first;
        map->gates[WHITE][kind] = sides[WHITE]->gates[kind]->offset + first;
    }
    // What the walls receive is never read.
    for (int y = 0; y < board->height; y++) {
        memset(&map->points[point_at(0, y)], 0, board->width * sizeof(PointSignals));
    }
}

void signals_send(SignalMap *map, Point point, const PointGates *gates, const float *features) {
    PointSignals *state = &map->points[point];
    const bool rounded = map->workspace->rounded;
    for (Colour view = BLACK; view <= WHITE; view++) {
        const float *weights = map->workspace->weights + map->gates[view][SENDING];
        const Floats own = state->own[view] = FLOATS(features + (int)view * map->channels + map->first);
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            LineSignals *line = &state->lines[direction][view];
            Floats sent = own * (1 + FLOATS(weights + gates->rows[direction][view]));
            floats_round_down(&sent, ROW_SCALE, rounded);
            const Floats change = sent - line->sent;
            line->sent = sent;
            line->error = (Floats){0};
#pragma GCC unroll 8
            for (int n = 0; n < RANGE_COUNT * RANGE_NEIGHBOURS; n++) {
                const int range = n / RANGE_NEIGHBOURS;
                const int step = neighbour_step(direction, range, n % RANGE_NEIGHBOURS);
                state[step].lines[direction][view].received[range] += change;
            }
        }
    }
}

void signals_backward(SignalMap *map, Point point, const PointGates *gates, float *feature_gradient) {
    const PointSignals *state = &map->points[point];
    for (Colour view = BLACK; view <= WHITE; view++) {
        const float *weights = map->workspace->weights + map->gates[view][SENDING];
        float *gradient = map->workspace->gradient + map->gates[view][SENDING];
        Floats own_error = {0};
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            const int gate = gates->rows[direction][view];
            const Floats error = state->lines[direction][view].error;
            own_error += error * (1 + FLOATS(weights + gate));
            FLOATS(gradient + gate) += error * state->own[view];
        }
        FLOATS(feature_gradient + (int)view * map->channels + map->first) += own_error;
    }
}

// Of what a view receives from a range. That times its own follows two views later.
static inline int received_term(const SignalMap *map, int range, Colour view, Colour mover) {
    return 2 * map->channels + (4 * range + (int)(view ^ mover)) * map->signals + map->first;
}

void signals_list_terms(const SignalMap *map, Point point, const PointGates *gates, Colour mover,
                        float *restrict terms) {
    const PointSignals *state = &map->points[point];
    const bool rounded = map->workspace->rounded;
#pragma GCC unroll 4
    for (int part = 0; part < 2 * RANGE_COUNT; part++) {
        const int range = part / 2;
        const Colour view = part % 2;
        const float *weights = map->workspace->weights + map->gates[view][range];
        const int term = received_term(map, range, view, mover);
        Floats received = {0};
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            Floats gated = state->lines[direction][view].received[range] *
                           (1 + FLOATS(weights + gates->rows[direction][view]));
            floats_round_down(&gated, ROW_SCALE, rounded);
            received += gated * SPLAT(RECEIVED_SHRINK);
        }
        floats_round_down(&received, ROW_SCALE, rounded);
        const Floats excess = received - SPLAT(RECEIVED_CEILING);
        received -= (Floats)((Ints)excess & (excess > 0));
        Floats echoed = received * state->own[view];
        floats_round_down(&echoed, ROW_SCALE, rounded);
        FLOATS(terms + term) = received;
        FLOATS(terms + term + 2 * map->signals) = echoed;
    }
}

void signals_backward_terms(SignalMap *map, Point point, const PointGates *gates, Colour mover,
                            const float *terms, const float *term_errors, float *feature_gradient) {
    PointSignals *state = &map->points[point];
#pragma GCC unroll 4
    for (int part = 0; part < 2 * RANGE_COUNT; part++) {
        const int range = part / 2;
        const Colour view = part % 2;
        const float *weights = map->workspace->weights + map->gates[view][range];
        float *gradient = map->workspace->gradient + map->gates[view][range];
        const int term = received_term(map, range, view, mover);
        const Floats received = FLOATS(terms + term);
        const Floats echo_error = FLOATS(term_errors + term + 2 * map->signals);
        const Floats unclipped =
            SPLAT(RECEIVED_SHRINK) * (FLOATS(term_errors + term) + echo_error * state->own[view]);
        const Floats error = (Floats)((Ints)unclipped & (received < SPLAT(RECEIVED_CEILING)));
        FLOATS(feature_gradient + (int)view * map->channels + map->first) += echo_error * received;
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            const int gate = gates->rows[direction][view];
            const Floats received_error = error * (1 + FLOATS(weights + gate));
            FLOATS(gradient + gate) += error * state->lines[direction][view].received[range];
#pragma GCC unroll 4
            for (int n = 0; n < RANGE_NEIGHBOURS; n++) {
                state[neighbour_step(direction, range, n)].lines[direction][view].error += received_error;
            }
        }
    }
}
