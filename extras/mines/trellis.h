// Variable elimination. Summing out clusters one at a time leaves a factor over what the half-done clues
// still need and the mines used so far. Each factor is a sparse table of states, and links record which
// state came from which, so that a pass backwards gives every marginal, or a layout.
#pragma once

#include "extras/mines/network.h"

enum { NO_LINK = -1, NEED_IGNORED = INT8_MIN };

typedef struct {
    uint64_t needs; // of the half-done clues, each in as few bits as will hold it
    int mines;
    int last_link;  // of those that lead here
    double layouts; // ways to reach this state
    double outlook; // the weight of all that can follow it
} State;

typedef struct {
    int from;
    int to;
    int previous_link; // to the same state
    int16_t cluster;
    uint8_t mines;
    uint8_t ways; // to put that many mines in the cluster
} Link;

// One run of elimination, as ranges of a trellis's states and links.
typedef struct {
    int first_final; // the last table has one state for each possible number of mines
    int final_count;
    int first_link;
    int link_count;
} Elimination;

typedef enum { ELIMINATION_DONE, ELIMINATION_TOO_WIDE, ELIMINATION_IMPOSSIBLE } EliminationResult;

// A cluster's expected numbers of mines and of safe cells, on any common scale.
typedef struct {
    double mines;
    double safe;
} Mass;

typedef struct {
    State *states;
    int state_count;
    int state_capacity;
    Link *links;
    int link_count;
    int link_capacity;
    int conflict; // after ELIMINATION_IMPOSSIBLE, the cell of a number that could not be met

    // Scratch space for one run.
    int *buckets;
    int bucket_capacity;
    int8_t *room;  // for each clue, its cells that are still to be summed out
    int8_t *shift; // for each clue, its place in State.needs
} Trellis;

Trellis *trellis_create(int max_clues);
void trellis_destroy(Trellis *trellis);
void trellis_clear(Trellis *trellis);

// Counts the layouts of `group` that give each of its clues `needs[clue]` mines, unless that is
// NEED_IGNORED. It is too wide, and leaves no trace, if the trellis would pass `budget` states in all.
EliminationResult trellis_eliminate(Trellis *trellis, const Network *network, const Group *group,
                                    const int8_t *needs, int budget, Elimination *elimination);

static inline State *trellis_finals(const Trellis *trellis, const Elimination *elimination) {
    return &trellis->states[elimination->first_final];
}

double trellis_layout_count(const Trellis *trellis, const Elimination *elimination);

// Adds to each cluster's mass, once the caller has set the outlook of the final states.
void trellis_add_masses(Trellis *trellis, const Network *network, const Elimination *elimination,
                        Mass *masses);
