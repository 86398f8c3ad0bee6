#include "eval/network/pooling.h"

static int16_t capped(uint32_t sum) {
    return (int16_t)(sum < MAX_INPUT ? sum : MAX_INPUT);
}

static void list_sums_and_links(const Accumulator *accumulator, NetworkShape shape, Colour mover,
                                int16_t *inputs) {
    for (int role = MOVER; role <= WAITER; role++) {
        for (uint32_t i = 0; i < shape.channels; i++) {
            *inputs++ = capped((uint32_t)accumulator->sums[(mover ^ role) * shape.channels + i]);
        }
    }
    for (uint32_t i = 0, turn = mover * shape.signals / 2; i < shape.signals; i++) {
        inputs[i] = capped(accumulator->links[i ^ turn] >> LINK_SHIFT);
    }
}

static void list_roots(const AccumulatorStack *stack, const Board *board, int16_t *inputs) {
    const Kernels *kernels = stack->kernels;
    const int channels = (int)stack->tables.shape.channels;
    PointList forcing;
    int32_t threats[THREAT_UNITS] = {0};
    inputs_list_forcing(&forcing, board);
    for (int first = 0; first < forcing.count; first += THREAT_BATCH) {
        const int count = forcing.count - first < THREAT_BATCH ? forcing.count - first : THREAT_BATCH;
        ThreatBatch batch;
        kernels->signals->list_terms(&stack->tables, board, forcing.points + first, count, &batch);
        kernels->sum_threats(&stack->tables, board->side, &batch, threats);
    }
    for (int role = MOVER; role <= WAITER; role++) {
        kernels->roots(stack->top->sums + ((int)board->side ^ role) * channels, channels,
                       inputs + role * channels);
    }
    kernels->roots(threats, THREAT_UNITS, inputs + 2 * channels);
}

void pooling_list_inputs(const AccumulatorStack *stack, const Board *board, int16_t inputs[MAX_INPUTS]) {
    if (stack->tables.shape.pooling == POOLING_THREATS) {
        list_roots(stack, board, inputs);
    } else {
        list_sums_and_links(stack->top, stack->tables.shape, board->side, inputs);
    }
}
