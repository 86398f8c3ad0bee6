// Sets and lists of points, and finding the points where a colour has a threat.
#pragma once

#include "engine/board.h"

typedef struct {
    uint32_t rows[ROW_COUNT];
} PointSet;

typedef struct {
    int count;
    int16_t points[MAX_STONES + 8]; // list_from_set writes eight at a time
} PointList;

static inline void set_add(PointSet *set, Point point) {
    set->rows[(unsigned)point / STRIDE] |= 1U << (unsigned)point % STRIDE;
}

static inline void set_remove(PointSet *set, Point point) {
    set->rows[(unsigned)point / STRIDE] &= ~(1U << (unsigned)point % STRIDE);
}

static inline bool set_contains(const PointSet *set, Point point) {
    return set->rows[(unsigned)point / STRIDE] >> (unsigned)point % STRIDE & 1;
}

// The set's first member after `point`, which may be NO_POINT; NO_POINT if there is none.
static inline Point set_next(const PointSet *set, Point point) {
    uint32_t later = ~1U << (unsigned)point % STRIDE;
    for (int row = point / STRIDE; row < ROW_COUNT; row++, later = ~0U) {
        if (set->rows[row] & later) {
            return row * STRIDE + __builtin_ctz(set->rows[row] & later);
        }
    }
    return NO_POINT;
}

static inline void set_unite(PointSet *set, const PointSet *other) {
    for (int row = 0; row < ROW_COUNT; row++) {
        set->rows[row] |= other->rows[row];
    }
}

static inline void set_subtract(PointSet *set, const PointSet *other) {
    for (int row = 0; row < ROW_COUNT; row++) {
        set->rows[row] &= ~other->rows[row];
    }
}

static inline bool set_includes(const PointSet *set, const PointSet *part) {
    uint32_t outside = 0;
    for (int row = 0; row < ROW_COUNT; row++) {
        outside |= part->rows[row] & ~set->rows[row];
    }
    return !outside;
}

static inline void list_add(PointList *list, Point point) {
    list->points[list->count++] = (int16_t)point;
}

// Adds the points where `colour` would make any of the `threats`.
void set_add_threats(PointSet *set, const Board *board, Colour colour, unsigned threats);

// Adds the points within two steps of a stone.
void set_add_near_stones(PointSet *set, const Board *board);

void set_invert(PointSet *set);

// Lists the set's empty points.
void list_from_set(PointList *list, const Board *board, const PointSet *set);

// Lists the points where `colour` would make one of the counted threats.
void list_threats(PointList *list, const Board *board, Colour colour, Threat threat);

// Lists the points where Black or White would make any of the `threats`.
void list_either_threats(PointList *list, const Board *board, unsigned threats);

// The first of them, or NO_POINT.
Point board_find_threat(const Board *board, Colour colour, Threat threat);

// False on a full board, and for Black in Renju when every empty point is forbidden.
bool board_has_legal_move(const Board *board);

// Drops the points that are forbidden to the side to move.
void list_keep_legal(PointList *list, const Board *board);

// Lists the legal moves that are not `excluded`.
void list_allowed(PointList *moves, const Board *board, const PointSet *excluded);
