#include "player/budget.h"

#include "base/platform.h"
#include "search/time_manager.h"

Budget budget_open(const Options *options, const Board *board, SearchHooks hooks) {
    TimePlan plan = time_plan(options, board->empty_count);
    hooks.start_us = hooks.start_us ? hooks.start_us : platform_now_us();
    return (Budget){options, hooks, plan.target_us < plan.limit_us ? plan.target_us : plan.limit_us, 0};
}

int64_t budget_elapsed_us(const Budget *budget) {
    return platform_now_us() - budget->hooks.start_us;
}

static int64_t nodes_left(const Budget *budget) {
    int64_t limit = budget->options->max_node;
    return limit > 0 ? limit - (int64_t)budget->nodes : INT64_MAX;
}

bool budget_is_spent(const Budget *budget) {
    const SearchHooks *hooks = &budget->hooks;
    // A search's clock counts whole milliseconds, so the last one is of no use.
    return nodes_left(budget) <= 0 || budget->time_us - budget_elapsed_us(budget) < 1000 ||
           (hooks->should_stop && hooks->should_stop(hooks->context));
}

Options budget_limits(const Budget *budget, int64_t nodes) {
    Options limits = limits_for_time(budget->options, budget->time_us - budget_elapsed_us(budget));
    int64_t left = nodes_left(budget);
    limits.max_node = left < 1 ? 1 : left < nodes ? left : nodes;
    return limits;
}

Options limits_for_time(const Options *options, int64_t time_us) {
    Options limits = *options;
    limits.timeout_turn = time_us < 0 ? 0 : time_us / 1000 < UNLIMITED_TIME ? time_us / 1000 : UNLIMITED_TIME;
    limits.time_left = UNLIMITED_TIME;
    limits.move_overhead = 0;
    return limits;
}
