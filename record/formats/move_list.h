// Games as people type them: "h8 i9 j10".
#pragma once

#include "record/formats/reading.h"

// Writes the main line as one line of text, after a comment with the rule and size unless `previous`, the
// game written before it or NULL, has the same.
void move_list_write(const GameTree *tree, const GameTree *previous, Buffer *out);

// Each line is a game. But if every line holds at most two moves, or starts with a move number, the lines
// up to a blank one are one game. Changes the text.
bool move_list_read(char *text, Reading *reading, Error *error);

// Reads the next point or "pass", skipping move numbers and punctuation, and moves `*text` past it. The move
// is NO_POINT at the end of the text. The error is "z9 is off the 15 x 15 board" or the like.
bool move_list_take(const char **text, const GameTree *tree, Point *move, Error *error);
