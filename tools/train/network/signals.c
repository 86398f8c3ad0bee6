#include "tools/train/network/signals.h"

#include <string.h>

static const float RECEIVED_SHRINK = 1.0F / (1 << RECEIVED_SHIFT);
static const float RECEIVED_CEILING = (float)MAX_ROW_SUM / ROW_SCALE;

enum { RANGE_NEIGHBOURS = 2 * RANGE_STEPS };

static inline int neighbour_step(int direction, int range, int neighbour) {
    return direction_step(direction) * (range * RANGE_STEPS + 1 + neighbour / 2) * (neighbour % 2 ? 1 : -1);
}

void signals_begin(SignalMap *map, Workspace *workspace, int first, const Board *board) {
    memset(map, 0, offsetof(SignalMap, points));
    map->workspace = workspace;
    map->first = first;
    // What the walls receive is never read.
    for (int y = 0; y < board->height; y++) {
        memset(&map->points[point_at(0, y)], 0, board->width * sizeof(PointSignals));
    }
}

void signals_send(SignalMap *map, Point point, const PointGates *gates, const float *features, int channels) {
    PointSignals *state = &map->points[point];
    const float *weights = map->workspace->weights + map->first;
    const bool rounded = map->workspace->rounded;
    for (Colour view = BLACK; view <= WHITE; view++) {
        const Floats own = state->own[view] = FLOATS(features + (int)view * channels + map->first);
        const Floats errors = map->link_errors[view];
        Floats links = map->links[view];
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            LineSignals *line = &state->lines[direction][view];
            Floats sent = own * (1 + FLOATS(weights + gates->rows[direction][view]));
            floats_round_down(&sent, ROW_SCALE, rounded);
            const Floats change = sent - line->sent;
            links += change * line->received[CLOSE_RANGE];
            line->sent = sent;
            line->discount = errors * line->received[CLOSE_RANGE];
#pragma GCC unroll 4
            for (int n = 0; n < RANGE_NEIGHBOURS; n++) {
                LineSignals *neighbour =
                    &state[neighbour_step(direction, CLOSE_RANGE, n)].lines[direction][view];
                neighbour->received[CLOSE_RANGE] += change;
                neighbour->discount += errors * change;
                state[neighbour_step(direction, LONG_RANGE, n)].lines[direction][view].received[LONG_RANGE] +=
                    change;
            }
        }
        map->links[view] = links;
    }
}

void signals_backward(SignalMap *map, Point point, const PointGates *gates, float *feature_gradient,
                      int channels) {
    const PointSignals *state = &map->points[point];
    const float *weights = map->workspace->weights + map->first;
    float *gradient = map->workspace->gradient + map->first;
    for (Colour view = BLACK; view <= WHITE; view++) {
        Floats own_error = {0};
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            const LineSignals *line = &state->lines[direction][view];
            const int gate = gates->rows[direction][view];
            const Floats error = map->link_errors[view] * line->received[CLOSE_RANGE] - line->discount;
            own_error += error * (1 + FLOATS(weights + gate));
            FLOATS(gradient + gate) += error * state->own[view];
        }
        FLOATS(feature_gradient + (int)view * channels + map->first) += own_error;
    }
}

static inline void list_range_terms(const SignalMap *map, Point point, const PointGates *gates, int range,
                                    float *terms) {
    const PointSignals *state = &map->points[point];
    const float *weights = map->workspace->weights + map->first;
    const bool rounded = map->workspace->rounded;
    for (Colour view = BLACK; view <= WHITE; view++, terms += SIGNAL_BLOCK) {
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
        FLOATS(terms) = received;
        FLOATS(terms + SIGNAL_LANES) = echoed;
    }
}

void signals_list_terms(const SignalMap *map, Point point, const PointGates *gates, float terms[MAP_TERMS]) {
    for (int range = 0; range < RANGE_COUNT; range++) {
        list_range_terms(map, point, gates, range, terms + range * RANGE_TERMS);
    }
}

static inline void backward_range_terms(SignalMap *map, Point point, const PointGates *gates, int range,
                                        const float *terms, const float *term_errors, float *feature_gradient,
                                        int channels) {
    PointSignals *state = &map->points[point];
    const float *weights = map->workspace->weights + map->first;
    float *gradient = map->workspace->gradient + map->first;
    for (Colour view = BLACK; view <= WHITE; view++, terms += SIGNAL_BLOCK, term_errors += SIGNAL_BLOCK) {
        const Floats echo_error = FLOATS(term_errors + SIGNAL_LANES);
        const Floats unclipped =
            SPLAT(RECEIVED_SHRINK) * (FLOATS(term_errors) + echo_error * state->own[view]);
        const Floats error = (Floats)((Ints)unclipped & (FLOATS(terms) < SPLAT(RECEIVED_CEILING)));
        FLOATS(feature_gradient + (int)view * channels + map->first) += echo_error * FLOATS(terms);
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            const int gate = gates->rows[direction][view];
            const Floats received_error = error * (1 + FLOATS(weights + gate));
            FLOATS(gradient + gate) += error * state->lines[direction][view].received[range];
#pragma GCC unroll 4
            for (int n = 0; n < RANGE_NEIGHBOURS; n++) {
                state[neighbour_step(direction, range, n)].lines[direction][view].discount -= received_error;
            }
        }
    }
}

void signals_backward_terms(SignalMap *map, Point point, const PointGates *gates, const float *terms,
                            const float *term_errors, float *feature_gradient, int channels) {
#pragma GCC unroll 2
    for (int range = 0; range < RANGE_COUNT; range++) {
        backward_range_terms(map, point, gates, range, terms + range * RANGE_TERMS,
                             term_errors + range * RANGE_TERMS, feature_gradient, channels);
    }
}
