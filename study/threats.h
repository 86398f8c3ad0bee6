// The forced win that a side has, or would have with a free move, and the moves that answer it.
#pragma once

#include "study/analyst.h"

// The most urgent first.
typedef enum { WIN_BY_FIVE, WIN_BY_OPEN_FOUR, WIN_BY_DOUBLE_FOUR, WIN_BY_VCF, WIN_BY_VCT, NO_WIN } WinKind;

typedef struct {
    WinKind kind;
    SearchResult line; // from the attacker's first move, and scored for the attacker
} ForcedWin;

typedef struct {
    ForcedWin win;
    // The moves after which no win as urgent as this one is found. All others lose, but for the fours.
    PointList answers;
    PointList fours; // which the attacker must block first
} OpposingThreat;

// For the side to move. Both functions leave the board as it was.
ForcedWin forced_win_find(Analyst *analyst, Board *board);

// What the side to move is threatened with.
void opposing_threat_find(Analyst *analyst, Board *board, OpposingThreat *opposing);

// Such as "open four" or "VCF".
const char *win_kind_name(WinKind kind);
