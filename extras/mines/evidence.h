// The numbers seen and the cells that they settle by rule: a number that has all its mines clears its other
// neighbours, and one that needs all its neighbours mines them. Anything added can be taken back, which is
// how the player asks "what if".
#pragma once

#include "extras/mines/board.h"

typedef enum { FACT_UNKNOWN, FACT_SAFE, FACT_MINE } Fact;

enum { NO_NUMBER = -1 };

typedef struct {
    uint8_t fact;
    int8_t number;
    int8_t mines_around;    // neighbours known to be mines
    uint8_t around;         // a bit for each direction that stays on the board
    uint8_t unknown_around; // of those, the ones that lead to an unknown cell
    int16_t cause;          // the number that settled it by rule, or NO_CELL
} CellEvidence;

typedef struct {
    int settled_count;
    int number_count;
} EvidenceMark;

typedef struct {
    Shape shape;
    int steps[MAX_NEIGHBOURS]; // from a cell to its neighbour in each direction
    CellEvidence *cells;
    int *settled; // the cells that are not unknown, oldest first
    int settled_count;
    int *numbers; // the cells that show a number, oldest first
    int number_count;
    int mine_count;
    int conflict; // after a failure, the cell whose number cannot be met
} Evidence;

Evidence *evidence_create(const Shape *shape);
void evidence_destroy(Evidence *evidence);

// These three return false on a contradiction; undo before going on. Flags on the board count as mines.
bool evidence_read(Evidence *evidence, const Board *board);
bool evidence_add_fact(Evidence *evidence, int cell, Fact fact);
bool evidence_add_number(Evidence *evidence, int cell, int number);

static inline EvidenceMark evidence_mark(const Evidence *evidence) {
    return (EvidenceMark){evidence->settled_count, evidence->number_count};
}

void evidence_undo(Evidence *evidence, EvidenceMark mark);

static inline bool evidence_is_unknown(const Evidence *evidence, int cell) {
    return evidence->cells[cell].fact == FACT_UNKNOWN;
}

static inline int evidence_unknown_count(const Evidence *evidence) {
    return shape_area(&evidence->shape) - evidence->settled_count;
}

// Lists a cell's neighbours in some directions, and returns how many there are.
static inline int evidence_neighbours(const Evidence *evidence, int cell, unsigned directions,
                                      int neighbours[MAX_NEIGHBOURS]) {
    int count = 0;
    for (; directions; directions &= directions - 1) {
        neighbours[count++] = cell + evidence->steps[__builtin_ctz(directions)];
    }
    return count;
}

static inline int evidence_unknown_neighbours(const Evidence *evidence, int cell,
                                              int neighbours[MAX_NEIGHBOURS]) {
    return evidence_neighbours(evidence, cell, evidence->cells[cell].unknown_around, neighbours);
}
