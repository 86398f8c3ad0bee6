#include "engine/foul.h"
#include "engine/points.h"
#include "eval/weights.h"
#include "player/player.h"
#include "tests/support/oracle.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"

// So sparse that no search of these sizes can decide it and stop early.
static const char OPENING[] = "b2 n14 c4 m12";

typedef struct {
    Options options;
    Player *player;
    Board *board;
} Bench;

static Bench bench_open(int64_t nodes) {
    Error error;
    Bench bench = {.board = board_create(RULE_FREESTYLE, 15, 15)};
    options_init(&bench.options);
    bench.options.limits.max_node = nodes;
    bench.player = player_create(&bench.options, &error);
    return bench;
}

static SearchResult run_with(Bench *bench, const SearchHooks *hooks) {
    player_configure(bench->player, &bench->options);
    return player_search(bench->player, bench->board, &bench->options.limits, hooks);
}

static SearchResult run(Bench *bench) {
    return run_with(bench, NULL);
}

static void bench_close(Bench *bench) {
    player_destroy(bench->player);
    board_destroy(bench->board);
}

START_TEST(a_node_limit_is_deterministic_whatever_came_before) {
    Bench bench = bench_open(20000);
    list_position(bench.board, RULE_FREESTYLE, 15, OPENING);
    SearchResult first = run(&bench);
    ck_assert(first.nodes >= 20000 && first.nodes < 20500);

    bench.options.limits.max_node = 100000;
    board_play(bench.board, first.move);
    run(&bench);
    board_undo(bench.board);
    bench.options.limits.max_node = 20000;
    player_new_game(bench.player);
    SearchResult again = run(&bench);
    ck_assert(again.nodes == first.nodes && again.score == first.score && again.depth == first.depth);
    ck_assert_int_eq(again.line_length, first.line_length);
    ck_assert_mem_eq(again.line, first.line, first.line_length * sizeof *first.line);
    bench_close(&bench);
}
END_TEST

START_TEST(a_depth_limit_is_kept) {
    Bench bench = bench_open(0);
    bench.options.limits.max_depth = 6;
    list_position(bench.board, RULE_FREESTYLE, 15, OPENING);
    ck_assert_int_eq(run(&bench).depth, 6);
    bench_close(&bench);
}
END_TEST

START_TEST(a_forced_move_takes_no_thought) {
    Bench bench = bench_open(100000000);
    Point block = draw_position(bench.board, RULE_FREESTYLE, WHITE, 3, 7, "OXXXX*");
    SearchResult result = run(&bench);
    ck_assert(result.move == block && result.nodes < 2000);
    bench_close(&bench);
}
END_TEST

START_TEST(black_loses_rather_than_foul) {
    Bench bench = bench_open(1000);
    Point foul = draw_position(bench.board, RULE_RENJU, BLACK, 2, 4,
                               "......X../......X../.XOOOO*../.......X./........X");
    SearchResult result = run(&bench);
    ck_assert(result.move != foul && board_is_legal(bench.board, result.move));
    ck_assert_int_eq(result.score, 2 - SCORE_WIN);
    bench_close(&bench);
}
END_TEST

START_TEST(announced_results_survive_brute_force) {
    Random random = {1};
    Bench bench = bench_open(3000);
    Board *board = bench.board;
    // Without the solvers at the root, the proofs are the search's own.
    bench.options.parameters.vct_share = 0;
    int wins = 0;
    int losses = 0;
    for (int round = 0; round < 3000; round++) {
        board_reset(board, ALL_RULES[round / 600], 6, 7);
        scatter_quietly(board, &random, 24 + round % 8, 50);
        SearchResult result = run(&bench);
        int plies = score_plies(result.score);
        if (!score_is_decisive(result.score) || plies > 7) {
            continue;
        }
        ck_assert_int_le(plies, board->empty_count);
        if (score_is_win(result.score)) {
            board_play(board, result.move);
            plies--;
        }
        Grid grid = grid_of(board);
        ck_assert_msg(grid_is_lost(&grid, board->side, plies), "round %d", round);
        wins += score_is_win(result.score) && plies > 3;
        losses += score_is_loss(result.score);
    }
    ck_assert(wins > 20 && losses > 5);
    bench_close(&bench);
}
END_TEST

START_TEST(excluding_the_best_moves_ranks_them_all) {
    Bench bench = bench_open(2000);
    PointSet excluded = {0};
    SearchHooks hooks = {.excluded = &excluded};
    list_position(bench.board, RULE_FREESTYLE, 6, "b2 a4 c2 c5 d2 e4 e2 f6");
    for (int rank = 0; rank < bench.board->empty_count; rank++) {
        SearchResult result = run_with(&bench, &hooks);
        ck_assert(board_is_empty(bench.board, result.move) && !set_contains(&excluded, result.move));
        ck_assert_int_eq(result.score == SCORE_WIN - 1, rank < 2);
        set_add(&excluded, result.move);
    }
    ck_assert_int_eq(run_with(&bench, &hooks).move, NO_POINT);
    bench_close(&bench);
}
END_TEST

START_TEST(whole_games_are_legal_with_any_rule_size_and_limit) {
    Random random = {2};
    Bench bench = bench_open(0);
    Board *board = bench.board;
    for (int round = 0; round < 45; round++) {
        bench.options.search.evaluation = round % EVALUATION_COUNT;
        bench.options.search.thread_num = 1 + round % 4 / 3 * 2;
        int width = MIN_SIDE + random_below(&random, MAX_SIDE - MIN_SIDE + 1);
        board_reset(board, ALL_RULES[round % RULE_COUNT], width, MIN_SIDE + random_below(&random, 8));
        for (bool won = false; !won && board->empty_count;) {
            bench.options.limits.max_node = 1 + random_below(&random, 1500);
            SearchResult result = run(&bench);
            ck_assert(board_is_empty(board, result.move) && result.line[0] == result.move);
            ck_assert(board_is_legal(board, result.move) || !board_has_legal_move(board));
            won = board_wins(board, result.move, board->side);
            ck_assert(won || !board_count(board, board->side, THREAT_FIVE));
            board_play(board, result.move);
        }
    }
    bench_close(&bench);
}
END_TEST

typedef struct {
    int iterations;
} Watch;

static void count_iteration(void *context, const SearchResult *result) {
    Watch *watch = context;
    ck_assert_int_eq(result->depth, ++watch->iterations);
}

static bool has_seen_enough(void *context) {
    return ((Watch *)context)->iterations >= 8;
}

START_TEST(the_caller_sees_iterations_and_can_stop_all_threads) {
    Bench bench = bench_open(0);
    bench.options.limits.timeout_turn = UNLIMITED_TIME;
    bench.options.search.thread_num = 3;
    bench.options.parameters.vct_share = 0;
    list_position(bench.board, RULE_FREESTYLE, 15, OPENING);
    Watch watch = {0};
    SearchHooks hooks = {.should_stop = has_seen_enough, .on_iteration = count_iteration, .context = &watch};
    SearchResult result = run_with(&bench, &hooks);
    ck_assert(result.depth >= 8 && board_is_legal(bench.board, result.move));
    bench_close(&bench);
}
END_TEST

START_TEST(helpers_never_displace_a_win_from_the_solver) {
    Random random = {2};
    Bench bench = bench_open(0);
    bench.options.limits.max_depth = 1;
    int long_wins = 0;
    for (int round = 0; round < 300; round++) {
        board_reset(bench.board, ALL_RULES[round % RULE_COUNT], 9, 9);
        scatter_quietly(bench.board, &random, 16 + round % 8, 50);
        SearchResult results[2];
        for (int i = 0; i < 2; i++) {
            bench.options.search.thread_num = 1 + 2 * i;
            player_new_game(bench.player);
            results[i] = run(&bench);
        }
        // Only the solver answers with a whole line at depth 1.
        if (score_is_win(results[0].score) && results[0].line_length > 5) {
            ck_assert_int_ge(results[1].score, results[0].score);
            long_wins++;
        }
    }
    ck_assert_int_gt(long_wins, 10);
    bench_close(&bench);
}
END_TEST

START_TEST(a_reserved_table_is_empty_and_need_not_grow) {
    Bench bench = bench_open(20000);
    list_position(bench.board, RULE_RENJU, 15, OPENING);
    player_reserve_table(bench.player, bench.board, &bench.options.limits);
    const TranspositionTable *table = player_table(bench.player);
    size_t reserved = table->used;
    int entries = 0;
    for (size_t slot = 0; slot < reserved * BUCKET_SLOTS; slot++) {
        entries += tt_export(table, slot, &(PackedEntry){0});
    }
    ck_assert_int_eq(entries, 0);
    for (int nodes = 100; nodes <= 20000; nodes += 19900) {
        bench.options.limits.max_node = nodes;
        run(&bench);
        ck_assert_uint_eq(table->used, reserved);
    }
    bench_close(&bench);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("player",
                    (const TTest *[]){a_node_limit_is_deterministic_whatever_came_before,
                                      a_depth_limit_is_kept, a_forced_move_takes_no_thought,
                                      black_loses_rather_than_foul, announced_results_survive_brute_force,
                                      excluding_the_best_moves_ranks_them_all,
                                      whole_games_are_legal_with_any_rule_size_and_limit,
                                      the_caller_sees_iterations_and_can_stop_all_threads,
                                      helpers_never_displace_a_win_from_the_solver,
                                      a_reserved_table_is_empty_and_need_not_grow, NULL});
}
