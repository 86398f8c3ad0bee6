// How long to think about a move.
#pragma once

#include "search/parameters.h"
#include "search/search.h"

typedef struct {
    int64_t target_us; // for an ordinary move
    int64_t limit_us;  // never passed; INT64_MAX if there is none
} TimePlan;

TimePlan time_plan(const SearchLimits *limits, const Parameters *parameters, int stones, int empty_points);

// What the iterations so far say about the best move.
typedef struct {
    int stable_iterations; // since it changed
    double rivals_share;   // of the nodes, that went to other moves
    int score;
    int score_drop; // since two iterations ago
} Stability;

// The multiple of the plan's target that such a move deserves.
double time_factor(const Parameters *parameters, Stability stability);

// Whether to stop rather than begin another iteration.
bool time_has_thought_enough(const TimePlan *plan, int64_t elapsed_us, double factor);

// What an ordinary move may take; INT64_MAX if there is no limit.
static inline int64_t time_usual_us(const TimePlan *plan) {
    return plan->target_us < plan->limit_us ? plan->target_us : plan->limit_us;
}

// Whether a search with these limits ends by itself.
bool time_has_limit(const SearchLimits *limits);
