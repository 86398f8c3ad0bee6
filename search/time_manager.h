// How long to think about a move.
#pragma once

#include "search/parameters.h"
#include "search/search.h"

typedef struct {
    int64_t target_us; // for an ordinary move
    int64_t limit_us;  // never passed; INT64_MAX if there is none
} TimePlan;

TimePlan time_plan(const SearchLimits *limits, const Parameters *parameters, int empty_points);

// How the last iterations went.
typedef struct {
    int stable_iterations; // since the best move changed
    int score_drop;        // since two iterations ago
} Stability;

// Whether to stop rather than begin another iteration.
bool time_has_thought_enough(const TimePlan *plan, int64_t elapsed_us, Stability stability);

// Whether a search with these limits ends by itself.
bool time_has_limit(const SearchLimits *limits);
