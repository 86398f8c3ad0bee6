// What a player sees: the size of the board, how its mines were laid, and the cells opened so far.
#pragma once

#include "base/text.h"

#include <stdint.h>

enum { MAX_SIDE = 128, MAX_NEIGHBOURS = 8 };

// A cell shows a number from 0 to 8, or one of these.
enum { CELL_HIDDEN = -1, CELL_FLAGGED = -2 };

enum { NO_CELL = -1 };

typedef enum { PRIOR_COUNT, PRIOR_DENSITY } PriorKind;

typedef struct {
    PriorKind kind;
    int mines;      // PRIOR_COUNT: every layout of this many mines is as likely as any other
    double density; // PRIOR_DENSITY: each cell is a mine with this probability, independently
} Prior;

typedef struct {
    int width;
    int height;
    Prior prior;
} Shape;

typedef struct {
    Shape shape;
    int8_t cells[MAX_SIDE * MAX_SIDE]; // row by row, from the top left
} Board;

typedef struct {
    char text[16];
} CellName;

static inline int shape_area(const Shape *shape) {
    return shape->width * shape->height;
}

static inline bool shape_contains(const Shape *shape, int x, int y) {
    return x >= 0 && x < shape->width && y >= 0 && y < shape->height;
}

// Returns how many there are.
int shape_neighbours(const Shape *shape, int cell, int neighbours[MAX_NEIGHBOURS]);

// Cells are named as in a spreadsheet: a1 is the top left, and column aa follows z.
CellName column_name(int column);
CellName cell_name(const Shape *shape, int cell);
bool cell_parse(const Shape *shape, const char *text, int *cell, Error *error);

// Hides every cell.
void board_init(Board *board, const Shape *shape);
