// Examples of what a stone makes, and of fouls, under each rule.
#include "engine/foul.h"
#include "engine/notation.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

START_TEST(lines_get_their_shapes) {
    static const struct {
        const char *line; // starts at the edge
        Rule rule;
        Shape shape;
    } cases[] = {
        {"......*......", RULE_FREESTYLE, SHAPE_OPEN_ONE},
        {"O.*..O", RULE_FREESTYLE, SHAPE_DEAD},
        {"OX*...", RULE_FREESTYLE, SHAPE_SLEEPING_TWO},
        {"...X..*...", RULE_FREESTYLE, SHAPE_NARROW_TWO},
        {"...X.*...", RULE_FREESTYLE, SHAPE_OPEN_TWO},
        {"....X*....", RULE_FREESTYLE, SHAPE_WIDE_TWO},
        {"OXX*..", RULE_FREESTYLE, SHAPE_SLEEPING_THREE},
        {"..X.*.X..", RULE_FREESTYLE, SHAPE_SLEEPING_THREE},
        {"O.XX*.O", RULE_FREESTYLE, SHAPE_SLEEPING_THREE},
        {"..X.X*..", RULE_FREESTYLE, SHAPE_NARROW_THREE},
        {"O.XX*..", RULE_FREESTYLE, SHAPE_NARROW_THREE},
        {"..XX*..", RULE_FREESTYLE, SHAPE_OPEN_THREE},
        {"XXX*.", RULE_FREESTYLE, SHAPE_FOUR},
        {"..XX.X*..", RULE_FREESTYLE, SHAPE_FOUR},
        {"..X.XX*..", RULE_FREESTYLE, SHAPE_FOUR},
        {".XXX*.", RULE_FREESTYLE, SHAPE_OPEN_FOUR},
        {"X.X*X.X", RULE_FREESTYLE, SHAPE_OPEN_FOUR},
        {"XXX*XX", RULE_FREESTYLE, SHAPE_FIVE},
        {"#XXX*.", RULE_FREESTYLE, SHAPE_FOUR},
        {"XX#X*X#", RULE_FREESTYLE, SHAPE_DEAD},
        {"XXX*XX", RULE_STANDARD, SHAPE_DEAD},
        {"X.XXX*.", RULE_STANDARD, SHAPE_FOUR},
        {"XXX*XX", RULE_RENJU, SHAPE_OVERLINE},
        {"X.X*X.X", RULE_RENJU, SHAPE_DOUBLE_FOUR},
        {"XX.*X.XX", RULE_RENJU, SHAPE_DOUBLE_FOUR},
        {"X..XX*..X", RULE_RENJU, SHAPE_SLEEPING_THREE},
        {"O.XX*..O", RULE_CARO, SHAPE_WIDE_SLEEPING_THREE},
        {"OXXXX*O", RULE_CARO, SHAPE_DEAD},
        {"XXXX*O", RULE_CARO, SHAPE_FIVE},
        {"O.XXX*..", RULE_CARO, SHAPE_FOUR},
        {"..XXX*..", RULE_CARO, SHAPE_OPEN_FOUR},
        {"OXXX*XXO", RULE_CARO, SHAPE_DEAD},
        {"OXXX*XXO", RULE_CARO_OVERLINE, SHAPE_FIVE},
    };
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Point point = draw_position(board, cases[i].rule, BLACK, 0, 7, cases[i].line);
        Shape shape = board_shape(board, point, BLACK, 0);
        ck_assert_msg(shape == cases[i].shape, "%s in %s is shape %d", cases[i].line,
                      rule_name(cases[i].rule), shape);
    }
    board_destroy(board);
}
END_TEST

START_TEST(fouls_are_named) {
    static const struct {
        const char *rows;
        Foul foul;
    } cases[] = {
        {"XXX*XX", FOUL_OVERLINE},      {"X.X*X.X", FOUL_DOUBLE_FOUR}, {"X/X/X/*XXX", FOUL_DOUBLE_FOUR},
        {"X/X/*XX", FOUL_DOUBLE_THREE}, {"X/X/*XXX", FOUL_NONE}, // four-three
        {"X/X/*XXO", FOUL_NONE},                                 // one three is blocked
        {"X/X/X/*XXXX/X/X", FOUL_NONE},                          // five beats a crossing overline
        {"..X/..X/O.*XX.O", FOUL_NONE},                          // no room for a straight four
    };
    Board *board = board_create(RULE_RENJU, 15, 15);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Point point = draw_position(board, RULE_RENJU, BLACK, 4, 5, cases[i].rows);
        ck_assert_msg(board_foul(board, point) == cases[i].foul, "%s", cases[i].rows);
        board_play(board, PASS);
        ck_assert(board_is_legal(board, point));
    }
    board_destroy(board);
}
END_TEST

START_TEST(a_three_that_needs_a_foul_is_false) {
    // The row's three can only be completed at the gap, and with the column there that is an overline.
    Board *board = board_create(RULE_RENJU, 15, 15);
    Point point = draw_position(board, RULE_RENJU, BLACK, 4, 4, "X.X/X.X/*X./..X/..X/..X");
    board_place(board, point + 3, BLACK);
    ck_assert(board_threatens(board, point, BLACK, THREAT_FOUL_RISK));
    ck_assert_int_eq(board_foul(board, point), FOUL_NONE);
    board_destroy(board);
}
END_TEST

START_TEST(move_lists_are_read_as_typed) {
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    list_position(board, RULE_FREESTYLE, 15, "a1h8o15");
    uint64_t hash = board->hash;
    ck_assert_int_eq(board->history[0].point, point_at(0, 0));
    ck_assert_str_eq(point_name(board->history[2].point).text, "o15");
    list_position(board, RULE_FREESTYLE, 15, " A1, H8\tO15\r\n");
    ck_assert_uint_eq(board->hash, hash);

    static const char *const bad[][2] = {{"h8h8", "move 2: h8 is occupied"},
                                         {"p1", "off the 15 x 15"},
                                         {"h0", "expected a point"},
                                         {"h99999999999", "move 1"}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        Error error;
        board_reset(board, RULE_FREESTYLE, 15, 15);
        ck_assert(!notation_play(board, bad[i][0], &error));
        assert_contains(error.text, bad[i][1]);
    }
    board_destroy(board);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("shapes", (const TTest *[]){lines_get_their_shapes, fouls_are_named,
                                                a_three_that_needs_a_foul_is_false,
                                                move_lists_are_read_as_typed, NULL});
}
