#include "extras/mines/layouts.h"

// A depth-first walk back along the links of some groups, and then through the interior.
typedef struct {
    Layouts *layouts;
    const Posterior *posterior;
    int end_group;
    int interior_count; // the last of the cells
    int total;          // mines in every layout, or ANY_TOTAL
} Walk;

enum { ANY_TOTAL = -1 };

static void walk_group(Walk *walk, int group, int used, uint64_t mines);

static int bit_of(const Layouts *layouts, int cell) {
    int bit = 0;
    while (layouts->cells[bit] != cell) {
        bit++;
    }
    return bit;
}

// The next larger number with as many bits set.
static uint64_t next_combination(uint64_t bits) {
    uint64_t carried = bits + (bits & -bits);
    return bits ? carried | ((bits ^ carried) >> 2 >> __builtin_ctzll(bits)) : 0;
}

static void walk_interior(Walk *walk, int bit, int left, uint64_t mines) {
    Layouts *layouts = walk->layouts;
    if (bit == layouts->cell_count) {
        layouts->mines[layouts->count++] = mines;
        return;
    }
    bool any = walk->total == ANY_TOTAL;
    if (any || left > 0) {
        walk_interior(walk, bit + 1, left - 1, mines | (uint64_t)1 << bit);
    }
    if (any || left < layouts->cell_count - bit) {
        walk_interior(walk, bit + 1, left, mines);
    }
}

static void walk_state(Walk *walk, int group, int state, int used, uint64_t mines) {
    const Trellis *trellis = walk->posterior->trellis;
    int index = trellis->states[state].last_link;
    if (index == NO_LINK) {
        walk_group(walk, group + 1, used, mines);
    }
    for (; index != NO_LINK; index = trellis->links[index].previous_link) {
        const Link *link = &trellis->links[index];
        int first_bit = bit_of(walk->layouts, walk->posterior->network->clusters[link->cluster].cells[0]);
        uint64_t bits = (1U << link->mines) - 1;
        for (int way = 0; way < link->ways; way++, bits = next_combination(bits)) {
            walk_state(walk, group, link->from, used, mines | bits << first_bit);
        }
    }
}

// Whether the groups from this one on, and the interior, can bring `used` mines to the total.
static bool can_reach_total(const Walk *walk, int group, int used) {
    if (walk->total == ANY_TOTAL) {
        return true;
    }
    uint64_t sums = 1; // bit n: the groups can hold n mines, which is fewer than their cells
    for (; group < walk->end_group; group++) {
        const Elimination *elimination = &walk->posterior->eliminations[group];
        uint64_t next = 0;
        for (int i = 0; i < elimination->final_count; i++) {
            next |= sums << trellis_finals(walk->posterior->trellis, elimination)[i].mines;
        }
        sums = next;
    }
    for (; sums; sums &= sums - 1) {
        int left = walk->total - used - __builtin_ctzll(sums);
        if (left >= 0 && left <= walk->interior_count) {
            return true;
        }
    }
    return false;
}

static void walk_group(Walk *walk, int group, int used, uint64_t mines) {
    if (group == walk->end_group) {
        walk_interior(walk, walk->layouts->cell_count - walk->interior_count, walk->total - used, mines);
        return;
    }
    const Elimination *elimination = &walk->posterior->eliminations[group];
    for (int i = 0; i < elimination->final_count; i++) {
        int state = elimination->first_final + i;
        int now_used = used + walk->posterior->trellis->states[state].mines;
        if (can_reach_total(walk, group + 1, now_used)) {
            walk_state(walk, group, state, now_used, mines);
        }
    }
}

static double count_board_layouts(const Posterior *posterior) {
    if (posterior->evidence->shape.prior.kind == PRIOR_COUNT) {
        return round(weight_ratio(posterior->weight, weight_of(1)));
    }
    double count = exp2(posterior->network->interior_count);
    for (int i = 0; i < posterior->network->group_count; i++) {
        count *= trellis_layout_count(posterior->trellis, &posterior->eliminations[i]);
    }
    return count;
}

bool layouts_of_board(Layouts *layouts, const Posterior *posterior) {
    const Evidence *evidence = posterior->evidence;
    const Network *network = posterior->network;
    if (evidence_unknown_count(evidence) > MAX_LAYOUT_CELLS || count_board_layouts(posterior) > MAX_LAYOUTS) {
        return false;
    }
    layouts->cell_count = layouts->count = 0;
    for (int i = 0; i < network->group_count; i++) {
        layouts->cell_count +=
            network_group_cells(network, &network->groups[i], layouts->cells + layouts->cell_count);
    }
    for (int cell = 0; cell < shape_area(&evidence->shape); cell++) {
        if (evidence_is_unknown(evidence, cell) && network->cluster_of[cell] == NO_CLUSTER) {
            layouts->cells[layouts->cell_count++] = cell;
        }
    }
    const Prior *prior = &evidence->shape.prior;
    int total = prior->kind == PRIOR_COUNT ? prior->mines - evidence->mine_count : ANY_TOTAL;
    Walk walk = {layouts, posterior, network->group_count, network->interior_count, total};
    walk_group(&walk, 0, 0, 0);
    return true;
}

bool layouts_of_group(Layouts *layouts, const Posterior *posterior, int group, int limit) {
    const Network *network = posterior->network;
    if (network->groups[group].cell_count > MAX_LAYOUT_CELLS ||
        trellis_layout_count(posterior->trellis, &posterior->eliminations[group]) > limit) {
        return false;
    }
    layouts->cell_count = layouts->count = 0;
    layouts->cell_count +=
        network_group_cells(network, &network->groups[group], layouts->cells + layouts->cell_count);
    Walk walk = {layouts, posterior, group + 1, 0, ANY_TOTAL};
    walk_group(&walk, group, 0, 0);
    return true;
}
