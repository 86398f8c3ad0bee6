// The status of a long job, on standard error: one live line on a terminal, occasional plain lines elsewhere.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Not thread-safe: callers share their own lock.
typedef struct {
    const char *unit; // plural, such as "games"
    int64_t done_at_start;
    int64_t total;
    int64_t started_us;
    int64_t shown_us;
    int terminal_width;
    int shown_length;
} Progress;

// `done` counts work from an earlier run, which stays out of the rate. `total` is 0 if it is not known.
Progress progress_start(const char *unit, int64_t done, int64_t total);

// Whether it is time for another progress_show.
bool progress_due(const Progress *progress);

// Shows "12/400 games  DETAIL  3.1 games/s  2m05s left".
void progress_show(Progress *progress, int64_t done, const char *detail);

// Erases the live line. Call it before printing anything else.
void progress_clear(Progress *progress);
