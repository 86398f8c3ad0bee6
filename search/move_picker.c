#include "search/move_picker.h"

#include "engine/foul.h"
#include "engine/replies.h"

#include <string.h>

void picker_start(MovePicker *picker, Board *board, Evaluator *evaluator, History *history,
                  const Parameters *parameters, PolicyCache *cache, Point first) {
    picker->board = board;
    picker->evaluator = evaluator;
    picker->history = history;
    picker->parameters = parameters;
    picker->cache = cache;
    picker->first = first;
    picker->stage = STAGE_FIRST;
    picker->forced = false;
    picker->total = picker->surprise = 0;
    picker->left = picker->count = 0;
}

// Puts the policy's keys for the set's empty points into the picker, and returns their number.
static int rate(MovePicker *picker, const PointSet *set) {
    PointList moves;
    int logits[MAX_STONES];
    list_from_set(&moves, picker->board, set);
    const int count = moves.count;
    if (count) {
        picker->evaluator->policy(picker->evaluator, picker->board, &moves, logits);
    }
    for (int i = 0; i < count; i++) {
        picker->keys[i] = key_make(logits[i], moves.points[i]);
    }
    return count;
}

// Adds the history to the first `count` keys, and readies them to be handed out.
static void offer(MovePicker *picker, Stage stage, int count) {
    if (picker->history) {
        history_adjust(picker->history, picker->board, picker->parameters, picker->keys, count);
    }
    picker->stage = stage;
    picker->left = picker->count = count;
    picker->ceiling = INT32_MAX;
}

static void offer_shortlist(MovePicker *picker, const Shortlist *shortlist) {
    const bool has_more = shortlist->count && key_point(shortlist->keys[shortlist->count - 1]) == NO_POINT;
    memcpy(picker->keys, shortlist->keys, sizeof shortlist->keys);
    offer(picker, has_more ? STAGE_SHORTLIST : STAGE_LIKELY, shortlist->count - has_more);
}

static void offer_through_cache(MovePicker *picker) {
    Shortlist shortlist;
    if (!policy_cache_probe(picker->cache, picker->board->hash, &shortlist)) {
        PointSet candidates;
        const bool forced = candidates_find(picker->board, &candidates);
        shortlist = shortlist_of(picker->keys, rate(picker, &candidates), forced);
        policy_cache_store(picker->cache, picker->board->hash, &shortlist);
    }
    offer_shortlist(picker, &shortlist);
    picker->forced = shortlist.forced;
    picker->total = keys_total_logit(picker->keys, shortlist.count);
}

// Leaves out those that have been offered.
static void offer_candidates(MovePicker *picker) {
    PointSet candidates;
    picker->forced = candidates_find(picker->board, &candidates);
    for (int i = 0; i < picker->count; i++) {
        set_remove(&candidates, key_point(picker->keys[i]));
    }
    offer(picker, STAGE_LIKELY, rate(picker, &candidates));
}

static void offer_far_points(MovePicker *picker) {
    PointSet far_points;
    candidates_find(picker->board, &far_points);
    set_invert(&far_points);
    offer(picker, STAGE_REST, rate(picker, &far_points));
    picker->total = max_int(picker->total, keys_total_logit(picker->keys, picker->count));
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
        const MoveKey best = (MoveKey)((uint32_t)picker->ceiling - gap);
        const Point move = key_point(best);
        picker->ceiling = best - 1;
        picker->left--;
        if (move != picker->first && board_is_legal(picker->board, move)) {
            picker->surprise = picker->total - key_logit(best);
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
    if (picker->stage == STAGE_GENERATE && picker->cache) {
        offer_through_cache(picker);
    } else if (picker->stage == STAGE_GENERATE) {
        offer_candidates(picker);
        picker->total = keys_total_logit(picker->keys, picker->count);
    }
    Point move = take_best(picker);
    if (move == NO_POINT && picker->stage == STAGE_SHORTLIST) {
        offer_candidates(picker);
        move = take_best(picker);
    }
    if (move == NO_POINT && picker->stage == STAGE_LIKELY && exhaustive && !picker->forced) {
        offer_far_points(picker);
        move = take_best(picker);
    }
    return move;
}

void picker_learn(MovePicker *picker, Point move, int depth) {
    // The table's move comes before any is rated. Its rivals are not worth a call of the policy.
    Shortlist shortlist;
    if (picker->stage == STAGE_GENERATE && picker->cache &&
        policy_cache_probe(picker->cache, picker->board->hash, &shortlist)) {
        offer_shortlist(picker, &shortlist);
    }
    history_update(picker->history, picker->board, picker->parameters, move, picker->keys, picker->count,
                   depth);
}
