// `sente tune`, and the SPSA beneath it.
#include "base/random.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"
#include "tools/tune/spsa.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define SENTE "sente tune --out state.json --size 7 --openings openings.txt --option evaluation=classic "
#define SCRIPTED "sente tune --out state.json --engine 'scripted_engine sharp' --parameters keys.txt "

static void prepare(void) {
    workbench_enter();
    workbench_write("openings.txt", "a1 b3\nb2 c5 d1\nc3 d4 a2\n");
}

static double value_after(const char *text, const char *label) {
    assert_contains(text, label);
    return strtod(strstr(text, label) + strlen(label), NULL);
}

START_TEST(spsa_finds_the_peak_through_noise) {
    enum { PEAK = 400 };
    Random random = {1};
    Spsa spsa = {{2, {{"felt", 100, 0, 1000, 40, true}, {"idle", 100, 5, 500, 20, true}}}, 2, 0.02, 20000, 0};
    while (spsa.pairs_done < spsa.pairs_planned) {
        Nudge nudge = random_next(&random);
        double edge =
            (fabs(spsa_nudged(&spsa, ~nudge, 0) - PEAK) - fabs(spsa_nudged(&spsa, nudge, 0) - PEAK)) / 2000;
        spsa_learn(&spsa, nudge, random_unit(&random) < 0.5 + edge ? 1 : -1);
    }
    ck_assert_double_eq_tol(spsa.tuned.items[0].value, PEAK, 60);
}
END_TEST

START_TEST(a_bad_value_in_another_brain_is_mended) {
    prepare();
    workbench_write(
        "keys.txt",
        "Min;Maximum;name;start;step\r\n0;100;aim;20;5 # best at 70\r\n0;1;\"idle\";0.5;0.01\r\n");
    Run run = workbench_run(SCRIPTED "--size 7 --openings openings.txt --pairs 400 --rate 0.1 --jobs 1");
    ck_assert_double_eq_tol(value_after(run.out, "aim="), 70, 10);
    ck_assert_double_eq_tol(value_after(run.out, "idle=0."), 5e5, 5e5);
    workbench_write("keys.txt", "aim 20 0 90 5");
    assert_refused(SCRIPTED "--size 7 --openings openings.txt --pairs 400 --rate 0.1",
                   "other parameters (NAME MIN MAX STEP): aim 0 100 5,");
}
END_TEST

START_TEST(a_bad_list_or_a_rejected_key_stops_the_run) {
    static const char *const cases[][2] = {
        {"aim 20 0 100", "keys.txt, line 1: expected NAME START MIN MAX STEP"},
        {"\naim 200 0 100 5", "line 2: aim must start between MIN and MAX"},
        {"aim;0,5;0;1;0,1", "a fraction takes a point"},
        {"aim 1 0 9 1\nAIM 1 0 9 1", "line 2: AIM is listed twice"},
        {"# nothing", "no line holds"},
        {"unwelcome 1 0 9 1", "rejected its settings: Unknown key UNWELCOME"},
    };
    workbench_enter();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        workbench_write("keys.txt", cases[i][0]);
        assert_refused(SCRIPTED "--pairs 1", cases[i][1]);
    }
    ck_assert_str_eq(workbench_read("state.json"), "");
}
END_TEST

START_TEST(tuning_goes_on_after_a_kill) {
#define TUNE SENTE "--nodes 50 --pairs 60 --parameter razor_base"
    prepare();
    pid_t id = workbench_start(TUNE);
    workbench_await_lines("state.json", 1);
    kill(id, SIGKILL);
    workbench_finish(id);
    assert_contains(workbench_run(TUNE).out, "razor_base=");
    ck_assert_str_eq(json_at(workbench_parse(workbench_read("state.json")), "pairs_done"), "60");
    assert_refused(TUNE " --seed 5", "seed is 1 there and 5 here");
    assert_refused("sente tune --out other.json --parameter max_node", "not a parameter");
}
END_TEST

START_TEST(the_clock_is_tuned_only_by_games_that_have_one) {
    prepare();
    assert_refused(SENTE "--parameter clock_horizon", "give them a clock with --match");
    Run run = workbench_run(SENTE "--match 300 --pairs 1 --rate 0 --option clock_horizon=9");
    assert_contains(run.out, "\nclock_horizon=9\n");
}
END_TEST

START_TEST(a_state_of_the_first_release_goes_on) {
    workbench_enter();
    workbench_write(
        "state.json",
        "{\"format\": \"sente-tuning\", \"version\": 1, \"settings\": {\"parameter\": [\"razor_base\"],"
        "\"rule\": \"freestyle\", \"size\": 15, \"pairs\": 3, \"nodes\": 20, \"spread\": 2, \"rate\": 0,"
        "\"seed\": 1}, \"pairs_done\": 2, \"values\": {\"razor_base\": 123.4}}");
    Run run =
        workbench_run("sente tune --out state.json --parameter razor_base --pairs 3 --nodes 20 --rate 0");
    ck_assert_str_eq(run.out, "razor_base=123\n");
    ck_assert_str_eq(json_at(workbench_parse(workbench_read("state.json")), "pairs_done"), "3");
}
END_TEST

Suite *test_suite(void) {
    const TTest *const tests[] = {
        spsa_finds_the_peak_through_noise,
        a_bad_value_in_another_brain_is_mended,
        a_bad_list_or_a_rejected_key_stops_the_run,
        tuning_goes_on_after_a_kill,
        the_clock_is_tuned_only_by_games_that_have_one,
        a_state_of_the_first_release_goes_on,
        NULL,
    };
    return suite_of("tuning", tests);
}
