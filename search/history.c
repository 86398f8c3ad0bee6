// A move's history is a sum of weights, one for each of its features. They follow the gradient of the
// log-chance of the moves that cut off, so a move earns nothing for what the policy already knew.
#include "search/history.h"

#include <stdlib.h>

enum {
    FEATURE_COUNT = 8,
    POINT_FEATURES = 4,
    // The first move that cuts off hides any later one, so the likely moves win more often than they are
    // rated.
    SHARPNESS = 125, // percent
    // Smaller errors than one part in this are not worth their time.
    LEAST_ERROR = 32,
    MAX_PLIES = 7,
    MAX_WEIGHT = 4096,
};

typedef struct {
    uint32_t side;
    uint32_t last, before; // hashes of the last two moves
} Context;

typedef struct {
    unsigned at[FEATURE_COUNT];
} Features;

static inline uint32_t mix(uint32_t value) {
    return value * 0x9E3779B1U;
}

static inline unsigned slot(uint32_t hash) {
    return hash >> (32 - HISTORY_BITS);
}

static inline Context context_of(const Board *board) {
    return (Context){board->side, mix(2 * (board_recent_move(board, 1) + 1) + board->side),
                     mix(2 * (board_recent_move(board, 2) + 1 + POINT_COUNT) + board->side)};
}

// Shapes tell one fight at a point from another, and stones elsewhere do not change them.
static inline Features features_of(const Board *board, Context context, Point move) {
    const uint32_t tag = 4 * move + context.side;
    const uint32_t black = mix((uint32_t)board_shapes(board, move, BLACK) << 16 | tag);
    const uint32_t white = mix((uint32_t)board_shapes(board, move, WHITE) << 16 | tag | 2);
    const uint32_t both = black ^ white;
    return (Features){{context.side * POINT_COUNT + move, slot(context.last) + move,
                       slot(context.before) + move, slot(context.last ^ context.before) + move, slot(black),
                       slot(white), slot(both ^ context.last), slot(both ^ context.before)}};
}

void history_adjust(const History *history, const Board *board, const Parameters *parameters, MoveKey *keys,
                    int count) {
    const Context context = context_of(board);
    const Point counter = history->counters[board->side][board_recent_move(board, 1)];
    const Point follow_up = history->follow_ups[board->side][board_recent_move(board, 2)];
    for (int i = 0; i < count; i++) {
        const Point move = key_point(keys[i]);
        const Features features = features_of(board, context, move);
        int sum = 0;
        for (int feature = 0; feature < FEATURE_COUNT; feature++) {
            sum += history->weights[features.at[feature]];
        }
        keys[i] += key_make(sum * (int)parameters->history_weight / MAX_WEIGHT +
                                (move == counter) * (int)parameters->counter_bonus +
                                (move == follow_up) * (int)parameters->follow_up_bonus,
                            NO_POINT);
    }
}

// Each step also draws a weight towards zero, so that it is bounded and the newer results count for more.
static void nudge(History *history, Features features, int amount) {
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        int16_t *weight = &history->weights[features.at[feature]];
        // Those without shapes recur more often.
        const int step = feature < POINT_FEATURES ? amount / 2 : amount;
        *weight = (int16_t)(*weight + step - *weight * abs(step) / MAX_WEIGHT);
    }
}

void history_update(History *history, const Board *board, const Parameters *parameters, Point best,
                    const MoveKey *keys, int count, int depth) {
    history->counters[board->side][board_recent_move(board, 1)] = (int16_t)best;
    history->follow_ups[board->side][board_recent_move(board, 2)] = (int16_t)best;
    if (count < 2) {
        return;
    }

    const int top = keys_best_logit(keys, count);
    uint32_t odds[MAX_STONES];
    uint32_t total = 0;
    for (int i = 0; i < count; i++) {
        total += odds[i] = odds_of((top - key_logit(keys[i])) * SHARPNESS / 100);
    }

    const Context context = context_of(board);
    const int rate =
        (int)parameters->history_rate * (3 * ONE_PLY + min_int(depth, MAX_PLIES * ONE_PLY)) / (4 * ONE_PLY);
    const uint64_t rate_per_odds = ((uint64_t)rate << 32) / total;
    int reward = rate;
    for (int i = 0; i < count; i++) {
        const int expected = (int)(odds[i] * rate_per_odds >> 32);
        if (key_point(keys[i]) == best) {
            reward -= expected;
        } else if (expected > rate / LEAST_ERROR) {
            nudge(history, features_of(board, context, key_point(keys[i])), -expected);
        }
    }
    if (reward > rate / LEAST_ERROR) {
        nudge(history, features_of(board, context, best), reward);
    }
}
