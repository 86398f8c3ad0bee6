// For the readers of formats without variations: a game that grows by a move at a time, from Black's.
#pragma once

#include "record/formats/reading.h"

typedef struct {
    Reading *reading;
    Node *last;
    int moves;
    bool cut; // a move was left out, and so are all after it
} MainLine;

// Starts a game of the Reading.
MainLine main_line_start(Reading *reading);

// Ends the game, with a note on the fault. Only the first counts.
__attribute__((format(printf, 2, 3))) void main_line_cut(MainLine *line, const char *format, ...);

// A move off the board cuts the game. These fail only at a limit.
bool main_line_add(MainLine *line, Point move, Error *error);

// From 0 at the bottom left. `written` is the move as the file has it.
bool main_line_add_at(MainLine *line, int64_t x, int64_t y, const char *written, Error *error);
