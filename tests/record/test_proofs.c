#include "engine/foul.h"
#include "record/proof/proof.h"
#include "record/proof/verify.h"
#include "record/proof/verify_rules.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"

#include <string.h>

enum { PROOFS_PER_RULE = 40, SEARCH_NODES = 3000 };

static VerdictKind verdict_on(const GameTree *tree) {
    Verdict verdict = verify_proof(tree);
    buffer_free(&verdict.line);
    return verdict.kind;
}

// Makes a random position that is won in `min_plies` or more, and returns its proof.
static GameTree random_proof(Prover *prover, Board *board, Random *random, int side, int min_plies,
                             int max_unfolded) {
    ProofOrder order = {
        .max_nodes = 1000000, .max_unfolded = max_unfolded, .budget = {.max_nodes = UINT64_MAX}};
    Proof proof = {0};
    while (proof.plies < min_plies) {
        board_reset(board, board->rule, side, side);
        scatter_quietly(board, random, side * side * (15 + random_below(random, 35)) / 100,
                        board->rule == RULE_RENJU ? 60 : 50);
        order.kind = random_below(random, 4) ? PROOF_VCT : PROOF_VCF;
        prover_solve(prover, board, order.kind, &(ProofBudget){.max_nodes = SEARCH_NODES}, &proof);
    }
    order.plies = proof.plies;
    GameTree tree;
    Error error;
    ck_assert_msg(proof_build(&tree, prover, board, &order, &error), "%s", error.text);
    return tree;
}

START_TEST(every_win_has_a_proof_that_verifies) {
    Random random = {1};
    Prover *prover = prover_create();
    int transpositions = 0;
    for (int rule = 0; rule < RULE_COUNT; rule++) {
        Board *board = board_create(ALL_RULES[rule], 9, 9);
        for (int round = 0; round < PROOFS_PER_RULE; round++) {
            GameTree tree = random_proof(prover, board, &random, 7 + round % 4, 7, round % 2 * 1000);
            Verdict verdict = verify_proof(&tree);
            ck_assert_msg(verdict.kind == VERDICT_WHOLE, "rule %d, round %d, after %s: %s", rule, round,
                          buffer_text(&verdict.line), verdict.cause);
            for (const Node *node = tree.root; node; node = node_next(node)) {
                transpositions += *node_text(node, "C") != '\0';
            }
            buffer_free(&verdict.line);
            tree_free(&tree);
        }
        board_destroy(board);
    }
    ck_assert_int_gt(transpositions, 20);
    prover_destroy(prover);
}
END_TEST

// Takes the node out of its parent's children for one verdict.
static VerdictKind verdict_without(const GameTree *tree, Node *node) {
    Node **link = &node->parent->first_child;
    while (*link != node) {
        link = &(*link)->next_sibling;
    }
    *link = node->next_sibling;
    VerdictKind kind = verdict_on(tree);
    *link = node;
    return kind;
}

static VerdictKind verdict_with_move(const GameTree *tree, Node *node, Point move) {
    Point right = node->move;
    node->move = move;
    VerdictKind kind = verdict_on(tree);
    node->move = right;
    return kind;
}

START_TEST(a_proof_with_a_cut_branch_or_a_spoiled_move_is_rejected) {
    Random random = {2};
    Prover *prover = prover_create();
    int damages = 0;
    for (int rule = 0; rule < RULE_COUNT; rule++) {
        Board *board = board_create(ALL_RULES[rule], 7, 7);
        for (int round = 0; round < 8; round++) {
            GameTree tree = random_proof(prover, board, &random, 7, 7, 1000000);
            int count = 0;
            for (Node *node = tree.root->first_child; node && count < 100; node = node_next(node), count++) {
                // A transposition can stand in for an attack, but nothing for a defence.
                if (node->colour != board->side || node->parent == tree.root) {
                    ck_assert_int_eq(verdict_without(&tree, node), VERDICT_HOLE);
                }
                Point stone = node_property(tree.root, "AB")->values[0].point;
                ck_assert_int_eq(verdict_with_move(&tree, node, stone), VERDICT_HOLE);
                damages++;
            }
            tree_free(&tree);
        }
        board_destroy(board);
    }
    ck_assert_int_gt(damages, 1000);
    prover_destroy(prover);
}
END_TEST

// Whatever is done to a proof or to its position, one that is accepted must be of a real win.
START_TEST(no_proof_of_a_false_win_is_accepted) {
    Random random = {3};
    Prover *prover = prover_create();
    int false_claims = 0;
    for (int rule = 0; rule < RULE_COUNT; rule++) {
        Board *board = board_create(ALL_RULES[rule], 7, 7);
        for (int round = 0; round < 60; round++) {
            GameTree tree = random_proof(prover, board, &random, 7, 5, 1000);
            Colour attacker = board->side;
            Point extra = random_empty_point(board, &random);
            Point first = random_empty_point(board, &random);
            Proof proof = {.outcome = PROOF_NONE};
            if (board_is_legal(board, first)) {
                board_play(board, first);
                prover_pursue(prover, board, (ProofGoal){.kind = PROOF_VCT, .moved = true},
                              &(ProofBudget){.max_nodes = SEARCH_NODES}, &proof);
                board_undo(board);
            }
            if (proof.outcome == PROOF_NONE) {
                false_claims++;
                ck_assert_int_eq(verdict_with_move(&tree, tree.root->first_child, first), VERDICT_HOLE);
            }
            board_place(board, extra, opponent(attacker));
            node_add_value(tree.root, attacker == BLACK ? "AW" : "AB", extra, NULL);
            prover_solve(prover, board, PROOF_VCT, &(ProofBudget){.max_nodes = SEARCH_NODES}, &proof);
            if (proof.outcome == PROOF_NONE) {
                false_claims++;
                ck_assert_int_eq(verdict_on(&tree), VERDICT_HOLE);
            }
            tree_free(&tree);
        }
        board_destroy(board);
    }
    ck_assert_int_gt(false_claims, 100);
    prover_destroy(prover);
}
END_TEST

START_TEST(the_checker_reads_fives_and_fouls_as_the_board_does) {
    Random random = {4};
    Board *board = board_create(RULE_FREESTYLE, 9, 9);
    int fouls = 0;
    for (int round = 0; round < 2000; round++) {
        board_reset(board, round < 500 ? ALL_RULES[round / 100] : RULE_RENJU, 9, 9);
        for (int i = 0; i < 20 + round % 20; i++) {
            board_place(board, random_empty_point(board, &random), i % 4 ? BLACK : WHITE);
        }
        Grid grid = {.rule = board->rule};
        memcpy(grid.at, board->stones, sizeof grid.at);
        bool agree = true;
        for (Point point = 0; point < POINT_COUNT; point++) {
            if (board_is_empty(board, point)) {
                fouls += board_is_forbidden(board, point);
                agree &= grid_allows(&grid, point, BLACK) != board_is_forbidden(board, point) &&
                         !grid_winning_step(&grid, point, BLACK) == !board_wins(board, point, BLACK);
            }
        }
        ck_assert_msg(agree, "round %d", round);
    }
    ck_assert_int_gt(fouls, 1000);
    board_destroy(board);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("proofs", (const TTest *[]){every_win_has_a_proof_that_verifies,
                                                a_proof_with_a_cut_branch_or_a_spoiled_move_is_rejected,
                                                no_proof_of_a_false_win_is_accepted,
                                                the_checker_reads_fives_and_fouls_as_the_board_does, NULL});
}
