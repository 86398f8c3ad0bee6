#include "engine/foul.h"

#include <stddef.h>
#include <stdlib.h>

// Black stones imagined on the way down the recursion, newest first. The board itself stays untouched.
typedef struct Trial {
    Point point;
    const struct Trial *earlier;
} Trial;

static uint64_t window_after(const Board *board, const Trial *trial, Point point, int direction) {
    uint64_t window = board_window(board, point, direction);
    for (; trial; trial = trial->earlier) {
        int offset = line_position(trial->point, direction) - line_position(point, direction);
        if (line_index(trial->point, direction) == line_index(point, direction) &&
            abs(offset) <= WINDOW_REACH) {
            window = window_with(window, offset, BLACK);
        }
    }
    return window;
}

static Shapes shapes_after(const Board *board, const Trial *trial, Point point) {
    Shapes shapes = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        uint64_t window = window_after(board, trial, point, direction);
        shapes = shapes_with(shapes, direction, patterns_shape(board->patterns, window, BLACK));
    }
    return shapes;
}

static Foul foul_after(const Board *board, const Trial *trial, Point point, Shapes shapes);

// A three counts only if it can become a straight four by a move that is neither a foul nor a five.
static bool is_real_three(const Board *board, const Trial *trial, int direction) {
    uint64_t window = window_after(board, trial->earlier, trial->point, direction);
    for (int sign = -1; sign <= 1; sign += 2) {
        int offset = sign;
        while (window_at(window, offset) == BLACK) {
            offset += sign;
        }
        if (window_at(window, offset) != EMPTY) {
            continue;
        }
        Point end = trial->point + offset * direction_step(direction);
        Shapes shapes = shapes_after(board, trial, end);
        if (shapes_along(shapes, direction) == SHAPE_OPEN_FOUR &&
            board->patterns->threats[BLACK][shapes] != THREAT_FIVE &&
            foul_after(board, trial, end, shapes) == FOUL_NONE) {
            return true;
        }
    }
    return false;
}

static Foul foul_after(const Board *board, const Trial *trial, Point point, Shapes shapes) {
    unsigned threat = board->patterns->threats[BLACK][shapes];
    if (!(threat & THREAT_FOUL_RISK)) {
        return FOUL_NONE;
    }
    Trial played = {point, trial};
    int real_threes = 0;
    for (int direction = 0; direction < DIRECTION_COUNT && real_threes < 2; direction++) {
        Shape shape = shapes_along(shapes, direction);
        if (shape == SHAPE_OVERLINE) {
            return FOUL_OVERLINE;
        }
        real_threes +=
            (threat & THREAT_THREE) && shape_is_open_three(shape) && is_real_three(board, &played, direction);
    }
    if (!(threat & THREAT_THREE)) {
        return FOUL_DOUBLE_FOUR;
    }
    return real_threes > 1 ? FOUL_DOUBLE_THREE : FOUL_NONE;
}

Foul board_foul(const Board *board, Point point) {
    return foul_after(board, NULL, point, board_shapes(board, point, BLACK));
}

const char *foul_name(Foul foul) {
    static const char *const names[] = {NULL, "overline", "double four", "double three"};
    return names[foul];
}
