#include "base/platform.h"
#include "base/random.h"
#include "engine/notation.h"
#include "eval/network/network.h"
#include "player/options.h"
#include "search/strategy.h"
#include "search/worker_pool.h"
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

START_TEST(a_worker_plays_no_second_move_once_another_has_ended_the_search) {
    Options options;
    options_init(&options);
    TranspositionTable table = {0};
    WorkerPool pool = {0};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    ck_assert(notation_play(board, "h8 i9 j6", &(Error){0}));
    ck_assert(tt_prepare(&table, 1 << 20, QUICK_NODES));
    ck_assert(pool_open(&pool, EVALUATION_NETWORK, RULE_FREESTYLE, "", "", &(Error){0}));
    for (int index = 0; index < 2; index++) {
        Search search = {.parameters = &options.parameters,
                         .plan = {INT64_MAX, INT64_MAX},
                         .max_nodes = UINT64_MAX,
                         .table = &table,
                         .stop = true};
        Worker *worker = pool_prepare_worker(&pool, index, &search, board);
        worker_deepen(worker);
        ck_assert_uint_eq(worker->nodes, 1);
    }
    pool_close(&pool);
    tt_free(&table);
    board_destroy(board);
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

START_TEST(the_workers_of_any_network_fit_in_the_memory_limit) {
    enum { PROGRAM_BYTES = 6000000, LEAST_LIMIT = 20000000 };
    Random random = {1};
    for (uint32_t i = 0; i < 2 * MAX_CHANNELS / UNIT_BLOCK; i++) {
        const NetworkShape shape = {(1 + i / 2) * UNIT_BLOCK, (1 + i % 2) * SIGNAL_BLOCK, MAX_UNITS,
                                    MAX_UNITS, POOLING_THREATS};
        EvaluatorFactory factory = {.learned = weights_create(EVALUATION_NETWORK, RULE_RENJU, shape)};
        const MemoryExcess excess = factory_memory_excess(&factory);
        const size_t worker = sizeof(Worker) + sizeof(Board) + network_bytes(factory.learned);
        for (int round = 0; round < 100; round++) {
            const SearchOptions options = {.max_memory = LEAST_LIMIT + round * random_below(&random, 4000000),
                                           .thread_num = 1 + random_below(&random, MAX_THREADS)};
            const int threads = affordable_threads(&options, excess);
            const size_t table = affordable_bytes(&options, excess, threads);
            ck_assert_uint_le(PROGRAM_BYTES + weights_size(factory.learned) + threads * worker + table +
                                  table / BYTES_PER_CACHE_BYTE,
                              options.max_memory);
        }
        factory_close(&factory);
    }
}
END_TEST

Suite *test_suite(void) {
    return suite_of("a worker",
                    (const TTest *[]){any_worker_ends_the_search_at_its_limits,
                                      a_worker_plays_no_second_move_once_another_has_ended_the_search,
                                      only_the_callers_thread_runs_its_hook,
                                      the_workers_of_any_network_fit_in_the_memory_limit, NULL});
}
