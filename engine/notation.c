#include "engine/notation.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char SEPARATORS[] = " \t\r\n,;";

PointName point_name(Point point) {
    PointName name = {"pass"};
    if (point != PASS) {
        snprintf(name.text, sizeof name.text, "%c%d", 'a' + point_x(point), (point_y(point) + 1) % 100);
    }
    return name;
}

bool notation_read_point(const char **text, Point *point) {
    const char *next = *text + strspn(*text, SEPARATORS);
    int x = tolower((unsigned char)*next) - 'a';
    if (x < 0 || x >= MAX_SIDE) {
        return false;
    }
    int number = 0;
    for (next++; isdigit((unsigned char)*next) && number <= MAX_SIDE; next++) {
        number = 10 * number + *next - '0';
    }
    if (number < 1 || number > MAX_SIDE) {
        return false;
    }
    *point = point_at(x, number - 1);
    *text = next + strspn(next, SEPARATORS);
    return true;
}

bool notation_play(Board *board, const char *moves, Error *error) {
    moves += strspn(moves, SEPARATORS);
    for (int number = 1; *moves; number++) {
        Point point = NO_POINT;
        if (!notation_read_point(&moves, &point)) {
            return error_set(error, "move %d: expected a point such as h8, not \"%.8s\"", number, moves);
        }
        if (!board_contains(board, point_x(point), point_y(point))) {
            return error_set(error, "move %d: %s is off the %d x %d board", number, point_name(point).text,
                             board->width, board->height);
        }
        if (!board_is_empty(board, point)) {
            return error_set(error, "move %d: %s is occupied", number, point_name(point).text);
        }
        board_play(board, point);
    }
    return true;
}

const char *side_name(Colour side) {
    return side == BLACK ? "Black" : "White";
}
