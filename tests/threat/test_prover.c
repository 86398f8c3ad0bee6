#include "tests/support/oracle.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"
#include "threat/probe.h"
#include "threat/prover.h"

static Proof solve(Prover *prover, Board *board, ProofKind kind, uint64_t nodes) {
    Proof proof;
    uint64_t hash = board->hash;
    prover_solve(prover, board, kind, &(ProofBudget){.max_nodes = nodes}, &proof);
    ck_assert(board->hash == hash);
    return proof;
}

START_TEST(white_wins_by_forcing_a_foul) {
    Board *board = board_create(RULE_RENJU, 15, 15);
    Prover *prover = prover_create();
    // White's four leaves Black one block, which would be a double three.
    const char *rows = "......X../......X../.XOOO*.../.......X./........X";
    Point four = draw_position(board, RULE_RENJU, WHITE, 2, 4, rows);
    Proof proof = solve(prover, board, PROOF_VCF, 1000);
    ck_assert(proof.outcome == PROOF_WON && proof.plies == 3 && proof.line.points[0] == four);
    draw_position(board, RULE_STANDARD, WHITE, 2, 4, rows);
    ck_assert_int_eq(solve(prover, board, PROOF_VCF, 1000).outcome, PROOF_NONE);
    prover_destroy(prover);
    board_destroy(board);
}
END_TEST

START_TEST(a_counter_four_spoils_a_four_three) {
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Prover *prover = prover_create();
    Point fork = draw_position(board, RULE_FREESTYLE, BLACK, 2, 4, "....X/....X/OXXX*");
    Proof proof = solve(prover, board, PROOF_VCF, 1000);
    ck_assert(proof.outcome == PROOF_WON && proof.plies == 5 && proof.line.points[0] == fork);
    // Now the block makes a four for White, which Black must answer with no four of its own.
    draw_position(board, RULE_FREESTYLE, BLACK, 2, 1, "....X/....X/OXXX*/.....O/.....O/.....O");
    ck_assert_int_eq(solve(prover, board, PROOF_VCF, 1000).outcome, PROOF_NONE);
    prover_destroy(prover);
    board_destroy(board);
}
END_TEST

START_TEST(threes_win_only_as_a_vct_and_within_the_budget) {
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Prover *prover = prover_create();
    // White holds a spare four, so the threat counts alone do not settle the double three.
    draw_position(board, RULE_FREESTYLE, BLACK, 0, 0, ".......X/.......X/.......*XX/////OOO");
    ck_assert_int_eq(solve(prover, board, PROOF_VCF, 1000).outcome, PROOF_NONE);
    ck_assert_int_eq(solve(prover, board, PROOF_VCT, 2).outcome, PROOF_UNKNOWN);
    ck_assert_int_eq(solve(prover, board, PROOF_VCT, 100000).outcome, PROOF_WON);
    prover_destroy(prover);
    board_destroy(board);
}
END_TEST

START_TEST(vcf_answers_match_the_literal_search) {
    Random random = {1};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Prover *prover = prover_create();
    int long_wins = 0;
    int failures = 0;
    for (int round = 0; round < 1000; round++) {
        board_reset(board, ALL_RULES[round / 200], 7, 7);
        scatter_quietly(board, &random, 16 + round % 12, 50);
        Grid grid = grid_of(board);
        Proof proof = solve(prover, board, PROOF_VCF, UINT64_MAX);
        ck_assert_msg((proof.outcome == PROOF_WON) == grid_has_vcf(&grid, board->side), "round %d", round);
        long_wins += proof.plies > 3;
        failures += proof.outcome == PROOF_NONE && proof.nodes > 2;
    }
    ck_assert(long_wins > 20 && failures > 20);
    prover_destroy(prover);
    board_destroy(board);
}
END_TEST

static bool wins_in_time(Board *board, Point move, int plies) {
    board_play(board, move);
    Grid grid = grid_of(board);
    bool wins = grid_is_lost(&grid, board->side, plies - 1);
    board_undo(board);
    return wins;
}

START_TEST(wins_survive_brute_force_in_every_mirror_image) {
    Random random = {2};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Board *image = board_create(RULE_FREESTYLE, 15, 15);
    Prover *prover = prover_create();
    int long_wins = 0;
    for (int round = 0; round < 3000; round++) {
        board_reset(board, ALL_RULES[round / 600], 6, 7);
        scatter_quietly(board, &random, 24 + round % 6, 50);
        Proof proof = solve(prover, board, PROOF_VCT, UINT64_MAX);
        mirror_position(image, board, round % 8);
        ck_assert_int_eq(solve(prover, image, PROOF_VCT, UINT64_MAX).outcome, proof.outcome);
        if (proof.outcome == PROOF_WON && proof.plies <= 7) {
            ck_assert_msg(wins_in_time(board, proof.line.points[0], proof.plies), "round %d", round);
            long_wins += proof.plies > 3;
        }
        Probe probe = {.budget = 50};
        int plies = probe_vcf(&probe, board);
        ck_assert(!plies || (proof.outcome == PROOF_WON && wins_in_time(board, probe.move, plies)));
    }
    ck_assert_int_gt(long_wins, 20);
    prover_destroy(prover);
    board_destroy(board);
    board_destroy(image);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("prover",
                    (const TTest *[]){white_wins_by_forcing_a_foul, a_counter_four_spoils_a_four_three,
                                      threes_win_only_as_a_vct_and_within_the_budget,
                                      vcf_answers_match_the_literal_search,
                                      wins_survive_brute_force_in_every_mirror_image, NULL});
}
