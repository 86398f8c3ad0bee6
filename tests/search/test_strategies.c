#include "engine/foul.h"
#include "engine/points.h"
#include "eval/weights.h"
#include "search/strategies/mcts_tree.h"
#include "tests/search/contender.h"
#include "tests/support/oracle.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"

#include <stdlib.h>

static const char QUIET[] = "h8 h9 k10 g7";

// Each builds on the one before.
static const char *const PLAYERS[] = {
    "level=10 strategy=minimax",
    "strategy=mcts mcts_playouts=0",
    "mcts_playouts=1",
    "strategy=random",
    "strategy=alphabeta",
    "level=1",
    "level=3",
    "level=4",
    "level=7",
};

enum { PLAYER_COUNT = sizeof PLAYERS / sizeof *PLAYERS };

static void assert_line_is_legal(Board *board, const SearchResult *result) {
    ck_assert(result->line_length > 0 && result->line[0] == result->move);
    for (int i = 0; i < result->line_length; i++) {
        ck_assert(board_is_empty(board, result->line[i]));
        ck_assert(board_is_legal(board, result->line[i]) || !board_has_legal_move(board));
        board_play(board, result->line[i]);
    }
    for (int i = 0; i < result->line_length; i++) {
        board_undo(board);
    }
}

START_TEST(all_play_legal_games_under_any_rule_size_and_limit) {
    Random random = {1};
    Contender contender = contender_open("evaluation=classic max_memory=1");
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    for (int round = 0; round < PLAYER_COUNT * RULE_COUNT * 2; round++) {
        contender_set(&contender, PLAYERS[round % PLAYER_COUNT]);
        board_reset(board, ALL_RULES[round / PLAYER_COUNT / 2], MIN_SIDE + random_below(&random, 12),
                    MIN_SIDE + random_below(&random, 5));
        for (bool won = false; !won && board->empty_count;) {
            contender.options.limits.max_node = 1 + random_below(&random, 600);
            SearchResult result = contender_think(&contender, board);
            assert_line_is_legal(board, &result);
            ck_assert_int_le(result.nodes, contender.options.limits.max_node + 200);
            won = board_wins(board, result.move, board->side);
            ck_assert(won || !board_count(board, board->side, THREAT_FIVE) ||
                      contender.options.search.strategy == STRATEGY_RANDOM);
            board_play(board, result.move);
        }
    }
    player_destroy(contender.player);
    board_destroy(board);
}
END_TEST

static bool at_once(void *context) {
    (void)context;
    return true;
}

START_TEST(all_stop_for_the_clock_and_the_caller) {
    Contender contender = contender_open("");
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    list_position(board, RULE_FREESTYLE, 15, QUIET);
    for (int i = 0; i < PLAYER_COUNT; i++) {
        contender_set(&contender, PLAYERS[i]);
        contender.options.limits.timeout_turn = 0;
        ck_assert_int_lt(contender_think(&contender, board).nodes, 2000);
        contender.options.limits.timeout_turn = UNLIMITED_TIME;
        SearchResult result = contender_search(&contender, board, &(SearchHooks){.should_stop = at_once});
        ck_assert(result.nodes < 2000 && board_is_legal(board, result.move));
    }
    player_destroy(contender.player);
    board_destroy(board);
}
END_TEST

START_TEST(all_end_at_a_depth_even_where_the_game_ends_first) {
    Contender contender = contender_open("evaluation=classic");
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    for (int i = 0; i < PLAYER_COUNT; i++) {
        contender_set(&contender, PLAYERS[i]);
        contender.options.limits.max_depth = 3;
        list_position(board, RULE_FREESTYLE, 15, QUIET);
        ck_assert(board_is_legal(board, contender_think(&contender, board).move));
        contender.options.limits.max_depth = 50;
        list_position(board, RULE_FREESTYLE, 5,
                      "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5");
        ck_assert(board_is_legal(board, contender_think(&contender, board).move));
    }
    player_destroy(contender.player);
    board_destroy(board);
}
END_TEST

START_TEST(all_leave_out_excluded_moves) {
    Contender contender = contender_open("evaluation=classic max_node=300");
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    for (int i = 0; i < 3 * PLAYER_COUNT; i++) {
        static const char *const positions[] = {"", "a1 b1", "b2 a4 c2 c5 d2 e4 e2 f6"};
        PointSet excluded = {0};
        SearchHooks hooks = {.excluded = &excluded};
        contender_set(&contender, PLAYERS[i % PLAYER_COUNT]);
        list_position(board, RULE_FREESTYLE, 6, positions[i / PLAYER_COUNT]);
        contender_think(&contender, board);
        for (int rank = 0; rank < board->empty_count; rank++) {
            Point move = contender_search(&contender, board, &hooks).move;
            ck_assert(board_is_empty(board, move) && !set_contains(&excluded, move));
            set_add(&excluded, move);
        }
        ck_assert_int_eq(contender_search(&contender, board, &hooks).move, NO_POINT);
    }
    player_destroy(contender.player);
    board_destroy(board);
}
END_TEST

START_TEST(pruning_and_ordering_never_change_the_value_of_minimax) {
    Random random = {2};
    Contender contender = contender_open("strategy=minimax");
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    uint64_t nodes[4] = {0};
    int compared = 0;
    int decisive = 0;
    for (int round = 0; round < 150; round++) {
        int depth = 1 + round % 5;
        contender.options.search.evaluation =
            round / 5 % 6 < EVALUATION_COUNT ? round / 5 % 6 : EVALUATION_CLASSIC;
        contender.options.limits.max_depth = depth;
        board_reset(board, ALL_RULES[round / 30], depth < 4 ? 7 : 5, 6);
        scatter_quietly(board, &random, depth < 4 ? 8 + round % 16 : 13 + 2 * depth, 50);
        SearchResult results[4];
        bool whole = true;
        for (int variant = 0; variant < 4; variant++) {
            contender.options.search.minimax_pruning = variant / 2;
            contender.options.search.minimax_ordering = variant % 2;
            results[variant] = contender_think(&contender, board);
            nodes[variant] += results[variant].nodes;
            // A forced move cuts the search short.
            whole = whole && results[variant].depth == results[0].depth;
        }
        for (int variant = 1; variant < 4 && whole; variant++) {
            ck_assert_msg(results[variant].score == results[0].score, "round %d", round);
            ck_assert_int_eq(results[variant].move, results[variant % 2].move);
        }
        compared += whole;
        decisive += whole && results[0].depth > 1 && score_is_decisive(results[0].score);
    }
    ck_assert(compared > 130 && decisive > 3);
    ck_assert(nodes[0] == nodes[1] && nodes[2] < nodes[0] / 2 && nodes[3] < nodes[2]);
    player_destroy(contender.player);
    board_destroy(board);
}
END_TEST

START_TEST(minimax_beats_random_at_every_depth) {
    ck_assert_int_eq(
        contenders_play("strategy=minimax evaluation=classic max_depth=1", "strategy=random", 10), 10);
    ck_assert_int_eq(
        contenders_play("strategy=minimax evaluation=classic max_depth=2", "strategy=random", 10), 10);
    ck_assert_int_eq(contenders_play("strategy=minimax evaluation=classic max_depth=3", "strategy=random", 4),
                     4);
    ck_assert_int_eq(contenders_play("strategy=minimax evaluation=classic max_depth=4", "strategy=random", 2),
                     2);
}
END_TEST

START_TEST(mcts_gains_by_thinking) {
    ck_assert_int_ge(contenders_play("strategy=mcts evaluation=classic max_node=1500",
                                     "strategy=mcts evaluation=classic max_node=10", 20),
                     8);
    ck_assert_int_eq(contenders_play("strategy=mcts mcts_playouts=1 max_node=3000", "strategy=random", 2), 2);
}
END_TEST

START_TEST(the_results_that_mcts_announces_survive_brute_force) {
    Random random = {3};
    Contender contender = contender_open("strategy=mcts evaluation=classic max_node=1000");
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    int wins = 0;
    int losses = 0;
    for (int round = 0; round < 1000; round++) {
        board_reset(board, ALL_RULES[round / 200], 6, 7);
        scatter_quietly(board, &random, 24 + round % 8, 50);
        SearchResult result = contender_think(&contender, board);
        int plies = score_plies(result.score);
        if (!score_is_decisive(result.score) || plies > 7) {
            continue;
        }
        if (score_is_win(result.score)) {
            board_play(board, result.move);
            plies--;
        }
        Grid grid = grid_of(board);
        ck_assert_msg(grid_is_lost(&grid, board->side, plies), "round %d", round);
        wins += score_is_win(result.score) && plies > 3;
        losses += score_is_loss(result.score);
    }
    ck_assert(wins > 5 && losses > 1);
    player_destroy(contender.player);
    board_destroy(board);
}
END_TEST

START_TEST(mcts_keeps_its_tree_for_the_next_move_but_not_the_next_game) {
    Contender contender = contender_open("strategy=mcts evaluation=classic max_depth=8");
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    list_position(board, RULE_STANDARD, 15, "a1 o15 h8 h9");
    SearchResult first = contender_think(&contender, board);
    // The same stones in another order.
    list_position(board, RULE_STANDARD, 15, "h8 h9 a1 o15");
    board_play(board, first.line[0]);
    board_play(board, first.line[1]);
    contender_set(&contender, "max_node=1");
    ck_assert_int_ge(contender_think(&contender, board).depth, 5);
    player_new_game(contender.player);
    ck_assert_int_le(contender_think(&contender, board).depth, 2);
    player_destroy(contender.player);
    board_destroy(board);
}
END_TEST

// Whether all under the node lies within the tree and is as grow() left it. Counts the nodes.
static size_t check_grown(const MctsTree *tree, const MctsNode *node) {
    size_t count = 1;
    for (int i = 0; i < node->child_count; i++) {
        const MctsNode *child = mcts_children(tree, node) + i;
        if (child <= node || child >= tree->nodes + tree->used || child->total != node->total + i + 1) {
            ck_abort_msg("child %d of node %td is damaged", i, node - tree->nodes);
        }
        count += check_grown(tree, child);
    }
    return count;
}

static bool grow(MctsTree *tree, Random *random) {
    MctsNode *node = tree->nodes;
    for (; node->child_count; node = mcts_children(tree, node) +
                                     random_below(random, 1 + random_below(random, node->child_count))) {
        node->visits++;
    }
    node->visits++;
    MctsNode *children = mcts_add_children(tree, node, 1 + random_below(random, 20));
    for (int i = 0; children && i < node->child_count; i++) {
        children[i].total = node->total + i + 1;
    }
    return children;
}

START_TEST(a_full_tree_is_thinned_within_its_memory) {
    Random random = {4};
    MctsTree tree = {0};
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    ck_assert(mcts_tree_plant(&tree, board, 300000, false));
    ck_assert_uint_le(tree.capacity * sizeof(MctsNode), 300000);
    for (int round = 0; round < 10; round++) {
        while (grow(&tree, &random)) {
        }
        mcts_tree_thin(&tree);
        ck_assert(tree.used <= tree.capacity / 2 && tree.used > tree.capacity / 10);
        ck_assert_uint_eq(check_grown(&tree, tree.nodes), tree.used);
    }
    mcts_tree_free(&tree);

    // The search goes on, although this many nodes fill the smallest tree several times.
    Contender contender = contender_open("strategy=mcts evaluation=classic max_memory=1 max_node=30000");
    list_position(board, RULE_STANDARD, 15, "a1 o15");
    SearchResult result = contender_think(&contender, board);
    ck_assert_int_ge(result.nodes, 30000);
    assert_line_is_legal(board, &result);
    player_destroy(contender.player);
    board_destroy(board);
}
END_TEST

START_TEST(random_is_even_and_follows_its_seed) {
    Contender contender = contender_open("strategy=random evaluation=classic");
    Board *board = board_create(RULE_FREESTYLE, 5, 5);
    int counts[POINT_COUNT] = {0};
    for (contender.options.search.seed = 1; contender.options.search.seed <= 1000;
         contender.options.search.seed++) {
        Point move = contender_think(&contender, board).move;
        player_new_game(contender.player);
        ck_assert_int_eq(contender_think(&contender, board).move, move);
        counts[move]++;
    }
    for (int i = 0; i < 25; i++) {
        ck_assert_int_le(abs(counts[point_at(i % 5, i / 5)] - 40), 25);
    }

    contender.options.search.seed = 0;
    Point first = contender_think(&contender, board).move;
    int repeats = 0;
    for (int game = 0; game < 40; game++) {
        player_new_game(contender.player);
        repeats += contender_think(&contender, board).move == first;
    }
    ck_assert_int_lt(repeats, 20);
    player_destroy(contender.player);
    board_destroy(board);
}
END_TEST

Suite *test_suite(void) {
    return suite_of(
        "strategies",
        (const TTest *[]){
            all_play_legal_games_under_any_rule_size_and_limit, all_stop_for_the_clock_and_the_caller,
            all_end_at_a_depth_even_where_the_game_ends_first, all_leave_out_excluded_moves,
            pruning_and_ordering_never_change_the_value_of_minimax, minimax_beats_random_at_every_depth,
            mcts_gains_by_thinking, the_results_that_mcts_announces_survive_brute_force,
            mcts_keeps_its_tree_for_the_next_move_but_not_the_next_game,
            a_full_tree_is_thinned_within_its_memory, random_is_even_and_follows_its_seed, NULL});
}
