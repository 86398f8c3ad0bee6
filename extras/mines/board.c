#include "extras/mines/board.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LETTERS = 26 };

int shape_neighbours(const Shape *shape, int cell, int neighbours[MAX_NEIGHBOURS]) {
    int x = cell % shape->width;
    int y = cell / shape->width;
    int count = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            if ((dx || dy) && shape_contains(shape, x + dx, y + dy)) {
                neighbours[count++] = cell + dy * shape->width + dx;
            }
        }
    }
    return count;
}

CellName column_name(int column) {
    CellName name = {0};
    int length = 0;
    if (column >= LETTERS) {
        name.text[length++] = (char)('a' + column / LETTERS - 1);
    }
    name.text[length] = (char)('a' + column % LETTERS);
    return name;
}

CellName cell_name(const Shape *shape, int cell) {
    CellName name = column_name(cell % shape->width);
    size_t length = strlen(name.text);
    snprintf(name.text + length, sizeof name.text - length, "%d", cell / shape->width + 1);
    return name;
}

bool cell_parse(const Shape *shape, const char *text, int *cell, Error *error) {
    const char *rest = text + strspn(text, " \t");
    int column = 0;
    for (; isalpha((unsigned char)*rest) && column <= MAX_SIDE; rest++) {
        column = column * LETTERS + tolower((unsigned char)*rest) - 'a' + 1;
    }
    int64_t row = 0;
    if (!text_to_integer(rest, &row) || column < 1 || column > shape->width || row < 1 ||
        row > shape->height) {
        return error_set(error, "'%.40s' is not a cell of this board, which runs from a1 to %s", text,
                         cell_name(shape, shape_area(shape) - 1).text);
    }
    *cell = (int)(row - 1) * shape->width + column - 1;
    return true;
}

void board_init(Board *board, const Shape *shape) {
    board->shape = *shape;
    memset(board->cells, CELL_HIDDEN, (size_t)shape_area(shape));
}
