// Renju's 26 openings: three stones in the central 1 x 1, 3 x 3 and 5 x 5 squares.
#pragma once

#include "engine/point.h"

typedef struct {
    const char *code; // "D11": direct or indirect, and its number
    const char *name; // "Zuisei"
    int third[2];     // from the centre, with the second stone at 0,1 if direct and 1,1 if not
} NamedOpening;

// The opening that the first three moves make, in any orientation, or NULL.
const NamedOpening *named_opening_find(const Point *moves, int count, int width, int height);
