// Games as NumPy arrays: boards[ply][y][x] is 0 for an empty point, 1 for Black and 2 for White.
#pragma once

#include "record/formats/reading.h"

// Writes an int8 board after each move of the main line, and one after a node that only sets up stones.
void npy_write(const GameTree *tree, Buffer *out);

// Reads one board or a stack, of any integer or floating type, in which White may also be -1. A board that
// adds one stone is a move, one that adds none a pass, and any other a set-up.
bool npy_read(const Buffer *content, Reading *reading, Error *error);

// Whether the file holds the boards that npy_write would write.
bool npy_matches(const Buffer *content, const GameTree *tree);
