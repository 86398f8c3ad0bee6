// The board as text and as SVG.
#include "record/diagram/diagram.h"
#include "record/escape.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

static void draw_sample(Diagram *diagram) {
    Board *board = board_create(RULE_FREESTYLE, 5, 5);
    list_position(board, RULE_FREESTYLE, 5, "a1 b2 e5");
    diagram_from_board(diagram, board);
    diagram->spots[point_named("a5")].heat = 1;
    diagram->spots[point_named("b5")].heat = 0.35F;
    diagram->spots[point_named("d1")].mark = MARK_TRIANGLE;
    diagram->caption = "<one>\ntwo";
    board_destroy(board);
}

START_TEST(text_has_row_one_at_the_bottom_and_keeps_its_columns) {
    Diagram diagram;
    Buffer text = {0};
    draw_sample(&diagram);
    diagram_write_text(&diagram, false, &text);
    ck_assert_str_eq(text.bytes, " 5 9 3 . .(X)\n"
                                 " 4 . . . . .\n"
                                 " 3 . . + . .\n"
                                 " 2 . O . . .\n"
                                 " 1 X . . ^ .\n"
                                 "   a b c d e\n"
                                 "<one> two\n");
    diagram.numbered = true;
    diagram_set_label(&diagram, point_named("b1"), "\u4E94\u5B50");
    buffer_clear(&text);
    diagram_write_text(&diagram, false, &text);
    assert_contains(text.bytes, " 2  . O2  .  .  .\n 1 X1 \u4E94  .  ^  .\n    a  b  c  d  e\n");
    buffer_free(&text);
}
END_TEST

START_TEST(colour_ends_with_each_row) {
    Diagram diagram;
    Buffer text = {0};
    draw_sample(&diagram);
    diagram_write_text(&diagram, true, &text);
    ck_assert_int_eq(count_occurrences(text.bytes, "\033[0m\n"), 5);
    ck_assert_int_eq(count_occurrences(text.bytes, "38;5;16;48;5;179m\u25CF"), 2);
    ck_assert_int_eq(count_occurrences(text.bytes, "38;5;231;48;5;179m\u25CF"), 1);
    buffer_free(&text);
}
END_TEST

START_TEST(svg_has_row_one_at_the_bottom) {
    Diagram diagram;
    Buffer svg = {0};
    draw_sample(&diagram);
    diagram_write_svg(&diagram, &svg);
    assert_contains(svg.bytes, "<circle cx=\"44\" cy=\"172\" r=\"15\" fill=\"#1a1a1a\"");
    assert_contains(svg.bytes, "<circle cx=\"76\" cy=\"140\" r=\"15\" fill=\"#fafafa\"");
    ck_assert_int_eq(count_occurrences(svg.bytes, "opacity"), 2);
    ck_assert_int_eq(count_occurrences(svg.bytes, "<one>"), 0);
    buffer_free(&svg);
}
END_TEST

START_TEST(controls_and_markup_become_text) {
    Buffer text = {0};
    escape_markup("\"&\033\xC2\x9B\xFF\u00E9\n", &text);
    ck_assert_str_eq(text.bytes, "&#34;&#38;  ?\u00E9\n");
    buffer_free(&text);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("diagrams", (const TTest *[]){text_has_row_one_at_the_bottom_and_keeps_its_columns,
                                                  colour_ends_with_each_row, svg_has_row_one_at_the_bottom,
                                                  controls_and_markup_become_text, NULL});
}
