// The reflections and rotations of a board, and a key that all images of a position share.
#pragma once

#include "engine/points.h"

// Bit 0 reverses x, bit 1 reverses y, and then bit 2 swaps x and y. 0 is the identity.
typedef int Symmetry;
enum { SYMMETRY_COUNT = 8 };

// The symmetries below this number map the board onto itself: eight for a square, four for a rectangle.
static inline int symmetry_count(int width, int height) {
    return width == height ? SYMMETRY_COUNT : SYMMETRY_COUNT / 2;
}

// If so, the image's width is the board's height.
static inline bool symmetry_swaps_axes(Symmetry symmetry) {
    return symmetry & 4;
}

// NO_POINT and PASS stay as they are.
Point symmetry_apply(Symmetry symmetry, Point point, int width, int height);
Symmetry symmetry_inverse(Symmetry symmetry);

// Sets `image`, which is another board, to the image of `board` and of its history.
void symmetry_apply_to_board(Symmetry symmetry, const Board *board, Board *image);

// The other points to which the symmetries that leave the position as it is take `point`.
void symmetry_list_mirrors(const Board *board, Point point, PointList *mirrors);

// Adds those of all the set's points.
void symmetry_add_mirrors(const Board *board, PointSet *set);

// Adds to `excluded` all but one of each such group of points that it leaves.
void symmetry_exclude_mirrors(const Board *board, PointSet *excluded);

typedef struct {
    uint64_t key;
    Symmetry symmetry; // leads from the position to its canonical image; the lowest, if several do
} Canonical;

// The image with the smallest hash, and that hash.
Canonical symmetry_canonical(const Board *board);

// The like for moves that alternate from Black, with no board. This key knows neither rule nor size.
Canonical symmetry_canonical_moves(const Point *moves, int count, int width, int height);
