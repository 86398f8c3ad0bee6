#include "extras/mines/tally.h"

#include "base/heap.h"

#include <stdlib.h>

// Totals are counted from the fewest mines that the groups so far can hold.
typedef struct {
    Elimination elimination;
    int least;
    int spread;  // the most mines that it can hold, less the least
    int message; // where the weights of the totals that follow it begin
} Stage;

struct Tally {
    Shape shape;
    Weight *factorials;
    // Under PRIOR_DENSITY a safe cell weighs 1, a mine the odds, and a cell that is free to be either their
    // sum.
    Weight *odds_powers;
    Weight *free_powers;

    int interior_count;
    int least; // mines that are known, or in the groups at the least
    int sampled_cells;
    Stage *stages;
    int stage_count;
    // Groups with a fixed number of mines only scale the result, and stay out of the chain.
    Elimination *fixed;
    int fixed_count;
    Weight fixed_layouts;

    Weight *messages;
    int message_count;
    int message_capacity;
    Weight *before;
    Weight *after;
};

Tally *tally_create(const Shape *shape) {
    int area = shape_area(shape);
    Tally *tally = heap_allocate(1, sizeof *tally);
    tally->shape = *shape;
    tally->factorials = heap_allocate(area + 1, sizeof(Weight));
    tally->odds_powers = heap_allocate(area + 1, sizeof(Weight));
    tally->free_powers = heap_allocate(area + 1, sizeof(Weight));
    tally->stages = heap_allocate(area, sizeof *tally->stages);
    tally->fixed = heap_allocate(area, sizeof *tally->fixed);
    tally->before = heap_allocate(area + 1, sizeof(Weight));
    tally->after = heap_allocate(area + 1, sizeof(Weight));

    double odds = shape->prior.density / (1 - shape->prior.density);
    tally->factorials[0] = tally->odds_powers[0] = tally->free_powers[0] = weight_of(1);
    for (int n = 1; n <= area; n++) {
        tally->factorials[n] = weight_times(tally->factorials[n - 1], weight_of(n));
        tally->odds_powers[n] = weight_times(tally->odds_powers[n - 1], weight_of(odds));
        tally->free_powers[n] = weight_times(tally->free_powers[n - 1], weight_of(1 + odds));
    }
    return tally;
}

void tally_destroy(Tally *tally) {
    free(tally->factorials);
    free(tally->odds_powers);
    free(tally->free_powers);
    free(tally->stages);
    free(tally->fixed);
    free(tally->messages);
    free(tally->before);
    free(tally->after);
    free(tally);
}

void tally_begin(Tally *tally, const Evidence *evidence, int interior_count) {
    tally->interior_count = interior_count;
    tally->least = evidence->mine_count;
    tally->stage_count = tally->fixed_count = 0;
    tally->fixed_layouts = weight_of(1);
}

void tally_add_group(Tally *tally, const Trellis *trellis, const Elimination *elimination) {
    const State *finals = trellis_finals(trellis, elimination);
    int least = finals[0].mines;
    int most = least;
    for (int i = 1; i < elimination->final_count; i++) {
        least = finals[i].mines < least ? finals[i].mines : least;
        most = finals[i].mines > most ? finals[i].mines : most;
    }
    tally->least += least;
    if (least == most) {
        tally->fixed[tally->fixed_count++] = *elimination;
        tally->fixed_layouts = weight_times(tally->fixed_layouts, weight_of(finals[0].layouts));
    } else {
        tally->stages[tally->stage_count++] = (Stage){*elimination, least, most - least, 0};
    }
}

// The weight of all layouts of the interior, given the mines outside it.
static Weight interior_weight(const Tally *tally, int mines_outside) {
    int cells = tally->interior_count;
    if (tally->shape.prior.kind == PRIOR_DENSITY) {
        return weight_times(tally->odds_powers[mines_outside], tally->free_powers[cells]);
    }
    int mines = tally->shape.prior.mines - mines_outside;
    if (mines < 0 || mines > cells) {
        return WEIGHT_ZERO;
    }
    return weight_over(tally->factorials[cells],
                       weight_times(tally->factorials[mines], tally->factorials[cells - mines]));
}

const Weight *tally_backward(Tally *tally, const Trellis *trellis, int sampled_cells) {
    tally->sampled_cells = sampled_cells;
    int length = sampled_cells + 1;
    int last = 0;
    for (int i = 0; i < tally->stage_count; i++) {
        last += length;
        tally->stages[i].message = last;
        length += tally->stages[i].spread;
    }
    tally->message_count = last + length;
    if (tally->message_count > tally->message_capacity) {
        tally->message_capacity = tally->message_count;
        tally->messages = heap_resize(tally->messages, tally->message_capacity, sizeof(Weight));
    }
    for (int total = 0; total < length; total++) {
        tally->messages[last + total] =
            weight_times(tally->fixed_layouts, interior_weight(tally, tally->least + total));
    }

    for (int i = tally->stage_count - 1; i >= 0; i--) {
        const Stage *stage = &tally->stages[i];
        const State *finals = trellis_finals(trellis, &stage->elimination);
        length -= stage->spread;
        Weight *message = &tally->messages[stage->message - length];
        for (int total = 0; total < length; total++) {
            message[total] = WEIGHT_ZERO;
        }
        for (int j = 0; j < stage->elimination.final_count; j++) {
            const Weight *next = &tally->messages[stage->message + finals[j].mines - stage->least];
            Weight layouts = weight_of(finals[j].layouts);
            for (int total = 0; total < length; total++) {
                message[total] = weight_plus(message[total], weight_times(layouts, next[total]));
            }
        }
    }
    return tally->messages;
}

int tally_size(const Tally *tally) {
    return tally->message_count;
}

// Moves `before`, the weights of the `length` totals so far, past a stage.
static void pass_stage(Tally *tally, Trellis *trellis, const Stage *stage, int length) {
    State *finals = trellis_finals(trellis, &stage->elimination);
    Weight *before = tally->before;
    Weight *after = tally->after;
    for (int total = 0; total < length + stage->spread; total++) {
        after[total] = WEIGHT_ZERO;
    }
    for (int i = 0; i < stage->elimination.final_count; i++) {
        int added = finals[i].mines - stage->least;
        const Weight *next = &tally->messages[stage->message + added];
        Weight layouts = weight_of(finals[i].layouts);
        Weight outlook = WEIGHT_ZERO;
        for (int total = 0; total < length; total++) {
            outlook = weight_plus(outlook, weight_times(before[total], next[total]));
            after[total + added] = weight_plus(after[total + added], weight_times(before[total], layouts));
        }
        finals[i].outlook = weight_ratio(outlook, weight_of(1));
    }
    tally->before = after;
    tally->after = before;
}

static Mass interior_mass(const Tally *tally, const Weight *message, int length) {
    const Prior *prior = &tally->shape.prior;
    if (prior->kind == PRIOR_DENSITY) {
        return (Mass){prior->density, 1 - prior->density};
    }
    Mass mass = {0};
    for (int total = 0; total < length; total++) {
        double share = weight_ratio(weight_times(tally->before[total], message[total]), weight_of(1));
        int mines = prior->mines - tally->least - total;
        mass.mines += share * mines;
        mass.safe += share * (tally->interior_count - mines);
    }
    return mass;
}

Mass tally_forward(Tally *tally, Trellis *trellis, const double *sampled_shares) {
    for (int i = 0; i < tally->fixed_count; i++) {
        trellis_finals(trellis, &tally->fixed[i])->outlook = 1;
    }

    // Scaled so that a forward weight times its backward message is a probability.
    int length = tally->sampled_cells + 1;
    const Weight *message = tally->messages;
    for (int total = 0; total < length; total++) {
        tally->before[total] = weight_is_zero(message[total])
                                   ? WEIGHT_ZERO
                                   : weight_over(weight_of(sampled_shares[total]), message[total]);
    }
    for (int i = 0; i < tally->stage_count; i++) {
        pass_stage(tally, trellis, &tally->stages[i], length);
        length += tally->stages[i].spread;
        message = &tally->messages[tally->stages[i].message];
    }
    return interior_mass(tally, message, length);
}
