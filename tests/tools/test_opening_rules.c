// Opening rules as people meet them: in play, analyse and review, in records, and from Yixin-Board.
#include "engine/notation.h"
#include "player/opening.h"
#include "tests/protocol/conversation.h"

#include <stdlib.h>

#define QUICK " --nodes 1500 --option evaluation=classic "
#define YIXIN "yxshowinfo\nINFO rule 2\nSTART 15\n"
#define ZUISEI "7,7\n6,7\n9,7\n"

static void assert_offers_are_widely_distinct(const OpeningState *state) {
    OpeningState four = *state;
    four.stone_count = 4;
    for (int i = 0; i < state->offer_count; i++) {
        PointList images;
        opening_list_images(&four, state->offers[i], READING_WIDE, &images);
        for (int k = 0; k < images.count * state->offer_count; k++) {
            ck_assert_int_ne(images.points[k % images.count], state->offers[k / images.count]);
        }
    }
}

static OpeningState finish(const char *rule_name, const char *actions, const char *option, uint64_t seed) {
    Options options;
    Error error;
    OpeningRule rule;
    OpeningState state;
    options_init(&options);
    options.limits.max_node = 600;
    ck_assert(options_assign(&options, "evaluation=classic", &error) &&
              options_assign(&options, option, &error));
    ck_assert(opening_rule_parse(rule_name, &rule, &error) && opening_start(&state, rule, 15, 15, &error));
    Buffer words = {0};
    buffer_add(&words, actions);
    for (char *rest = buffer_text(&words); *rest;) {
        OpeningAction action;
        ck_assert(opening_action_parse(text_take_word(&rest), &action) && opening_act(&state, action, NULL));
    }
    buffer_free(&words);
    Player *player = player_create(&options, &error);
    while (!opening_is_over(&state)) {
        const OpeningState before = state;
        OpeningQuestion question = {RULE_RENJU, &before, &options.limits, NULL, seed};
        uint64_t nodes = 0;
        ck_assert_msg(opening_decide(player, &question, &state, &nodes), "%s with %s", rule_name, option);
        ck_assert_int_gt(state.action_count, before.action_count);
    }
    player_destroy(player);
    assert_offers_are_widely_distinct(&state);
    return state;
}

START_TEST(every_level_plays_every_rule_through) {
    static const char *const rules[] = {"pro", "long-pro",  "swap",      "swap2",
                                        "rif", "yamaguchi", "soosorv-8", "taraguchi-10"};
    static const char *const players[] = {"level=1", "level=4", "level=10", "strategy=random"};
    for (int i = 0; i < 8 * 4; i++) {
        finish(rules[i / 4], "", players[i % 4], (uint64_t)i);
    }
    ck_assert_int_eq(finish("yamaguchi", "h8 h9 h10 32 keep i9", "level=10", 1).offer_count, 32);
    ck_assert_int_eq(finish("taraguchi", "h8 keep h9 keep h10 keep i9 offer", "level=1", 1).offer_count, 10);
}
END_TEST

START_TEST(openings_vary_with_the_seed) {
    PointSet thirds = {0};
    int count = 0;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        Point third = finish("rif", "", "level=10", seed).stones[2];
        count += !set_contains(&thirds, third);
        set_add(&thirds, third);
    }
    ck_assert_int_ge(count, 4);
}
END_TEST

START_TEST(it_takes_the_better_colour_and_leaves_the_worst_offer) {
    ck_assert(finish("swap", "h8 a1 h9", "level=10", 1).swapped);
    ck_assert(!finish("swap", "a1 h8 o15", "level=10", 1).swapped);
    OpeningState chosen = finish("rif", "h8 h9 i9 keep a1 g7 o15", "level=10", 1);
    ck_assert_str_eq(point_name(chosen.stones[4]).text, "o15");
}
END_TEST

START_TEST(advice_follows_the_rule) {
    workbench_enter();
    const Json *json = run_json("sente analyse --json --opening soosorv-8" QUICK "h8 g8 j8");
    ck_assert_str_eq(json_at(json, "position.rule"), "renju");
    ck_assert_str_eq(json_at(json, "opening_name"), "Zuisei");
    ck_assert_str_eq(json_at(json, "steps.0.opening.step"), "swap");
    ck_assert_str_eq(json_at(json, "steps.1.opening.step"), "stone");
    ck_assert_str_eq(json_at(json, "steps.2.opening.step"), "declare");
    assert_contains(workbench_run("sente analyse --opening yamaguchi --offers 3" QUICK "h8 h9 h6 i9").out,
                    "offer 3 fifth moves");
    ck_assert_str_eq(json_at(run_json("sente analyse --json --opening rif" QUICK "h8 h9 h6 i9 a1"), "format"),
                     "sente-analysis");
    assert_refused("sente analyse --opening yamaguchi h8 h9 h6 i9", "give --offers");
    assert_refused("sente analyse --opening rif h8 h9 h5", "move 3 must lie in the central 5 x 5");
    assert_refused("sente analyse --opening rif --size 9", "at least 13 x 13");
    assert_refused("sente analyse --opening rif --black h8,h6 --white h9", "moves in order");
    assert_refused("sente analyse --opening sakata", "no opening rule");
}
END_TEST

START_TEST(a_game_keeps_its_decisions_through_undo_files_and_review) {
    workbench_enter();
    workbench_write("game.sgf",
                    "(;GM[4]SZ[15]RU[renju]OR[rif]OA[h8 h9 h6 swap h10];B[hh];W[hg];B[hj];W[hf])");
    workbench_write("typed", "swap\ng7 i7\ng7\nundo\ng7, o1\nquit\n");
    Run run = workbench_run("sente play game.sgf --save out.sgf" QUICK "< typed");
    assert_contains(run.out, "expected a point");
    assert_contains(run.out, "i7 is symmetric to the offer g7");
    assert_contains(run.out, "Sente chooses o1.");
    assert_contains(workbench_read("out.sgf"), "OA[h8 h9 h6 swap h10 g7 o1 o1]");
    ck_assert_int_eq(
        workbench_run("sente convert out.sgf out.json && sente convert out.json back.sgf").status, 0);
    assert_contains(workbench_read("back.sgf"), "OA[h8 h9 h6 swap h10 g7 o1 o1]");

    const Json *json = run_json("sente review back.sgf --json" QUICK);
    ck_assert_str_eq(json_at(json, "opening"), "5");
    ck_assert_str_eq(json_at(json, "opening_review.decisions.3.step"), "offer");
    ck_assert_str_eq(json_at(json, "opening_review.decisions.3.played.action"), "o1");
    ck_assert_int_gt(strtol(json_at(json, "opening_review.decisions.3.best.score"), NULL, 10),
                     strtol(json_at(json, "opening_review.decisions.3.played.score"), NULL, 10));

    // It resumes in its own file, and an undo goes back into the opening.
    assert_contains(workbench_run("echo undo | sente play out.sgf" QUICK).out, "offer 1 more fifth move");
    assert_contains(workbench_read("out.sgf"), "OA[h8 h9 h6 swap h10 g7]");
}
END_TEST

START_TEST(a_swap_exchanges_the_players_colours) {
    workbench_enter();
    Run run = workbench_run("echo 'h8 a1 h9' | sente play --opening swap --level 10 --save game.sgf" QUICK);
    assert_contains(run.out, "Sente swaps.\nWhite> ");
    assert_contains(workbench_read("game.sgf"), "PW[Player]");
    workbench_run("echo undo | sente play game.sgf" QUICK);
    assert_contains(workbench_read("game.sgf"), "PB[Player]");
}
END_TEST

START_TEST(a_game_resumes_in_its_own_file_from_any_step) {
    static const char *const typed[] = {"", "resign", "h8", "h8\nresign", "h8 a1 h9\ng7\nresign"};
    workbench_enter();
    for (int i = 0; i < 2 * 5; i++) {
        workbench_write("typed", typed[i / 2]);
        workbench_run("sente play --opening %s --force --save game.sgf" QUICK "< typed",
                      i % 2 ? "swap" : "free");
        assert_contains(workbench_run("sente play game.sgf" QUICK "< /dev/null").out,
                        "The game is in game.sgf");
    }
}
END_TEST

START_TEST(review_spares_an_opening_whose_rule_it_cannot_know) {
#define SOSEI QUICK "--json --rule renju h8 h9 j10 i9 g9 i7"
    workbench_enter();
    ck_assert_str_eq(json_at(run_json("sente review" SOSEI), "opening"), "5");
    ck_assert_str_eq(json_at(run_json("sente review --opening free" SOSEI), "opening"), "0");
    const Json *json = run_json("sente review --opening rif" SOSEI);
    ck_assert_str_eq(json_at(json, "opening_review.decisions.0.played.action"), "j10");
    ck_assert_str_eq(json_at(json, "opening_review.decisions.1.played.action"), "i9");
    assert_refused("sente review --opening pro" SOSEI, "outside the central 5 x 5");
}
END_TEST

START_TEST(the_annotated_game_and_the_page_have_the_openings_grades) {
    workbench_enter();
    workbench_write("game.sgf",
                    "(;GM[4]SZ[15]RU[renju]OR[rif]OA[h8 h9 i9 keep a1 g7 o15 g7];B[hh];W[hg];B[ig]"
                    ";W[ao]C[Mine.];B[gi];W[jf])");
    ck_assert_int_eq(workbench_run("sente review game.sgf --sgf once.sgf --html page.html" QUICK).status, 0);
    const char *once = workbench_read("once.sgf");
    assert_contains(once, "By the opening rule, White decides to keep: ");
    assert_contains(once, "Mine.\nBy the opening rule, White plays a1: ");
    assert_contains(once, "By the opening rule, Black offers, at worst, o15: ");
    assert_contains(strstr(once, "White chooses g7: "), "Better was o15");
    assert_contains(strstr(once, "White chooses g7: "), "BM[");
    assert_contains(workbench_read("page.html"), "By the opening rule, White chooses g7: ");

    // Another review replaces them, whether of one game or of many.
    workbench_run("sente review once.sgf --sgf twice.sgf" QUICK
                  "; sente review once.sgf --all --sgf all.sgf" QUICK
                  "; sente review once.sgf --given 6 --sgf given.sgf" QUICK);
    ck_assert_str_eq(workbench_read("twice.sgf"), once);
    ck_assert_str_eq(workbench_read("all.sgf"), once);
    ck_assert(!strstr(workbench_read("given.sgf"), "opening rule") &&
              !strstr(workbench_read("given.sgf"), "BM["));
}
END_TEST

START_TEST(nbestsym_lists_only_fifth_moves_that_could_be_offered_together) {
    // h8 h9 h10 i9 has an axis that is none of the board's, and i8 mirrors i10 in it.
#define KANSEI "yxboard\n7,7,1\n6,7,2\n5,7,1\n6,8,2\ndone\nyxnbest 32\n"
    workbench_enter();
    const char *all = converse(YIXIN "INFO evaluation classic\ninfo nbestsym 0\n" KANSEI);
    assert_contains(all, "% pv i8");
    assert_contains(all, "% pv i10");
    const char *distinct = converse(YIXIN "INFO evaluation classic\ninfo nbestsym 1\n" KANSEI);
    assert_contains(distinct, "% pv i8");
    ck_assert_ptr_null(strstr(distinct, "% pv i10"));
}
END_TEST

START_TEST(yixin_board_gets_an_answer_to_each_step) {
    workbench_enter();
    const char *out = converse(YIXIN "yxsoosorvstep1\nyxsoosorvstep2\n" ZUISEI "done\nyxsoosorvstep3\n" ZUISEI
                                     "done\nyxsoosorvstep4 3\n" ZUISEI "6,8\ndone\nyxsoosorvstep5 3\n" ZUISEI
                                     "6,8\ndone\nyxsoosorvstep6\n" ZUISEI "6,8\n0,0\ndone\n");
    assert_contains(out, "MESSAGE SOOSORV MOVE1 7 7\nMESSAGE SOOSORV MOVE2 ");
    assert_contains(out, "MESSAGE SOOSORV SWAP1 ");
    assert_contains(out, "MESSAGE SOOSORV MOVE4 ");
    assert_contains(out, "MESSAGE SOOSORV SWAP2 ");
    ck_assert_int_eq(count_occurrences(out, "MESSAGE SOOSORV MOVE5 "), 3 + 2);
    assert_contains(out, "MOVE5 DONE\nMESSAGE SOOSORV MOVE5C 0 0\n");
    expect(YIXIN "yxsoosorvstep2\n7,7\ndone\n", "OK;" ERROR("needs 3 stones"));
    expect(YIXIN "yxsoosorvstep5 9\n" ZUISEI "6,8\ndone\n", "OK;" ERROR("from 1 to 8"));
    expect(YIXIN "yxsoosorvstep6\n" ZUISEI "5,7\n8,8\n8,6\ndone\n", "OK;" ERROR("symmetric"));
    assert_contains(converse(YIXIN "yxsoosorvstep6\n" ZUISEI "5,7\n8,8\n8,6\ndone\n"), "MOVE5C 8 8\n");
}
END_TEST

Suite *test_suite(void) {
    const TTest *tests[] = {every_level_plays_every_rule_through,
                            openings_vary_with_the_seed,
                            it_takes_the_better_colour_and_leaves_the_worst_offer,
                            advice_follows_the_rule,
                            a_game_keeps_its_decisions_through_undo_files_and_review,
                            a_swap_exchanges_the_players_colours,
                            a_game_resumes_in_its_own_file_from_any_step,
                            review_spares_an_opening_whose_rule_it_cannot_know,
                            the_annotated_game_and_the_page_have_the_openings_grades,
                            nbestsym_lists_only_fifth_moves_that_could_be_offered_together,
                            yixin_board_gets_an_answer_to_each_step,
                            NULL};
    return suite_of("opening rules in use", tests);
}
