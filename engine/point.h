// Points, colours and directions: the geometry that every layer shares.
#pragma once

#include <stdbool.h>

enum {
    MIN_SIDE = 5,
    MAX_SIDE = 26,
    MAX_STONES = MAX_SIDE * MAX_SIDE,
    // Walls this thick surround the board, so that a walk along a line needs no bounds check.
    BORDER = 5,
    STRIDE = 32,
    POINT_COUNT = STRIDE * (MAX_SIDE + 2 * BORDER + 1),
    DIRECTION_COUNT = 4,
};

// An index into the padded board. The two special values lie in the wall.
typedef int Point;
enum { NO_POINT = 0, PASS = 1 };

// What a point holds. A stone of a finished five in the continuous game is a WALL too.
typedef enum { BLACK, WHITE, EMPTY, WALL } Colour;

static inline Colour opponent(Colour colour) {
    return (Colour)(colour ^ 1);
}

static inline Point point_at(int x, int y) {
    return (y + BORDER) * STRIDE + x + BORDER;
}

static inline int point_x(Point point) {
    return (int)((unsigned)point % STRIDE) - BORDER;
}

static inline int point_y(Point point) {
    return (int)((unsigned)point / STRIDE) - BORDER;
}

// Row, column, rising and falling diagonal.
static inline int direction_step(int direction) {
    static const int steps[DIRECTION_COUNT] = {1, STRIDE, 1 + STRIDE, 1 - STRIDE};
    return steps[direction];
}
