#include "extras/mines/parallel.h"

#include "base/platform.h"

#include <stdatomic.h>

typedef struct {
    void (*run)(void *context, int worker, int job);
    void *context;
    int job_count;
    atomic_int next_job;
    atomic_int next_worker;
} Pool;

static void work(void *argument) {
    Pool *pool = argument;
    int worker = atomic_fetch_add(&pool->next_worker, 1);
    for (int job; (job = atomic_fetch_add(&pool->next_job, 1)) < pool->job_count;) {
        pool->run(pool->context, worker, job);
    }
}

void parallel_run(int job_count, int threads, void (*run)(void *context, int worker, int job),
                  void *context) {
    Pool pool = {.run = run, .context = context, .job_count = job_count};
    Thread *helpers[MAX_THREADS];
    int started = 0;
    // A thread that the system refuses only leaves more jobs for the others.
    while (started + 1 < threads && started + 1 < job_count &&
           (helpers[started] = thread_start(work, &pool))) {
        started++;
    }
    work(&pool);
    for (int i = 0; i < started; i++) {
        thread_join(helpers[i]);
    }
}
