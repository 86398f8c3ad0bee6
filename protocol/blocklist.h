// Moves that the user has told the brain not to play.
#pragma once

#include "engine/points.h"

// Enough to block every move but one in several positions.
enum { MAX_BLOCKED_PATHS = 4096 };

// Starts zeroed.
typedef struct {
    PointSet everywhere;
    int path_count;
    uint64_t paths[MAX_BLOCKED_PATHS]; // each a hash of a position's stones, and of the move blocked there
} Blocklist;

void blocklist_set_point(Blocklist *list, Point point, bool blocked);

// Blocks, or frees, the last move of a game in the position before it. False if the list is full.
bool blocklist_set_path(Blocklist *list, const PointList *game, bool blocked);

void blocklist_clear_points(Blocklist *list);
void blocklist_clear_paths(Blocklist *list);

// Of the legal moves.
typedef enum { NONE_BLOCKED, SOME_BLOCKED, ALL_BLOCKED } BlockedMoves;

BlockedMoves blocklist_find(const Blocklist *list, const Board *board, PointSet *blocked);
