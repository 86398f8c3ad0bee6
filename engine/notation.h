// Points and positions as people write them: the letter is x, the number is y + 1.
#pragma once

#include "base/text.h"
#include "engine/board.h"

typedef struct {
    char text[8];
} PointName;

// "h8", or "pass".
PointName point_name(Point point);

// "Black" or "White".
const char *side_name(Colour side);

// Reads one point, in either letter case, and moves `*text` past it and any blanks or commas around it.
// The point may lie beyond the board in use, but not beyond the largest.
bool notation_read_point(const char **text, Point *point);

// Plays a list such as "h8 i9 j10" or "H8I9J10". On an error, the moves before it stay on the board.
// Fouls and finished games are for the caller to judge.
bool notation_play(Board *board, const char *moves, Error *error);
