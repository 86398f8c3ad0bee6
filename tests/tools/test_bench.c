#include "tests/support/suite.h"
#include "tests/support/workbench.h"

#include <stdlib.h>

static long number_at(const Json *json, const char *path) {
    return strtol(json_at(json, path), NULL, 10);
}

static const Json *bench(const char *flags) {
    return json_of(workbench_run("sente bench --time 1000000 --json %s", flags));
}

START_TEST(minimax_is_counted_plain_pruned_and_ordered) {
    workbench_enter();
    const Json *json = bench("--depths --depth 3 h8");
    ck_assert_str_eq(json_at(json, "evaluation"), "classic");
    // Two rings of points around the stone.
    ck_assert_int_eq(number_at(json, "searches.0.depths.0.nodes"), 24);
    ck_assert_int_gt(number_at(json, "searches.0.depths.2.nodes"),
                     number_at(json, "searches.1.depths.2.nodes"));
    ck_assert_int_gt(number_at(json, "searches.1.depths.2.nodes"),
                     number_at(json, "searches.2.depths.2.nodes"));
    ck_assert_str_eq(json_at(json, "searches.0.score"), json_at(json, "searches.2.score"));

    Run run = workbench_run("sente bench --depths --depth 3 --time 1000000 --option max_node=5000 h8");
    assert_contains(run.out, "freestyle, White to move; minimax with classic");
    assert_contains(run.out, "pruned and ordered");
    assert_contains(run.out, "    3           -       -");
}
END_TEST

START_TEST(other_strategies_and_all_together) {
    workbench_enter();
    workbench_write("a.json", "{\"strategy\": \"mcts\"}");
    const Json *json = bench("--depths --depth 5 --settings a.json");
    ck_assert_str_eq(json_at(json, "searches.0.strategy"), "mcts");
    ck_assert_int_eq(number_at(json, "searches.0.depths.4.depth"), 5);

    json = bench("--depth 2 --size 5 --evaluation pattern");
    ck_assert_str_eq(json_at(json, "searches.0.name"), "alphabeta");
    ck_assert_str_eq(json_at(json, "searches.3.name"), "random");
    assert_contains(workbench_run("sente bench --strategy minimax a1 c5 a2 d5 a3 e5 a4 f5").out,
                    "a5   wins in 1");
}
END_TEST

START_TEST(bad_requests_are_refused) {
    workbench_enter();
    assert_refused("sente bench --strategy best", "must be one of alphabeta, minimax, mcts, random");
    assert_refused("sente bench --option library=none.so", "none.so: No such file");
    assert_refused("sente bench --settings none.json", "none.json: No such file");
    assert_refused("sente bench --option level=3", "a level chooses its own strategy");
}
END_TEST

Suite *test_suite(void) {
    return suite_of("bench",
                    (const TTest *[]){minimax_is_counted_plain_pruned_and_ordered,
                                      other_strategies_and_all_together, bad_requests_are_refused, NULL});
}
