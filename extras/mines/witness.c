#include "extras/mines/witness.h"

#include "base/heap.h"

#include <stdlib.h>

enum { STEPS_PER_CLUSTER = 1000, NOT_LISTED = -1 };

// Without both kinds of noise the search gets stuck on rigid boards.
static const double WRONG_WAY_CHANCE = 0.3;
static const double WORSENING_CHANCE = 0.2; // for each mine by which the clues would be further off

typedef struct {
    int lacking; // its need, less the mines beside it
    int place;   // in the list of unmet clues
} ClueState;

typedef struct {
    const Network *network;
    int8_t *mines;
    ClueState *clues;
    int *unmet;
    int unmet_count;
} Search;

static void add_mines(Search *search, int index, int change) {
    const Cluster *cluster = &search->network->clusters[index];
    search->mines[index] += change;
    for (int i = 0; i < cluster->clue_count; i++) {
        ClueState *clue = &search->clues[cluster->clues[i]];
        clue->lacking -= change;
        if (clue->lacking && clue->place == NOT_LISTED) {
            clue->place = search->unmet_count++;
            search->unmet[clue->place] = cluster->clues[i];
        } else if (!clue->lacking && clue->place != NOT_LISTED) {
            int last = search->unmet[--search->unmet_count];
            search->unmet[clue->place] = last;
            search->clues[last].place = clue->place;
            clue->place = NOT_LISTED;
        }
    }
}

static int cost_of(const Search *search, const Cluster *cluster, int change) {
    int cost = 0;
    for (int i = 0; i < cluster->clue_count; i++) {
        const ClueState *clue = &search->clues[cluster->clues[i]];
        cost += clue->lacking * change > 0 ? -1 : 1;
    }
    return cost;
}

static void step(Search *search, Random *random) {
    int index = search->unmet[random_below(random, search->unmet_count)];
    const Clue *clue = &search->network->clues[index];
    int chosen = clue->clusters[random_below(random, clue->cluster_count)];
    const Cluster *cluster = &search->network->clusters[chosen];
    bool wrong_way = random_unit(random) < WRONG_WAY_CHANCE;
    int change = (search->clues[index].lacking > 0) != wrong_way ? 1 : -1;
    int mines = search->mines[chosen] + change;
    if (mines < 0 || mines > cluster->size) {
        return;
    }
    for (int cost = cost_of(search, cluster, change); cost > 0; cost--) {
        if (random_unit(random) >= WORSENING_CHANCE) {
            return;
        }
    }
    add_mines(search, chosen, change);
}

void witness_search(const Network *network, const Group *group, Random *random, int8_t *mines) {
    Search search = {.network = network,
                     .mines = mines,
                     .clues = heap_allocate(network->clue_count, sizeof(ClueState)),
                     .unmet = heap_allocate(network->clue_count, sizeof(int))};
    for (int i = 0; i < network->clue_count; i++) {
        search.clues[i] = (ClueState){network->needs[i], NOT_LISTED};
    }
    for (int i = 0; i < group->cluster_count; i++) {
        mines[group->clusters[i]] = 0;
        add_mines(&search, group->clusters[i], 0);
    }
    for (int steps = STEPS_PER_CLUSTER * group->cluster_count; steps > 0 && search.unmet_count; steps--) {
        step(&search, random);
    }

    free(search.clues);
    free(search.unmet);
}
