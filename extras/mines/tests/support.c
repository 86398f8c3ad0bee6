#include "extras/mines/tests/support.h"

#include "base/heap.h"
#include "extras/mines/reader.h"

#include <stdlib.h>

Board board_of(const char *diagram) {
    Board board = {0};
    Error error = {""};
    char *text = heap_copy_text(diagram);
    bool parsed = board_parse(&board, text, NULL, &error);
    free(text);
    ck_assert_msg(parsed, "%s", error.text);
    return board;
}

int cell_of(const Board *board, const char *name) {
    int cell = 0;
    Error error = {""};
    ck_assert_msg(cell_parse(&board->shape, name, &cell, &error), "%s", error.text);
    return cell;
}

// Lays mines at the prior's density, and sets its count to what came of that.
static void lay_mines(Random *random, Board *board, bool *mines) {
    board->shape.prior.mines = 0;
    for (int cell = 0; cell < shape_area(&board->shape); cell++) {
        mines[cell] = random_unit(random) < board->shape.prior.density;
        board->shape.prior.mines += mines[cell];
    }
}

static void reveal(Board *board, const bool *mines, int cell) {
    int neighbours[MAX_NEIGHBOURS];
    int count = shape_neighbours(&board->shape, cell, neighbours);
    board->cells[cell] = mines[cell] ? CELL_FLAGGED : 0;
    for (int i = 0; i < count && !mines[cell]; i++) {
        board->cells[cell] += mines[neighbours[i]];
    }
}

Board random_board(Random *random, int max_hidden) {
    Shape shape = {0};
    shape.width = 2 + random_below(random, 5);
    shape.height = 1 + random_below(random, 5);
    shape.prior.kind = random_below(random, 2) ? PRIOR_COUNT : PRIOR_DENSITY;
    shape.prior.density = 0.15 + 0.3 * random_unit(random);
    Board board = {0};
    bool mines[MAX_SIDE] = {false};
    board_init(&board, &shape);
    lay_mines(random, &board, mines);

    int area = shape_area(&shape);
    int wanted = area - 1 - random_below(random, area / 2);
    for (int hidden = area; hidden > wanted || hidden > max_hidden;) {
        int cell = random_below(random, area);
        if (board.cells[cell] == CELL_HIDDEN && (!mines[cell] || random_below(random, 3) == 0)) {
            reveal(&board, mines, cell);
            hidden--;
        }
    }
    return board;
}

Board scattered_board(Random *random, const Shape *shape, double open_share) {
    Board board = {0};
    bool mines[MAX_SIDE * MAX_SIDE] = {false};
    board_init(&board, shape);
    lay_mines(random, &board, mines);
    for (int cell = 0; cell < shape_area(shape); cell++) {
        if (!mines[cell] && random_unit(random) < open_share) {
            reveal(&board, mines, cell);
        }
    }
    return board;
}

// The number of flags around a cell, and its hidden neighbours as bits of a layout.
static int survey(const Brute *brute, const Board *board, int cell, unsigned *hidden) {
    int neighbours[MAX_NEIGHBOURS];
    int count = shape_neighbours(&board->shape, cell, neighbours);
    int flags = 0;
    *hidden = 0;
    for (int i = 0; i < count; i++) {
        flags += board->cells[neighbours[i]] == CELL_FLAGGED;
        for (int j = 0; j < brute->cell_count; j++) {
            *hidden |= (unsigned)(brute->cells[j] == neighbours[i]) << j;
        }
    }
    return flags;
}

int brute_number(const Brute *brute, const Board *board, unsigned mines, int cell) {
    unsigned hidden = 0;
    int flags = survey(brute, board, cell, &hidden);
    return flags + __builtin_popcount(mines & hidden);
}

static void keep_layouts(Brute *brute, unsigned cells, int mines) {
    int kept = 0;
    for (int i = 0; i < brute->count; i++) {
        if (__builtin_popcount(brute->mines[i] & cells) == mines) {
            brute->mines[kept++] = brute->mines[i];
        }
    }
    brute->count = kept;
}

const Brute *brute_force(const Board *board) {
    static Brute brute;
    const Prior *prior = &board->shape.prior;
    int flags = 0;
    brute.cell_count = 0;
    for (int cell = 0; cell < shape_area(&board->shape); cell++) {
        flags += board->cells[cell] == CELL_FLAGGED;
        if (board->cells[cell] == CELL_HIDDEN) {
            ck_assert_int_lt(brute.cell_count, MAX_BRUTE_CELLS);
            brute.cells[brute.cell_count++] = cell;
        }
    }

    for (brute.count = 0; brute.count < 1 << brute.cell_count; brute.count++) {
        brute.mines[brute.count] = brute.count;
    }
    for (int cell = 0; cell < shape_area(&board->shape); cell++) {
        if (board->cells[cell] >= 0) {
            unsigned hidden = 0;
            int need = board->cells[cell] - survey(&brute, board, cell, &hidden);
            keep_layouts(&brute, hidden, need);
        }
    }
    if (prior->kind == PRIOR_COUNT) {
        keep_layouts(&brute, ~0U, prior->mines - flags);
    }

    double density = prior->kind == PRIOR_DENSITY ? prior->density : 0.5;
    double total = 0;
    for (int i = 0; i < brute.count; i++) {
        int mines = __builtin_popcount(brute.mines[i]);
        brute.weights[i] = pow(density, mines) * pow(1 - density, brute.cell_count - mines);
        total += brute.weights[i];
    }
    for (int i = 0; i < brute.count; i++) {
        brute.weights[i] /= total;
    }
    return &brute;
}

double brute_probability(const Brute *brute, int index) {
    double weights[2] = {0};
    for (int i = 0; i < brute->count; i++) {
        weights[brute->mines[i] >> index & 1] += brute->weights[i];
    }
    return weights[1] / (weights[0] + weights[1]);
}

Solution solve_with(const Board *board, Inference inference) {
    Solution solution = {0};
    Player *player = player_create(&board->shape, &inference);
    solution.solved = player_analyse(player, board, &solution.move, &solution.error);
    const Analysis *analysis = player_analysis(player);
    solution.exact = analysis->exact;
    solution.standard_error = analysis->standard_error;
    memcpy(solution.probabilities, analysis->probabilities, shape_area(&board->shape) * sizeof(double));
    player_destroy(player);
    return solution;
}

Solution solve(const Board *board) {
    return solve_with(board, DEFAULT_INFERENCE);
}
