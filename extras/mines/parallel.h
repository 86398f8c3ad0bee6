// Shares numbered jobs among threads.
#pragma once

enum { MAX_THREADS = 256 };

// Calls `run` once for each job from 0 to job_count - 1. `worker` is below `threads` and belongs to one
// thread, so it can index that thread's scratch space.
void parallel_run(int job_count, int threads, void (*run)(void *context, int worker, int job), void *context);
