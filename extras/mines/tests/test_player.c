#include "extras/mines/bench.h"
#include "extras/mines/tests/support.h"

enum { MAX_SMALL_LAYOUTS = 24 };

static double best_play(const Board *board, const Brute *brute, unsigned layouts, unsigned opened);

// The probability of winning in one of `layouts` after opening a cell, by plain recursion without pruning.
static double play_after(const Board *board, const Brute *brute, unsigned layouts, unsigned opened,
                         int index) {
    unsigned by_number[MAX_NEIGHBOURS + 1] = {0};
    for (int i = 0; i < brute->count; i++) {
        if (layouts >> i & 1 && !(brute->mines[i] >> index & 1)) {
            by_number[brute_number(brute, board, brute->mines[i], brute->cells[index])] |= 1U << i;
        }
    }
    double wins = 0;
    for (int number = 0; number <= MAX_NEIGHBOURS; number++) {
        wins += by_number[number] ? best_play(board, brute, by_number[number], opened | 1U << index) : 0;
    }
    return wins;
}

static double best_play(const Board *board, const Brute *brute, unsigned layouts, unsigned opened) {
    if (__builtin_popcount(layouts) == 1) {
        return brute->weights[__builtin_ctz(layouts)];
    }
    double best = 0;
    for (int index = 0; index < brute->cell_count; index++) {
        if (!(opened >> index & 1)) {
            best = fmax(best, play_after(board, brute, layouts, opened, index));
        }
    }
    return best;
}

START_TEST(the_endgame_is_played_as_well_as_it_can_be) {
    Random random = {1};
    for (int checked = 0; checked < 150;) {
        Board board = random_board(&random, 7);
        board.shape.prior.kind = PRIOR_COUNT;
        const Brute *brute = brute_force(&board);
        Move move = solve(&board).move;
        if (brute->count > MAX_SMALL_LAYOUTS || move.reason == REASON_SAFE || move.reason == REASON_NONE) {
            continue;
        }
        ck_assert_int_eq(move.reason, REASON_ENDGAME);
        int index = 0;
        while (brute->cells[index] != move.cell) {
            index++;
        }
        unsigned all = (1U << brute->count) - 1;
        ck_assert_double_eq_tol(move.win_chance, best_play(&board, brute, all, 0), 1e-12);
        ck_assert_double_eq_tol(move.win_chance, play_after(&board, brute, all, 0, index), 1e-12);
        checked++;
    }
}

START_TEST(the_endgame_weighs_layouts_by_the_density) {
    // One mine in the middle, or one at each end: 0.2 * 0.8 * 0.8 against 0.2 * 0.8 * 0.2.
    Board board = board_of("density 0.2\n.1.1.");
    Move move = solve(&board).move;
    ck_assert_int_eq(move.reason, REASON_ENDGAME);
    ck_assert_int_ne(move.cell, cell_of(&board, "c1"));
    ck_assert_double_eq_tol(move.win_chance, 0.8, 1e-12);
}

// Puts a diagram in the corner of a board that is too large for the endgame search.
static Board in_corner(const char *diagram) {
    Board corner = board_of(diagram);
    Board board = {0};
    board_init(&board, &(Shape){16, 16, corner.shape.prior});
    for (int y = 0; y < corner.shape.height; y++) {
        memcpy(&board.cells[y * 16], &corner.cells[y * corner.shape.width], corner.shape.width);
    }
    return board;
}

START_TEST(a_forced_fifty_fifty_is_taken_before_safer_guesses) {
    Board board = in_corner("mines 40\n"
                            "..F\n"
                            "3FF\n"
                            "F4.\n");
    Solution solution = solve(&board);
    ck_assert_msg(solution.solved, "%s", solution.error.text);
    ck_assert_int_eq(solution.move.reason, REASON_FIFTY_FIFTY);
    ck_assert_int_le(solution.move.cell, cell_of(&board, "b1"));
    ck_assert_double_eq_tol(solution.move.risk, 0.5, 1e-12);
}

START_TEST(a_fifty_fifty_that_a_later_number_can_settle_waits) {
    Board board = in_corner("mines 40\n"
                            "...\n"
                            "3F.\n"
                            "F3.\n");
    Solution solution = solve(&board);
    ck_assert_msg(solution.solved, "%s", solution.error.text);
    ck_assert_int_eq(solution.move.reason, REASON_LOOKAHEAD);
    ck_assert_double_eq_tol(solution.probabilities[0], 0.5, 1e-12);
    ck_assert_double_lt(solution.move.risk, 0.5);
}

START_TEST(a_pocket_is_searched_on_its_own) {
    Board board = in_corner("mines 40\n"
                            "...F\n"
                            ".2.F\n"
                            "...F\n"
                            "FFFF\n");
    Move move = solve(&board).move;
    ck_assert_int_eq(move.reason, REASON_POCKET);
    ck_assert_double_eq_tol(move.risk, 0.25, 1e-12);
}

START_TEST(some_guesses_trade_safety_for_information) {
    Shape shape = {30, 16, {PRIOR_COUNT, 99, 0}};
    Player *player = player_create(&shape, &DEFAULT_INFERENCE);
    int trades = 0;
    for (int number = 1; number <= 40; number++) {
        Game game;
        game_start(&game, &shape, 1, number);
        player_new_game(player);
        while (game.status == GAME_ON) {
            Move move;
            Error error;
            ck_assert(player_choose(player, &game.board, &move, &error));
            double least = 1;
            for (int cell = 0; cell < shape_area(&shape) && move.reason == REASON_LOOKAHEAD; cell++) {
                if (game.board.cells[cell] == CELL_HIDDEN) {
                    least = fmin(least, player_analysis(player)->probabilities[cell]);
                }
            }
            trades += move.risk > least + 1e-6;
            ck_assert(least > 0 && game.board.cells[move.cell] == CELL_HIDDEN);
            game_open(&game, move.cell);
            ck_assert(game.status != GAME_LOST || move.risk > 0);
        }
    }
    player_destroy(player);
    ck_assert_int_gt(trades, 0);
}

START_TEST(the_first_click_is_safe_and_the_other_cells_are_equally_likely) {
    enum { GAMES = 8000, CLICKED = 4 };
    Shape shape = {3, 3, {PRIOR_COUNT, 2, 0}};
    int mines[9] = {0};
    for (int number = 1; number <= GAMES; number++) {
        Game game;
        game_start(&game, &shape, 1, number);
        game_open(&game, CLICKED);
        for (int cell = 0; cell < 9; cell++) {
            mines[cell] += game.mines[cell];
        }
        if (game.board.cells[CLICKED] != 2) {
            ck_abort_msg("game %d does not have two mines", number);
        }
    }
    for (int cell = 0; cell < 9; cell++) {
        ck_assert_double_eq_tol((double)mines[cell] / GAMES, cell == CLICKED ? 0 : 0.25, 0.02);
    }
}

static BenchTotals run_bench(Shape shape, int games, int threads) {
    BenchTotals totals;
    Error error = {""};
    ck_assert_msg(bench_run(&(Bench){shape, DEFAULT_INFERENCE, games, 5, threads}, &totals, &error), "%s",
                  error.text);
    ck_assert_int_eq(totals.games, games);
    return totals;
}

START_TEST(boards_that_are_empty_or_full_are_won_at_once) {
    ck_assert_int_eq(run_bench((Shape){MAX_SIDE, MAX_SIDE, {PRIOR_COUNT, 0, 0}}, 2, 1).clicks_in_wins, 2);
    ck_assert_int_eq(run_bench((Shape){4, 4, {PRIOR_COUNT, 15, 0}}, 2, 1).clicks_in_wins, 2);
    ck_assert_int_eq(run_bench((Shape){1, 1, {PRIOR_DENSITY, 0, 0.9}}, 2, 1).clicks_in_wins, 2);
}

START_TEST(a_bench_does_not_depend_on_the_threads) {
    Shape shape = {12, 10, {PRIOR_COUNT, 24, 0}};
    BenchTotals one = run_bench(shape, 60, 1);
    BenchTotals four = run_bench(shape, 60, 4);
    ck_assert_mem_eq(&one, &four, sizeof one);
}

START_TEST(probabilities_are_calibrated_under_both_priors) {
    for (PriorKind kind = PRIOR_COUNT; kind <= PRIOR_DENSITY; kind++) {
        BenchTotals totals = run_bench((Shape){10, 10, {kind, 17, 0.17}}, 600, 2);
        int checked = 0;
        for (const CalibrationBin *bin = totals.calibration; bin < totals.calibration + CALIBRATION_BINS;
             bin++) {
            if (bin->cells >= 1000) {
                double excess = (double)bin->mines - (double)bin->predicted / PREDICTED_UNIT;
                ck_assert_double_lt(fabs(excess) / (double)bin->cells, 0.03);
                checked++;
            }
        }
        ck_assert_int_ge(checked, 3);
    }
}

START_TEST(most_beginner_games_are_won) {
    ck_assert_int_gt(run_bench((Shape){9, 9, {PRIOR_COUNT, 10, 0}}, 1000, 2).wins, 885);
}

// Real games lead to small, rigid groups, on which a local search alone can get stuck.
START_TEST(whole_games_can_be_played_by_sampling) {
    Bench bench = {{9, 9, {PRIOR_COUNT, 10, 0}}, {METHOD_GIBBS, 0, {20, 1, 1}}, 100, 1, 2};
    BenchTotals totals;
    Error error = {""};
    ck_assert_msg(bench_run(&bench, &totals, &error), "%s", error.text);
    ck_assert_int_gt(totals.sampled_guesses, 0);
    ck_assert_int_gt(totals.wins, 75);
}

START_TEST(the_interval_is_wilsons) {
    Interval interval = bench_interval(&(BenchTotals){.games = 10, .wins = 5});
    ck_assert_double_eq_tol(interval.low, 0.2366, 1e-4);
    ck_assert_double_eq_tol(interval.high, 0.7634, 1e-4);
    ck_assert_double_eq(bench_interval(&(BenchTotals){.games = 7, .wins = 7}).high, 1);
}

Suite *test_suite(void) {
    return suite_of("mines player", (const TTest *[]){
                                        the_endgame_is_played_as_well_as_it_can_be,
                                        the_endgame_weighs_layouts_by_the_density,
                                        a_forced_fifty_fifty_is_taken_before_safer_guesses,
                                        a_fifty_fifty_that_a_later_number_can_settle_waits,
                                        a_pocket_is_searched_on_its_own,
                                        some_guesses_trade_safety_for_information,
                                        the_first_click_is_safe_and_the_other_cells_are_equally_likely,
                                        boards_that_are_empty_or_full_are_won_at_once,
                                        a_bench_does_not_depend_on_the_threads,
                                        probabilities_are_calibrated_under_both_priors,
                                        most_beginner_games_are_won,
                                        whole_games_can_be_played_by_sampling,
                                        the_interval_is_wilsons,
                                        NULL,
                                    });
}
