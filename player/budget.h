// The time and nodes of one move, for a task that spends them on many searches.
#pragma once

#include "search/searcher.h"

typedef struct {
    const Options *options;
    SearchHooks hooks; // for the clock's start, and the caller's request to stop
    int64_t time_us;   // INT64_MAX if there is no limit
    uint64_t nodes;    // spent so far; the task adds those of each search
} Budget;

// What an ordinary move would get. `options` must outlive it.
Budget budget_open(const Options *options, const Board *board, SearchHooks hooks);

int64_t budget_elapsed_us(const Budget *budget);
bool budget_is_spent(const Budget *budget);

// The options for a search of up to `nodes`, within what is left.
Options budget_limits(const Budget *budget, int64_t nodes);

// `options`, with a clock that allows a search this long and keeps nothing back. INT64_MAX is unlimited.
Options limits_for_time(const Options *options, int64_t time_us);
