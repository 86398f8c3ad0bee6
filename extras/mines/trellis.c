#include "extras/mines/trellis.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

enum { NO_SHIFT = -1, NO_STATE = -1 };

// Leaves room below a double's limit for one more cluster.
static const double OVERFLOW_GUARD = 1e280;

static const uint8_t BINOMIAL[MAX_NEIGHBOURS + 1][MAX_NEIGHBOURS + 1] = {
    {1},
    {1, 1},
    {1, 2, 1},
    {1, 3, 3, 1},
    {1, 4, 6, 4, 1},
    {1, 5, 10, 10, 5, 1},
    {1, 6, 15, 20, 15, 6, 1},
    {1, 7, 21, 35, 35, 21, 7, 1},
    {1, 8, 28, 56, 70, 56, 28, 8, 1},
};

// How one cluster acts on State.needs.
typedef struct {
    int cluster;
    int size;
    uint64_t opened;   // the needs of the clues that it is the first to touch
    uint64_t per_mine; // what each of its mines takes off
    int clue_count;
    int shifts[MAX_NEIGHBOURS];
    unsigned masks[MAX_NEIGHBOURS];
    int rooms[MAX_NEIGHBOURS]; // each clue's cells in later clusters
} Step;

Trellis *trellis_create(int max_clues) {
    Trellis *trellis = heap_allocate(1, sizeof *trellis);
    trellis->room = heap_allocate(max_clues, sizeof *trellis->room);
    trellis->shift = heap_allocate(max_clues, sizeof *trellis->shift);
    return trellis;
}

void trellis_destroy(Trellis *trellis) {
    free(trellis->states);
    free(trellis->links);
    free(trellis->buckets);
    free(trellis->room);
    free(trellis->shift);
    free(trellis);
}

void trellis_clear(Trellis *trellis) {
    trellis->state_count = trellis->link_count = 0;
}

static void measure_rooms(Trellis *trellis, const Network *network, const Group *group) {
    memset(trellis->room, 0, network->clue_count);
    memset(trellis->shift, NO_SHIFT, network->clue_count);
    for (int i = 0; i < group->cluster_count; i++) {
        const Cluster *cluster = &network->clusters[group->clusters[i]];
        for (int j = 0; j < cluster->clue_count; j++) {
            trellis->room[cluster->clues[j]] += cluster->size;
        }
    }
}

// Takes the lowest run of free bits that holds `mask`. Returns its place, or NO_SHIFT.
static int8_t claim_bits(uint64_t *free_bits, unsigned mask) {
    uint64_t starts = *free_bits;
    for (int bit = 1; mask >> bit; bit++) {
        starts &= *free_bits >> bit;
    }
    if (!starts) {
        return NO_SHIFT;
    }
    int shift = __builtin_ctzll(starts);
    *free_bits ^= (uint64_t)mask << shift;
    return (int8_t)shift;
}

// Gives the cluster's new clues their bits of State.needs, and frees the bits of those that it finishes.
static EliminationResult plan_step(Trellis *trellis, const Cluster *cluster, const int8_t *needs,
                                   uint64_t *free_bits, Step *step) {
    uint64_t freed = 0;
    step->size = cluster->size;
    step->opened = step->per_mine = 0;
    step->clue_count = 0;
    for (int i = 0; i < cluster->clue_count; i++) {
        int clue = cluster->clues[i];
        if (needs[clue] == NEED_IGNORED) {
            continue;
        }
        if (needs[clue] < 0) {
            return ELIMINATION_IMPOSSIBLE;
        }
        unsigned mask = UINT32_MAX >> __builtin_clz(needs[clue] | 1);
        if (trellis->shift[clue] == NO_SHIFT) {
            trellis->shift[clue] = claim_bits(free_bits, mask);
            if (trellis->shift[clue] == NO_SHIFT) {
                return ELIMINATION_TOO_WIDE;
            }
            step->opened |= (uint64_t)needs[clue] << trellis->shift[clue];
        }
        trellis->room[clue] -= cluster->size;
        if (!trellis->room[clue]) {
            freed |= (uint64_t)mask << trellis->shift[clue];
        }
        step->per_mine |= (uint64_t)1 << trellis->shift[clue];
        step->masks[step->clue_count] = mask;
        step->shifts[step->clue_count] = (int)trellis->shift[clue];
        step->rooms[step->clue_count++] = (int)trellis->room[clue];
    }
    *free_bits |= freed;
    return ELIMINATION_DONE;
}

static void *grow(void *items, int *capacity, int count, size_t size) {
    if (count <= *capacity) {
        return items;
    }
    *capacity = count + count / 2;
    return heap_resize(items, *capacity, size);
}

// Makes room for a table of up to `count` states, and returns how many bits index its buckets.
static int begin_table(Trellis *trellis, int count) {
    int bits = 33 - __builtin_clz(count);
    trellis->states = grow(trellis->states, &trellis->state_capacity, trellis->state_count + count,
                           sizeof *trellis->states);
    trellis->links =
        grow(trellis->links, &trellis->link_capacity, trellis->link_count + count, sizeof *trellis->links);
    trellis->buckets = grow(trellis->buckets, &trellis->bucket_capacity, 1 << bits, sizeof(int));
    memset(trellis->buckets, NO_STATE, sizeof(int) << bits);
    return bits;
}

static int find_or_add_state(Trellis *trellis, int bits, uint64_t needs, int mines) {
    uint64_t hash = (needs + ((uint64_t)mines << 41)) * 0x9E3779B97F4A7C15U;
    for (uint64_t i = hash >> (64 - bits);; i = (i + 1) & ((1U << bits) - 1)) {
        int index = trellis->buckets[i];
        if (index == NO_STATE) {
            index = trellis->buckets[i] = trellis->state_count++;
            trellis->states[index] = (State){.needs = needs, .mines = mines, .last_link = NO_LINK};
            return index;
        }
        if (trellis->states[index].needs == needs && trellis->states[index].mines == mines) {
            return index;
        }
    }
}

// Appends the table that follows from the newest one, which starts at state `first`.
static EliminationResult sum_out(Trellis *trellis, const Step *step, int first, int budget) {
    int end = trellis->state_count;
    int bits = begin_table(trellis, (end - first) * (step->size + 1));
    for (int from = first; from < end; from++) {
        State source = trellis->states[from];
        if (trellis->state_count > budget || source.layouts > OVERFLOW_GUARD) {
            return ELIMINATION_TOO_WIDE;
        }
        uint64_t needs = source.needs + step->opened;
        int least = 0;
        int most = step->size;
        for (int i = 0; i < step->clue_count; i++) {
            int need = (int)(needs >> step->shifts[i] & step->masks[i]);
            least = need - step->rooms[i] > least ? need - step->rooms[i] : least;
            most = need < most ? need : most;
        }
        for (int mines = least; mines <= most; mines++) {
            int to = find_or_add_state(trellis, bits, needs - mines * step->per_mine, source.mines + mines);
            State *target = &trellis->states[to];
            uint8_t ways = BINOMIAL[step->size][mines];
            trellis->links[trellis->link_count] =
                (Link){from, to, target->last_link, step->cluster, mines, ways};
            target->last_link = trellis->link_count++;
            target->layouts += source.layouts * ways;
        }
    }
    return trellis->state_count > end ? ELIMINATION_DONE : ELIMINATION_IMPOSSIBLE;
}

EliminationResult trellis_eliminate(Trellis *trellis, const Network *network, const Group *group,
                                    const int8_t *needs, int budget, Elimination *elimination) {
    int first_state = trellis->state_count;
    int first_link = trellis->link_count;
    measure_rooms(trellis, network, group);
    begin_table(trellis, 1);
    trellis->states[trellis->state_count++] = (State){.last_link = NO_LINK, .layouts = 1};

    int table = first_state;
    uint64_t free_bits = UINT64_MAX;
    for (int i = 0; i < group->cluster_count; i++) {
        const Cluster *cluster = &network->clusters[group->clusters[i]];
        int next_table = trellis->state_count;
        Step step;
        step.cluster = group->clusters[i];
        EliminationResult result = plan_step(trellis, cluster, needs, &free_bits, &step);
        if (result == ELIMINATION_DONE) {
            result = sum_out(trellis, &step, table, budget);
        }
        if (result != ELIMINATION_DONE) {
            trellis->conflict = network->clues[cluster->clues[0]].cell;
            trellis->state_count = first_state;
            trellis->link_count = first_link;
            return result;
        }
        table = next_table;
    }
    *elimination =
        (Elimination){table, trellis->state_count - table, first_link, trellis->link_count - first_link};
    return ELIMINATION_DONE;
}

double trellis_layout_count(const Trellis *trellis, const Elimination *elimination) {
    double count = 0;
    for (int i = 0; i < elimination->final_count; i++) {
        count += trellis_finals(trellis, elimination)[i].layouts;
    }
    return count;
}

void trellis_add_masses(Trellis *trellis, const Network *network, const Elimination *elimination,
                        Mass *masses) {
    for (int i = elimination->link_count - 1; i >= 0; i--) {
        const Link *link = &trellis->links[elimination->first_link + i];
        State *from = &trellis->states[link->from];
        double outlook = link->ways * trellis->states[link->to].outlook;
        double mass = from->layouts * outlook;
        from->outlook += outlook;
        masses[link->cluster].mines += mass * link->mines;
        masses[link->cluster].safe += mass * (network->clusters[link->cluster].size - link->mines);
    }
}
