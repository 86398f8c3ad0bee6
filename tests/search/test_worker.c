#include "base/platform.h"
#include "search/worker.h"
#include "tests/support/suite.h"

#include <stdlib.h>

static bool always(void *calls) {
    ++*(int *)calls;
    return true;
}

static bool poll_stops(int index, uint64_t nodes, Search *search) {
    Worker *worker = calloc(1, sizeof *worker);
    *worker = (Worker){.search = search, .index = index, .nodes = nodes};
    search->hooks.start_us = platform_now_us();
    worker_poll(worker);
    const bool stopped = worker->stopped;
    free(worker);
    ck_assert(atomic_load(&search->stop) == stopped);
    return stopped;
}

START_TEST(any_worker_ends_the_search_at_its_limits) {
    for (int index = 0; index < MAX_THREADS; index++) {
        ck_assert(!poll_stops(index, 99, &(Search){.plan.limit_us = INT64_MAX, .max_nodes = 100}));
        ck_assert(poll_stops(index, 100, &(Search){.plan.limit_us = INT64_MAX, .max_nodes = 100}));
        ck_assert(poll_stops(index, 99, &(Search){.plan.limit_us = 0, .max_nodes = 100}));
    }
}
END_TEST

START_TEST(only_the_callers_thread_runs_its_hook) {
    for (int index = 0; index < 2; index++) {
        int calls = 0;
        Search search = {.hooks = {.context = &calls, .should_stop = always},
                         .plan.limit_us = INT64_MAX,
                         .max_nodes = 100};
        ck_assert(poll_stops(index, 0, &search) == (index == 0));
        ck_assert_int_eq(calls, index == 0);
    }
}
END_TEST

Suite *test_suite(void) {
    return suite_of("a worker", (const TTest *[]){any_worker_ends_the_search_at_its_limits,
                                                  only_the_callers_thread_runs_its_hook, NULL});
}
