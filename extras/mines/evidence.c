#include "extras/mines/evidence.h"

#include "base/heap.h"

#include <stdlib.h>

// In reading order, so that direction 7 - d is the opposite of d.
static const int DX[MAX_NEIGHBOURS] = {-1, 0, 1, -1, 1, -1, 0, 1};
static const int DY[MAX_NEIGHBOURS] = {-1, -1, -1, 0, 0, 1, 1, 1};

Evidence *evidence_create(const Shape *shape) {
    int area = shape_area(shape);
    Evidence *evidence = heap_allocate(1, sizeof *evidence);
    evidence->shape = *shape;
    evidence->cells = heap_allocate(area, sizeof *evidence->cells);
    evidence->settled = heap_allocate(area, sizeof *evidence->settled);
    evidence->numbers = heap_allocate(area, sizeof *evidence->numbers);
    for (int direction = 0; direction < MAX_NEIGHBOURS; direction++) {
        evidence->steps[direction] = DY[direction] * shape->width + DX[direction];
    }
    for (int cell = 0; cell < area; cell++) {
        uint8_t around = 0;
        for (int direction = 0; direction < MAX_NEIGHBOURS; direction++) {
            int x = cell % shape->width + DX[direction];
            int y = cell / shape->width + DY[direction];
            around |= shape_contains(shape, x, y) << direction;
        }
        evidence->cells[cell] =
            (CellEvidence){.number = NO_NUMBER, .around = around, .unknown_around = around};
    }
    return evidence;
}

void evidence_destroy(Evidence *evidence) {
    free(evidence->cells);
    free(evidence->settled);
    free(evidence->numbers);
    free(evidence);
}

// Changes a cell from unknown to known or back, and tells its neighbours.
static void change_fact(Evidence *evidence, int cell, Fact fact) {
    int mine_change = (fact == FACT_MINE) - (evidence->cells[cell].fact == FACT_MINE);
    evidence->cells[cell].fact = fact;
    evidence->mine_count += mine_change;
    for (unsigned rest = evidence->cells[cell].around; rest; rest &= rest - 1) {
        int direction = __builtin_ctz(rest);
        CellEvidence *neighbour = &evidence->cells[cell + evidence->steps[direction]];
        neighbour->unknown_around ^= 0x80 >> direction;
        neighbour->mines_around += mine_change;
    }
}

static void settle(Evidence *evidence, int cell, Fact fact, int cause) {
    evidence->cells[cell].cause = (int16_t)cause;
    evidence->settled[evidence->settled_count++] = cell;
    change_fact(evidence, cell, fact);
}

static bool apply_rules(Evidence *evidence, int cell) {
    int unknown[MAX_NEIGHBOURS];
    int count = evidence_unknown_neighbours(evidence, cell, unknown);
    int need = evidence->cells[cell].number - evidence->cells[cell].mines_around;
    if (need < 0 || need > count) {
        evidence->conflict = cell;
        return false;
    }
    if (need == 0 || need == count) {
        for (int i = 0; i < count; i++) {
            settle(evidence, unknown[i], need ? FACT_MINE : FACT_SAFE, cell);
        }
    }
    return true;
}

// Applies the rules around every cell settled from index `first` on, including those that they settle.
static bool propagate(Evidence *evidence, int first) {
    for (int i = first; i < evidence->settled_count; i++) {
        int cell = evidence->settled[i];
        const CellEvidence *known = &evidence->cells[cell];
        for (unsigned rest = known->around & ~known->unknown_around; rest; rest &= rest - 1) {
            int neighbour = cell + evidence->steps[__builtin_ctz(rest)];
            if (evidence->cells[neighbour].number != NO_NUMBER && !apply_rules(evidence, neighbour)) {
                return false;
            }
        }
    }
    return true;
}

bool evidence_add_fact(Evidence *evidence, int cell, Fact fact) {
    if (!evidence_is_unknown(evidence, cell)) {
        evidence->conflict = cell;
        return evidence->cells[cell].fact == fact;
    }
    settle(evidence, cell, fact, NO_CELL);
    return propagate(evidence, evidence->settled_count - 1);
}

bool evidence_add_number(Evidence *evidence, int cell, int number) {
    if (!evidence_add_fact(evidence, cell, FACT_SAFE)) {
        return false;
    }
    int first = evidence->settled_count;
    evidence->cells[cell].number = (int8_t)number;
    evidence->numbers[evidence->number_count++] = cell;
    return apply_rules(evidence, cell) && propagate(evidence, first);
}

bool evidence_read(Evidence *evidence, const Board *board) {
    // All that is in sight goes in before any rule runs, so that a conflict is blamed on a number.
    int area = shape_area(&board->shape);
    int first = evidence->settled_count;
    for (int cell = 0; cell < area; cell++) {
        if (board->cells[cell] != CELL_HIDDEN && evidence_is_unknown(evidence, cell)) {
            settle(evidence, cell, board->cells[cell] == CELL_FLAGGED ? FACT_MINE : FACT_SAFE, NO_CELL);
        }
    }
    if (!propagate(evidence, first)) {
        return false;
    }
    for (int cell = 0; cell < area; cell++) {
        if (board->cells[cell] >= 0 && evidence->cells[cell].number == NO_NUMBER &&
            !evidence_add_number(evidence, cell, board->cells[cell])) {
            return false;
        }
    }
    return true;
}

void evidence_undo(Evidence *evidence, EvidenceMark mark) {
    while (evidence->number_count > mark.number_count) {
        evidence->cells[evidence->numbers[--evidence->number_count]].number = NO_NUMBER;
    }
    while (evidence->settled_count > mark.settled_count) {
        change_fact(evidence, evidence->settled[--evidence->settled_count], FACT_UNKNOWN);
    }
}
