#include "search/time_manager.h"

#include <math.h>
#include <stdlib.h>

enum {
    DEFAULT_TURN_MS = 5000,
    // Even an instant move costs the manager's clock something.
    INSTANT_MOVE_US = 1500,
    // The horizon is that of a board with the first. It shrinks no further after the second, or a long game
    // would be left with no time.
    USUAL_STONES = 25,
    MOST_STONES = 45,
    // A move with these takes its target.
    USUAL_STABILITY = 2,
    USUAL_LEAD = 130,
    // More than these says nothing more.
    MOST_STABILITY = 8,
    MOST_LEAD = 500,
    MOST_DROP = 80,
    MOST_RISE = 20,
};

static const double USUAL_RIVALS_SHARE = 0.35;

// `percent` compounds over `steps`.
static double growth(int64_t percent, double steps) {
    return exp((double)percent / 100 * steps);
}

static int64_t min_time(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static bool has_search_limit(const SearchLimits *limits) {
    return limits->max_node > 0 || (limits->max_depth > 0 && limits->max_depth <= MAX_DEPTH);
}

static int64_t match_time_ms(const SearchLimits *limits) {
    if (limits->time_left != NOT_SET) {
        return limits->time_left < 0 ? 0 : limits->time_left;
    }
    return limits->timeout_match ? limits->timeout_match : UNLIMITED_TIME;
}

static int64_t turn_time_ms(const SearchLimits *limits) {
    if (limits->timeout_turn != NOT_SET) {
        return limits->timeout_turn;
    }
    return has_search_limit(limits) || match_time_ms(limits) < UNLIMITED_TIME ? UNLIMITED_TIME
                                                                              : DEFAULT_TURN_MS;
}

bool time_has_limit(const SearchLimits *limits) {
    return has_search_limit(limits) || turn_time_ms(limits) < UNLIMITED_TIME ||
           match_time_ms(limits) < UNLIMITED_TIME;
}

TimePlan time_plan(const SearchLimits *limits, const Parameters *parameters, int stones, int empty_points) {
    TimePlan plan = {INT64_MAX, INT64_MAX};
    int64_t overhead_us = limits->move_overhead * 1000;
    if (turn_time_ms(limits) < UNLIMITED_TIME) {
        // Time left over from a turn is lost, so without a match clock all of it is used.
        int64_t turn_us = turn_time_ms(limits) * 1000;
        plan.limit_us = turn_us - min_time(overhead_us + turn_us / 50, turn_us / 2);
    }
    if (match_time_ms(limits) < UNLIMITED_TIME) {
        int moves_left = empty_points / 2 + 1;
        int64_t increment_us = limits->time_increment * 1000;
        int64_t reserve_us = 2 * overhead_us + (increment_us ? 0 : moves_left * INSTANT_MOVE_US);
        int64_t spare_us = match_time_ms(limits) * 1000 - reserve_us;
        spare_us = spare_us < 0 ? 0 : spare_us;
        // Early on, many moves are equally good, and the game's end is far off.
        double horizon =
            (double)parameters->clock_horizon /
            growth(parameters->clock_stones, (min_int(stones, MOST_STONES) - USUAL_STONES) / 10.0);
        plan.target_us = (int64_t)((double)spare_us / fmin(horizon, moves_left)) + increment_us * 3 / 4;
        int64_t stretched_us = plan.target_us * parameters->clock_stretch / 100;
        plan.limit_us = min_time(plan.limit_us, min_time(stretched_us, spare_us / 2));
    }
    return plan;
}

double time_factor(const Parameters *parameters, Stability stability) {
    return growth(parameters->clock_stable,
                  USUAL_STABILITY - min_int(stability.stable_iterations, MOST_STABILITY)) *
           growth(parameters->clock_rivals, (stability.rivals_share - USUAL_RIVALS_SHARE) * 10) *
           growth(parameters->clock_drop, clamp_int(stability.score_drop, -MOST_RISE, MOST_DROP) / 10.0) *
           // A lopsided game ends soon, and time that is left then is lost.
           growth(parameters->clock_lead, (min_int(abs(stability.score), MOST_LEAD) - USUAL_LEAD) / 100.0);
}

bool time_has_thought_enough(const TimePlan *plan, int64_t elapsed_us, double factor) {
    return plan->target_us != INT64_MAX && (double)elapsed_us >= (double)plan->target_us * factor;
}
