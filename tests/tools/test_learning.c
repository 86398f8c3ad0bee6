// `sente learn`, run as a user would.
#include "eval/weights.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"
#include "tools/learn/study.h"
#include "tools/train/network/learner.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define BRIEF "sente learn --first-games 0 "
#define LEARN                                                                                                \
    BRIEF "--leagues freestyle:9,renju:9 --nodes 20 --games 36 --batch 8 --reuse 1 --pairs 2 --jobs 2 "

START_TEST(a_killed_run_goes_on_to_the_same_weights) {
    workbench_enter();
    const char *report = succeed(
        BRIEF
        "--leagues freestyle:9 --nodes 20 --games 12 --batch 4 --reuse 1 --pairs 2 --jobs 1 --out straight --rounds 2");
    assert_contains(report, "round 2: ");
    assert_contains(report, "units were dead; Elo ");
    assert_contains(workbench_read("straight/progress.svg"), "Elo against the start");

    // The settings go with the folder.
    succeed("mkdir killed && cp straight/learning.json killed");
    pid_t id = workbench_start("sente learn --out killed --jobs 1");
    workbench_await_lines("killed/progress.svg", 1);
    kill(id, SIGKILL);
    workbench_finish(id);
    ck_assert_int_eq(count_occurrences(succeed("sente learn --out killed --jobs 1"), "round 1: "), 0);
    succeed(
        "cmp straight/network-freestyle.bin killed/network-freestyle.bin && cmp straight/checkpoint killed/checkpoint");
    succeed("! cmp -s straight/network-freestyle.bin straight/start-freestyle.bin");

    // The checkpoint alone holds all that was learned.
    succeed(
        "rm -r killed/games killed/*.bin && sente learn --out killed && cmp straight/network-freestyle.bin killed/network-freestyle.bin");
    assert_refused("sente learn --out killed --hidden 256", "another shape");
}
END_TEST

// A checkpoint ends with its count of steps.
static long steps_in(const char *folder) {
    return strtol(workbench_run("tail -c 8 %s/checkpoint | od -An -td8", folder).out, NULL, 10);
}

static Weights *load(const char *path) {
    Error error;
    Weights *weights = weights_load(path, EVALUATION_NETWORK, &error);
    ck_assert_msg(weights, "%s", error.text);
    return weights;
}

START_TEST(another_machine_feeds_one_trunk_for_all_rules) {
    workbench_enter();
    workbench_write("wide.json", "{\"narrow\": 96, \"rounds\": 5}");
    succeed(LEARN "--out run --settings wide.json --rounds 1 --shard 1/2");
    assert_refused("sente learn --out run --rounds 2 --shard 3/3", "--shard 1/3");
    pid_t feeder = workbench_start("sente learn --out run --rounds 2 --shard 2/2 --jobs 1");
    succeed("until [ \"$(cat run/games/000002-2.games | wc -c)\" -gt 1500 ]; do sleep 0.05; done");
    kill(feeder, SIGSTOP);
    succeed("cp -r run alone && rm alone/games/*-2.games");
    const char *fed = succeed("sente learn --out run --rounds 2 --games 1 --batch 1 --pairs 0");
    const char *alone = succeed("sente learn --out alone --rounds 2 --games 1 --batch 1 --pairs 0");
    ck_assert_int_gt(strtol(fed + strlen("round 2: "), NULL, 10),
                     strtol(alone + strlen("round 2: "), NULL, 10));
    // One step for each part, however many games the feeder has played.
    ck_assert_int_eq(steps_in("run") - steps_in("alone"), 1);
    kill(feeder, SIGCONT);
    ck_assert_int_eq(workbench_finish(feeder).status, 0);

    Weights *freestyle = load("run/network-freestyle.bin");
    Weights *renju = load("run/network-renju.bin");
    const size_t trunk = weights_layout(renju).sides[BLACK].shapes[0];
    ck_assert(freestyle->shape.narrow == 96 && renju->rule == RULE_RENJU);
    ck_assert(memcmp(freestyle->payload, renju->payload, trunk) == 0);
    ck_assert(memcmp(freestyle->payload, renju->payload, freestyle->payload_size) != 0);
    weights_destroy(freestyle);
    weights_destroy(renju);
    assert_contains(
        succeed(
            "printf 'START 9\\nTURN 4,4\\n' | pbrain-sente --max_depth 3 --weights run/network-freestyle.bin"),
        "MESSAGE depth 3-");

    assert_refused(LEARN "--out narrower --from run --narrow 64", "can only be widened");
    succeed("mkdir swapped && cp run/network-renju.bin swapped/network-freestyle.bin");
    assert_refused(LEARN "--out wrong --from swapped", "holds weights for renju, not freestyle");
    assert_refused(LEARN "--out swapped", "would be lost");
}
END_TEST

#define TINY BRIEF "--leagues freestyle:9 --nodes 20 --games 2 --batch 4 --reuse 1 --pairs 0 --jobs 1 "

START_TEST(older_games_and_the_start_stay_with_the_run) {
    workbench_enter();
    succeed("sente selfplay --out old.games --size 9 --nodes 20 --games 6 --jobs 1");
    succeed(TINY "--out straight --rounds 2 old.games");
    succeed(TINY "--out resumed --rounds 1 old.games");
    succeed("cd resumed && sente learn --out . --rounds 2 --jobs 1");
    succeed("cmp straight/checkpoint resumed/checkpoint");

    // A refused attempt must not decide what the next one starts from.
    assert_refused(TINY "--out next --channels 100", "multiple of 32");
    succeed(TINY "--out next --from straight --rounds 1");
    succeed("cmp straight/network-freestyle.bin next/start-freestyle.bin");
    succeed("sente selfplay --out caro.games --rule caro --size 9 --nodes 20 --games 1");
    assert_contains(succeed(TINY "--out next --from ./straight/ --test caro.games"),
                    "caro.games: no positions");
    assert_refused(TINY "--out next --from resumed", "did not start from resumed");
    succeed("mkdir own && cp next/start-freestyle.bin own");
    assert_refused(TINY "--out own --rounds 1", "would be lost");
}
END_TEST

START_TEST(the_first_round_may_have_more_games) {
    workbench_enter();
    succeed(TINY "--out flag --first-games 9 --rounds 2");
    succeed(TINY "--out steps --games 9 --rounds 1 && " TINY "--out steps --rounds 2");
    succeed("diff -r flag/games steps/games && cmp flag/checkpoint steps/checkpoint");
}
END_TEST

START_TEST(a_run_may_learn_from_nothing_on_the_games_of_any_start) {
    workbench_enter();
    Weights *linked =
        weights_create(EVALUATION_NETWORK, RULE_FREESTYLE, (NetworkShape){32, 8, 96, 32, POOLING_LINKS});
    Error error;
    weights_seal(linked);
    succeed("mkdir old");
    ck_assert(weights_save(linked, "old/network-freestyle.bin", false, &error));
    weights_destroy(linked);
    succeed(TINY "--out usual --from old --first-games 20 --rounds 1");
    succeed(TINY "--out afresh --from old --first-games 20 --rounds 1 --afresh 3 --hidden 32");
    succeed("diff -r usual/games afresh/games");
    ck_assert_int_eq(steps_in("afresh"), 3 * steps_in("usual"));
    for (int afresh = 0; afresh < 2; afresh++) {
        Weights *weights = load(afresh ? "afresh/network-freestyle.bin" : "usual/network-freestyle.bin");
        ck_assert_int_eq(weights->shape.pooling, afresh ? POOLING_THREATS : POOLING_LINKS);
        weights_destroy(weights);
    }

    // Later rounds are like any others, whether or not the run was stopped before them.
    succeed(TINY "--out straight --from old --first-games 20 --rounds 2 --afresh 3 --hidden 32");
    succeed("sente learn --out afresh --rounds 2 --jobs 1 && cmp afresh/checkpoint straight/checkpoint");
    ck_assert_int_eq(steps_in("afresh"), 3 * steps_in("usual") + 1);
    assert_refused("sente learn --out usual --afresh 1", "has links");

    succeed("rm afresh/checkpoint");
    assert_refused("sente learn --out afresh", "--afresh 0");
    succeed("cmp afresh/network-freestyle.bin straight/network-freestyle.bin");
    succeed("sente learn --out afresh --afresh 0 --jobs 1");
}
END_TEST

static double value_loss_on_new_games(const char *report) {
    return strtod(strstr(report, "new games ") + strlen("new games "), NULL);
}

START_TEST(the_first_games_of_a_run_from_nothing_are_judged_by_its_start) {
    workbench_enter();
    const double usual = value_loss_on_new_games(succeed(TINY "--out usual --first-games 20 --rounds 1"));
    const double afresh =
        value_loss_on_new_games(succeed(TINY "--out afresh --first-games 20 --rounds 1 --afresh 1"));
    ck_assert_double_gt(usual, 0);
    ck_assert_double_eq_tol(afresh, usual, usual / 20);
}
END_TEST

START_TEST(a_run_from_nothing_keeps_the_rows_that_fit) {
    enum { WEIGHT = 3 };
    workbench_enter();
    Weights *start =
        weights_create(EVALUATION_NETWORK, RULE_FREESTYLE, (NetworkShape){64, 8, 96, 32, POOLING_LINKS});
    Error error;
    memset(start->payload, WEIGHT, start->payload_size);
    weights_seal(start);
    succeed("mkdir old");
    ck_assert(weights_save(start, "old/network-freestyle.bin", false, &error));
    weights_destroy(start);
    succeed(TINY "--out same --from old --rounds 1 --afresh 1 --hidden 32");
    succeed(TINY "--out narrower --from old --rounds 1 --afresh 1 --channels 32");
    for (int fits = 0; fits < 2; fits++) {
        Weights *weights = load(fits ? "same/network-freestyle.bin" : "narrower/network-freestyle.bin");
        const NetworkLayout layout = weights_layout(weights);
        const SideLayout *side = &layout.sides[BLACK];
        const char *rows = weights->payload + side->shapes[0];
        int kept = 0;
        for (int i = 0; i < COMBINATION_COUNT; i++) {
            kept += rows[i * layout.shape.channels] == WEIGHT;
        }
        ck_assert(fits ? kept == COMBINATION_COUNT : kept < COMBINATION_COUNT / 2);
        ck_assert_int_eq(weights->payload[side->gates[SENDING]], fits ? WEIGHT : 0);
        ck_assert_int_eq(*(const int16_t *)(weights->payload + side->nearness), 0);
        weights_destroy(weights);
    }
}
END_TEST

START_TEST(the_window_keeps_a_long_round_when_the_later_ones_grow) {
    workbench_enter();
    succeed(TINY "--out kept --first-games 30 --window 60 --rounds 6");
    succeed("cp -r kept lost && rm lost/games/000001-1.games");
    succeed(
        "for run in kept lost; do sente learn --out $run --games 16 --window 60 --rounds 7 --jobs 1; done");
    succeed("! cmp -s kept/checkpoint lost/checkpoint");
}
END_TEST

START_TEST(the_order_in_which_threads_finish_games_does_not_matter) {
    workbench_enter();
    succeed(TINY "--out first --first-games 60 --rounds 1 --jobs 4");
    succeed(TINY "--out played --first-games 60 --rounds 1");
    succeed("mkdir second && cp -r played/games second");
    succeed(TINY "--out second --first-games 60 --rounds 1 --jobs 4");
    succeed("cmp first/checkpoint second/checkpoint");
}
END_TEST

#define LONG_ROUND TINY "--games 1 --batch 1 --rounds 1 "

// Returns the steps that its checkpoint has had.
static long kill_long_round(void) {
    pid_t id = workbench_start(LONG_ROUND "--out killed --first-games 100 --reuse 1000");
    while (steps_in("killed") == 0) {
        succeed("sleep 0.05");
    }
    kill(id, SIGKILL);
    workbench_finish(id);
    return steps_in("killed");
}

START_TEST(a_kill_in_a_long_round_keeps_most_of_its_steps) {
    workbench_enter();
    const long steps = kill_long_round();
    const double reuse = ((double)steps + 9.5) / 100;
    const Run resumed = workbench_run(LONG_ROUND "--out killed --first-games 100 --reuse %f", reuse);
    const Run straight = workbench_run(LONG_ROUND "--out straight --first-games 100 --reuse %f", reuse);
    ck_assert_int_eq(steps_in("killed"), steps + 10);
    ck_assert_str_eq(resumed.out, straight.out);
    succeed("cmp killed/checkpoint straight/checkpoint");
}
END_TEST

START_TEST(a_round_may_go_on_with_another_batch_and_more_games) {
    workbench_enter();
    const long steps = kill_long_round();
    const Run resumed = workbench_run(LONG_ROUND "--out killed --first-games 110 --batch 4 --reuse %f",
                                      ((double)steps + 39) / 110);
    ck_assert_int_eq(steps_in("killed"), steps + 10);
    const char *fewer = succeed(LONG_ROUND "--out fewer --first-games 100 --reuse 0.01");
    const size_t positions = strlen("round 1: ");
    ck_assert_int_gt(strtol(resumed.out + positions, NULL, 10), strtol(fewer + positions, NULL, 10));
}
END_TEST

START_TEST(a_unit_that_starts_afresh_does_so_in_the_average) {
    workbench_enter();
    succeed(TINY "--out run --first-games 100 --rounds 1");
    char *arguments[] = {"learn", "--out", "run", "--reuse", "1", "--rate", "0.000001", "--jobs", "1"};
    LearnSettings settings = {0};
    LearnState state = {0};
    Window window = {0};
    Error error;
    ck_assert_msg(learn_settings_read(&settings, sizeof arguments / sizeof *arguments, arguments, &error) &&
                      learn_state_open(&state, &settings, &error) &&
                      window_read_rounds(&window, &settings, 1, &error),
                  "%s", error.text);
    const Branch *value = &((const NetworkLearner *)state.trainer.learner)->sides[0].value;
    state.trainer.learner->model.start[value->narrow.bias->offset] = -60;
    state.average[value->output->offset] = 1;
    state.reports[1].games = 100;
    state.reports[1].positions = state.reports[0].positions;

    ck_assert_int_eq(learn_study(&state, &settings, &window, 1, &error), STATUS_OK);
    ck_assert_int_gt(state.reports[1].units.dead, 0);
    ck_assert_float_eq_tol(state.average[value->output->offset], 0, 1e-3);
    window_free(&window);
    learn_state_close(&state);
    learn_settings_free(&settings);
}
END_TEST

START_TEST(bad_settings_are_refused_by_name) {
    workbench_enter();
    assert_refused("sente learn --out run --leagues renju:99", "RULE:SIZE:SHARE");
    assert_refused("sente learn --out run --leagues renju:15:1:1", "RULE:SIZE:SHARE");
    assert_refused("sente learn --out run --channels 100", "channels must be a multiple of 32");
    workbench_write("typo.json", "{\n\"gmaes\": 5}");
    assert_refused("sente learn --out run --settings typo.json", "line 2: unknown setting 'gmaes'");
}
END_TEST

Suite *test_suite(void) {
    return suite_of(
        "learning runs",
        (const TTest *[]){
            a_killed_run_goes_on_to_the_same_weights, another_machine_feeds_one_trunk_for_all_rules,
            older_games_and_the_start_stay_with_the_run, the_first_round_may_have_more_games,
            a_run_may_learn_from_nothing_on_the_games_of_any_start,
            the_first_games_of_a_run_from_nothing_are_judged_by_its_start,
            a_run_from_nothing_keeps_the_rows_that_fit,
            the_window_keeps_a_long_round_when_the_later_ones_grow,
            the_order_in_which_threads_finish_games_does_not_matter,
            a_kill_in_a_long_round_keeps_most_of_its_steps,
            a_round_may_go_on_with_another_batch_and_more_games,
            a_unit_that_starts_afresh_does_so_in_the_average, bad_settings_are_refused_by_name, NULL});
}
