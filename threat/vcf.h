// The search for a victory by continuous fours, for the side to move.
#pragma once

#include "threat/state.h"

// Where one more attacking stone might turn a failed search into a win.
typedef struct {
    PointSet threes; // it would make an open three, after some fours
    PointSet others; // it would make a lesser three, prevent a counter-four or lift a foul
} Leads;

typedef struct {
    int room;      // the plies that the win may take
    bool complete; // otherwise a four is tried only once it helps another
    int max_nodes; // 0 for as many as the budget allows
    Leads *leads;  // may be NULL
} FoursGoal;

typedef struct {
    int plies; // 0 if no win was found
    Point move;
} Win;

Win vcf_find(Prover *prover, FoursGoal goal);

// Adds the zone of a win that has just been found. It is whole unless the prover has stopped.
void vcf_add_zone(Prover *prover, Win win, PointSet *zone);
