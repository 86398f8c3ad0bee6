#include "engine/replies.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"
#include "threat/probe.h"
#include "threat/prover.h"

START_TEST(two_fours_that_build_nothing_alone_make_a_three_together) {
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    draw_position(board, RULE_FREESTYLE, BLACK, 2, 4, "OXXX/..O/OXXX/....X");
    Probe probe = {.budget = 8};
    ck_assert_int_eq(probe_vcf(&probe, board), 7);
    board_destroy(board);
}
END_TEST

START_TEST(fours_that_share_no_line_are_not_played) {
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    draw_position(board, RULE_FREESTYLE, BLACK, 2, 4, "OXXX//////OXXX");
    Probe probe = {.budget = 8};
    ck_assert_int_eq(probe_vcf(&probe, board), 0);
    ck_assert_int_eq(probe.played, 0);
    board_destroy(board);
}
END_TEST

START_TEST(it_finds_most_wins_by_fours_and_invents_none) {
    Random random = {5};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Prover *prover = prover_create();
    int wins = 0;
    int found = 0;
    for (int round = 0; round < 3000; round++) {
        board_reset(board, ALL_RULES[round / 600], 11, 11);
        scatter_quietly(board, &random, 40 + round % 16, 50);
        const uint64_t hash = board->hash;
        Probe probe = {.budget = 24};
        const int plies = probe_vcf(&probe, board);
        ck_assert(board->hash == hash);
        Proof proof;
        prover_solve(prover, board, PROOF_VCF, &(ProofBudget){.max_nodes = UINT64_MAX}, &proof);
        ck_assert(!plies || proof.outcome == PROOF_WON);
        // The threat counts settle the shorter ones before any probe.
        if (proof.outcome == PROOF_WON && !board_short_win(board)) {
            wins++;
            found += plies > 0;
        }
    }
    ck_assert_int_gt(wins, 100);
    ck_assert_int_gt(found, wins * 7 / 8);
    prover_destroy(prover);
    board_destroy(board);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("probe", (const TTest *[]){two_fours_that_build_nothing_alone_make_a_three_together,
                                               fours_that_share_no_line_are_not_played,
                                               it_finds_most_wins_by_fours_and_invents_none, NULL});
}
