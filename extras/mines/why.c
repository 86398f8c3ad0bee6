#include "extras/mines/why.h"

#include "base/heap.h"
#include "extras/mines/network.h"

#include <stdlib.h>
#include <string.h>

static void assign(Why *why, const int *cells, int count, ClueRole role) {
    for (int i = 0; i < count; i++) {
        why->roles[cells[i]] = role;
    }
}

static void assign_if_new(Why *why, int cell, ClueRole role) {
    why->roles[cell] = why->roles[cell] == ROLE_NONE ? role : why->roles[cell];
}

// Goes back through the order of settling, taking in what each cell of the proof relied on.
static void trace_proof(Why *why, const Board *board, const Evidence *evidence) {
    for (int i = evidence->settled_count - 1; i >= 0; i--) {
        int cell = evidence->settled[i];
        int cause = evidence->cells[cell].cause;
        if (why->roles[cell] == ROLE_NONE || cause == NO_CELL) {
            continue;
        }
        ClueRole role = cell == why->cell ? ROLE_DIRECT : ROLE_INDIRECT;
        assign_if_new(why, cause, role);
        int neighbours[MAX_NEIGHBOURS];
        int count = shape_neighbours(&board->shape, cause, neighbours);
        for (int j = 0; j < count; j++) {
            // A cell is safe because others are mines, and a mine because others are safe.
            if (board->cells[neighbours[j]] < 0 &&
                evidence->cells[neighbours[j]].fact != evidence->cells[cell].fact) {
                assign_if_new(why, neighbours[j], role);
            }
        }
    }
}

static Basis trace_group(Why *why, const Evidence *evidence) {
    Network *network = network_create(&evidence->shape);
    network_build(network, evidence);
    const Group *group = network_group_of(network, why->cell);
    if (group) {
        int *cells = heap_allocate(shape_area(&evidence->shape), sizeof *cells);
        assign(why, cells, network_group_cells(network, group, cells), ROLE_INDIRECT);
        assign(why, cells, network_group_numbers(network, group, cells), ROLE_INDIRECT);
        free(cells);
        Blanket blanket = network_markov_blanket(network, why->cell);
        assign(why, blanket.numbers, blanket.number_count, ROLE_DIRECT);
        assign(why, blanket.cells, blanket.cell_count, ROLE_DIRECT);
        why->roles[why->cell] = ROLE_SUBJECT;
    }
    Basis basis = group ? BASIS_GROUP : BASIS_INTERIOR;
    network_destroy(network);
    return basis;
}

void why_explain(Why *why, const Board *board, int cell) {
    memset(why->roles, ROLE_NONE, sizeof why->roles);
    why->cell = cell;
    why->roles[cell] = ROLE_SUBJECT;
    Evidence *evidence = evidence_create(&board->shape);
    evidence_read(evidence, board);
    if (board->cells[cell] != CELL_HIDDEN) {
        why->basis = BASIS_SHOWN;
    } else if (evidence_is_unknown(evidence, cell)) {
        why->basis = trace_group(why, evidence);
    } else {
        why->basis = BASIS_RULE;
        trace_proof(why, board, evidence);
    }
    evidence_destroy(evidence);
}
