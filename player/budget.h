// The time and nodes of one move, for a task that spends them on many searches.
#pragma once

#include "player/player.h"

typedef struct {
    const SearchLimits *limits;
    SearchHooks hooks; // the caller's, with the clock's start filled in
    int64_t time_us;   // INT64_MAX if there is no limit
    uint64_t nodes;    // spent so far; the task adds those of each search
} Budget;

// What an ordinary move would get. `limits` must outlive it, and `hooks` may be NULL.
Budget budget_open(const Player *player, const Board *board, const SearchLimits *limits,
                   const SearchHooks *hooks);

int64_t budget_elapsed_us(const Budget *budget);
int64_t budget_time_left_us(const Budget *budget);
int64_t budget_nodes_left(const Budget *budget);
bool budget_is_spent(const Budget *budget);

// The limits for a search that gets one of `sharers` equal parts of what is left, and at most `nodes`.
SearchLimits budget_share(const Budget *budget, int sharers, int64_t nodes);

// `limits`, with a clock that allows a search this long and keeps nothing back. INT64_MAX is unlimited.
SearchLimits limits_for_time(SearchLimits limits, int64_t time_us);
