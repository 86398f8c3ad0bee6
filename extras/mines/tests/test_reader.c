#include "base/heap.h"
#include "extras/mines/reader.h"
#include "extras/mines/tests/support.h"

#include <stdlib.h>

static void assert_refused(const char *diagram, const char *cause) {
    Board board;
    Error error = {""};
    char *text = heap_copy_text(diagram);
    bool parsed = board_parse(&board, text, NULL, &error);
    free(text);
    ck_assert(!parsed);
    assert_contains(error.text, cause);
}

START_TEST(a_board_reads_the_same_however_it_is_typed) {
    static const int8_t CELLS[] = {1, CELL_FLAGGED, 0, CELL_HIDDEN, CELL_HIDDEN, CELL_HIDDEN};
    static const char *const FORMS[] = {
        "mines 2\n1F0\n...\n",
        "\n  MINES: 2 \n\n 1 f 0\t\n ? ? ?",
        "1*0 // a comment\n###\nMines=2",
        "mines,2,\n1,F,0,\n.,.,.,\n,,,\n",
        "\"mines\";\"2\"\n\"1\";\"F\";\"0\"\n|.|.|.|\n",
        "mines\302\2402\n1\302\240F\302\2400\n\342\200\246",
    };
    for (size_t i = 0; i < sizeof FORMS / sizeof *FORMS; i++) {
        Board board = board_of(FORMS[i]);
        ck_assert(board.shape.width == 3 && board.shape.height == 2 && board.shape.prior.mines == 2);
        ck_assert_mem_eq(board.cells, CELLS, sizeof CELLS);
    }
    ck_assert_double_eq_tol(board_of("Density 15 %\n..").shape.prior.density, 0.15, 1e-15);
}

START_TEST(errors_name_the_place_and_the_cause) {
    assert_refused("mines 2\n...\n\n..\n", "line 4 has 2 cells, but line 2 has 3");
    assert_refused("mines 2\n..9", "line 2, cell 3: '9' is not a cell");
    assert_refused("mines 2\n.\033[2J", "cell 2: byte 0x1B");
    assert_refused("mines 2\n.\377", "byte 0xFF");
    assert_refused("mines 2\n1,,1", "line 2 has an empty field");
    assert_refused("mines -1\n..", "line 1: the mines");
    assert_refused("mines 99999999999999999999\n..", "line 1: the mines");
    assert_refused("density 0,1\n..", "line 1: the density");
    assert_refused("density nan\n..", "line 1: the density");
    assert_refused("mines 1\ndensity 0.1\n..", "line 2: line 1 has set");
    assert_refused("..\n", "the number of mines is missing");
    assert_refused("", "no row");
}

START_TEST(boards_are_read_up_to_the_limit_and_no_further) {
    char row[MAX_SIDE + 16] = "mines 1\n";
    char column[2 * MAX_SIDE + 16] = "mines 1\n";
    memset(row + strlen(row), '.', MAX_SIDE);
    for (int y = 0; y < MAX_SIDE; y++) {
        memcpy(column + strlen(column), ".\n", 3);
    }
    ck_assert_int_eq(board_of(row).shape.width, MAX_SIDE);
    ck_assert_int_eq(board_of(column).shape.height, MAX_SIDE);
    row[strlen(row)] = column[strlen(column)] = '.';
    assert_refused(row, "limit of 128 columns");
    assert_refused(column, "limit of 128 rows");
}

START_TEST(damaged_text_is_solved_or_refused_with_a_cause) {
    static const char BYTES[] = "0123489.F,;/ \n\n\342\302m%";
    Random random = {1};
    int solved = 0;
    for (int trial = 0; trial < 1000; trial++) {
        char text[] = "mines 3\n1....\n12.2.\n01...\n";
        for (int changes = 1 + random_below(&random, 2); changes > 0; changes--) {
            int place = random_below(&random, sizeof text - 1);
            text[place] = BYTES[random_below(&random, sizeof BYTES - 1)];
        }
        Board board;
        Error error = {""};
        if (board_parse(&board, text, NULL, &error)) {
            Solution solution = solve(&board);
            ck_assert(solution.solved || *solution.error.text);
            solved += solution.solved;
        } else {
            ck_assert(*error.text);
        }
    }
    ck_assert_int_gt(solved, 20);
}

START_TEST(cell_names_read_back) {
    Shape shape = {.width = MAX_SIDE, .height = MAX_SIDE};
    int cell = 0;
    Error error;
    for (int named = 0; named < shape_area(&shape); named += 7) {
        ck_assert(cell_parse(&shape, cell_name(&shape, named).text, &cell, &error) && cell == named);
    }
    ck_assert_str_eq(cell_name(&shape, MAX_SIDE + 26).text, "aa2");
    ck_assert(cell_parse(&shape, " C 1 ", &cell, &error) && cell == 2);
    static const char *const BAD[] = {"", "a", "1", "a0", "a129", "dy1", "zzzzzzzzzzzzzzzz1", "a1b"};
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++) {
        ck_assert(!cell_parse(&shape, BAD[i], &cell, &error));
    }
}

START_TEST(shapes_are_checked) {
    Shape shape;
    Error error;
    ck_assert(shape_parse(&shape, "30 X 16 x 99", 0, &error));
    ck_assert(shape.width == 30 && shape.height == 16 && shape.prior.mines == 99);
    ck_assert(shape_parse(&shape, "8x8", 0.1, &error) && shape.prior.kind == PRIOR_DENSITY);
    static const char *const BAD[] = {"",      "8x8",     "8x8x",    "8x8x64", "8x8x-1",
                                      "0x8x1", "129x8x1", "8x8x6x1", "8x8x6.5"};
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++) {
        ck_assert(!shape_parse(&shape, BAD[i], 0, &error));
    }
}

Suite *test_suite(void) {
    return suite_of("mines reader", (const TTest *[]){
                                        a_board_reads_the_same_however_it_is_typed,
                                        errors_name_the_place_and_the_cause,
                                        boards_are_read_up_to_the_limit_and_no_further,
                                        damaged_text_is_solved_or_refused_with_a_cause,
                                        cell_names_read_back,
                                        shapes_are_checked,
                                        NULL,
                                    });
}
