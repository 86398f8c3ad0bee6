// A picture of a position, drawn as text or as SVG.
#pragma once

#include "record/tree.h"

typedef enum { MARK_NONE, MARK_FORBIDDEN, MARK_CIRCLE, MARK_SQUARE, MARK_TRIANGLE, MARK_CROSS } Mark;

typedef struct {
    Colour stone;
    Mark mark;
    int number;     // of the stone's move, or 0
    float heat;     // from 0 for none to 1
    char label[16]; // shown in place of the number or the mark; text has room for three columns of it
} Spot;

// Fill it with one of the two functions below, then set what else should show.
typedef struct {
    int width;
    int height;
    Point last;          // the latest move, or NO_POINT
    bool numbered;       // whether the stones show their numbers; false at first
    const char *caption; // a line under the board, or NULL
    Spot spots[POINT_COUNT];
} Diagram;

// The stones are numbered by ply.
void diagram_from_board(Diagram *diagram, const Board *board);

// With the node's labels and marks.
void diagram_from_node(Diagram *diagram, const GameTree *tree, const Node *node);

// Marks the points that Renju forbids to Black, whichever side is to move.
void diagram_mark_forbidden(Diagram *diagram, const Board *board);

void diagram_set_label(Diagram *diagram, Point point, const char *label);

// Without colour it is ASCII but for labels: X is Black, O White, (X) the latest move, ! forbidden, and
// @ = ^ * the other marks; heat shows as its tenths, 1 to 9.
void diagram_write_text(const Diagram *diagram, bool colour, Buffer *out);

// One <svg> element with no ids or style sheet, so that it is a file or a part of a page alike.
void diagram_write_svg(const Diagram *diagram, Buffer *out);

// Whether a board shows a dot at this point.
bool diagram_has_star(const Diagram *diagram, int x, int y);
