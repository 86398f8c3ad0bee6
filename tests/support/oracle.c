#include "tests/support/oracle.h"

static const int DX[4] = {1, 0, 1, 1};
static const int DY[4] = {0, 1, 1, -1};

Grid grid_of(const Board *board) {
    Grid grid = {.rule = board->rule, .width = board->width, .height = board->height};
    for (int x = 0; x < grid.width; x++) {
        for (int y = 0; y < grid.height; y++) {
            grid.at[x][y] = board->stones[point_at(x, y)];
        }
    }
    return grid;
}

static Colour along(const Grid *grid, int x, int y, int line, int steps) {
    x += steps * DX[line];
    y += steps * DY[line];
    return x >= 0 && x < grid->width && y >= 0 && y < grid->height ? grid->at[x][y] : WALL;
}

// The steps from x,y to the first point that is not `colour`, one way along a line.
static int end_of_row(const Grid *grid, int x, int y, int line, int sign, Colour colour) {
    int steps = sign;
    while (along(grid, x, y, line, steps) == colour) {
        steps += sign;
    }
    return steps;
}

static int row_length(const Grid *grid, int x, int y, int line, Colour colour) {
    return end_of_row(grid, x, y, line, 1, colour) - end_of_row(grid, x, y, line, -1, colour) - 1;
}

static bool wins_along(const Grid *grid, int x, int y, int line, Colour colour) {
    int length = row_length(grid, x, y, line, colour);
    bool enclosed = along(grid, x, y, line, end_of_row(grid, x, y, line, 1, colour)) == opponent(colour) &&
                    along(grid, x, y, line, end_of_row(grid, x, y, line, -1, colour)) == opponent(colour);
    switch (grid->rule) {
    case RULE_FREESTYLE:
        return length >= 5;
    case RULE_STANDARD:
        return length == 5;
    case RULE_RENJU:
        return colour == BLACK ? length == 5 : length >= 5;
    case RULE_CARO_OVERLINE:
        return length > 5 || (length == 5 && !enclosed);
    default:
        return length == 5 && !enclosed;
    }
}

bool grid_wins(const Grid *grid, int x, int y, Colour colour) {
    for (int line = 0; line < 4; line++) {
        if (wins_along(grid, x, y, line, colour)) {
            return true;
        }
    }
    return false;
}

// How many points would turn the row through the black stone at x,y into five.
static int five_points(const Grid *grid, int x, int y, int line) {
    int count = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        int steps = end_of_row(grid, x, y, line, sign, BLACK);
        count += along(grid, x, y, line, steps) == EMPTY &&
                 wins_along(grid, x + steps * DX[line], y + steps * DY[line], line, BLACK);
    }
    return count;
}

static bool is_straight_four(const Grid *grid, int x, int y, int line) {
    return row_length(grid, x, y, line, BLACK) == 4 && five_points(grid, x, y, line) == 2;
}

static bool is_three(Grid *grid, int x, int y, int line) {
    for (int steps = -3; steps <= 3; steps++) {
        int next_x = x + steps * DX[line];
        int next_y = y + steps * DY[line];
        if (along(grid, x, y, line, steps) != EMPTY) {
            continue;
        }
        grid->at[next_x][next_y] = BLACK;
        bool straight = is_straight_four(grid, x, y, line);
        grid->at[next_x][next_y] = EMPTY;
        if (straight && !grid_wins(grid, next_x, next_y, BLACK) && !grid_is_foul(grid, next_x, next_y)) {
            return true;
        }
    }
    return false;
}

bool grid_is_foul(Grid *grid, int x, int y) {
    if (grid->rule != RULE_RENJU || grid_wins(grid, x, y, BLACK)) {
        return false;
    }
    bool overline = false;
    int fours[4];
    int open_lines = 0;
    grid->at[x][y] = BLACK;
    for (int line = 0; line < 4; line++) {
        overline = overline || row_length(grid, x, y, line, BLACK) > 5;
        fours[line] = is_straight_four(grid, x, y, line) ? 1 : five_points(grid, x, y, line);
        open_lines += !fours[line];
    }
    bool foul = overline || fours[0] + fours[1] + fours[2] + fours[3] > 1;
    for (int line = 0, threes = 0; line < 4 && !foul && threes + open_lines > 1; line++) {
        open_lines -= !fours[line];
        threes += !fours[line] && is_three(grid, x, y, line);
        foul = threes > 1;
    }
    grid->at[x][y] = EMPTY;
    return foul;
}

static bool has_five(const Grid *grid, Colour side) {
    for (int i = 0; i < grid->width * grid->height; i++) {
        if (grid->at[i % grid->width][i / grid->width] == EMPTY &&
            grid_wins(grid, i % grid->width, i / grid->width, side)) {
            return true;
        }
    }
    return false;
}

typedef bool Judge(Grid *grid, Colour side, int plies);

// Whether `judge` gives `wanted` for the opponent after some legal move.
static bool some_move(Grid *grid, Colour side, int plies, Judge *judge, bool wanted) {
    for (int x = 0; x < grid->width; x++) {
        for (int y = 0; y < grid->height; y++) {
            if (grid->at[x][y] != EMPTY || (side == BLACK && grid_is_foul(grid, x, y))) {
                continue;
            }
            grid->at[x][y] = side;
            bool found = judge(grid, opponent(side), plies - 1) == wanted;
            grid->at[x][y] = EMPTY;
            if (found) {
                return true;
            }
        }
    }
    return false;
}

static bool is_full(const Grid *grid) {
    for (int i = 0; i < grid->width * grid->height; i++) {
        if (grid->at[i % grid->width][i / grid->width] == EMPTY) {
            return false;
        }
    }
    return true;
}

bool grid_forces_win(Grid *grid, Colour side, int plies) {
    return plies > 0 &&
           (has_five(grid, side) || (plies > 1 && some_move(grid, side, plies, grid_is_lost, true)));
}

bool grid_is_lost(Grid *grid, Colour side, int plies) {
    return plies > 0 && !is_full(grid) && !has_five(grid, side) &&
           !some_move(grid, side, plies, grid_forces_win, false);
}

static bool attacks_by_fours(Grid *grid, Colour side, int plies);

static bool loses_to_fours(Grid *grid, Colour side, int plies) {
    return has_five(grid, opponent(side)) && !has_five(grid, side) &&
           !some_move(grid, side, plies, attacks_by_fours, false);
}

static bool attacks_by_fours(Grid *grid, Colour side, int plies) {
    return has_five(grid, side) || some_move(grid, side, plies, loses_to_fours, true);
}

bool grid_has_vcf(Grid *grid, Colour side) {
    return attacks_by_fours(grid, side, MAX_STONES);
}
