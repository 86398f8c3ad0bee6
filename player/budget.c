#include "player/budget.h"

#include "base/platform.h"

Budget budget_open(const Player *player, const Board *board, const SearchLimits *limits,
                   const SearchHooks *hooks) {
    TimePlan plan = player_time_plan(player, board, limits);
    SearchHooks timed = hooks ? *hooks : (SearchHooks){0};
    timed.start_us = timed.start_us ? timed.start_us : platform_now_us();
    return (Budget){limits, timed, time_usual_us(&plan), 0};
}

int64_t budget_elapsed_us(const Budget *budget) {
    return platform_now_us() - budget->hooks.start_us;
}

int64_t budget_time_left_us(const Budget *budget) {
    return budget->time_us - budget_elapsed_us(budget);
}

int64_t budget_nodes_left(const Budget *budget) {
    int64_t limit = budget->limits->max_node;
    return (limit > 0 ? limit : INT64_MAX) - (int64_t)budget->nodes;
}

bool budget_is_spent(const Budget *budget) {
    // A search's clock counts whole milliseconds, so the last one is of no use.
    return budget_nodes_left(budget) <= 0 || budget_time_left_us(budget) < 1000 ||
           hooks_should_stop(&budget->hooks);
}

SearchLimits budget_share(const Budget *budget, int sharers, int64_t nodes) {
    SearchLimits limits = limits_for_time(*budget->limits, budget_time_left_us(budget) / sharers);
    int64_t share = budget_nodes_left(budget) / sharers;
    limits.max_node = share < 1 ? 1 : share < nodes ? share : nodes;
    return limits;
}

SearchLimits limits_for_time(SearchLimits limits, int64_t time_us) {
    limits.timeout_turn = time_us < 0 ? 0 : time_us / 1000 < UNLIMITED_TIME ? time_us / 1000 : UNLIMITED_TIME;
    limits.time_left = UNLIMITED_TIME;
    limits.move_overhead = 0;
    return limits;
}
