// A game as the plainer formats hold it: one line of moves whose colours alternate from Black.
#pragma once

#include "record/tree.h"

typedef struct {
    int count;
    int set_up;    // how many of the first moves stand for set-up stones
    bool complete; // false if the main line goes on in a way that cannot be written
    struct {
        Point point;
        int time_ms;
    } moves[MAX_STONES];
} PlainLine;

// Set-up stones become first moves if their numbers allow it. The line ends before a pass unless
// `with_passes`, before a later set-up, and before a move out of turn.
void plain_line_from_tree(PlainLine *line, const GameTree *tree, bool with_passes);
