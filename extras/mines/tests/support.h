// What the tests share: boards from diagrams or by chance, and a slow, literal reading of the probabilities.
#pragma once

#include "extras/mines/game.h"
#include "extras/mines/player.h"
#include "tests/support/suite.h"

enum { MAX_BRUTE_CELLS = 16 };

// Every way to mine the hidden cells that fits the board.
typedef struct {
    int cells[MAX_BRUTE_CELLS];
    int cell_count;
    unsigned mines[1 << MAX_BRUTE_CELLS];
    double weights[1 << MAX_BRUTE_CELLS]; // they add up to 1
    int count;
} Brute;

Board board_of(const char *diagram);
int cell_of(const Board *board, const char *name);

// A board of up to 6 x 5, under either prior, with at most `max_hidden` cells hidden and some mines flagged.
Board random_board(Random *random, int max_hidden);

// A board on which each safe cell is open with probability `open_share`: far more tangled than any game.
Board scattered_board(Random *random, const Shape *shape, double open_share);

// Valid until the next call.
const Brute *brute_force(const Board *board);
double brute_probability(const Brute *brute, int index);

// The number that a cell shows in one layout.
int brute_number(const Brute *brute, const Board *board, unsigned mines, int cell);

typedef struct {
    bool solved;
    Error error;
    Move move;
    bool exact;
    double standard_error;
    double probabilities[MAX_SIDE * MAX_SIDE];
} Solution;

Solution solve_with(const Board *board, Inference inference);
Solution solve(const Board *board);

#define assert_contains(text, part) ck_assert_msg(strstr(text, part), "'%s' lacks '%s'", text, part)
