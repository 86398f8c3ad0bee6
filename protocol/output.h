// Everything that the brain says. Each line leaves in one write, because some managers do not rejoin parts.
#pragma once

#include "player/player.h"
#include "protocol/channel.h"

// The bits of `INFO show_detail`.
enum { DETAIL_MARKS = 1, DETAIL_LABELS = 2 };

typedef struct {
    Channel channel;
    bool yixin; // the manager speaks that dialect, in which x is the row from the top and y the column
    int width;  // of the board
    int64_t detail;
} Output;

__attribute__((format(printf, 2, 3))) void output_line(const Output *output, const char *format, ...);

// "x,y", or several such with blanks between.
void output_points(const Output *output, const int16_t *points, int count);

void output_report(const Output *output, const SearchResult *result);
void output_forbidden(const Output *output, const Board *board);

// Enough for any log pane.
enum { MAX_REPORTED_MOVES = 30 };

// A part of a line.
typedef struct {
    char text[MAX_REPORTED_MOVES * sizeof " 25,25"];
} Phrase;

// "-35", "+M7" or "-M6".
Phrase output_score(int score);

Phrase output_coordinates(const int16_t *points, int count);

// The result's line, as the manager labels its board.
Phrase output_names(const Output *output, const SearchResult *result);
