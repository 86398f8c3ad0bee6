#include "record/proof/verify_rules.h"

#include <string.h>

void goban_clear(Goban *goban, Rule rule, int width, int height) {
    goban->rule = rule;
    memset(goban->at, WALL, sizeof goban->at);
    for (int y = 0; y < height; y++) {
        memset(goban->at + point_at(0, y), EMPTY, (size_t)width);
    }
}

// The unbroken row that a stone on a point is part of, and the points just outside it.
typedef struct {
    int length;
    Point ends[2];
} Row;

static Row row_through(const Goban *goban, Point point, int step, Colour colour) {
    Row row = {0, {goban_row_end(goban, point, -step, colour), goban_row_end(goban, point, step, colour)}};
    for (Point stone = row.ends[0] + step; stone != row.ends[1]; stone += step) {
        row.length++;
    }
    return row;
}

static bool wins_along(const Goban *goban, Point point, int step, Colour colour) {
    Row row = row_through(goban, point, step, colour);
    return row.length >= 5 && rule_row_wins(goban->rule, colour, row.length,
                                            goban->at[row.ends[0]] == opponent(colour) &&
                                                goban->at[row.ends[1]] == opponent(colour));
}

int goban_winning_step(const Goban *goban, Point point, Colour colour) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (wins_along(goban, point, direction_step(direction), colour)) {
            return direction_step(direction);
        }
    }
    return 0;
}

// At how many of its ends Black's row can be made five.
static int count_fives(const Goban *goban, Row row, int step) {
    int count = 0;
    for (int i = 0; i < 2; i++) {
        count += goban->at[row.ends[i]] == EMPTY && wins_along(goban, row.ends[i], step, BLACK);
    }
    return count;
}

// Whether Black may turn the row into a straight four, by a move that does not make five.
static bool is_three(Goban *goban, Row row, int step) {
    for (int i = 0; i < 2; i++) {
        Point end = row.ends[i];
        if (goban->at[end] != EMPTY) {
            continue;
        }
        goban->at[end] = BLACK;
        Row longer = row_through(goban, end, step, BLACK);
        bool straight = longer.length == 4 && count_fives(goban, longer, step) == 2;
        goban->at[end] = EMPTY;
        if (straight && !goban_winning_step(goban, end, BLACK) && goban_allows(goban, end, BLACK)) {
            return true;
        }
    }
    return false;
}

// Whether a line holds two more black stones within reach, as any three or four needs.
static bool is_busy(const Goban *goban, Point point, int step) {
    int stones = 0;
    for (int distance = 1; distance <= 4; distance++) {
        stones +=
            (goban->at[point + distance * step] == BLACK) + (goban->at[point - distance * step] == BLACK);
    }
    return stones >= 2;
}

// For a black stone that has been placed and makes no five.
static bool is_foul(Goban *goban, Point point) {
    int fours = 0;
    int steps_of_threes[DIRECTION_COUNT];
    int maybe_threes = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int step = direction_step(direction);
        if (!is_busy(goban, point, step)) {
            continue;
        }
        Row row = row_through(goban, point, step, BLACK);
        int fives = count_fives(goban, row, step);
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
        threes += is_three(goban, row_through(goban, point, steps_of_threes[i], BLACK), steps_of_threes[i]);
    }
    return threes >= 2;
}

bool goban_allows(Goban *goban, Point point, Colour colour) {
    if (goban->at[point] != EMPTY || !rule_has_fouls(goban->rule, colour)) {
        return goban->at[point] == EMPTY;
    }
    goban->at[point] = BLACK;
    bool allowed = !is_foul(goban, point) || goban_winning_step(goban, point, BLACK);
    goban->at[point] = EMPTY;
    return allowed;
}
