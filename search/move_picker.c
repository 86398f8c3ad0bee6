#include "search/move_picker.h"

#include "engine/foul.h"
#include "engine/replies.h"
#include "search/score.h"

#include <float.h>
#include <stdlib.h>

enum { POINT_RANGE = 2048, MAX_SUCCESS = 8192 };

void picker_start(MovePicker *picker, Board *board, Evaluator *evaluator, const History *history,
                  const Parameters *parameters, Point first) {
    picker->board = board;
    picker->evaluator = evaluator;
    picker->history = history;
    picker->parameters = parameters;
    picker->first = first;
    picker->stage = STAGE_FIRST;
    picker->forced = false;
    picker->total = picker->surprise = 0;
    picker->left = picker->count = 0;
}

// Exponential and logarithm, linear within each doubling. That is exact enough for a move's odds,
// and being integer arithmetic it is the same everywhere.
enum { OCTAVE = LOGIT_SCALE * 693 / 1000, OCTAVE_STEPS = 256, UNIT_BITS = 20 };

// A float's bits are such a logarithm of it, and unlike a shift by each move's own count, this vectorises.
static inline uint32_t odds_of(int below_best) {
    unsigned steps = (unsigned)min_int(below_best, UNIT_BITS * OCTAVE) * OCTAVE_STEPS / OCTAVE;
    union {
        uint32_t bits;
        float value;
    } odds = {.value = 1 << UNIT_BITS};
    odds.bits -= steps * ((1U << (FLT_MANT_DIG - 1)) / OCTAVE_STEPS);
    return (uint32_t)(int)odds.value;
}

static inline int logit_of(uint32_t odds) {
    int octaves = 31 - __builtin_clz(odds);
    int fraction = (int)(odds >> (octaves - 8)) - OCTAVE_STEPS;
    return ((octaves - UNIT_BITS) * OCTAVE_STEPS + fraction) * OCTAVE / OCTAVE_STEPS;
}

static void score_candidates(MovePicker *picker) {
    const Board *board = picker->board;
    PointList moves;
    int logits[MAX_STONES];
    list_from_set(&moves, board, &picker->candidates);
    picker->left = picker->count = moves.count;
    picker->ceiling = INT32_MAX;
    if (!moves.count) {
        return;
    }
    picker->evaluator->policy(picker->evaluator, board, &moves, logits);

    const int16_t *success = picker->history->success[board->side];
    Point counter = picker->history->counters[board->side][board_recent_move(board, 1)];
    int history_weight = (int)picker->parameters->history_weight;
    int counter_bonus = (int)picker->parameters->counter_bonus;
    int best = INT32_MIN;
    for (int i = 0; i < moves.count; i++) {
        Point move = moves.points[i];
        logits[i] += success[move] * history_weight / MAX_SUCCESS + (move == counter ? counter_bonus : 0);
        picker->keys[i] = logits[i] * POINT_RANGE + move;
        best = max_int(best, logits[i]);
    }
    uint32_t odds = 0;
    for (int i = 0; i < moves.count; i++) {
        odds += odds_of(best - logits[i]);
    }
    picker->total = best + logit_of(odds);
}

// Most nodes need only a move or two, so selecting beats sorting.
static Point take_best(MovePicker *picker) {
    while (picker->left) {
        // Keys above the ceiling wrap round to a huge gap.
        uint32_t gap = UINT32_MAX;
        for (int i = 0; i < picker->count; i++) {
            uint32_t below = (uint32_t)picker->ceiling - (uint32_t)picker->keys[i];
            gap = below < gap ? below : gap;
        }
        int32_t best = (int32_t)((uint32_t)picker->ceiling - gap);
        picker->ceiling = best - 1;
        picker->left--;
        Point move = (Point)((uint32_t)best % POINT_RANGE);
        if (move != picker->first && board_is_legal(picker->board, move)) {
            picker->surprise = picker->total - (best - move) / POINT_RANGE;
            return move;
        }
    }
    return NO_POINT;
}

Point picker_next(MovePicker *picker, bool exhaustive) {
    if (picker->stage == STAGE_FIRST) {
        picker->stage = STAGE_GENERATE;
        if (board_is_legal(picker->board, picker->first)) {
            return picker->first;
        }
    }
    if (picker->stage == STAGE_GENERATE) {
        picker->stage = STAGE_LIKELY;
        picker->forced = candidates_find(picker->board, &picker->candidates);
        score_candidates(picker);
    }
    Point move = take_best(picker);
    if (move == NO_POINT && picker->stage == STAGE_LIKELY && exhaustive && !picker->forced) {
        picker->stage = STAGE_REST;
        int likely_total = picker->total;
        set_invert(&picker->candidates);
        score_candidates(picker);
        picker->total = max_int(picker->total, likely_total);
        move = take_best(picker);
    }
    return move;
}

static void nudge(int16_t *success, int amount) {
    *success = (int16_t)(*success + amount - *success * abs(amount) / MAX_SUCCESS);
}

void history_update(History *history, const Board *board, Point best, const Point *failed, int failed_count,
                    int depth) {
    int amount = min_int(100 + 6 * depth, MAX_SUCCESS / 4);
    nudge(&history->success[board->side][best], amount);
    for (int i = 0; i < failed_count; i++) {
        nudge(&history->success[board->side][failed[i]], -amount / 2);
    }
    history->counters[board->side][board_recent_move(board, 1)] = (int16_t)best;
}
