#include "tests/support/suite.h"
#include "tests/support/workbench.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define QUICK " --nodes 1500 --option evaluation=classic "
// White ignores an open three at move 6.
#define LOST_GAME " e1 e15 f1 f15 g1 o8 h1 i1 d1 "

static double sum_of(const Json *array, const char *key) {
    double sum = 0;
    for (const Json *item = json_first(array); item; item = item->next) {
        sum += strtod(json_at(item, key), NULL);
    }
    return sum;
}

START_TEST(analyse_lists_the_lines_and_draws_the_policy) {
    workbench_enter();
    const Json *json = run_json("sente analyse --json --svg a.svg" QUICK "h8 a1 i8 a15 j8");
    ck_assert_str_eq(json_at(json, "format"), "sente-analysis");
    ck_assert_str_eq(json_at(json, "position.to_move"), "white");
    assert_contains("g8 k8", json_at(json, "lines.0.move"));
    assert_contains("g8 k8", json_at(json, "lines.1.move"));
    ck_assert_str_eq(json_at(json, "lines.2.move"), "(no scalar)");
    ck_assert_double_eq_tol(sum_of(json_member(json, "policy"), "chance"), 1, 1e-4);
    assert_contains(workbench_read("a.svg"), "White to move");

    Run run = workbench_run("sente analyse --lines 1" QUICK "h8 a1 i8 a15 j8 o1");
    assert_contains(run.out, "win in 3");
    ck_assert_ptr_null(strchr(run.out, '\033'));
    assert_refused("sente analyse --svg a.svg", "a.svg exists; --force replaces it");
    assert_refused("sente analyse" LOST_GAME, "the game is over");
    assert_refused("sente analyse --infinite --time 5", "either --time or --infinite");
}
END_TEST

START_TEST(an_infinite_analysis_updates_until_ctrl_c) {
    workbench_enter();
    pid_t id = workbench_start("sente analyse --infinite --live --json --lines 2 h8 h9 j10 g7 >updates");
    workbench_await_lines("updates", 2);
    kill(id, SIGINT);
    ck_assert_int_eq(workbench_finish(id).status, 0);
    ck_assert_str_eq(json_at(run_json("head -n 1 updates"), "final"), "false");
    ck_assert_str_eq(json_at(run_json("tail -n 1 updates"), "final"), "true");
}
END_TEST

START_TEST(explain_adds_up_and_names_what_it_sees) {
    workbench_enter();
    const Json *json =
        run_json("sente explain --json --rule renju --black g8,i8,h7,h9 --white a1,b1,c1,d1 --side black");
    ck_assert_str_eq(json_at(json, "shapes.white.0.shape"), "four");
    ck_assert_str_eq(json_at(json, "threat.answers.0"), "e1");
    ck_assert_str_eq(json_at(json, "candidates.0.move"), "e1");
    const Json *classic = json_member(json, "classic");
    const Json *terms = json_member(classic, "terms");
    double total = sum_of(terms, "own_score") + sum_of(terms, "opponent_score");
    ck_assert_double_eq_tol(total + strtod(json_at(classic, "remainder"), NULL),
                            strtod(json_at(classic, "score"), NULL), 0.1);
    assert_contains(workbench_run("sente explain --rule renju g8 a1 i8 a15 h7 o1 h9 o15").out, "X ! X");
    assert_contains(workbench_run("sente explain" LOST_GAME).out, "five            d1 e1 f1 g1 h1\n");

    workbench_write("weights.json", "{\"open_four\": {\"value\": 160}}");
    json = run_json("sente explain --json --option weights=weights.json" QUICK "h8 a1 i8 a15 j8 o1");
    ck_assert_str_eq(json_at(json, "classic.terms.0.own_score"), "20");

    json = run_json("sente explain --json --move 5 --why O8" QUICK LOST_GAME);
    ck_assert_str_eq(json_at(json, "standing"), "loses");
    ck_assert_str_eq(json_at(json, "played.loss_in"), "4");
    assert_refused("sente explain h8 --why h8", "h8 is occupied");
    assert_refused("sente explain h8 --why p1", "off the 15 x 15 board");
    assert_refused("sente explain h8 --why 'h9 h10'", "one point");
}
END_TEST

START_TEST(review_writes_a_record_that_reads_back_and_a_page_that_keeps_names_text) {
    workbench_enter();
    workbench_write(
        "game.sgf",
        "(;GM[4]SZ[15]PB[</script><b>]C[mine];B[eo];W[ea];B[fo];W[fa];B[go];W[oh];B[ho];W[io];B[do])");
    Run run = workbench_run("sente review game.sgf --sgf out.sgf --html out.html" QUICK);
    assert_contains(run.out, "White's losing move was 6. o8.");
    const char *annotated = workbench_read("out.sgf");
    assert_contains(annotated, "mine\n");
    assert_contains(annotated, "BM[2]");
    assert_contains(annotated, "Better was");
    assert_contains(annotated, "(;W[");
    ck_assert_int_eq(count_occurrences(workbench_read("out.html"), "</script>"), 2);

    ck_assert_str_eq(json_at(run_json("sente review out.sgf --json --sgf again.sgf" QUICK), "losing_move"),
                     "6");
    ck_assert_str_eq(workbench_read("again.sgf"), annotated);
    assert_refused("sente review game.sgf --sgf game.sgf", "game.sgf is also an input");
    assert_refused("sente review game.sgf --html x --sgf ./x", "are the same file");
    assert_refused("sente review game.sgf --html missing/out.html", "missing/out.html");
    run = workbench_run("sente review --size 5" QUICK "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5");
    assert_contains(run.out, "The game is drawn.");
    assert_refused("sente review", "no moves to review");
}
END_TEST

START_TEST(review_starts_from_set_up_stones_and_takes_passes) {
    workbench_enter();
    const Json *json =
        run_json("sente review --json --black e1,f1,g1 --white e15,f15 --side white" QUICK "pass h1 i1 d1");
    ck_assert_str_eq(json_at(json, "losing_move"), "1");
    ck_assert_str_eq(json_at(json, "moves.0.side"), "white");
    ck_assert_str_eq(json_at(json, "winner"), "black");
}
END_TEST

// Move 6 ignores an open three.
START_TEST(review_blames_nobody_for_a_given_opening) {
    workbench_enter();
    workbench_write("game.psq", "Piskvorky 15x15, 11:11, 0\n5,1,0\n5,15,0\n6,1,0\n6,15,0\n7,1,0\n15,8,0\n"
                                "8,1,9\n9,1,0\n4,1,9\nA\nB\n-1\n1,Freestyle\n");
    workbench_write("game.sgf",
                    "(;SZ[15]RU[0];B[eo]C[opening move];W[ea]C[opening move];B[fo]C[opening];W[fa]C[opening]"
                    ";B[go]C[opening];W[oh]C[opening];B[ho];W[io];B[do])");
    const char *const given[] = {"game.psq --sgf psq.sgf", "game.sgf --sgf sgf.sgf", "psq.sgf", "sgf.sgf",
                                 "--given 6 e1 e15 f1 f15 g1 o8 h1 i1 d1"};
    for (size_t i = 0; i < sizeof given / sizeof *given; i++) {
        const Json *json = workbench_parse(workbench_run("sente review --json" QUICK "%s", given[i]).out);
        ck_assert_str_eq(json_at(json, "opening"), "6");
        ck_assert_str_eq(json_at(json, "proven_from"), "6");
        ck_assert_str_eq(json_at(json, "moves.5.comment"), "White: given");
        assert_contains(json_at(json, "summary"), "no chance after the given opening");
    }
    ck_assert_str_eq(json_at(run_json("sente review --json --given 0 game.psq" QUICK), "losing_move"), "6");
}
END_TEST

START_TEST(a_second_review_replaces_the_first_and_keeps_what_people_wrote) {
    workbench_enter();
    workbench_write(
        "game.sgf",
        "(;SZ[15]RU[0]C[Mine.\nWhite won. Black's losing move was 1. e1.]"
        "(;B[eo]BM[2]C[Black: 3%; blunder, the losing move.\nBetter was a1 (win in 9): a1 b1 c1\nBlack: a fine move]"
        "(;W[ea]BM[1]C[White: loss in 8; mistake.\nBetter was m3 (50%): m3 m4];B[fo]BM[1]C[I disagree];W[fa])"
        "(;W[mm]C[White: 50%];B[ml];W[mk]))"
        "(;B[ao]C[Black: win in 9];W[bo];B[co]))");
    ck_assert_int_eq(workbench_run("sente review game.sgf --given 4 --sgf out.sgf" QUICK).status, 0);
    const char *annotated = workbench_read("out.sgf");
    const char *const gone[] = {"losing move", "Better was", "BM[2]", "B[ao]", "White: 50%", "loss in 8"};
    const char *const kept[] = {"Mine.\nThe game ends", "Black: a fine move", "I disagree", "W[mk]"};
    for (size_t i = 0; i < sizeof gone / sizeof *gone; i++) {
        ck_assert_msg(count_occurrences(annotated, gone[i]) == 0, "%s is in %s", gone[i], annotated);
    }
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
        assert_contains(annotated, kept[i]);
    }
    ck_assert_int_eq(count_occurrences(annotated, "BM["), 1);
}
END_TEST

// The answer to the last of the typed lines.
static const Json *play(const char *typed, const char *arguments) {
    workbench_write("typed", typed);
    return json_of(workbench_run("sente play --json --seed 1" QUICK "%s <typed >answers && tail -n 1 answers",
                                 arguments));
}

START_TEST(play_keeps_the_rules) {
    workbench_enter();
    const char *renju = "--rule renju g8 a1 i8 a15 h7 o1 h9 o15";
    const Json *json = play(" H8 \r\n", renju);
    assert_contains(json_at(json, "error"), "h8 is forbidden, a double three");
    ck_assert_str_eq(json_at(json, "forbidden.0"), "h8");
    assert_contains(json_at(play("g8\n", renju), "error"), "occupied");
    assert_contains(json_at(play("pass\n", renju), "error"), "only when");
    assert_contains(json_at(play("hello", renju), "error"), "no move");

    const char *four = "a1 h8 a2 h9 a3 m2 a4 m3";
    ck_assert_str_eq(json_at(play("hint\n", four), "hint"), "a5");
    ck_assert_str_eq(json_at(play("a5\n", four), "result"), "black");
    assert_contains(json_at(play("a5\nb1\n", four), "error"), "over");
    ck_assert_str_eq(json_at(play("", "--as white --level 10 a1 h8 a2 h9 a3 m2 a4 m3"), "moves.8"), "a5");
    assert_refused("sente play --as red", "black or white");
    assert_refused("sente play --level 11", "from 1 to 10");
}
END_TEST

START_TEST(undo_takes_back_a_move_with_its_answer_or_a_resignation) {
    workbench_enter();
    const Json *json = play("a1\no15\nundo\n", "");
    ck_assert_str_ne(json_at(json, "moves.1"), "(no scalar)");
    ck_assert_str_eq(json_at(json, "moves.2"), "(no scalar)");
    json = play("a1\nresign\nundo\n", "");
    ck_assert_str_eq(json_at(json, "result"), "null");
    ck_assert_str_eq(json_at(json, "moves.0"), "a1");
    assert_contains(json_at(play("undo\n", "--as white"), "error"), "no move to take back");
}
END_TEST

START_TEST(a_saved_game_resumes_as_it_was_and_no_other_file_is_lost) {
    workbench_enter();
    play("a1\nsave my game.sgf\na15\n", "--rule caro --size 17 --as white --level 2");
    const Json *json = play("q17\n", "'my game.sgf'");
    ck_assert_str_eq(json_at(json, "position.rule"), "caro");
    ck_assert_str_eq(json_at(json, "you"), "white");
    ck_assert_str_eq(json_at(json, "level"), "2");
    ck_assert_str_eq(json_at(play("resign\n", "'my game.sgf'"), "moves.5"), "q17");
    ck_assert_str_eq(json_at(play("", "'my game.sgf'"), "result"), "black");

    const char *notes = "(;GM[4]SZ[15]PW[Sente level 2];B[hh]C[my notes];W[hi])";
    workbench_write("notes.sgf", notes);
    assert_contains(json_at(play("a1\nsave notes.sgf\n", "notes.sgf"), "error"), "is also an input");
    assert_refused("sente play --save notes.sgf", "exists");
    ck_assert_str_eq(workbench_read("notes.sgf"), notes);
    assert_contains(workbench_run("sente play h8 h9").out, "--as black h8 h9\n");
}
END_TEST

START_TEST(many_games_are_summed_up_by_player) {
#define REVIEW "sente review --nodes 300 --option evaluation=classic "
    workbench_enter();
    // Both build rows and never block, so Black wins each game.
    workbench_write("openings.txt", "h8 h9");
    workbench_run(
        "sente match --engine 'scripted_engine rows' --engine-name a --engine 'scripted_engine rows' "
        "--engine-name b --openings openings.txt --pairs 1 --turn 100000 --out out");
    const Json *all = workbench_parse(workbench_run(REVIEW "out --json --sgf annotated.sgf").out);
    const Json *second = workbench_parse(workbench_run(REVIEW "out/games.sgf --game 2 --json").out);
    ck_assert_str_eq(json_at(all, "games.1.summary"), json_at(second, "summary"));
    ck_assert_str_eq(json_at(all, "games.1.black_player"), "b");
    ck_assert_str_eq(json_at(all, "players.0.games"), "2");
    ck_assert_str_eq(json_at(all, "players.1.losses"), "1");
    ck_assert_double_gt(strtod(json_at(all, "players.1.mean_win_rate_lost"), NULL), 0);
    ck_assert_int_eq(count_occurrences(workbench_read("annotated.sgf"), "the losing move"), 2);

    assert_contains(workbench_run(REVIEW "out/games.sgf --all").out,
                    "out/games.sgf #2, Game 2, b v a: Black won.");
    assert_contains(workbench_run(REVIEW "out/psq/*.psq").out, "\n    2     1 ");
    assert_refused(REVIEW "out missing.psq", "missing.psq");
    assert_refused(REVIEW "out/psq", "not the --out folder of a match");
    assert_refused(REVIEW "out --html page.html", "for one game");
    assert_refused(REVIEW "out --sgf out/games.sgf --force", "games.sgf");
}
END_TEST

Suite *test_suite(void) {
    const TTest *tests[] = {analyse_lists_the_lines_and_draws_the_policy,
                            an_infinite_analysis_updates_until_ctrl_c,
                            explain_adds_up_and_names_what_it_sees,
                            review_writes_a_record_that_reads_back_and_a_page_that_keeps_names_text,
                            review_starts_from_set_up_stones_and_takes_passes,
                            review_blames_nobody_for_a_given_opening,
                            a_second_review_replaces_the_first_and_keeps_what_people_wrote,
                            play_keeps_the_rules,
                            undo_takes_back_a_move_with_its_answer_or_a_resignation,
                            a_saved_game_resumes_as_it_was_and_no_other_file_is_lost,
                            many_games_are_summed_up_by_player,
                            NULL};
    return suite_of("study commands", tests);
}
