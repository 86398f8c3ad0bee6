#include "eval/network/accumulator.h"

#include <string.h>

static size_t gate_bytes(NetworkShape shape) {
    return sizeof(int16_t) * GATE_COUNT * GATE_STRIDE * 2 * shape.signals;
}

size_t accumulators_bytes(NetworkShape shape) {
    return CACHE_LINE + MAX_ACCUMULATORS * sizeof(Accumulator) + gate_bytes(shape) +
           (size_t)SLOT_COUNT * slot_bytes(shape);
}

// Puts both views of each pair of shapes side by side, so that one load serves them.
static void pair_gates(const Weights *weights, const NetworkLayout *layout, int16_t *gates) {
    const int signals = (int)layout->shape.signals;
    for (int n = 0; n < GATE_COUNT * GATE_KINDS; n++) {
        const int pair = n / GATE_KINDS;
        const int kind = n % GATE_KINDS;
        const int rows[2] = {pair, pair % SHAPE_COUNT * SHAPE_COUNT + pair / SHAPE_COUNT};
        int16_t *paired = gates + (pair * GATE_STRIDE + kind) * 2 * signals;
        for (Colour view = BLACK; view <= WHITE; view++) {
            const size_t table = layout->sides[view].gates[kind];
            const int8_t *row = (const int8_t *)weights->payload + table + rows[view] * signals;
            for (int i = 0; i < signals; i++) {
                int gate = GATE_SCALE + (table ? row[i] : 0);
                *paired++ = (int16_t)(gate << (KERNEL_GATE_BITS - GATE_BITS));
            }
        }
    }
}

void accumulators_init(AccumulatorStack *stack, const Weights *weights, const Kernels *kernels,
                       char *memory) {
    const NetworkLayout layout = weights_layout(weights);
    const int8_t *payload = (const int8_t *)weights->payload;
    stack->kernels = kernels;
    stack->input_tables = input_tables();
    stack->bottom = stack->top = (Accumulator *)cache_aligned(memory);
    stack->bottom->slot_end = 1; // after NO_FEATURES
    int16_t *gates = (int16_t *)(stack->bottom + MAX_ACCUMULATORS);
    pair_gates(weights, &layout, gates);
    stack->tables = (Tables){.shape = layout.shape,
                             .windows = {payload + layout.windows[0], payload + layout.windows[1]},
                             .rings = payload + layout.rings,
                             .gates = gates,
                             .classes = &stack->input_tables->classes,
                             .slot_memory = (char *)gates + gate_bytes(layout.shape),
                             .slots = stack->slots};
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        const SideLayout *side = &layout.sides[colour];
        stack->tables.shapes[colour][0] = payload + side->shapes[0];
        stack->tables.shapes[colour][1] = payload + side->shapes[1];
        stack->hidden_weights[colour] = (const int16_t *)(payload + side->hidden.weights);
        stack->hidden_bias[colour] = (const int16_t *)(payload + side->hidden.bias);
    }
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
    stack->kernels->refresh(&stack->tables, &update, below->sums, accumulator->sums);
    memcpy(accumulator->links, below->links, sizeof accumulator->links);
    stack->kernels->signals->relink(&stack->tables, board, &update, accumulator->links);
}

const Accumulator *accumulators_catch_up(AccumulatorStack *stack, const Board *board) {
    while (stack->top > stack->bottom &&
           (stack->top->ply > board->ply || stack->top->hash != board_hash_at(board, stack->top->ply))) {
        pop_accumulator(stack);
    }
    if (stack->top > stack->bottom && stack->top->ply == board->ply) {
        return stack->top;
    }
    if (stack->top == stack->bottom + MAX_ACCUMULATORS - 1 ||
        stack->top->slot_end > SLOT_COUNT - MAX_STONES) {
        while (stack->top > stack->bottom) {
            pop_accumulator(stack);
        }
    }
    push_accumulator(stack, board);
    return stack->top;
}

// The sums and then the links, with the mover's view first.
static void list_head_inputs(const Accumulator *accumulator, NetworkShape shape, Colour mover,
                             int16_t *restrict input) {
    for (int role = MOVER; role <= WAITER; role++) {
        const int32_t *sums = accumulator->sums + (mover ^ role) * shape.channels;
        for (uint32_t first = 0; first < shape.channels; first += UNIT_BLOCK, sums += UNIT_BLOCK) {
            for (int i = 0; i < UNIT_BLOCK; i++) {
                *input++ = (int16_t)(sums[i] < MAX_INPUT ? sums[i] : MAX_INPUT);
            }
        }
    }
    for (uint32_t i = 0, turn = mover * shape.signals / 2; i < shape.signals; i++) {
        uint32_t link = accumulator->links[i ^ turn] >> LINK_SHIFT;
        input[i] = (int16_t)(link < MAX_INPUT ? link : MAX_INPUT);
    }
}

const int16_t *accumulators_hidden(AccumulatorStack *stack, const Board *board) {
    accumulators_catch_up(stack, board);
    Accumulator *accumulator = stack->top;
    if (!accumulator->has_hidden) {
        const NetworkShape shape = stack->tables.shape;
        _Alignas(CACHE_LINE) int16_t input[MAX_INPUTS];
        list_head_inputs(accumulator, shape, board->side, input);
        stack->kernels->dense(input, network_input_count(shape), stack->hidden_weights[board->side],
                              stack->hidden_bias[board->side] + feature_situation(board) * (int)shape.hidden,
                              (int)shape.hidden, true, accumulator->hidden);
        accumulator->has_hidden = true;
    }
    return accumulator->hidden;
}
