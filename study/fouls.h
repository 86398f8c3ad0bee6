// Why a point is forbidden in Renju, or why it is not although it looks so.
#pragma once

#include "engine/foul.h"
#include "study/shapes.h"

// A line can hold two of the fours.
enum { MAX_FOUL_ROWS = 2 * DIRECTION_COUNT };

typedef struct {
    Point point;
    Foul foul; // FOUL_NONE if a false three saves the point
    int row_count;
    Row rows[MAX_FOUL_ROWS]; // the overlines, fours or threes that a black stone there would make
} FoulCase;

// For an empty point with THREAT_FOUL_RISK for Black. Leaves the board as it was.
FoulCase foul_examine(Board *board, Point point);

// A sentence such as "h8 is forbidden, a double three: open three g8 h8 i8; open three h7 h8 h9."
void foul_add_text(Buffer *out, const FoulCase *found);
void foul_write(JsonWriter *writer, const char *key, const FoulCase *found);
