// The kernels for a head that reads threat units. Include it after kernels_signals.h, with one more
// primitive: add_saturated.

#include <math.h>

// A term is shifted up by so much that the upper half of its product is in HEAD_SCALE.
enum { TERM_SHIFT = 16 + HEAD_BITS - ROW_BITS - THREAT_WEIGHT_BITS };

_Static_assert(MAX_FEATURE *MAX_ROW_SUM / ROW_SCALE << TERM_SHIFT <= INT16_MAX,
               "the largest term can be shifted");

// Adds `count` terms of each of two views, which lie `width` apart, block by block and lane by lane.
SPECIALISED Vector weigh_blocks(Vector sum, const int16_t *views, int width, int count,
                                const int16_t *weights, int lane) {
#pragma GCC unroll 4
    for (int first = 0; first < count; first += SIGNAL_BLOCK) {
        const Vector terms = own_signals(views + first, width, lane, SIGNAL_BLOCK);
        sum =
            add_saturated(sum, multiply_high(shift_up(terms, TERM_SHIFT), load(weights + 2 * first + lane)));
    }
    return sum;
}

SPECIALISED void add_threat_units(const Tables *tables, const Board *board, Point point, int signals,
                                  int16_t *sums) {
    const int channels = (int)tables->shape.channels & -UNIT_BLOCK;
    const int signal_terms = RANGE_COUNT * 4 * signals;
    const int16_t *features = slot_features(tables, tables->slots[point]);
    const int16_t *row = tables->threat_weights[board->side] +
                         classes_at(tables, board, point) * network_threat_width(tables->shape);
    const int16_t *signal_row = row + 2 * channels;
    _Alignas(32) int16_t terms[RANGE_COUNT * 4 * MAX_SIGNALS];
    list_signal_terms(tables, tables->slots + point, board->shapes[point], signals, terms);
#pragma GCC unroll 2
    for (int lane = 0; lane < THREAT_UNITS; lane += LANES) {
        Vector units = load(signal_row + signal_terms + lane);
        for (int first = 0; first < channels; first += UNIT_BLOCK) {
            units = weigh_blocks(units, features + first, channels, UNIT_BLOCK, row + 2 * first, lane);
        }
#pragma GCC unroll 4
        for (int first = 0; first < signal_terms; first += 2 * signals) {
            units = weigh_blocks(units, terms + first, signals, signals, signal_row + first, lane);
        }
        units = clip(shift_down(units, HEAD_BITS - ROW_BITS));
        store(sums + lane, add(load(sums + lane), scaled_product(units, units)));
    }
}

SPECIALISED void sum_threats_width(const Tables *shared, const Board *board, const PointList *points,
                                   int32_t *restrict sums, int signals) {
    const Tables tables = *shared;
    for (int first = 0; first < points->count; first += MAX_TRADES) {
        const int end = first + MAX_TRADES < points->count ? first + MAX_TRADES : points->count;
        _Alignas(32) int16_t part[THREAT_UNITS] = {0};
        for (int n = first; n < end; n++) {
            add_threat_units(&tables, board, points->points[n], signals, part);
        }
        for (int i = 0; i < THREAT_UNITS; i++) {
            sums[i] += part[i];
        }
    }
}

TARGET static void sum_threats(const Tables *tables, const Board *board, const PointList *points,
                               int32_t *sums) {
    if (tables->shape.signals == SIGNAL_BLOCK) {
        sum_threats_width(tables, board, points, sums, SIGNAL_BLOCK);
    } else {
        sum_threats_width(tables, board, points, sums, MAX_SIGNALS);
    }
}

// A float holds each of these numbers exactly, and every processor rounds its root alike.
TARGET static void roots(const int32_t *sums, int width, Colour mover, int16_t *restrict inputs) {
    for (int role = MOVER; role <= WAITER; role++) {
        const int32_t *view = sums + ((int)mover ^ role) * width;
        for (int first = 0; first < width; first += SIGNAL_BLOCK, inputs += SIGNAL_BLOCK) {
            for (int i = 0; i < SIGNAL_BLOCK; i++) {
                const float root = sqrtf((float)((view[first + i] + ROOT_OFFSET) * HEAD_SCALE));
                inputs[i] = (int16_t)((int)root - ROOT_OF_OFFSET);
            }
        }
    }
}
