#include "extras/mines/chain.h"

#include "base/heap.h"
#include "extras/mines/witness.h"

#include <stdlib.h>

enum {
    SMALL_BLOCK = 12,     // clusters
    LARGEST_REPAIR = 192, // clusters
    BLOCK_BUDGET = 20000, // states
    STEERING_SWEEPS = 100,
};

struct Chain {
    const GibbsProblem *problem;
    const Network *network;
    Random random;
    Trellis *trellis;

    int8_t *mines; // for each cluster
    int mine_count;
    Weight *steering_weights;

    int *block;
    int block_size;
    bool *in_block;
    int *ranks;    // for each cluster, its place in the elimination order
    int8_t *needs; // for each clue, what it asks of the block
};

Chain *chain_create(const GibbsProblem *problem, uint64_t seed) {
    const Network *network = problem->network;
    Chain *chain = heap_allocate(1, sizeof *chain);
    *chain = (Chain){
        .problem = problem,
        .network = network,
        .random = {seed},
        .trellis = trellis_create(network->clue_count),
        .mines = heap_allocate(network->cluster_count, sizeof(int8_t)),
        .steering_weights = heap_allocate(problem->sampled.cell_count + 1, sizeof(Weight)),
        .block = heap_allocate(network->cluster_count, sizeof(int)),
        .in_block = heap_allocate(network->cluster_count, sizeof(bool)),
        .ranks = heap_allocate(network->cluster_count, sizeof(int)),
        .needs = heap_allocate(network->clue_count, sizeof(int8_t)),
    };
    for (int rank = 0; rank < problem->sampled.cluster_count; rank++) {
        chain->ranks[problem->sampled.clusters[rank]] = rank;
    }
    return chain;
}

void chain_destroy(Chain *chain) {
    trellis_destroy(chain->trellis);
    free(chain->mines);
    free(chain->steering_weights);
    free(chain->block);
    free(chain->in_block);
    free(chain->ranks);
    free(chain->needs);
    free(chain);
}

static void block_clear(Chain *chain) {
    while (chain->block_size) {
        chain->in_block[chain->block[--chain->block_size]] = false;
    }
}

static void block_add_clue(Chain *chain, int index) {
    const Clue *clue = &chain->network->clues[index];
    for (int i = 0; i < clue->cluster_count; i++) {
        if (!chain->in_block[clue->clusters[i]]) {
            chain->in_block[clue->clusters[i]] = true;
            chain->block[chain->block_size++] = clue->clusters[i];
        }
    }
}

// Adds a clue's clusters, then their Markov blankets and so on, until the block has about `size`.
static void block_grow(Chain *chain, int clue, int size) {
    int next = chain->block_size;
    block_add_clue(chain, clue);
    for (; next < chain->block_size && chain->block_size < size; next++) {
        const Cluster *cluster = &chain->network->clusters[chain->block[next]];
        for (int i = 0; i < cluster->clue_count; i++) {
            block_add_clue(chain, cluster->clues[i]);
        }
    }
}

// The choice must not look at the layout, or the chain would lose its stationary distribution. Rare large
// blocks flip long runs of linked cells, and blocks in two places move mines when their count is fixed.
static void block_choose(Chain *chain) {
    const Group *sampled = &chain->problem->sampled;
    int size = SMALL_BLOCK;
    while (size < sampled->cluster_count && random_below(&chain->random, 4) == 0) {
        size *= 2;
    }
    block_clear(chain);
    do {
        int index = sampled->clusters[random_below(&chain->random, sampled->cluster_count)];
        const Cluster *seed = &chain->network->clusters[index];
        block_grow(chain, seed->clues[random_below(&chain->random, seed->clue_count)],
                   chain->block_size + size);
    } while (random_below(&chain->random, 3) == 0);
}

static void block_sort(Chain *chain) {
    for (int i = 1; i < chain->block_size; i++) {
        int cluster = chain->block[i];
        int place = i;
        for (; place > 0 && chain->ranks[chain->block[place - 1]] > chain->ranks[cluster]; place--) {
            chain->block[place] = chain->block[place - 1];
        }
        chain->block[place] = cluster;
    }
}

// What a clue asks of the block, given the layout outside it. With `inner_only`, nothing if it reaches
// outside.
static int8_t block_need(const Chain *chain, int index, bool inner_only) {
    const Clue *clue = &chain->network->clues[index];
    int8_t need = chain->network->needs[index];
    for (int i = 0; i < clue->cluster_count; i++) {
        if (!chain->in_block[clue->clusters[i]]) {
            if (inner_only) {
                return NEED_IGNORED;
            }
            need -= chain->mines[clue->clusters[i]];
        }
    }
    return need;
}

static EliminationResult block_eliminate(Chain *chain, bool inner_only, Elimination *elimination) {
    block_sort(chain);
    for (int i = 0; i < chain->block_size; i++) {
        const Cluster *cluster = &chain->network->clusters[chain->block[i]];
        for (int j = 0; j < cluster->clue_count; j++) {
            chain->needs[cluster->clues[j]] = block_need(chain, cluster->clues[j], inner_only);
        }
    }
    Group group = {.clusters = chain->block, .cluster_count = chain->block_size};
    trellis_clear(chain->trellis);
    return trellis_eliminate(chain->trellis, chain->network, &group, chain->needs, BLOCK_BUDGET, elimination);
}

// Sets each final state's outlook to the probability of one of its layouts, and draws a state.
static int draw_final(Chain *chain, const Elimination *elimination, const Weight *count_weights) {
    int outside = chain->mine_count;
    for (int i = 0; i < chain->block_size; i++) {
        outside -= chain->mines[chain->block[i]];
    }
    State *finals = trellis_finals(chain->trellis, elimination);
    Weight total = WEIGHT_ZERO;
    for (int i = 0; i < elimination->final_count; i++) {
        total = weight_plus(
            total, weight_times(weight_of(finals[i].layouts), count_weights[outside + finals[i].mines]));
    }
    int drawn = 0;
    double left = random_unit(&chain->random);
    for (int i = 0; i < elimination->final_count; i++) {
        finals[i].outlook = weight_ratio(count_weights[outside + finals[i].mines], total);
        drawn = left >= 0 && finals[i].outlook > 0 ? i : drawn;
        left -= finals[i].layouts * finals[i].outlook;
    }
    return elimination->first_final + drawn;
}

// Draws the block from its distribution given the rest. False, with nothing changed, if it cannot.
static bool block_redraw(Chain *chain, const Weight *count_weights, Elimination *elimination) {
    if (block_eliminate(chain, false, elimination) != ELIMINATION_DONE) {
        return false;
    }
    const Trellis *trellis = chain->trellis;
    const State *state = &trellis->states[draw_final(chain, elimination, count_weights)];
    while (state->last_link != NO_LINK) {
        double left = random_unit(&chain->random) * state->layouts;
        const Link *link = &trellis->links[state->last_link];
        while ((left -= trellis->states[link->from].layouts * link->ways) >= 0 &&
               link->previous_link != NO_LINK) {
            link = &trellis->links[link->previous_link];
        }
        chain->mine_count += link->mines - chain->mines[link->cluster];
        chain->mines[link->cluster] = (int8_t)link->mines;
        state = &trellis->states[link->from];
    }
    return true;
}

// Meets a clue that the local search left, by redrawing ever larger blocks around it. A block can also
// prove that nothing will: if the clues that lie wholly within it admit no layout.
static EliminationResult repair(Chain *chain, int clue) {
    block_clear(chain);
    if (block_need(chain, clue, false) == 0) {
        return ELIMINATION_DONE;
    }
    for (int size = SMALL_BLOCK; size <= LARGEST_REPAIR; size *= 2) {
        Elimination elimination;
        block_clear(chain);
        block_grow(chain, clue, size);
        if (block_redraw(chain, chain->steering_weights, &elimination)) {
            return ELIMINATION_DONE;
        }
        if (block_eliminate(chain, true, &elimination) == ELIMINATION_IMPOSSIBLE) {
            return ELIMINATION_IMPOSSIBLE;
        }
    }
    return ELIMINATION_TOO_WIDE;
}

static bool meet_clues(Chain *chain, Error *error) {
    const Group *sampled = &chain->problem->sampled;
    witness_search(chain->network, sampled, &chain->random, chain->mines);
    for (int i = 0; i < sampled->cluster_count; i++) {
        chain->mine_count += chain->mines[sampled->clusters[i]];
    }
    for (int i = 0; i < sampled->cluster_count; i++) {
        const Cluster *cluster = &chain->network->clusters[sampled->clusters[i]];
        for (int j = 0; j < cluster->clue_count; j++) {
            EliminationResult result = repair(chain, cluster->clues[j]);
            if (result != ELIMINATION_DONE) {
                CellName place =
                    cell_name(chain->problem->shape, chain->network->clues[cluster->clues[j]].cell);
                return result == ELIMINATION_IMPOSSIBLE
                           ? error_set(error, "the numbers around %s contradict each other", place.text)
                           : error_set(error, "the sampler found no layout that fits the numbers around %s",
                                       place.text);
            }
        }
    }
    return true;
}

// These fall steeply away from the numbers of mines that the rest of the board allows, but are never zero.
static void set_steering_weights(Chain *chain) {
    const Weight *allowed = chain->problem->count_weights;
    int most = chain->problem->sampled.cell_count;
    for (int mines = 0, distance = most; mines <= most; mines++) {
        distance = weight_is_zero(allowed[mines]) ? distance + 1 : 0;
        chain->steering_weights[mines] = weight_scaled(1, -distance);
    }
    for (int mines = most, distance = most; mines >= 0; mines--) {
        distance = weight_is_zero(allowed[mines]) ? distance + 1 : 0;
        chain->steering_weights[mines] =
            weight_plus(chain->steering_weights[mines], weight_scaled(1, -distance));
    }
}

static bool meet_mine_count(Chain *chain, Error *error) {
    int steps = STEERING_SWEEPS * (chain->problem->sampled.cluster_count / SMALL_BLOCK + 1);
    while (weight_is_zero(chain->problem->count_weights[chain->mine_count])) {
        if (steps-- == 0) {
            return error_set(error, "the sampler found no layout that fits a mine count of %d",
                             chain->problem->shape->prior.mines);
        }
        Elimination elimination;
        block_choose(chain);
        block_redraw(chain, chain->steering_weights, &elimination);
    }
    return true;
}

bool chain_start(Chain *chain, Error *error) {
    set_steering_weights(chain);
    return meet_clues(chain, error) && meet_mine_count(chain, error);
}

static void add_current_layout(const Chain *chain, int cluster, Mass *masses) {
    masses[cluster].mines += chain->mines[cluster];
    masses[cluster].safe += chain->network->clusters[cluster].size - chain->mines[cluster];
}

void chain_sweep(Chain *chain, Mass *masses, double *counts) {
    const Group *sampled = &chain->problem->sampled;
    for (int step = 0; step <= sampled->cluster_count / (2 * SMALL_BLOCK); step++) {
        Elimination elimination;
        block_choose(chain);
        if (block_redraw(chain, chain->problem->count_weights, &elimination)) {
            // The block's exact marginals are less noisy than the layout drawn from them.
            trellis_add_masses(chain->trellis, chain->network, &elimination, masses);
        } else {
            for (int i = 0; i < chain->block_size; i++) {
                add_current_layout(chain, chain->block[i], masses);
            }
        }
        counts[chain->mine_count]++;
    }
    // So that a cluster that no block reached has an estimate too.
    for (int i = 0; i < sampled->cluster_count; i++) {
        Mass *mass = &masses[sampled->clusters[i]];
        if (mass->mines + mass->safe == 0) {
            add_current_layout(chain, sampled->clusters[i], masses);
        }
    }
}
