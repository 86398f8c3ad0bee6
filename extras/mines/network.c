#include "extras/mines/network.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

enum { NO_GROUP = -1 };

Network *network_create(const Shape *shape) {
    int area = shape_area(shape);
    Network *network = heap_allocate(1, sizeof *network);
    network->clues = heap_allocate(area, sizeof *network->clues);
    network->needs = heap_allocate(area, sizeof *network->needs);
    network->clusters = heap_allocate(area, sizeof *network->clusters);
    network->groups = heap_allocate(area, sizeof *network->groups);
    network->cluster_of = heap_allocate(area, sizeof *network->cluster_of);
    network->order = heap_allocate(area, sizeof *network->order);
    network->singles = heap_allocate(area, sizeof *network->singles);
    network->open_clues = heap_allocate(area, sizeof *network->open_clues);
    for (int cell = 0; cell < area; cell++) {
        network->cluster_of[cell] = NO_CLUSTER;
    }
    return network;
}

void network_destroy(Network *network) {
    free(network->clues);
    free(network->needs);
    free(network->clusters);
    free(network->groups);
    free(network->cluster_of);
    free(network->order);
    free(network->singles);
    free(network->open_clues);
    free(network);
}

static void clear(Network *network) {
    for (int i = 0; i < network->cluster_count; i++) {
        const Cluster *cluster = &network->clusters[i];
        for (int j = 0; j < cluster->size; j++) {
            network->cluster_of[cluster->cells[j]] = NO_CLUSTER;
        }
    }
    network->clue_count = network->cluster_count = network->group_count = 0;
}

// Makes a cluster of one, in `singles`, for each cell beside a clue. Returns how many there are.
static int find_clues(Network *network, const Evidence *evidence) {
    int single_count = 0;
    for (int i = 0; i < evidence->number_count; i++) {
        int cell = evidence->numbers[i];
        const CellEvidence *known = &evidence->cells[cell];
        if (!known->unknown_around) {
            continue;
        }
        int clue = network->clue_count++;
        network->clues[clue] = (Clue){.cell = cell};
        network->needs[clue] = known->number - known->mines_around;

        int parents[MAX_NEIGHBOURS];
        int parent_count = evidence_unknown_neighbours(evidence, cell, parents);
        for (int j = 0; j < parent_count; j++) {
            int *index = &network->cluster_of[parents[j]];
            if (*index == NO_CLUSTER) {
                *index = single_count++;
                network->singles[*index] = (Cluster){.size = 1, .group = NO_GROUP, .cells = {parents[j]}};
            }
            Cluster *single = &network->singles[*index];
            single->clues[single->clue_count++] = clue;
        }
    }
    return single_count;
}

// Returns the cluster that the cell has joined or started.
static int merge_single(Network *network, const Cluster *single) {
    const Clue *first = &network->clues[single->clues[0]];
    for (int i = 0; i < first->cluster_count; i++) {
        Cluster *cluster = &network->clusters[first->clusters[i]];
        // Clues are listed in rising order and padded with zeros, so equal sets are equal bytes.
        if (memcmp(cluster->clues, single->clues, sizeof single->clues) == 0) {
            cluster->cells[cluster->size++] = single->cells[0];
            return first->clusters[i];
        }
    }
    int index = network->cluster_count++;
    network->clusters[index] = *single;
    for (int i = 0; i < single->clue_count; i++) {
        Clue *clue = &network->clues[single->clues[i]];
        clue->clusters[clue->cluster_count++] = index;
        clue->unplaced++;
    }
    return index;
}

// Drops the finished clues from the open ones, and returns the one nearest to finished, or NULL.
static const Clue *next_clue(Network *network, int *open_count) {
    const Clue *best = NULL;
    int kept = 0;
    for (int i = 0; i < *open_count; i++) {
        const Clue *clue = &network->clues[network->open_clues[i]];
        if (clue->unplaced) {
            network->open_clues[kept++] = network->open_clues[i];
            best = !best || clue->unplaced < best->unplaced ? clue : best;
        }
    }
    *open_count = kept;
    return best;
}

// Follows every active path from a clue, and lists the clusters in `order` as it reaches them.
static Group trace_group(Network *network, const Clue *start, int *order) {
    Group group = {.clusters = order};
    int open_count = 0;
    for (const Clue *clue = start; clue; clue = next_clue(network, &open_count)) {
        for (int i = 0; i < clue->cluster_count; i++) {
            Cluster *cluster = &network->clusters[clue->clusters[i]];
            if (cluster->group != NO_GROUP) {
                continue;
            }
            cluster->group = network->group_count;
            order[group.cluster_count++] = clue->clusters[i];
            group.cell_count += cluster->size;
            for (int j = 0; j < cluster->clue_count; j++) {
                Clue *child = &network->clues[cluster->clues[j]];
                if (child->unplaced-- == child->cluster_count) {
                    network->open_clues[open_count++] = cluster->clues[j];
                }
            }
        }
    }
    return group;
}

void network_build(Network *network, const Evidence *evidence) {
    clear(network);
    int single_count = find_clues(network, evidence);
    network->interior_count = evidence_unknown_count(evidence) - single_count;
    for (int i = 0; i < single_count; i++) {
        network->cluster_of[network->singles[i].cells[0]] = merge_single(network, &network->singles[i]);
    }

    int *order = network->order;
    for (int i = 0; i < network->clue_count; i++) {
        if (network->clues[i].unplaced) {
            Group group = trace_group(network, &network->clues[i], order);
            network->groups[network->group_count++] = group;
            order += group.cluster_count;
        }
    }
}

const Group *network_group_of(const Network *network, int cell) {
    int cluster = network->cluster_of[cell];
    return cluster == NO_CLUSTER ? NULL : &network->groups[network->clusters[cluster].group];
}

int network_group_cells(const Network *network, const Group *group, int *cells) {
    int count = 0;
    for (int i = 0; i < group->cluster_count; i++) {
        const Cluster *cluster = &network->clusters[group->clusters[i]];
        for (int j = 0; j < cluster->size; j++) {
            cells[count++] = cluster->cells[j];
        }
    }
    return count;
}

int network_group_numbers(const Network *network, const Group *group, int *numbers) {
    int count = 0;
    for (int i = 0; i < network->clue_count; i++) {
        const Clue *clue = &network->clues[i];
        if (&network->groups[network->clusters[clue->clusters[0]].group] == group) {
            numbers[count++] = clue->cell;
        }
    }
    return count;
}

static void add_to_blanket(Blanket *blanket, int cell) {
    for (int i = 0; i < blanket->cell_count; i++) {
        if (blanket->cells[i] == cell) {
            return;
        }
    }
    blanket->cells[blanket->cell_count++] = cell;
}

Blanket network_markov_blanket(const Network *network, int cell) {
    Blanket blanket = {0};
    if (network->cluster_of[cell] == NO_CLUSTER) {
        return blanket;
    }
    const Cluster *own = &network->clusters[network->cluster_of[cell]];
    for (int i = 0; i < own->clue_count; i++) {
        const Clue *clue = &network->clues[own->clues[i]];
        blanket.numbers[blanket.number_count++] = clue->cell;
        for (int j = 0; j < clue->cluster_count; j++) {
            const Cluster *parent = &network->clusters[clue->clusters[j]];
            for (int k = 0; k < parent->size; k++) {
                if (parent->cells[k] != cell) {
                    add_to_blanket(&blanket, parent->cells[k]);
                }
            }
        }
    }
    return blanket;
}
