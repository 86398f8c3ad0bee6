// How one move compares with the best other move, and why.
#pragma once

#include "study/analyst.h"
#include "study/fouls.h"

typedef enum {
    STANDING_FORBIDDEN,
    STANDING_BEST,
    STANDING_LOSES,      // by force, where another move may not
    STANDING_MISSES_WIN, // another move wins by force
    STANDING_WORSE,
} Standing;

typedef struct {
    Point move;
    Standing standing;
    FoulCase foul; // if the move is forbidden
    Rows makes;    // the shapes that hold the new stone
    Rows spoils;   // the opponent's shapes that would have grown on its point
    SearchResult line;
    SearchResult other; // its move is NO_POINT if there is no other
} Comparison;

// For an empty point. The analyst's limits hold for each of the two searches. Leaves the board as it was.
void comparison_run(Comparison *comparison, Analyst *analyst, Board *board, Point move);
void comparison_free(Comparison *comparison);

void comparison_add_text(Buffer *out, const Comparison *comparison, const Board *board);
void comparison_write(JsonWriter *writer, const Comparison *comparison, const Board *board);
