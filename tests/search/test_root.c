#include "base/platform.h"
#include "search/root.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"

#include <stdlib.h>

enum { AMPLE_NODES = 200000 };

static uint64_t nodes_to_prove(Worker *worker, Prover *prover, Effort effort) {
    Search search = {
        .hooks.start_us = platform_now_us(), .plan = {INT64_MAX, INT64_MAX}, .max_nodes = UINT64_MAX};
    worker->search = &search;
    prover_forget(prover);
    root_prove(worker, prover, effort);
    worker->search = NULL;
    return atomic_load(&search.nodes);
}

// The search's own clock has no limit here, so only the solver's share can stop it.
START_TEST(the_solver_stops_at_its_share_of_the_time_or_of_the_nodes) {
    Random random = {1};
    Prover *prover = prover_create();
    Worker *worker = calloc(1, sizeof *worker);
    worker->board = board_create(RULE_FREESTYLE, 15, 15);
    worker->parameters.vct_share = 100;
    int long_proofs = 0;
    for (int round = 0; round < 60; round++) {
        board_reset(worker->board, ALL_RULES[round % RULE_COUNT], 15, 15);
        scatter_quietly(worker->board, &random, 40, 50);
        const uint64_t nodes = nodes_to_prove(worker, prover, (Effort){AMPLE_NODES, INT64_MAX});
        ck_assert_uint_lt(nodes, AMPLE_NODES / 5);
        if (nodes > AMPLE_NODES / 20) {
            ck_assert_uint_lt(nodes_to_prove(worker, prover, (Effort){AMPLE_NODES, 0}), nodes / 2);
            long_proofs++;
        }
    }
    ck_assert_int_ge(long_proofs, 3);
    board_destroy(worker->board);
    free(worker);
    prover_destroy(prover);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("the root",
                    (const TTest *[]){the_solver_stops_at_its_share_of_the_time_or_of_the_nodes, NULL});
}
