#include "eval/network/accumulator.h"

#include <string.h>

void accumulators_init(AccumulatorStack *stack, const NetworkWeights *weights, Rule rule,
                       const Kernels *kernels) {
    stack->kernels = kernels;
    stack->input_tables = input_tables();
    stack->stacks = (AlignedStacks *)(stack->memory + -(uintptr_t)stack->memory % _Alignof(AlignedStacks));
    stack->tables = (Tables){weights,
                             {&weights->sides[0], &weights->sides[side_count(rule) - 1]},
                             stack->stacks->features_by_slot,
                             stack->displaced,
                             stack->stacks->signals};
    stack->top = stack->stacks->accumulators;
    stack->top->slot_end = NO_FEATURES + 1;
}

static void toggle_stones(AccumulatorStack *stack, const Accumulator *accumulator) {
    for (int ply = accumulator[-1].ply; ply < accumulator->ply; ply++) {
        Stone stone = stack->stones[ply];
        if (stone.point != PASS) {
            inputs_toggle(stack->inputs, stone.point, stone.colour);
        }
    }
}

// The first accumulator looks at the whole board, whose size may be new.
static void update_inputs(AccumulatorStack *stack, const Board *board) {
    const Accumulator *accumulator = stack->top;
    if (accumulator == stack->stacks->accumulators + 1) {
        for (int y = 0; y < board->height; y++) {
            for (int x = 0; x < board->width; x++) {
                stack->inputs[point_at(x, y)] = inputs_read(board, point_at(x, y));
            }
        }
        return;
    }
    for (int ply = accumulator[-1].ply; ply < accumulator->ply; ply++) {
        stack->stones[ply] = (Stone){(uint16_t)board->history[ply].point, (uint8_t)board->history[ply].stone};
    }
    toggle_stones(stack, accumulator);
}

static void pop_accumulator(AccumulatorStack *stack) {
    Accumulator *accumulator = stack->top--;
    AlignedStacks *stacks = stack->stacks;
    if (stack->top > stacks->accumulators) {
        toggle_stones(stack, accumulator);
    }
    for (int place = stack->top->slot_end, end = accumulator->slot_end; place < end; place++) {
        Point point = stack->displaced[place].point;
        stack->slots[point] = stack->displaced[place].slot;
        stacks->signals[point] = stacks->displaced_signals[place];
    }
}

static void move_slot(AccumulatorStack *stack, Point point, int place, int slot) {
    stack->displaced[place].point = (uint16_t)point;
    stack->displaced[place].slot = stack->slots[point];
    stack->slots[point] = (uint16_t)slot;
}

static void push_accumulator(AccumulatorStack *stack, const Board *board) {
    const Accumulator *below = stack->top++;
    Accumulator *accumulator = stack->top;
    accumulator->sum = below->sum;
    accumulator->has_hidden = false;
    accumulator->hash = board->hash;
    accumulator->ply = board->ply;

    update_inputs(stack, board);
    PointList changed;
    inputs_list_changed(&changed, board, below->ply, stack->slots);
    PointRows rows[MAX_STONES];
    int place = below->slot_end;
    for (int i = 0; i < changed.count; i++, place++) {
        Point point = changed.points[i];
        inputs_to_rows(stack->input_tables, board, point, &stack->inputs[point], &rows[i]);
        move_slot(stack, point, place, place);
    }
    stack->kernels->refresh(&stack->tables, rows, below->slot_end, place, &accumulator->sum);

    // A stone has no features.
    for (int ply = below->ply; ply < board->ply; ply++) {
        Point point = board->history[ply].point;
        const Features *old = &stack->stacks->features_by_slot[stack->slots[point]];
        if (stack->slots[point] == NO_FEATURES) {
            continue;
        }
        for (Colour colour = BLACK; colour <= WHITE; colour++) {
            for (int i = 0; i < VIEW_CHANNELS; i++) {
                accumulator->sum.views[colour][i] =
                    (int16_t)(accumulator->sum.views[colour][i] - old->views[colour][i]);
            }
        }
        move_slot(stack, point, place++, NO_FEATURES);
        list_add(&changed, point);
    }
    accumulator->slot_end = place;
    memcpy(accumulator->links, below->links, sizeof accumulator->links);
    stack->kernels->signals->relink(&stack->tables, stack->slots, &changed,
                                    stack->stacks->displaced_signals + below->slot_end, accumulator->links);
}

Accumulator *accumulators_catch_up(AccumulatorStack *stack, const Board *board) {
    Accumulator *bottom = stack->stacks->accumulators;
    while (stack->top > bottom &&
           (stack->top->ply > board->ply || stack->top->hash != board_hash_at(board, stack->top->ply))) {
        pop_accumulator(stack);
    }
    if (stack->top > bottom && stack->top->ply == board->ply) {
        return stack->top;
    }
    if (stack->top == bottom + MAX_ACCUMULATORS - 1 || stack->top->slot_end > SLOT_COUNT - MAX_STONES) {
        while (stack->top > bottom) {
            pop_accumulator(stack);
        }
    }
    push_accumulator(stack, board);
    return stack->top;
}
