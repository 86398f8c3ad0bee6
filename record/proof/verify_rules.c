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

typedef struct {
    bool threes_are_real; // whatever would become of their straight fours
    PointSet *consulted;  // may be NULL
} FoulTest;

// What a stone makes on its four lines depends on nothing further away.
static void consult_lines(FoulTest test, Point point) {
    for (int direction = 0; test.consulted && direction < DIRECTION_COUNT; direction++) {
        for (int distance = -5; distance <= 5; distance++) {
            set_add(test.consulted, point + distance * direction_step(direction));
        }
    }
}

static bool is_forbidden(Grid *grid, Point point, FoulTest test);

// Whether Black may turn the row into a straight four, by a move that does not make five.
static bool is_three(Grid *grid, Row row, int step, FoulTest test) {
    for (int i = 0; i < 2; i++) {
        Point end = row.ends[i];
        if (grid->at[end] != EMPTY) {
            continue;
        }
        grid->at[end] = BLACK;
        Row longer = row_through(grid, end, step, BLACK);
        bool straight = longer.length == 4 && count_fives(grid, longer, step) == 2;
        grid->at[end] = EMPTY;
        if (straight && (test.threes_are_real ||
                         (!is_forbidden(grid, end, test) && !grid_winning_step(grid, end, BLACK)))) {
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
static bool is_foul(Grid *grid, Point point, FoulTest test) {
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
        threes +=
            is_three(grid, row_through(grid, point, steps_of_threes[i], BLACK), steps_of_threes[i], test);
    }
    return threes >= 2;
}

static bool is_forbidden(Grid *grid, Point point, FoulTest test) {
    consult_lines(test, point);
    grid->at[point] = BLACK;
    bool forbidden = is_foul(grid, point, test) && !grid_winning_step(grid, point, BLACK);
    grid->at[point] = EMPTY;
    return forbidden;
}

bool grid_allows(Grid *grid, Point point, Colour colour) {
    return grid->at[point] == EMPTY &&
           !(rule_has_fouls(grid->rule, colour) && is_forbidden(grid, point, (FoulTest){0}));
}

void grid_add_foul_grounds(Grid *grid, Point point, PointSet *grounds) {
    is_forbidden(grid, point, (FoulTest){.consulted = grounds});
}

// A white stone adds no four and no three to a line: one that blocks a four leaves no room for a three.
bool grid_allows_black_anyhow(const Grid *grid, Point point) {
    Grid lifted = *grid;
    for (Point other = 0; other < POINT_COUNT; other++) {
        lifted.at[other] = lifted.at[other] == WHITE ? EMPTY : lifted.at[other];
    }
    return !is_forbidden(&lifted, point, (FoulTest){.threes_are_real = true});
}
