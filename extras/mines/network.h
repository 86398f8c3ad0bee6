// The board as a Bayesian network. Cells are the root variables, and each number is an observed child of
// its neighbours. A path between two cells is therefore active exactly when it passes through numbers
// (observed colliders) and unknown cells alone: a settled cell blocks it. The groups are the classes of
// this relation, so any two are d-separated. A fixed mine count is one more observed child, of every cell;
// it is left out here, and tally.h puts it back.
#pragma once

#include "extras/mines/evidence.h"

enum { NO_CLUSTER = -1, MAX_BLANKET_CELLS = 24 };

// A number that has unknown neighbours.
typedef struct {
    int16_t cell;
    int16_t cluster_count;
    int16_t unplaced; // clusters that are not yet in the elimination order
    int16_t clusters[MAX_NEIGHBOURS];
} Clue;

// Unknown cells with the same clues. They are exchangeable, so one variable counts the mines among them.
typedef struct {
    int16_t size;
    int16_t clue_count;
    int16_t group;
    int16_t cells[MAX_NEIGHBOURS];
    int16_t clues[MAX_NEIGHBOURS];
} Cluster;

typedef struct {
    const int *clusters; // in an order of elimination that keeps few clues half done
    int cluster_count;
    int cell_count;
} Group;

typedef struct {
    Clue *clues;
    int8_t *needs; // for each clue, the mines that it still lacks
    int clue_count;
    Cluster *clusters;
    int cluster_count;
    Group *groups;
    int group_count;
    int *cluster_of;    // for each cell
    int interior_count; // unknown cells that touch no number
    int *order;         // the groups' clusters, one group after another

    // Scratch space for building.
    Cluster *singles;
    int *open_clues;
} Network;

// Given its blanket, a cell is independent of every other cell and number.
typedef struct {
    int numbers[MAX_NEIGHBOURS]; // its children
    int number_count;
    int cells[MAX_BLANKET_CELLS]; // their other unknown parents
    int cell_count;
} Blanket;

Network *network_create(const Shape *shape);
void network_destroy(Network *network);
void network_build(Network *network, const Evidence *evidence);

// NULL for a cell that is settled or touches no number.
const Group *network_group_of(const Network *network, int cell);

// These return how many there are. Each cluster's cells stay together.
int network_group_cells(const Network *network, const Group *group, int *cells);
int network_group_numbers(const Network *network, const Group *group, int *numbers);

Blanket network_markov_blanket(const Network *network, int cell);
