// Each way in which an engine can misbehave, played out against `sente match`.
#include "tests/support/suite.h"
#include "tests/support/workbench.h"
#include "tools/cli/system.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

// No clock runs out unless a test shortens the suspect's, however busy the machine is.
#define MATCH "sente match --openings openings.txt --pairs 1 --turn 100000 --memory 0 --out out --json "

static void prepare(const char *opening) {
    workbench_enter();
    workbench_write("openings.txt", opening);
}

// Plays a pair between a suspect, which comes first, and an engine that builds rows. Returns the results.
static const Json *try_suspect(const char *script, const char *flags) {
    Run run = workbench_run("rm -rf out; " MATCH "--engine 'scripted_engine %s' --engine-name suspect %s "
                            "--engine 'scripted_engine rows' --engine-name honest",
                            script, flags);
    ck_assert_msg(run.status == 0, "status %d: %s", run.status, run.errors);
    return workbench_parse(run.out);
}

static void assert_forfeits(const char *script, const char *flags, const char *ending, const char *reason) {
    const Json *results = try_suspect(script, flags);
    const Json *faults = json_member(json_first(json_member(results, "engines")), "faults");
    const char *journal = workbench_read("out/games.jsonl");
    assert_contains(journal, reason);
    ck_assert_str_eq(json_at(faults, ending), "2");
    ck_assert_str_eq(json_at(results, "engines.1.score.wins"), "2");
}

static void assert_fair_fives(void) {
    ck_assert_int_eq(count_occurrences(workbench_read("out/games.jsonl"), "\"ending\":\"five\""), 2);
}

// Of the processes that the scripted engines noted.
static int count_survivors(void) {
    int survivors = 0;
    char *end = NULL;
    for (const char *ids = workbench_read("ids"); *ids; ids = end + 1) {
        survivors += kill((pid_t)strtol(ids, &end, 10), 0) == 0;
    }
    return survivors;
}

START_TEST(five_wins_and_colours_alternate) {
    prepare("h8 h9");
    const Json *results = try_suspect("rows", "");
    ck_assert_str_eq(json_at(results, "black.wins"), "2");
    ck_assert_str_eq(json_at(results, "engines.0.as_black.wins"), "1");
    ck_assert_str_eq(json_at(results, "engines.0.as_white.losses"), "1");
    ck_assert_str_eq(json_at(results, "pairings.0.pentanomial.2"), "1");
    assert_contains(workbench_read("out/games.jsonl"), "\"h8 h9 a1 a15 b1 b15 c1 c15 d1 d15 e1\"");
}
END_TEST

START_TEST(a_crash_loses_with_its_cause) {
    prepare("h8");
    assert_forfeits("rows crash 2", "", "crash", "suspect ended with exit status 3: scripted crash");
    assert_forfeits("rows die-by-signal 1", "", "crash", "suspect ended with signal 9");
}
END_TEST

START_TEST(a_closed_pipe_loses) {
    prepare("h8");
    assert_forfeits("rows close-output 1", "--jobs 2", "crash", "suspect closed its output");
    assert_forfeits("rows close-input 1", "", "crash", "suspect stopped reading its input");
    ck_assert_int_eq(count_survivors(), 0);
}
END_TEST

START_TEST(an_illegal_move_loses) {
    prepare("h8");
    assert_forfeits("rows play-off-board 2", "", "illegal-move", "played 15,0, which is off the board");
    assert_forfeits("rows play-occupied 2", "--jobs 2", "illegal-move", "played b15, which is occupied");
}
END_TEST

START_TEST(only_renju_forbids_black_a_double_three) {
    prepare("f8 m1 g8 o1 h6 m3 h7 o3");
    ck_assert_str_eq(json_at(try_suspect("h8", "--rule renju"), "engines.0.faults.foul"), "1");
    const char *journal = workbench_read("out/games.jsonl");
    assert_contains(journal, "suspect played a forbidden double three at h8");
    assert_contains(journal, " o3 h8\"");
    try_suspect("h8", "--rule standard");
    assert_fair_fives();
}
END_TEST

// In each case only b3 is left to Black, and makes an overline.
START_TEST(black_with_only_fouls_left_draws_unless_white_has_a_four) {
    static const struct {
        const char *opening;
        const char *move;
        const char *outcome;
    } cases[] = {
        {"b1e5a4d4c3e3e4c5f2d5b5a7b6f5g5c7d7d6f7d2d3e7c4e2g1c2g3a2b2a3b4g2a5b7c1g6a1d1c6a6e1f1f3g7e6f4f6",
         "g4", "black.draws"},
        {"b1e5a4d4c3e3e4c5f2d5b5a7b6f5g5c7d7d6f7d2d3e7c4e2g1c2g3a2b2a3b4g2a5b7c1g6a1d1c6a6e1f1f3g7e6f4f6g4",
         "b3", "black.draws"},
        {"b1a3b2c3b4d3b5e3b6d1b7g4g2f3f5f6d7d2g7e2f1a7e4f2a6c7e5e1c6d4g1a1a5a2c1g6e6g5c2f7d5c5f4e7c4d6g3a4",
         "b3", "black.losses"},
    };
    workbench_enter();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        workbench_write("openings.txt", cases[i].opening);
        Run run = workbench_run("rm -rf out; " MATCH "--rule renju --size 7 --engine 'scripted_engine %s' "
                                "--engine 'scripted_engine %s'",
                                cases[i].move, cases[i].move);
        ck_assert_msg(run.status == 0, "status %d: %s", run.status, run.errors);
        ck_assert_str_eq(json_at(workbench_parse(run.out), cases[i].outcome), "2");
    }
}
END_TEST

START_TEST(each_rule_decides_what_wins) {
    static const char *const overline = "c8 m1 d8 o1 e8 m3 g8 o3 h8 m5";
    static const char *const enclosed = "c8 b8 d8 h8 e8 m3 g8 o3";
    static const struct {
        const char *rule;
        const char *opening;
        const char *ending;
    } cases[] = {{"0", overline, "five"},           {"1", overline, "stone-limit"},
                 {"renju", overline, "foul"},       {"caro-overline", overline, "five"},
                 {"caro", overline, "stone-limit"}, {"standard", enclosed, "five"},
                 {"8", enclosed, "stone-limit"},    {"9", enclosed, "stone-limit"}};
    workbench_enter();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        workbench_write("openings.txt", cases[i].opening);
        char flags[64];
        snprintf(flags, sizeof flags, "--rule %s --draw-after 11", cases[i].rule);
        try_suspect("f8", flags);
        ck_assert_str_eq(json_at(workbench_parse(workbench_run("head -n 1 out/games.jsonl").out), "ending"),
                         cases[i].ending);
    }
}
END_TEST

START_TEST(silence_and_endless_output_lose_on_time) {
    static const char *const scripts[] = {"rows fall-silent 1", "rows flood-lines 1", "rows flood-one-line 1",
                                          "rows flood-errors 1"};
    prepare("h8");
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        assert_forfeits(scripts[i], "--engine-turn 50 --tolerance 20 --log", "time",
                        "no answer within 70 ms");
        ck_assert_uint_lt(strlen(workbench_read("out/logs/000001.txt")), 1100000);
    }
    ck_assert_int_eq(count_survivors(), 0);
}
END_TEST

START_TEST(lateness_inside_the_tolerance_is_counted) {
    prepare("h8 h9");
    const Json *results = try_suspect("rows dawdle 0 10", "--engine-turn 5 --tolerance 100000");
    assert_fair_fives();
    ck_assert_str_eq(json_at(results, "engines.0.late_moves"), "9");
    ck_assert_str_eq(json_at(results, "engines.1.late_moves"), "0");
    ck_assert_double_ge(strtod(json_at(results, "engines.0.mean_ms"), NULL), 10);
}
END_TEST

START_TEST(setting_up_is_not_charged_to_the_first_move) {
    prepare("h8 h9");
    const Json *results = try_suspect("rows set-up-slowly 0 1000", "--fresh --jobs 2");
    assert_fair_fives();
    ck_assert_double_lt(strtod(json_at(results, "engines.0.longest_ms"), NULL), 900);
}
END_TEST

START_TEST(a_turn_that_an_engine_reports_as_dropped_is_sent_again) {
    prepare("h8 h9");
    try_suspect("rows drop-turns", "");
    assert_fair_fives();
}
END_TEST

START_TEST(the_match_clock_runs_out) {
    prepare("h8");
    assert_forfeits("rows dawdle 0 40", "--engine-match 100 --tolerance 0", "time", "suspect gave no answer");
}
END_TEST

START_TEST(an_increment_refills_the_clock) {
    prepare("h8 h9");
    try_suspect("rows", "--engine-match 100000 --engine-increment 1000000 --log");
    const char *log = workbench_read("out/logs/000001.txt");
    assert_contains(log, "suspect < INFO time_left 100000\n");
    assert_contains(log, "suspect < INFO time_left 40");
    assert_contains(log, "honest < INFO time_left 2147483647\n");
}
END_TEST

START_TEST(limits_and_options_reach_their_engine) {
    prepare("empty");
    try_suspect("rows", "--engine-nodes 1e4 --engine-depth 7 --engine-threads 2 --engine-memory 4000 "
                        "--engine-info 'style=very bold' --info common=1 --rule caro --size 20 --log");
    const char *log = workbench_read("out/logs/000001.txt");
    assert_contains(log, "suspect < START 20\nsuspect > OK\nsuspect < INFO timeout_turn 100000\n"
                         "suspect < INFO timeout_match 0\nsuspect < INFO max_memory 4194304000\n"
                         "suspect < INFO game_type 1\nsuspect < INFO rule 9\nsuspect < INFO max_node 10000\n"
                         "suspect < INFO max_depth 7\nsuspect < INFO thread_num 2\nsuspect < INFO common 1\n"
                         "suspect < INFO style very bold\nsuspect < ABOUT\n");
    assert_contains(log, "honest < INFO rule 9\nhonest < INFO common 1\nhonest < ABOUT\n");
    assert_contains(log, "suspect < BEGIN\n");
    assert_contains(log, "honest < BOARD\nhonest < 0,0,2\nhonest < DONE\nhonest > 0,19\n");
    assert_contains(log, "suspect < TURN 0,19\n");
}
END_TEST

START_TEST(passing_the_memory_limit_loses) {
    prepare("h8 h9");
    // Even at the move that makes five, which as Black is its fifth.
    const Json *results = try_suspect("rows hog 5 80", "--engine-memory 64");
    ck_assert_str_eq(json_at(results, "engines.0.faults.memory"), "1");
    ck_assert_str_eq(json_at(results, "engines.0.score.losses"), "2");
    ck_assert_double_gt(strtod(json_at(results, "engines.0.peak_memory"), NULL), 64 << 20);
    try_suspect("rows hog 5 80", "--engine-memory 64 --memory-tolerance 4000");
    assert_fair_fives();
    assert_forfeits("rows hog-in-child 1 80", "--engine-memory 64", "memory",
                    "MiB of memory with 64 allowed");
}
END_TEST

START_TEST(stray_lines_and_control_bytes_are_dropped_and_counted) {
    prepare("h8 h9");
    const Json *results = try_suspect("rows make-noise 2", "");
    assert_fair_fives();
    ck_assert_str_eq(json_at(results, "engines.0.stray_lines"), "6");
    ck_assert_str_eq(json_at(results, "engines.0.control_bytes"), "8");
    ck_assert_str_eq(json_at(results, "engines.1.stray_lines"), "0");
    assert_contains(workbench_read("out/games.sgf"), " ms, eval -12\ndep  ev -12]");
}
END_TEST

START_TEST(a_second_answer_is_not_the_next_move) {
    prepare("h8 h9");
    ck_assert_str_eq(json_at(try_suspect("rows answer-twice 1", ""), "engines.0.stray_lines"), "2");
    assert_fair_fives();
}
END_TEST

START_TEST(a_suggestion_is_played) {
    prepare("h8 h9");
    try_suspect("rows suggest", "");
    assert_fair_fives();
}
END_TEST

START_TEST(games_are_drawn_by_the_chosen_rule) {
    prepare("c3");
    workbench_run(MATCH "--engine 'scripted_engine sharp' --engine 'scripted_engine sharp' --size 5");
    assert_contains(workbench_read("out/games.jsonl"), "drawn at 25 stones");
    for (int level = 19; level <= 20; level++) {
        Run run =
            workbench_run("rm -r out; " MATCH "--draw-moves 4 --draw-eval %d --engine "
                          "'scripted_engine rows evaluate 0 -20' --engine 'scripted_engine rows evaluate'",
                          level);
        ck_assert_str_eq(json_at(workbench_parse(run.out), "black.draws"), level == 20 ? "2" : "0");
    }
    assert_contains(workbench_read("out/games.jsonl"), "\"moves\":\"c3 a15 a1 b15 b1\"");
}
END_TEST

START_TEST(an_engine_that_cannot_start_is_an_error_and_leaves_no_folder) {
    prepare("h8");
    assert_refused(MATCH "--engine scripted_engine --engine ./missing", "cannot run ./missing: No such file");
    assert_refused(MATCH "--engine scripted_engine --engine 'scripted_engine rows refuse-start'",
                   "refused the game: ERROR not today");
    assert_refused(MATCH "--engine 'sleep 100' --engine scripted_engine --startup 50",
                   "no answer within 50 ms");
    assert_refused(MATCH "--engine scripted_engine --engine-folder nowhere --engine scripted_engine",
                   "cannot enter the folder nowhere");
    ck_assert_int_ne(workbench_run("test -e out").status, 0);
}
END_TEST

START_TEST(processes_are_reused_only_where_that_works) {
    prepare("h8 h9");
    const struct {
        const char *script;
        const char *flags;
        int started; // beyond the two that are tried before the match
    } cases[] = {{"rows", "", 2}, {"rows one-game-only", "", 3}, {"rows", "--fresh", 4}};
    for (int i = 0; i < 3; i++) {
        workbench_write("ids", "");
        try_suspect(cases[i].script, cases[i].flags);
        assert_fair_fives();
        ck_assert_int_eq(count_occurrences(workbench_read("ids"), "\n"), 2 + cases[i].started);
    }
}
END_TEST

START_TEST(an_engine_runs_in_its_folder_and_its_command_meets_no_shell) {
    prepare("h8 h9");
    workbench_run("mkdir home 'my brains' && ln -s \"$(command -v scripted_engine)\" 'my brains/pbrain-a;b'");
    Run run = workbench_run("SCRIPTED_IDS=here " MATCH "--engine 'my brains/pbrain-a;b' --engine-folder home "
                            "--engine '\"my brains/pbrain-a;b\" rows $(touch touched) >touched'");
    ck_assert_str_eq(json_at(workbench_parse(run.out), "engines.1.name"),
                     "a;b-rows-$(touch-touched)->touched");
    ck_assert_int_eq(workbench_run("test -s home/here && test -s here && test ! -e touched").status, 0);
}
END_TEST

START_TEST(no_process_outlives_the_match) {
    prepare("h8 h9");
    try_suspect("rows ignore-end", "");
    assert_fair_fives();
    ck_assert_int_eq(count_survivors(), 0);
    workbench_write("ids", "");
    try_suspect("rows leave-children 1", "");
    assert_fair_fives();
    ck_assert_int_eq(count_occurrences(workbench_read("ids"), "\n"), 4 + 2 * 3);
    ck_assert_int_eq(count_survivors(), 0);
}
END_TEST

START_TEST(a_crash_is_seen_although_children_hold_the_pipe) {
    prepare("h8");
    assert_forfeits("rows leave-children 1 7", "", "crash", "suspect ended with exit status 7");
    ck_assert_int_eq(count_survivors(), 0);
}
END_TEST

START_TEST(no_process_outlives_a_killed_match) {
    prepare("h8 h9");
    pid_t match = workbench_start(MATCH "--engine 'scripted_engine rows leave-children 1' "
                                        "--engine 'scripted_engine rows fall-silent'");
    workbench_await_lines("ids", 4 + 3);
    ck_assert_int_eq(count_survivors(), 2 + 3);
    kill(match, SIGKILL);
    workbench_finish(match);
    for (int waited = 0; waited < 1000 && count_survivors() > 0; waited++) {
        system_sleep_ms(30);
    }
    ck_assert_int_eq(count_survivors(), 0);
}
END_TEST

Suite *test_suite(void) {
    const TTest *const tests[] = {
        five_wins_and_colours_alternate,
        a_crash_loses_with_its_cause,
        a_closed_pipe_loses,
        an_illegal_move_loses,
        only_renju_forbids_black_a_double_three,
        black_with_only_fouls_left_draws_unless_white_has_a_four,
        each_rule_decides_what_wins,
        silence_and_endless_output_lose_on_time,
        lateness_inside_the_tolerance_is_counted,
        setting_up_is_not_charged_to_the_first_move,
        a_turn_that_an_engine_reports_as_dropped_is_sent_again,
        the_match_clock_runs_out,
        an_increment_refills_the_clock,
        limits_and_options_reach_their_engine,
        passing_the_memory_limit_loses,
        stray_lines_and_control_bytes_are_dropped_and_counted,
        a_second_answer_is_not_the_next_move,
        a_suggestion_is_played,
        games_are_drawn_by_the_chosen_rule,
        an_engine_that_cannot_start_is_an_error_and_leaves_no_folder,
        processes_are_reused_only_where_that_works,
        an_engine_runs_in_its_folder_and_its_command_meets_no_shell,
        no_process_outlives_the_match,
        a_crash_is_seen_although_children_hold_the_pipe,
        no_process_outlives_a_killed_match,
        NULL,
    };
    return suite_of("judging", tests);
}
