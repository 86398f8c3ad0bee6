#include "record/proof/verify_rules.h"

#include <string.h>

void grid_clear(Grid *grid, Rule rule, int width, int height) {
    grid->rule = rule;
    memset(grid->at, WALL, sizeof grid->at);
    for (int y = 0; y < height; y++) {
        memset(grid->at + point_at(0, y), EMPTY, (size_t)width);
    }
}

// The unbroken row that a stone on a point is part of, and the points just outside it.
typedef struct {
    int length;
    Point ends[2];
} Row;

static Row row_through(const Grid *grid, Point point, int step, Colour colour) {
    Row row = {0, {grid_row_end(grid, point, -step, colour), grid_row_end(grid, point, step, colour)}};
    for (Point stone = row.ends[0] + step; stone != row.ends[1]; stone += step) {
        row.length++;
    }
    return row;
}

static bool wins_along(const Grid *grid, Point point, int step, Colour colour) {
    Row row = row_through(grid, point, step, colour);
    return row.length >= 5 && rule_row_wins(grid->rule, colour, row.length,
                                            grid->at[row.ends[0]] == opponent(colour) &&
                                                grid->at[row.ends[1]] == opponent(colour));
}

int grid_winning_step(const Grid *grid, Point point, Colour colour) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (wins_along(grid, point, direction_step(direction), colour)) {
            return direction_step(direction);
        }
    }
    return 0;
}

// At how many of its ends Black's row can be made five.
static int count_fives(const Grid *grid, Row row, int step) {
    int count = 0;
    for (int i = 0; i < 2; i++) {
        count += grid->at[row.ends[i]] == EMPTY && wins_along(grid, row.ends[i], step, BLACK);
    }
    return count;
}

// Whether Black may turn the row into a straight four, by a move that does not make five.
static bool is_three(Grid *grid, Row row, int step) {
    for (int i = 0; i < 2; i++) {
        Point end = row.ends[i];
        if (grid->at[end] != EMPTY) {
            continue;
        }
        grid->at[end] = BLACK;
        Row longer = row_through(grid, end, step, BLACK);
        bool straight = longer.length == 4 && count_fives(grid, longer, step) == 2;
        grid->at[end] = EMPTY;
        if (straight && !grid_winning_step(grid, end, BLACK) && grid_allows(grid, end, BLACK)) {
            return true;
        }
    }
    return false;
}

// Whether a line holds two more black stones within reach, as any three or four needs.
static bool is_busy(const Grid *grid, Point point, int step) {
    int stones = 0;
    for (int distance = 1; distance <= 4; distance++) {
        stones += (grid->at[point + distance * step] == BLACK) + (grid->at[point - distance * step] == BLACK);
    }
    return stones >= 2;
}

// For a black stone that has been placed and makes no five.
static bool is_foul(Grid *grid, Point point) {
    int fours = 0;
    int steps_of_threes[DIRECTION_COUNT];
    int maybe_threes = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int step = direction_step(direction);
        if (!is_busy(grid, point, step)) {
            continue;
        }
        Row row = row_through(grid, point, step, BLACK);
        int fives = count_fives(grid, row, step);
        fours += row.length == 4 && fives == 2 ? 1 : fives;
        if (row.length > 5 || fours > 1) {
            return true;
        }
        if (!fives) {
            steps_of_threes[maybe_threes++] = step;
        }
    }
    int threes = 0;
    for (int i = 0; i < maybe_threes && threes + maybe_threes - i >= 2; i++) {
        threes += is_three(grid, row_through(grid, point, steps_of_threes[i], BLACK), steps_of_threes[i]);
    }
    return threes >= 2;
}

bool grid_allows(Grid *grid, Point point, Colour colour) {
    if (grid->at[point] != EMPTY || !rule_has_fouls(grid->rule, colour)) {
        return grid->at[point] == EMPTY;
    }
    grid->at[point] = BLACK;
    bool allowed = !is_foul(grid, point) || grid_winning_step(grid, point, BLACK);
    grid->at[point] = EMPTY;
    return allowed;
}
