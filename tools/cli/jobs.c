#include "tools/cli/jobs.h"

#include "base/platform.h"

#include <stdatomic.h>

typedef struct {
    void (*work)(void *context, int worker);
    void *context;
    int worker;
    Thread *thread;
} Task;

int jobs_count(int64_t jobs) {
    int64_t size = jobs ? jobs : platform_core_count();
    return size < MAX_JOBS ? (int)size : MAX_JOBS;
}

static void run_task(void *argument) {
    Task *task = argument;
    task->work(task->context, task->worker);
}

void jobs_run(int size, void (*work)(void *context, int worker), void *context) {
    Task tasks[MAX_JOBS];
    for (int i = 0; i < size; i++) {
        tasks[i] = (Task){work, context, i, NULL};
        tasks[i].thread = i ? thread_start(run_task, &tasks[i]) : NULL;
    }
    for (int i = 0; i < size; i++) {
        if (tasks[i].thread) {
            thread_join(tasks[i].thread);
        } else {
            run_task(&tasks[i]);
        }
    }
}

typedef struct {
    void (*run)(void *context, int worker, int item);
    void *context;
    int count;
    atomic_int next;
} Queue;

static void run_items(void *context, int worker) {
    Queue *queue = context;
    for (int item; (item = atomic_fetch_add(&queue->next, 1)) < queue->count;) {
        queue->run(queue->context, worker, item);
    }
}

void jobs_share(int count, int threads, void (*run)(void *context, int worker, int item), void *context) {
    jobs_run(threads < count ? threads : count, run_items,
             &(Queue){.run = run, .context = context, .count = count});
}
