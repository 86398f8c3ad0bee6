// Hands out a node's moves, the most promising first.
#pragma once

#include "eval/evaluator.h"
#include "search/history.h"
#include "search/policy_cache.h"

typedef enum { STAGE_FIRST, STAGE_GENERATE, STAGE_SHORTLIST, STAGE_LIKELY, STAGE_REST } Stage;

typedef struct {
    Board *board;
    Evaluator *evaluator;
    History *history;
    const Parameters *parameters;
    PolicyCache *cache;
    Point first;
    Stage stage;
    bool forced;  // the moves are all that answer a threat
    int total;    // the log of the summed exponentials of the logits
    int surprise; // of the move last handed out: minus the log of its chance to be the best
    int count;
    int left;        // of those, not yet handed out
    MoveKey ceiling; // none of their keys is higher
    MoveKey keys[MAX_STONES];
} MovePicker;

// `first`, usually from the table, may be NO_POINT or illegal. The history and the cache may be NULL. With a
// cache, the moves on the position's shortlist come before all others, whatever their history.
void picker_start(MovePicker *picker, Board *board, Evaluator *evaluator, History *history,
                  const Parameters *parameters, PolicyCache *cache, Point first);

// The next legal move, or NO_POINT. Points far from the play come last, and only if `exhaustive`.
Point picker_next(MovePicker *picker, bool exhaustive);

// Tells the history that `move`, the last handed out, cut off in a search to `depth`.
void picker_learn(MovePicker *picker, Point move, int depth);
