#include "extras/mines/tests/support.h"
#include "extras/mines/why.h"

static Inference sampling(int sweeps, int threads) {
    return (Inference){METHOD_GIBBS, 0, {sweeps, threads, 7}};
}

static void assert_matches_brute_force(const Board *board, const Brute *brute) {
    Solution solution = solve(board);
    ck_assert_msg(solution.solved && solution.exact, "%s", solution.error.text);
    for (int i = 0; i < brute->cell_count; i++) {
        double expected = brute_probability(brute, i);
        double found = solution.probabilities[brute->cells[i]];
        ck_assert_msg(fabs(found - expected) < 1e-12 && (found == 0) == (expected == 0) &&
                          (found == 1) == (expected == 1),
                      "%.15f should be %.15f", found, expected);
    }
}

START_TEST(exact_probabilities_match_brute_force) {
    Random random = {1};
    for (int trial = 0; trial < 1000; trial++) {
        Board board = random_board(&random, 14);
        assert_matches_brute_force(&board, brute_force(&board));
    }
}

START_TEST(a_changed_board_is_refused_exactly_when_no_layout_fits) {
    Random random = {2};
    int refused = 0;
    for (int trial = 0; trial < 600; trial++) {
        Board board = random_board(&random, 12);
        board.cells[random_below(&random, shape_area(&board.shape))] = (int8_t)random_below(&random, 4);
        const Brute *brute = brute_force(&board);
        if (brute->count) {
            assert_matches_brute_force(&board, brute);
        } else {
            ck_assert(!solve(&board).solved);
            ck_assert(!solve_with(&board, sampling(1, 1)).solved);
            refused++;
        }
    }
    ck_assert(refused > 100 && refused < 550);
}

START_TEST(contradictions_name_their_place) {
    static const char *const CASES[][2] = {
        {"mines 3\n4.\n..", "the 4 at a1"},
        {"mines 3\n...\nF1F", "the 1 at b2"},
        {"mines 3\n..\n13\n12\n..", "at b2"},
        {"mines 3\n....\n.1..\n.6..\n....", "the numbers around b"},
        {"mines 1\n.1..1.\n......", "a mine count of 1"},
        {"mines 9\n1..\n...", "a mine count of 9"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Board board = board_of(CASES[i][0]);
        Solution solution = solve(&board);
        ck_assert(!solution.solved);
        assert_contains(solution.error.text, CASES[i][1]);
    }
}

// Each tile has two 1s that share one cell, so it holds one mine in 1 way or two in 49. With as many mines
// as tiles plus one, just one tile has two: about 10^-1000 of the layouts that fit the numbers.
START_TEST(a_mine_count_far_in_the_tail_stays_exact) {
    enum { TILE = 5, SIDE = 125, TILES = SIDE / TILE * (SIDE / TILE) };
    Board board;
    board_init(&board, &(Shape){SIDE, SIDE, {PRIOR_COUNT, TILES + 1, 0}});
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        int x = cell % SIDE % TILE;
        if (x == cell / SIDE % TILE && x % 2) {
            board.cells[cell] = 1;
        }
    }
    Solution solution = solve(&board);
    ck_assert(solution.solved && solution.exact);
    // The extra mine is in one of a tile's 49 pairs, or in one of its 8 cells that touch no number.
    ck_assert_double_eq_tol(solution.probabilities[cell_of(&board, "c3")], 1 - 49.0 / (57 * TILES), 1e-12);
    ck_assert_double_eq_tol(solution.probabilities[cell_of(&board, "a1")], 7.0 / (57 * TILES), 1e-12);
    ck_assert_double_eq_tol(solution.probabilities[cell_of(&board, "e1")], 1.0 / (57 * TILES), 1e-12);
}

START_TEST(probabilities_on_the_largest_board_add_up_to_the_mine_count) {
    Random random = {3};
    Board board = scattered_board(&random, &(Shape){MAX_SIDE, MAX_SIDE, {PRIOR_COUNT, 0, 0.2}}, 0.06);
    Solution solution = solve(&board);
    ck_assert(solution.solved && solution.exact);
    double sum = 0;
    for (int cell = 0; cell < shape_area(&board.shape); cell++) {
        sum += solution.probabilities[cell];
    }
    ck_assert_double_eq_tol(sum, board.shape.prior.mines, 1e-6);
}

// Also checks that the sampler claims no certainty that is not true.
static double largest_error(const Board *board, const Solution *exact, const Solution *sampled) {
    ck_assert_msg(exact->exact && sampled->solved, "%s", sampled->error.text);
    double largest = 0;
    for (int cell = 0; cell < shape_area(&board->shape); cell++) {
        double estimate = sampled->probabilities[cell];
        ck_assert((estimate > 0 && estimate < 1) || estimate == exact->probabilities[cell]);
        largest = fmax(largest, fabs(estimate - exact->probabilities[cell]));
    }
    return largest;
}

START_TEST(the_sampler_agrees_on_small_boards) {
    Random random = {4};
    for (int trial = 0; trial < 40; trial++) {
        Board board = random_board(&random, 16);
        Solution exact = solve(&board);
        Solution sampled = solve_with(&board, sampling(300, 1));
        ck_assert_double_lt(largest_error(&board, &exact, &sampled), 0.05);
    }
}

START_TEST(the_sampler_converges_on_groups_larger_than_its_blocks) {
    Random random = {5};
    double errors[2] = {0};
    for (int trial = 0; trial < 4; trial++) {
        Shape shape = {14, 12, {trial % 2 ? PRIOR_COUNT : PRIOR_DENSITY, 0, 0.25}};
        Board board = scattered_board(&random, &shape, 0.3);
        Solution exact = solve(&board);
        for (int run = 0; run < 2; run++) {
            Solution sampled = solve_with(&board, sampling(run ? 400 : 10, 1));
            ck_assert(!sampled.exact && sampled.standard_error > 0);
            errors[run] += largest_error(&board, &exact, &sampled) / 4;
        }
    }
    ck_assert_double_lt(errors[1], 0.03);
    ck_assert_double_lt(errors[1], errors[0] / 3);
}

START_TEST(a_group_past_the_budget_is_sampled_and_joined_to_the_exact_ones) {
    Board board = board_of("mines 14\n"
                           "..............\n"
                           ".2.3.2....1...\n"
                           "............2.\n"
                           ".1.2.3........\n"
                           "..............\n");
    Solution exact = solve(&board);
    Inference tight = {METHOD_AUTO, 30, {1000, 1, 7}};
    Solution mixed = solve_with(&board, tight);
    ck_assert(!mixed.exact);
    ck_assert_double_lt(largest_error(&board, &exact, &mixed), 0.02);

    tight.method = METHOD_EXACT;
    Solution refused = solve_with(&board, tight);
    ck_assert(!refused.solved);
    assert_contains(refused.error.text, "too wide");
}

// A number in every other row and column ties the whole board together, over long distances.
START_TEST(a_lattice_too_wide_for_elimination_is_sampled) {
    Random random = {9};
    Board board = scattered_board(&random, &(Shape){41, 41, {PRIOR_COUNT, 0, 0.2}}, 1);
    for (int cell = 0; cell < shape_area(&board.shape); cell++) {
        if (cell % 41 % 2 == 0 || cell / 41 % 2 == 0) {
            board.cells[cell] = CELL_HIDDEN;
        }
    }
    Solution solution = solve_with(&board, (Inference){METHOD_AUTO, 2000, {10, 2, 7}});
    ck_assert_msg(solution.solved && !solution.exact, "%s", solution.error.text);
    double sum = 0;
    for (int cell = 0; cell < shape_area(&board.shape); cell++) {
        sum += solution.probabilities[cell];
    }
    ck_assert_double_eq_tol(sum, board.shape.prior.mines, 3);
}

START_TEST(the_sampler_names_a_contradiction_too) {
    Board board = board_of("density 0.2\n....\n.1..\n.6..\n....");
    Solution solution = solve_with(&board, sampling(1, 1));
    ck_assert(!solution.solved);
    assert_contains(solution.error.text, "contradict each other");
}

START_TEST(samples_do_not_depend_on_the_threads) {
    Random random = {6};
    Board board = scattered_board(&random, &(Shape){16, 16, {PRIOR_COUNT, 0, 0.2}}, 0.3);
    Solution one = solve_with(&board, sampling(10, 1));
    Solution three = solve_with(&board, sampling(10, 3));
    ck_assert(one.solved && !one.exact);
    ck_assert_mem_eq(one.probabilities, three.probabilities, sizeof one.probabilities);
}

static const char *roles_of(const Board *board, const char *name, Basis basis) {
    static char picture[MAX_SIDE];
    Why why;
    why_explain(&why, board, cell_of(board, name));
    ck_assert_int_eq(why.basis, basis);
    memset(picture, 0, sizeof picture);
    for (int cell = 0; cell < shape_area(&board->shape); cell++) {
        picture[cell] = " ?+~"[why.roles[cell]];
    }
    return picture;
}

START_TEST(why_shows_the_blanket_and_the_group) {
    Board board = board_of("mines 5\n"
                           ".1.1...1.\n"
                           ".........\n");
    ck_assert_str_eq(roles_of(&board, "a1", BASIS_GROUP), "?++~~    "
                                                          "+++~~    ");
    ck_assert_str_eq(roles_of(&board, "f1", BASIS_INTERIOR), "     ?   "
                                                             "         ");
}

START_TEST(why_shows_the_proof_of_a_settled_cell) {
    Board board = board_of("mines 2\n1.1.1..0");
    ck_assert_str_eq(roles_of(&board, "d1", BASIS_RULE), "~++?    ");
}

// Given its blanket, a cell must depend on no other cell; and given nothing, on no cell outside its group.
START_TEST(blankets_and_groups_are_true_independences) {
    Random random = {8};
    int checked = 0;
    for (int trial = 0; trial < 300; trial++) {
        Board board = random_board(&random, 11);
        board.shape.prior.kind = PRIOR_DENSITY;
        const Brute *brute = brute_force(&board);
        int subject = random_below(&random, brute->cell_count);
        Why why;
        why_explain(&why, &board, brute->cells[subject]);
        if (why.basis != BASIS_GROUP) {
            continue;
        }
        unsigned blanket = 0;
        unsigned outside_group = 0;
        for (int i = 0; i < brute->cell_count; i++) {
            blanket |= (unsigned)(why.roles[brute->cells[i]] == ROLE_DIRECT) << i;
            outside_group |= (unsigned)(why.roles[brute->cells[i]] == ROLE_NONE) << i;
        }
        unsigned given = brute->mines[random_below(&random, brute->count)];
        unsigned conditions[] = {blanket, ~(1U << subject), outside_group};
        double weights[3][2] = {{0}};
        for (int i = 0; i < brute->count; i++) {
            for (int j = 0; j < 3; j++) {
                bool agrees = !((brute->mines[i] ^ given) & conditions[j]);
                weights[j][brute->mines[i] >> subject & 1] += agrees * brute->weights[i];
            }
        }
        ck_assert_double_eq_tol(weights[0][1] / (weights[0][0] + weights[0][1]),
                                weights[1][1] / (weights[1][0] + weights[1][1]), 1e-12);
        ck_assert_double_eq_tol(weights[2][1] / (weights[2][0] + weights[2][1]),
                                brute_probability(brute, subject), 1e-12);
        checked++;
    }
    ck_assert_int_gt(checked, 50);
}

Suite *test_suite(void) {
    return suite_of("mines inference", (const TTest *[]){
                                           exact_probabilities_match_brute_force,
                                           a_changed_board_is_refused_exactly_when_no_layout_fits,
                                           contradictions_name_their_place,
                                           a_mine_count_far_in_the_tail_stays_exact,
                                           probabilities_on_the_largest_board_add_up_to_the_mine_count,
                                           the_sampler_agrees_on_small_boards,
                                           the_sampler_converges_on_groups_larger_than_its_blocks,
                                           a_group_past_the_budget_is_sampled_and_joined_to_the_exact_ones,
                                           a_lattice_too_wide_for_elimination_is_sampled,
                                           the_sampler_names_a_contradiction_too,
                                           samples_do_not_depend_on_the_threads,
                                           why_shows_the_blanket_and_the_group,
                                           why_shows_the_proof_of_a_settled_cell,
                                           blankets_and_groups_are_true_independences,
                                           NULL,
                                       });
}
