#include "eval/network/accumulator.h"

#include <string.h>

size_t accumulators_bytes(NetworkShape shape) {
    return CACHE_LINE + MAX_ACCUMULATORS * sizeof(Accumulator) + FORCING_PAIR_COUNT * sizeof(ForcingPair) +
           tables_bytes(shape) + (size_t)SLOT_COUNT * slot_bytes(shape);
}

void accumulators_init(AccumulatorStack *stack, const Weights *weights, const Kernels *kernels,
                       char *memory) {
    stack->kernels = kernels;
    stack->input_tables = input_tables();
    stack->bottom = stack->top = (Accumulator *)(memory + -(uintptr_t)memory % CACHE_LINE);
    stack->bottom->slot_end = 1; // after NO_FEATURES
    stack->bottom->forcing.pairs = (ForcingPair *)(stack->bottom + MAX_ACCUMULATORS);
    char *table_memory = (char *)(stack->bottom->forcing.pairs + FORCING_PAIR_COUNT);
    tables_init(&stack->tables, weights, table_memory);
    stack->tables.slot_memory = table_memory + tables_bytes(stack->tables.shape);
    stack->tables.slots = stack->slots;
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
    if (accumulator == stack->bottom + 1) {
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
    if (stack->top > stack->bottom) {
        toggle_stones(stack, accumulator);
    }
    for (int place = stack->top->slot_end, end = accumulator->slot_end; place < end; place++) {
        stack->slots[stack->displaced[place].point] = stack->displaced[place].slot;
    }
}

static Update list_update(AccumulatorStack *stack, const Board *board, const Accumulator *below,
                          PointRows *rows) {
    Displaced *displaced = stack->displaced + below->slot_end;
    PointList changed;
    inputs_list_changed(&changed, board, below->ply, stack->slots);
    int count = 0;
    for (; count < changed.count; count++) {
        Point point = changed.points[count];
        inputs_to_rows(stack->input_tables, board, point, &stack->inputs[point], &rows[count]);
        displaced[count] = (Displaced){point, stack->slots[point]};
    }
    for (int ply = below->ply; ply < board->ply; ply++) {
        Point point = board->history[ply].point;
        if (stack->slots[point] != NO_FEATURES) {
            displaced[count++] = (Displaced){point, stack->slots[point]};
        }
    }
    return (Update){displaced, rows, changed.count, count, below->slot_end * slot_bytes(stack->tables.shape)};
}

static ForcingPair *forcing_end(const Accumulator *accumulator) {
    return accumulator->forcing.pairs + (accumulator->forcing.count + 1) / 2;
}

// Whether one more accumulator might not fit.
static bool is_full(const AccumulatorStack *stack) {
    return stack->top == stack->bottom + MAX_ACCUMULATORS - 1 ||
           stack->top->slot_end > SLOT_COUNT - MAX_STONES ||
           forcing_end(stack->top) - stack->bottom->forcing.pairs > FORCING_PAIR_COUNT - MAX_STONES / 2;
}

static void push_accumulator(AccumulatorStack *stack, const Board *board) {
    const Accumulator *below = stack->top++;
    Accumulator *accumulator = stack->top;
    accumulator->hash = board->hash;
    accumulator->ply = board->ply;
    update_inputs(stack, board);
    PointRows rows[MAX_STONES];
    Update update = list_update(stack, board, below, rows);
    accumulator->slot_end = below->slot_end + update.count;
    accumulator->has_hidden = false;
    accumulator->forcing = (Forcing){forcing_end(below), 0};
    stack->kernels->refresh(&stack->tables, &update, below->sums, accumulator->sums);
    memcpy(accumulator->links, below->links, sizeof accumulator->links);
    stack->kernels->signals->send(&stack->tables, board, &update, accumulator->links);
}

Accumulator *accumulators_catch_up(AccumulatorStack *stack, const Board *board) {
    while (stack->top > stack->bottom &&
           (stack->top->ply > board->ply || stack->top->hash != board_hash_at(board, stack->top->ply))) {
        pop_accumulator(stack);
    }
    if (stack->top > stack->bottom && stack->top->ply == board->ply) {
        return stack->top;
    }
    if (is_full(stack)) {
        while (stack->top > stack->bottom) {
            pop_accumulator(stack);
        }
    }
    push_accumulator(stack, board);
    return stack->top;
}
