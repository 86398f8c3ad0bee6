// The Minesweeper solver's boards, sizes, densities and cell names.
#include "base/heap.h"
#include "extras/mines/reader.h"
#include "tests/fuzz/support.h"

#include <stdlib.h>

static void check_shape(const Shape *shape) {
    const Prior *prior = &shape->prior;
    require(shape->width >= 1 && shape->width <= MAX_SIDE && shape->height >= 1 && shape->height <= MAX_SIDE);
    require(prior->kind == PRIOR_COUNT ? prior->mines >= 0 && prior->mines <= MAX_SIDE * MAX_SIDE
                                       : prior->density >= MIN_DENSITY && prior->density <= MAX_DENSITY);
}

static void try_words(const char *text) {
    Shape shape = {.width = 30, .height = 16};
    Error error = {""};
    int cell = NO_CELL;
    if (fuzz_verdict(cell_parse(&shape, text, &cell, &error), &error)) {
        require(cell >= 0 && cell < shape_area(&shape));
    }
    if (fuzz_verdict(shape_parse(&shape, text, 0, &error), &error)) {
        check_shape(&shape);
    }
    double density = 0;
    require(!density_parse(text, &density) || (density >= MIN_DENSITY && density <= MAX_DENSITY));
}

static void try_board(char *text) {
    Board *board = heap_allocate(1, sizeof *board);
    Error error = {""};
    if (fuzz_verdict(board_parse(board, text, NULL, &error), &error)) {
        check_shape(&board->shape);
        for (int cell = 0; cell < shape_area(&board->shape); cell++) {
            require(board->cells[cell] >= CELL_FLAGGED && board->cells[cell] <= MAX_NEIGHBOURS);
        }
    }
    free(board);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    if (text) {
        try_words(text);
        try_board(text);
    }
    free(text);
    return 0;
}
