#include "engine/notation.h"
#include "study/comparison.h"
#include "study/explanation.h"
#include "study/threats.h"
#include "tests/support/oracle.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

static Analyst *open_analyst(Rule rule) {
    Options options;
    Error error;
    options_init(&options);
    options_assign(&options, "evaluation=classic", &error);
    options.limits.max_node = 5000;
    options.rule = rule;
    return analyst_create(&options, &error);
}

static const struct {
    Rule rule;
    const char *row; // from c8 on
    const char *shapes;
} SHAPES[] = {
    {RULE_FREESTYLE, "XXXXX", "five c8 d8 e8 f8 g8;"},
    {RULE_FREESTYLE, "XXXXXX", "five c8 d8 e8 f8 g8 h8;"},
    {RULE_STANDARD, "XXXXXX", ""},
    {RULE_RENJU, "XXXXXX", "overline c8 d8 e8 f8 g8 h8;"},
    {RULE_CARO, "OXXXXXO", ""},
    {RULE_FREESTYLE, ".XXXX", "open four d8 e8 f8 g8;"},
    {RULE_FREESTYLE, "OXXXX", "four d8 e8 f8 g8;"},
    {RULE_CARO, "O.XXXX", "four e8 f8 g8 h8;"},
    {RULE_FREESTYLE, "XX.XX", "four c8 d8 f8 g8;"},
    {RULE_FREESTYLE, "X.XXX.X", "four c8 e8 f8 g8;four e8 f8 g8 i8;"},
    {RULE_FREESTYLE, "XXX", "open three c8 d8 e8;"},
    {RULE_FREESTYLE, "X.XX", "open three c8 e8 f8;"},
    {RULE_FREESTYLE, "OXXX", "sleeping three d8 e8 f8;"},
    {RULE_FREESTYLE, "O.XXX.O", "sleeping three e8 f8 g8;"},
    {RULE_FREESTYLE, "X.X.X", "sleeping three c8 e8 g8;"},
    {RULE_FREESTYLE, "OXXX.O", ""},
    {RULE_FREESTYLE, "X..X", "open two c8 f8;"},
    {RULE_FREESTYLE, "X...X", "sleeping two c8 g8;"},
    {RULE_FREESTYLE, "OXX", "sleeping two d8 e8;"},
};

START_TEST(shapes_are_named_with_their_stones) {
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    Rows rows = {0};
    Buffer text = {0};
    for (size_t i = 0; i < sizeof SHAPES / sizeof *SHAPES; i++) {
        draw_position(board, SHAPES[i].rule, WHITE, 2, 7, SHAPES[i].row);
        rows_find(&rows, board, BLACK);
        buffer_clear(&text);
        for (int row = 0; row < rows.count; row++) {
            row_add_text(&text, &rows.rows[row]);
            buffer_add(&text, ";");
        }
        ck_assert_str_eq(buffer_text(&text), SHAPES[i].shapes);
    }
    buffer_free(&text);
    rows_free(&rows);
    board_destroy(board);
}
END_TEST

static bool completes_a_four(const Rows *rows, Point point) {
    bool found = false;
    for (const Row *row = rows->rows; row && row < rows->rows + rows->count; row++) {
        found = found || (row->stone_count == 4 && row_grows_at(row, point));
    }
    return found;
}

START_TEST(the_points_of_the_fours_are_those_that_win_by_the_literal_rules) {
    Board *board = board_create(RULE_FREESTYLE, 9, 9);
    Random random = {7};
    Rows rows = {0};
    int wins = 0;
    for (int round = 0; round < 200; round++) {
        board_reset(board, ALL_RULES[round / 40], 9, 9);
        scatter_quietly(board, &random, 30, 75);
        board_place(board, random_empty_point(board, &random), BLACK);
        board_place(board, random_empty_point(board, &random), BLACK);
        rows_find(&rows, board, BLACK);
        Grid grid = grid_of(board);
        for (int i = 0; i < 81 && (!rows.count || rows.rows[0].kind > ROW_FIVE); i++) {
            Point point = point_at(i % 9, i / 9);
            bool won = board_is_empty(board, point) && grid_wins(&grid, i % 9, i / 9, BLACK);
            ck_assert(completes_a_four(&rows, point) == won);
            wins += won;
        }
    }
    ck_assert_int_gt(wins, 100);
    rows_free(&rows);
    board_destroy(board);
}
END_TEST

START_TEST(the_shapes_given_for_a_foul_always_amount_to_it) {
    Board *board = board_create(RULE_RENJU, 11, 11);
    Random random = {3};
    int seen[4] = {0};
    for (int round = 0; round < 300; round++) {
        board_reset(board, RULE_RENJU, 11, 11);
        scatter_quietly(board, &random, 32, 85);
        PointList risks;
        list_threats(&risks, board, BLACK, THREAT_FOUL_RISK);
        for (int i = 0; i < risks.count; i++) {
            FoulCase found = foul_examine(board, risks.points[i]);
            int real = 0;
            for (int row = 0; row < found.row_count; row++) {
                real += found.rows[row].kind != ROW_FALSE_THREE;
            }
            ck_assert(found.foul == FOUL_NONE ? real < 2 && found.row_count >= 2
                                              : real >= (found.foul == FOUL_OVERLINE ? 1 : 2));
            seen[found.foul]++;
        }
    }
    ck_assert(seen[FOUL_NONE] && seen[FOUL_OVERLINE] && seen[FOUL_DOUBLE_FOUR] && seen[FOUL_DOUBLE_THREE]);
    board_destroy(board);
}
END_TEST

static void assert_explains(Rule rule, const char *moves, const char *why, const char *part) {
    Board *board = board_create(rule, 15, 15);
    list_position(board, rule, 15, moves);
    const uint64_t hash = board->hash;
    Analyst *analyst = open_analyst(rule);
    Buffer text = {0};
    if (why) {
        Comparison comparison;
        comparison_run(&comparison, analyst, board, point_named(why));
        comparison_add_text(&text, &comparison, board);
        comparison_free(&comparison);
    } else {
        Explanation *explanation = explanation_create(analyst, board, false);
        explanation_add_text(&text, explanation, board);
        explanation_destroy(explanation);
    }
    assert_contains(text.bytes, part);
    ck_assert(board->hash == hash);
    buffer_free(&text);
    analyst_destroy(analyst);
    board_destroy(board);
}

static const char OPEN_THREE[] = "h8 a1 i8 a15 j8";
static const char DOUBLE_THREE[] = "g8 a1 i8 a15 h7 o1 h9 o15";

START_TEST(threats_come_with_their_answers) {
    assert_explains(RULE_FREESTYLE, "h8 g8 i8 a1 j8 a15 k8", NULL,
                    "Black threatens a five, a win in 1: l8\n  Answers: l8\n");
    assert_explains(RULE_FREESTYLE, OPEN_THREE, NULL, "Black threatens an open four, a win in 3");
    assert_explains(RULE_FREESTYLE, OPEN_THREE, NULL, "Answers: g8 k8\n");
    assert_explains(RULE_FREESTYLE, "h8 a1 i8 a2 o15 a3 j8", NULL,
                    "Answers: g8 k8\n  Fours that gain a move: a4 a5\n");
    assert_explains(RULE_FREESTYLE, "h8 a1 i8 a15 j8 o1", NULL, "Black can make an open four, a win in 3");
    assert_explains(RULE_FREESTYLE, "h8 g8 i8 a1 j8 a15 k9 o1 k10", NULL,
                    "Black threatens a VCF, a win in 5: k8 l8");
    assert_explains(RULE_FREESTYLE, "h8 h9", NULL, "No forced win found for Black, and no threat by White.");
}
END_TEST

START_TEST(no_move_outside_the_answers_holds_by_the_literal_rules) {
    Board *board = board_create(RULE_FREESTYLE, 7, 7);
    Random random = {11};
    int threats = 0;
    for (int rule = 0; rule < RULE_COUNT; rule++) {
        Analyst *analyst = open_analyst(ALL_RULES[rule]);
        for (int round = 0; round < 8; round++) {
            board_reset(board, ALL_RULES[rule], 7, 7);
            scatter_quietly(board, &random, 20, 50);
            OpposingThreat opposing;
            opposing_threat_find(analyst, board, &opposing);
            PointSet losing = {0};
            for (int i = 0; i < opposing.answers.count + opposing.fours.count; i++) {
                set_add(&losing, i < opposing.answers.count
                                     ? opposing.answers.points[i]
                                     : opposing.fours.points[i - opposing.answers.count]);
            }
            set_invert(&losing);
            PointList moves;
            list_from_set(&moves, board, &losing);
            list_keep_legal(&moves, board);
            for (int i = 0; i < moves.count && opposing.win.kind <= WIN_BY_VCF; i++) {
                board_play(board, moves.points[i]);
                Grid grid = grid_of(board);
                ck_assert(grid_has_vcf(&grid, board->side));
                board_undo(board);
            }
            threats += opposing.win.kind <= WIN_BY_VCF;
        }
        analyst_destroy(analyst);
    }
    ck_assert_int_gt(threats, 10);
    board_destroy(board);
}
END_TEST

START_TEST(fouls_are_explained) {
    assert_explains(RULE_RENJU, DOUBLE_THREE, NULL, "h8 is forbidden, a double three: open three ");
    assert_explains(RULE_RENJU, DOUBLE_THREE, "h8", "open three g8 h8 i8");
    assert_explains(RULE_RENJU, "c8 a1 e8 a15 g8 o1 i8 o15", "f8",
                    "a double four: four c8 e8 f8 g8; four e8 f8 g8 i8.");
    assert_explains(RULE_RENJU, "c8 a1 d8 a15 e8 o1 g8 o15 h8 o8", "f8",
                    "an overline: overline c8 d8 e8 f8 g8 h8.");
}
END_TEST

START_TEST(a_move_is_compared_with_the_best_other) {
    assert_explains(RULE_FREESTYLE, OPEN_THREE, "o15", "o15 loses by force: Black refutes it with ");
    assert_explains(RULE_FREESTYLE, OPEN_THREE, "g8", "Blocks open three h8 i8 j8");
    assert_explains(RULE_FREESTYLE, "h8 g8 i8 a1 j8 a15 k8", "l8", "l8 is the best move found.");
    assert_explains(RULE_FREESTYLE, "h8 g8 i8 a1 j8 a15 k8 o1", "l8", "Makes  five h8 i8 j8 k8 l8");
    assert_explains(RULE_FREESTYLE, "a1 h8 a2 h9 a3 m2 a4 m3", "o15",
                    "o15 misses the forced win that starts with a5.");
}
END_TEST

Suite *test_suite(void) {
    const TTest *tests[] = {shapes_are_named_with_their_stones,
                            the_points_of_the_fours_are_those_that_win_by_the_literal_rules,
                            the_shapes_given_for_a_foul_always_amount_to_it,
                            threats_come_with_their_answers,
                            no_move_outside_the_answers_holds_by_the_literal_rules,
                            fouls_are_explained,
                            a_move_is_compared_with_the_best_other,
                            NULL};
    return suite_of("explanation", tests);
}
