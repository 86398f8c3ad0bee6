#include "extras/mines/fifty.h"

enum { MAX_SWAP = MAX_LAYOUT_CELLS / 2, MAX_LOCAL_SWAPS = 8 };

static const double ROUNDING = 1e-9;

typedef struct {
    int safe[MAX_SWAP];
    int mined[MAX_SWAP];
    int size;
} Swap;

// The swaps within a pair of cells or a 2 x 2 square that have `cell` safe. Returns how many there are.
static int local_swaps(const Evidence *evidence, int cell, Swap swaps[MAX_LOCAL_SWAPS]) {
    const Shape *shape = &evidence->shape;
    int count = 0;
    int neighbours[MAX_NEIGHBOURS];
    int neighbour_count = evidence_unknown_neighbours(evidence, cell, neighbours);
    for (int i = 0; i < neighbour_count; i++) {
        int other = neighbours[i];
        int across = cell + other % shape->width - cell % shape->width;
        int down = cell + other - across;
        if (across == cell || down == cell) {
            swaps[count++] = (Swap){{cell}, {other}, 1};
        } else if (evidence_is_unknown(evidence, across) && evidence_is_unknown(evidence, down)) {
            swaps[count++] = (Swap){{cell, other}, {across, down}, 2};
        }
    }
    return count;
}

// Whether the swap changes no number that is or could be seen, but for those of its own cells.
static bool is_invisible(const Evidence *evidence, const Swap *swap) {
    int nearby[2 * MAX_SWAP * MAX_NEIGHBOURS]; // with repeats: around the safe cells, then around the mined
    int near_safe = 0;
    for (int i = 0; i < swap->size; i++) {
        int cell = swap->safe[i];
        near_safe += evidence_neighbours(evidence, cell, evidence->cells[cell].around, nearby + near_safe);
    }
    int near_count = near_safe;
    for (int i = 0; i < swap->size; i++) {
        int cell = swap->mined[i];
        near_count += evidence_neighbours(evidence, cell, evidence->cells[cell].around, nearby + near_count);
    }

    int8_t changes[MAX_SIDE * MAX_SIDE]; // only the nearby cells are used
    for (int i = 0; i < near_count; i++) {
        changes[nearby[i]] = 0;
    }
    for (int i = 0; i < near_count; i++) {
        changes[nearby[i]] += i < near_safe ? 1 : -1;
    }
    for (int i = 0; i < swap->size; i++) {
        changes[swap->safe[i]] = changes[swap->mined[i]] = 0;
    }

    for (int i = 0; i < near_count; i++) {
        if (changes[nearby[i]] && evidence->cells[nearby[i]].fact != FACT_MINE) {
            return false;
        }
    }
    return true;
}

// The probability that the swap's cells are as it says.
static double swap_probability(Evidence *evidence, Posterior *posterior, Weight weight, const Swap *swap) {
    EvidenceMark mark = evidence_mark(evidence);
    bool possible = true;
    for (int i = 0; i < swap->size && possible; i++) {
        possible = evidence_add_fact(evidence, swap->safe[i], FACT_SAFE) &&
                   evidence_add_fact(evidence, swap->mined[i], FACT_MINE);
    }
    double probability = possible ? posterior_likelihood(posterior, weight) : 0;
    evidence_undo(evidence, mark);
    return probability;
}

// A group of any shape that has just two layouts, and those twins.
static int find_twin_group(const Evidence *evidence, const Posterior *posterior, Layouts *layouts) {
    for (int group = 0; group < posterior->network->group_count; group++) {
        if (posterior->eliminations[group].final_count != 1 ||
            !layouts_of_group(layouts, posterior, group, 2) || layouts->count != 2) {
            continue;
        }
        Swap swap = {0};
        uint64_t safe = layouts->mines[0] & ~layouts->mines[1];
        uint64_t mined = layouts->mines[1] & ~layouts->mines[0];
        for (; safe; safe &= safe - 1, mined &= mined - 1) {
            swap.safe[swap.size] = layouts->cells[__builtin_ctzll(safe)];
            swap.mined[swap.size++] = layouts->cells[__builtin_ctzll(mined)];
        }
        if (is_invisible(evidence, &swap)) {
            return swap.safe[0];
        }
    }
    return NO_CELL;
}

int fifty_find_forced(Evidence *evidence, Posterior *posterior, const double *probabilities,
                      Layouts *scratch) {
    Weight weight = posterior->weight;
    int forced = find_twin_group(evidence, posterior, scratch);
    for (int cell = 0; cell < shape_area(&evidence->shape) && forced == NO_CELL; cell++) {
        const CellEvidence *known = &evidence->cells[cell];
        if (known->fact != FACT_UNKNOWN || known->unknown_around == known->around) {
            continue;
        }
        Swap swaps[MAX_LOCAL_SWAPS];
        int count = local_swaps(evidence, cell, swaps);
        for (int i = 0; i < count && forced == NO_CELL; i++) {
            if (is_invisible(evidence, &swaps[i]) &&
                swap_probability(evidence, posterior, weight, &swaps[i]) >
                    probabilities[cell] * (1 - ROUNDING)) {
                forced = cell;
            }
        }
    }
    return forced;
}
