#include "engine/symmetry.h"
#include "tests/support/oracle.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"
#include "threat/probe.h"
#include "threat/prover.h"

// Positions that take more nodes than these are passed over: the literal search has no table.
enum { CASES_PER_RULE = 6, LITERAL_NODES = 300, QUICK_NODES = 2000 };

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

static bool can_make_five(const Grid *grid, Colour side) {
    for (int x = 0; x < grid->width; x++) {
        for (int y = 0; y < grid->height; y++) {
            if (grid->at[x][y] == EMPTY && grid_wins(grid, x, y, side)) {
                return true;
            }
        }
    }
    return false;
}

static bool literally_wins(Grid *grid, Colour side, ProofKind kind, int plies);

// Tries every legal move of `side` for one after which the attacker's fortune is `wanted`.
static bool some_move_gives(Grid *grid, Colour side, Colour attacker, ProofKind kind, int plies,
                            bool wanted) {
    bool found = false;
    for (int i = 0; i < grid->width * grid->height && !found; i++) {
        int x = i % grid->width;
        int y = i / grid->width;
        if (grid->at[x][y] != EMPTY || (side == BLACK && grid_is_foul(grid, x, y))) {
            continue;
        }
        grid->at[x][y] = side;
        if (side == attacker) {
            found = literally_wins(grid, attacker, PROOF_VCF, kind == PROOF_VCF ? 1 : plies - 2) &&
                    !can_make_five(grid, opponent(side)) &&
                    !some_move_gives(grid, opponent(side), attacker, kind, plies - 1, false);
        } else {
            found = literally_wins(grid, attacker, kind, plies - 1) == wanted;
        }
        grid->at[x][y] = EMPTY;
    }
    return found;
}

// The definitions of the manual, word for word.
static bool literally_wins(Grid *grid, Colour side, ProofKind kind, int plies) {
    return can_make_five(grid, side) ||
           (plies >= 3 && ((kind == PROOF_VCT && literally_wins(grid, side, PROOF_VCF, plies)) ||
                           some_move_gives(grid, side, side, kind, plies, true)));
}

static Proof solve_within(Prover *prover, Board *board, ProofKind kind, int plies) {
    Proof proof;
    prover_pursue(prover, board, (ProofGoal){.kind = kind, .max_plies = plies},
                  &(ProofBudget){.max_nodes = UINT64_MAX}, &proof);
    return proof;
}

START_TEST(vct_answers_and_their_lengths_match_the_literal_search) {
    Random random = {2};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Prover *prover = prover_create();
    for (int rule = 0; rule < RULE_COUNT; rule++) {
        for (int wins = 0, failures = 0; wins < CASES_PER_RULE || failures < CASES_PER_RULE;) {
            board_reset(board, ALL_RULES[rule], 6, 7);
            scatter_quietly(board, &random, 25 + random_below(&random, 5), 50);
            if (solve(prover, board, PROOF_VCF, UINT64_MAX).outcome == PROOF_WON) {
                continue;
            }
            Proof proof = solve(prover, board, PROOF_VCT, LITERAL_NODES);
            Grid grid = grid_of(board);
            if (proof.outcome == PROOF_WON && proof.plies <= 9 && wins++ < CASES_PER_RULE) {
                int plies = proof.plies;
                while (solve_within(prover, board, PROOF_VCT, plies - 2).outcome == PROOF_WON) {
                    plies -= 2;
                }
                ck_assert(literally_wins(&grid, board->side, PROOF_VCT, plies));
                ck_assert(!literally_wins(&grid, board->side, PROOF_VCT, plies - 2));
            } else if (proof.outcome == PROOF_NONE && proof.nodes > 60 && failures++ < CASES_PER_RULE) {
                ck_assert(!literally_wins(&grid, board->side, PROOF_VCT, MAX_STONES));
            }
        }
    }
    prover_destroy(prover);
    board_destroy(board);
}
END_TEST

START_TEST(the_answer_is_the_same_in_every_mirror_image_and_any_table) {
    Random random = {3};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Board *image = board_create(RULE_FREESTYLE, 15, 15);
    Prover *prover = prover_create();
    Prover *cramped = prover_create_sized(0);
    int long_wins = 0;
    for (int round = 0; round < 500; round++) {
        board_reset(board, ALL_RULES[round / 100], 7, 8);
        scatter_quietly(board, &random, 29 + round % 8, 50);
        ProofKind kind = round % 4 ? PROOF_VCT : PROOF_VCF;
        Proof proof = solve(prover, board, kind, QUICK_NODES);
        for (int symmetry = 0; symmetry < 8 && proof.outcome != PROOF_UNKNOWN; symmetry++) {
            symmetry_apply_to_board(symmetry, board, image);
            ck_assert_int_eq(solve(cramped, image, kind, 1000 * QUICK_NODES).outcome, proof.outcome);
        }
        long_wins += proof.plies >= 5;
        Probe probe = {.budget = 50};
        int plies = probe_vcf(&probe, board);
        ck_assert(!plies || solve_within(prover, board, PROOF_VCF, plies).outcome == PROOF_WON);
    }
    ck_assert_int_gt(long_wins, 20);
    prover_destroy(prover);
    prover_destroy(cramped);
    board_destroy(board);
    board_destroy(image);
}
END_TEST

START_TEST(a_search_that_is_cut_short_leaves_no_wrong_answer_behind) {
    Random random = {4};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Prover *prover = prover_create();
    int cuts = 0;
    for (int round = 0; round < 300; round++) {
        board_reset(board, ALL_RULES[round / 60], 7, 8);
        scatter_quietly(board, &random, 29 + round % 8, 50);
        prover_forget(prover);
        Proof whole = solve(prover, board, PROOF_VCT, QUICK_NODES);
        if (whole.outcome == PROOF_UNKNOWN) {
            continue;
        }
        prover_forget(prover);
        Proof part = {.outcome = PROOF_UNKNOWN};
        for (uint64_t nodes = 1; part.outcome == PROOF_UNKNOWN; nodes += 1 + nodes / 4, cuts++) {
            part = solve(prover, board, PROOF_VCT, nodes);
            ck_assert(part.nodes <= nodes && (part.outcome != PROOF_WON || part.line.count > 0));
        }
        ck_assert_int_eq(part.outcome, whole.outcome);
        prover_forget(prover);
        ck_assert_uint_eq(solve(prover, board, PROOF_VCT, QUICK_NODES).nodes, whole.nodes);
    }
    ck_assert_int_gt(cuts, 1000);
    prover_destroy(prover);
    board_destroy(board);
}
END_TEST

static bool stop_at_once(void *calls) {
    return ++*(int *)calls;
}

START_TEST(a_request_to_stop_is_heard_within_a_hundred_nodes) {
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Prover *prover = prover_create();
    list_position(board, RULE_RENJU, 15, "h8 i9 i8 g8 h7 h9");
    int calls = 0;
    Proof proof;
    prover_solve(prover, board, PROOF_VCT, &(ProofBudget){UINT64_MAX, stop_at_once, &calls}, &proof);
    ck_assert(proof.outcome == PROOF_UNKNOWN && calls == 1 && proof.nodes < 100);
    prover_destroy(prover);
    board_destroy(board);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("prover",
                    (const TTest *[]){white_wins_by_forcing_a_foul, a_counter_four_spoils_a_four_three,
                                      threes_win_only_as_a_vct_and_within_the_budget,
                                      vcf_answers_match_the_literal_search,
                                      vct_answers_and_their_lengths_match_the_literal_search,
                                      the_answer_is_the_same_in_every_mirror_image_and_any_table,
                                      a_search_that_is_cut_short_leaves_no_wrong_answer_behind,
                                      a_request_to_stop_is_heard_within_a_hundred_nodes, NULL});
}
