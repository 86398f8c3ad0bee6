// Balancing stones and Swap2: the choices themselves, both ways to ask for them, and matches.
#include "engine/foul.h"
#include "engine/notation.h"
#include "player/balance.h"
#include "player/swap2.h"
#include "tests/protocol/conversation.h"

#include <stdlib.h>

typedef struct {
    Options options;
    Player *player;
    Board *board;
} Bench;

// The classic evaluation does not change with training.
static Bench bench_create(Rule rule, int size, const char *moves, int64_t nodes) {
    Bench bench;
    Error error;
    options_init(&bench.options);
    ck_assert(options_assign(&bench.options, "evaluation=classic", &error));
    bench.options.rule = rule;
    bench.options.limits.max_node = nodes;
    bench.player = player_create(&bench.options, &error);
    bench.board = board_create(rule, size, size);
    ck_assert(bench.player && notation_play(bench.board, moves, &error));
    return bench;
}

static void bench_destroy(Bench *bench) {
    player_destroy(bench->player);
    board_destroy(bench->board);
}

static void play_sound_stones(Board *board, const int16_t *stones, int count) {
    for (int i = 0; i < count; i++) {
        ck_assert(board_is_legal(board, stones[i]) && !board_wins(board, stones[i], board->side));
        board_play(board, stones[i]);
    }
}

// What a search of its own makes of the stones that aim at `score`.
static int score_after_balancing(const char *moves, int stones, int score) {
    Bench bench = bench_create(RULE_FREESTYLE, 15, moves, 40000);
    SearchResult found =
        balance_find(bench.player, bench.board, &bench.options.limits, (BalanceGoal){stones, score, 1}, NULL);
    ck_assert_int_eq(found.line_length, stones);
    ck_assert_uint_le(found.nodes, 44000);
    play_sound_stones(bench.board, found.line, stones);
    player_new_game(bench.player);
    bench.options.limits.max_node = 3000;
    int left = balance_weigh(bench.player, bench.board, &bench.options.limits, NULL).score;
    bench_destroy(&bench);
    return stones % 2 ? -left : left;
}

START_TEST(balancing_stones_follow_the_goal) {
    for (int stones = 1; stones <= MAX_BALANCING_STONES; stones++) {
        ck_assert_int_lt(score_after_balancing("h8i9", stones, -300),
                         score_after_balancing("h8i9", stones, 300));
    }
    // White must stop the four, and Black must then not win outright.
    ck_assert(!score_is_decisive(score_after_balancing("a1o15b1o13c1m15d1", 1, 0)));
    ck_assert(!score_is_decisive(score_after_balancing("a1o15b1o13c1m15d1", 2, 0)));
}
END_TEST

START_TEST(balancing_stones_are_sound_in_any_position) {
    Random random = {7};
    for (int game = 0; game < 60; game++) {
        int size = 5 + random_below(&random, 4);
        Bench bench = bench_create(ALL_RULES[game % RULE_COUNT], size, "", 1 + random_below(&random, 1500));
        Board *board = bench.board;
        for (int tries = random_below(&random, size * size); tries > 0; tries--) {
            Point point = point_at(random_below(&random, size), random_below(&random, size));
            if (board_is_legal(board, point) && !board_wins(board, point, board->side)) {
                board_play(board, point);
            }
        }
        BalanceGoal goal = {1 + game % MAX_BALANCING_STONES, 0, (uint64_t)game};
        SearchResult found = balance_find(bench.player, board, &bench.options.limits, goal, NULL);
        ck_assert_int_eq(found.line_length, goal.stones);
        play_sound_stones(board, found.line, goal.stones);
        bench_destroy(&bench);
    }
}
END_TEST

static Swap2Answer answer_to(const char *moves, int64_t nodes, uint64_t seed) {
    Bench bench = bench_create(RULE_FREESTYLE, 15, moves, nodes);
    Swap2Answer answer;
    ck_assert(swap2_answer(bench.player, bench.board, &bench.options.limits, seed, NULL, &answer));
    ck_assert_uint_le(answer.search.nodes, nodes + nodes / 10);
    play_sound_stones(bench.board, answer.search.line, answer.stones);
    bench_destroy(&bench);
    return answer;
}

START_TEST(it_takes_the_better_colour) {
    ck_assert_int_eq(answer_to("h8a1i9", 10000, 1).stones, 0);
    ck_assert_int_eq(answer_to("a1h8o15", 10000, 1).stones, 1);
    ck_assert_int_eq(answer_to("h8a1i9a15i8", 10000, 1).stones, 0);
    ck_assert_int_eq(answer_to("a1h8o15i9a15", 10000, 1).stones, 1);
}
END_TEST

START_TEST(it_counters_a_level_proposal_with_two_stones) {
    // On so small a board, neither side has a hope of five.
    Bench bench = bench_create(RULE_FREESTYLE, 5, "a1b2c3", 20000);
    Swap2Answer answer;
    ck_assert(swap2_answer(bench.player, bench.board, &bench.options.limits, 1, NULL, &answer));
    ck_assert_int_eq(answer.stones, 2);
    play_sound_stones(bench.board, answer.search.line, answer.stones);
    bench_destroy(&bench);
}
END_TEST

START_TEST(proposals_vary_with_the_seed_alone) {
    Swap2Answer first = answer_to("", 5000, 1);
    ck_assert_int_eq(first.stones, 3);
    ck_assert_mem_eq(first.search.line, answer_to("", 5000, 1).search.line, 3 * sizeof(int16_t));
    ck_assert_mem_ne(first.search.line, answer_to("", 5000, 2).search.line, 3 * sizeof(int16_t));
}
END_TEST

#define CLASSIC "INFO evaluation classic\nSTART 15\n"
#define GOOD_FOR_BLACK "7,7\n0,0\n8,8\n"
#define GOOD_FOR_WHITE "0,0,1\n7,7,2\n14,14,1\n"

START_TEST(swap2board_has_three_stages) {
    workbench_enter();
    expect(CLASSIC "SWAP2BOARD\nDONE\n", "OK;[0-9]+,[0-9]+ [0-9]+,[0-9]+ " MOVE);
    expect(CLASSIC "INFO timeout_turn 0\nSWAP2BOARD\nDONE\n", "OK;[0-9]+,[0-9]+ [0-9]+,[0-9]+ " MOVE);
    expect(CLASSIC "SWAP2BOARD\n" GOOD_FOR_BLACK "DONE\nSWAP2BOARD\n" GOOD_FOR_WHITE "DONE\n",
           "OK;SWAP;" MOVE);
    expect(CLASSIC "swap2board\n" GOOD_FOR_BLACK "0,14\n8,7\ndone\nswap2board\n" GOOD_FOR_WHITE
                   "8,8\n0,14\ndone\n",
           "OK;SWAP;" MOVE);
    expect("SWAP2BOARD\n1,1\nDONE\nSTART 15\nSWAP2BOARD\n1,1\nDONE\nSWAP2BOARD\n1,1\n1,1\n2,2\nDONE\nBEGIN\n",
           ERROR("START first") "OK;" ERROR("0, 3 or 5") ERROR("occupied") "7,7;");
}
END_TEST

START_TEST(the_game_goes_on_with_the_colour_that_was_chosen) {
    workbench_enter();
    // As Black with an open three, it makes an open four.
    expect(CLASSIC "SWAP2BOARD\n5,7\n0,0\n6,7\n0,14\n14,14\nDONE\nTAKEBACK 14,14\nPLAY 7,7\nTURN 14,0\n",
           "OK;SWAP;OK;7,7;[48],7;");
    expect(CLASSIC "yxboard\n5,7,2\n0,0,1\n6,7,2\n0,14,1\n7,7,2\ndone\nyxswap2step3\nturn 14,0\n",
           "OK;[48],7;");
}
END_TEST

START_TEST(the_yixin_steps_answer_by_message) {
    workbench_enter();
    const char *output = converse("yxshowinfo\n" CLASSIC "turn 3,3\nyxswap2step1\n"
                                  "yxboard\n7,7,2\n0,0,1\n8,8,2\ndone\nyxswap2step2\n"
                                  "yxboard\n0,0,2\n7,7,1\n14,14,2\ndone\nyxswap2step2\nyxswap2step3\n"
                                  "yxboard\n0,0,2\n7,7,1\n14,14,2\n8,8,1\n0,14,2\ndone\nyxswap2step3\n");
    static const char *const lines[] = {"SWAP2 MOVE1 ",     "SWAP2 MOVE2 ",
                                        "SWAP2 MOVE3 ",     "SWAP2 SWAP1 YES\n",
                                        "SWAP2 SWAP1 NO\n", "ERROR this step of Swap2 needs 5",
                                        "SWAP2 SWAP2 NO\n"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        assert_contains(output, lines[i]);
        output = strstr(output, lines[i]);
    }
}
END_TEST

#define MATCH "sente match --swap2 --pairs 1 --turn 100000 --memory 0 --out out --json "
#define SCRIPTED                                                                                             \
    MATCH "--engine 'scripted_engine rows' --engine-name a --engine 'scripted_engine rows' --engine-name b"

// Whoever starts a row first wins. `black` and `start` are of the first game, which `a` opens.
static void assert_played(const char *at_3, const char *at_5, const char *black, const char *start,
                          bool black_wins) {
    Run run = workbench_run(
        "rm -rf out; SCRIPTED_SWAP2_0='7,7 7,9 9,9' SCRIPTED_SWAP2_3='%s' SCRIPTED_SWAP2_5='%s' " SCRIPTED,
        at_3, at_5);
    ck_assert_msg(run.status == 0, "%s", run.errors);
    const Json *game = workbench_parse(workbench_run("head -n 1 out/games.jsonl").out);
    ck_assert_str_eq(json_at(game, "black.name"), black);
    ck_assert(starts_with(json_at(game, "moves"), start));
    ck_assert(starts_with(json_at(game, "reason"), black) == black_wins);
    const Json *results = workbench_parse(run.out);
    ck_assert_str_eq(json_at(results, "engines.0.as_black.wins"), black_wins ? "1" : "0");
    ck_assert_str_eq(json_at(results, "engines.1.as_white.wins"), black_wins ? "0" : "1");
    // Reading the games back gives the same totals.
    ck_assert_str_eq(workbench_run(SCRIPTED).out, run.out);
}

START_TEST(a_match_follows_each_choice) {
    workbench_enter();
    assert_played("3,5", "", "a", "h8 h10 j10 d6 a1 ", true);
    assert_played("3,5 5,3", "swap", "a", "h8 h10 j10 d6 f4 a15 ", false);
    assert_played("3,5 5,3", "11,5", "b", "h8 h10 j10 d6 f4 l6 a1 ", true);
}
END_TEST

START_TEST(a_match_credits_the_engine_and_not_its_first_colour) {
    workbench_enter();
    Run run =
        workbench_run("SCRIPTED_SWAP2_0='7,7 7,9 9,9' SCRIPTED_SWAP2_3=SWAP " MATCH
                      "--engine 'scripted_engine rows make-noise' --engine 'scripted_engine rows crash 2'");
    const Json *results = workbench_parse(run.out);
    ck_assert_str_eq(json_at(results, "engines.0.score.wins"), "2");
    ck_assert_str_eq(json_at(results, "engines.1.faults.crash"), "2");
    ck_assert_str_eq(json_at(results, "engines.1.stray_lines"), "0");
    ck_assert_int_eq(count_occurrences(workbench_read("out/games.jsonl"), "\"swapped\":true"), 2);
}
END_TEST

START_TEST(an_engine_may_ask_for_fields_and_a_match_may_give_the_proposal) {
    workbench_enter();
    workbench_write("three.txt", "h8h10j10");
    workbench_run("SCRIPTED_SWAP2_3=SWAP " SCRIPTED " --engine-swap2-fields --openings three.txt --log");
    assert_contains(workbench_read("out/logs/000001.txt"),
                    "b < SWAP2BOARD\nb < 7,7,2\nb < 7,9,1\nb < 9,9,2\nb < DONE\n");
    assert_contains(workbench_read("out/logs/000002.txt"),
                    "a < SWAP2BOARD\na < 7,7\na < 7,9\na < 9,9\na < DONE\n");
}
END_TEST

START_TEST(a_match_judges_bad_answers) {
    static const char *const cases[][2] = {
        {"", "a does not play Swap2"},
        {"SCRIPTED_SWAP2_0=SWAP", "a added 0 stones to 0"},
        {"SCRIPTED_SWAP2_0='7,7 7,7 1,1'", "a played h8, which is occupied"},
        {"SCRIPTED_SWAP2_0='7,7 8,8 1,1' SCRIPTED_SWAP2_3='2,2 3,3 4,4'", "b added 3 stones to 3"},
        {"SCRIPTED_SWAP2_0='7,7 8,8 1,1' SCRIPTED_SWAP2_3='2,2 3,3' SCRIPTED_SWAP2_5=15,0",
         "a played 15,0, which is off"},
    };
    workbench_enter();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        workbench_run("rm -rf out; %s " SCRIPTED, cases[i][0]);
        assert_contains(workbench_run("head -n 1 out/games.jsonl").out, cases[i][1]);
    }
    workbench_write("four.txt", "h8h9h10h11");
    assert_refused(SCRIPTED " --openings four.txt", "Swap2 starts from 0, 3 or 5");
    assert_refused(SCRIPTED " --draw-after 5", "room for");
}
END_TEST

START_TEST(the_brain_plays_a_swap2_match_without_a_fault) {
    workbench_enter();
    Run run = workbench_run(
        MATCH "--nodes 500 --size 9 --rule standard --engine pbrain-sente --engine pbrain-sente");
    const char *journal = workbench_read("out/games.jsonl");
    ck_assert_int_eq(run.status, 0);
    ck_assert_int_eq(count_occurrences(journal, "\"five\"") + count_occurrences(journal, "\"stone-limit\""),
                     2);
    ck_assert_int_eq(count_occurrences(journal, "\"stray_lines\":0"), 4);
}
END_TEST

Suite *test_suite(void) {
    return suite_of(
        "swap2",
        (const TTest *[]){balancing_stones_follow_the_goal, balancing_stones_are_sound_in_any_position,
                          it_takes_the_better_colour, it_counters_a_level_proposal_with_two_stones,
                          proposals_vary_with_the_seed_alone, swap2board_has_three_stages,
                          the_game_goes_on_with_the_colour_that_was_chosen, the_yixin_steps_answer_by_message,
                          a_match_follows_each_choice, a_match_credits_the_engine_and_not_its_first_colour,
                          an_engine_may_ask_for_fields_and_a_match_may_give_the_proposal,
                          a_match_judges_bad_answers, the_brain_plays_a_swap2_match_without_a_fault, NULL});
}
