#include "search/time_manager.h"

enum {
    DEFAULT_TURN_MS = 5000,
    // Even an instant move costs the manager's clock something.
    INSTANT_MOVE_US = 1500,
};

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

TimePlan time_plan(const SearchLimits *limits, const Parameters *parameters, int empty_points) {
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
        plan.target_us = spare_us / min_time(parameters->clock_horizon, moves_left) + increment_us * 3 / 4;
        int64_t stretched_us = plan.target_us * parameters->clock_stretch / 100;
        plan.limit_us = min_time(plan.limit_us, min_time(stretched_us, spare_us / 2));
    }
    return plan;
}

bool time_has_thought_enough(const TimePlan *plan, int64_t elapsed_us, Stability stability) {
    if (plan->target_us == INT64_MAX) {
        return false;
    }
    // The next iteration will take about as long as all before it, so an ordinary move stops short of its
    // target.
    int percent = 125 - 12 * min_int(stability.stable_iterations, 6);
    percent += percent * max_int(-20, min_int(stability.score_drop, 80)) / 80;
    return elapsed_us >= plan->target_us / 100 * percent;
}
