// Runs one function on several threads at once.
#pragma once

#include <stdint.h>

enum { MAX_JOBS = 256 };

// The number that a --jobs flag means: 0 is one for each core.
int jobs_count(int64_t jobs);

// Calls `work` once for each worker from 0 to size - 1, and returns when all are done.
// Workers for which the system has no thread run on the caller's, one after another.
void jobs_run(int size, void (*work)(void *context, int worker), void *context);

// Calls `run` once for each item from 0 to count - 1, on up to `threads` threads. `worker` is below
// `threads` and belongs to one thread, so it can index that thread's scratch space.
void jobs_share(int count, int threads, void (*run)(void *context, int worker, int item), void *context);
