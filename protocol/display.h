// Shows a search as it goes: readable lines for a log, and the marks and labels of Yixin-Board's board.
#pragma once

#include "protocol/output.h"

// One for each request. All but `output` start at zero.
typedef struct {
    const Output *output;
    int depth;     // the last that was sent with labels
    bool is_shown; // the table of the latest round has been printed
    PointSet lost; // moves that are marked so
} Display;

// Marks the first of the lines as the best, and labels each with its win rate.
void display_marks(Display *display, const SearchResult *lines, int count);

// The best line so far: marks, and a report once the search is long enough for someone to be watching.
void display_progress(Display *display, const SearchResult *result);

// The same for several lines.
void display_round(Display *display, const SearchResult *lines, int count, int64_t elapsed_us);

// The lines of the latest round, one to a message, unless they have been printed.
void display_table(Display *display, const SearchResult *lines, int count);

// Marks a move as being searched if `line` is NULL, and else as finished.
void display_trial(Display *display, Point move, const SearchResult *line);
