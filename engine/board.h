// A position under one rule, with its hash, shapes and threats kept up to date move by move.
#pragma once

#include "base/random.h"
#include "engine/line_cache.h"

enum {
    // Room for a pass beside every stone.
    MAX_HISTORY = 2 * MAX_STONES + 2,
    ROW_COUNT = POINT_COUNT / STRIDE,
    LINES_EACH_WAY = 64,
    // The bits that each direction takes in a Ply's mask.
    BITS_PER_LINE = 16,
};

// A point's threats before a move.
typedef struct {
    uint16_t point;
    uint8_t threats[2];
} OldThreats;

// A move, the state that it was played from, and what it changed.
typedef struct {
    uint64_t hash;
    uint64_t threat_counts[2];
    Point point;
    Colour stone;
    uint64_t changed; // as in LineEffect, for each direction; the stone's own point is on the first line
    // The rest is not set for a pass.
    uint32_t flips[DIRECTION_COUNT][FLIPS_PER_LINE]; // as the board holds shapes
    int old_count;
    OldThreats old[1 + DIRECTION_COUNT * 2 * WINDOW_REACH];
} Ply;

// The point that a bit of a Ply's mask stands for.
static inline Point ply_point(const Ply *ply, unsigned bit) {
    return ply->point +
           ((int)(bit % BITS_PER_LINE) - WINDOW_REACH) * direction_step((int)(bit / BITS_PER_LINE));
}

// Read the fields freely; change them only through the functions below.
typedef struct {
    Rule rule;
    int width;
    int height;
    Colour side; // to move
    int ply;     // moves and passes so far
    int empty_count;
    uint64_t hash; // of the rule, size, stones and side to move
    uint64_t threat_counts[2];
    uint32_t empty_rows[ROW_COUNT];                  // a bit for each empty point
    uint64_t lines[DIRECTION_COUNT][LINES_EACH_WAY]; // each a ring of 32 Colours, closed by walls
    uint8_t stones[POINT_COUNT];
    uint8_t threats[2][POINT_COUNT];
    uint32_t shapes[POINT_COUNT]; // Black's Shapes in the low half, White's in the high
    const Patterns *patterns;
    LineCache line_cache;
    Ply *history;
} Board;

// An empty board, Black to move; NULL if memory is short. Sides run from MIN_SIDE to MAX_SIDE.
Board *board_create(Rule rule, int width, int height);

// For keeping a game rather than searching it: 20 KB, and 0.4 KB for each of the `plies` that it has room
// for. Its moves are slower.
Board *board_create_compact(Rule rule, int width, int height, int plies);

void board_destroy(Board *board);
void board_reset(Board *board, Rule rule, int width, int height);
void board_copy(Board *board, const Board *source);

// Plays an empty point, or PASS, for the side to move. Fouls are for the caller to check.
void board_play(Board *board, Point point);
void board_undo(Board *board);

static inline void board_undo_to(Board *board, int ply) {
    while (board->ply > ply) {
        board_undo(board);
    }
}

// For set-up: plays a stone of either colour, or a WALL, passing first if it is not that colour's turn.
void board_place(Board *board, Point point, Colour stone);

static inline bool board_contains(const Board *board, int x, int y) {
    return x >= 0 && x < board->width && y >= 0 && y < board->height;
}

static inline bool board_is_empty(const Board *board, Point point) {
    return board->stones[point] == EMPTY;
}

// The move made `back` plies ago, counting from 1, or NO_POINT.
static inline Point board_recent_move(const Board *board, int back) {
    return board->ply >= back ? board->history[board->ply - back].point : NO_POINT;
}

// The hash as it was after `ply` moves.
static inline uint64_t board_hash_at(const Board *board, int ply) {
    return ply == board->ply ? board->hash : board->history[ply].hash;
}

// What a stone or a pass adds to the hash.
static inline uint64_t board_move_key(Point point, Colour stone) {
    const uint64_t turn = 0xD6E8FEB86659FD93U;
    return point == PASS ? turn : turn ^ random_mix((uint64_t)(4 * point + (int)stone) * turn);
}

// All dead where the point is not empty.
static inline Shapes board_shapes(const Board *board, Point point, Colour colour) {
    return (Shapes)(board->shapes[point] >> 16 * colour);
}

static inline Shape board_shape(const Board *board, Point point, Colour colour, int direction) {
    return shapes_along(board_shapes(board, point, colour), direction);
}

// Whether a stone of `colour` on the point would make any of the `threats`.
static inline bool board_threatens(const Board *board, Point point, Colour colour, unsigned threats) {
    return board->threats[colour][point] & threats;
}

static inline bool board_wins(const Board *board, Point point, Colour colour) {
    return board_threatens(board, point, colour, THREAT_FIVE);
}

// The number of points where `colour` would make this one of the counted threats.
static inline int board_count(const Board *board, Colour colour, Threat threat) {
    int shift = __builtin_ctz(threat) * THREAT_COUNT_BITS;
    return (int)(board->threat_counts[colour] >> shift & ((1U << THREAT_COUNT_BITS) - 1));
}

static inline int line_index(Point point, int direction) {
    unsigned column = (unsigned)point % STRIDE;
    unsigned row = (unsigned)point / STRIDE;
    return (int)((direction == 0   ? row
                  : direction == 1 ? column
                  : direction == 2 ? column - row
                                   : column + row) &
                 (LINES_EACH_WAY - 1));
}

static inline int line_position(Point point, int direction) {
    return (int)(direction == 1 ? (unsigned)point / STRIDE : (unsigned)point % STRIDE);
}

// The line through a point, turned so that it starts `lead` points before it.
static inline uint64_t board_line(const Board *board, Point point, int direction, int lead) {
    uint64_t line = board->lines[direction][line_index(point, direction)];
    unsigned shift = 2 * (unsigned)(line_position(point, direction) - lead) & 63;
    return line >> shift | line << (-shift & 63);
}

// The window centred on a point; the bits above it are more of the line.
static inline uint64_t board_window(const Board *board, Point point, int direction) {
    return board_line(board, point, direction, WINDOW_REACH);
}
