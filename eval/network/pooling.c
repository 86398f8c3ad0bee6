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

static Forcing list_forcing(Accumulator *accumulator, const Board *board) {
    PointList points;
    inputs_list_forcing(&points, board);
    for (int n = 0; n < points.count; n += 2) {
        memcpy(accumulator->forcing.pairs[n / 2].points, points.points + n, 2 * sizeof *points.points);
    }
    accumulator->forcing.count = points.count;
    return accumulator->forcing;
}

static Forcing batch_from(Forcing forcing, int first) {
    return (Forcing){forcing.pairs + first / 2, min_int(forcing.count - first, THREAT_BATCH)};
}

static void pool_threats(AccumulatorStack *stack, const Board *board, ThreatPool *pool) {
    const Kernels *kernels = stack->kernels;
    const Tables *tables = &stack->tables;
    const Forcing forcing = list_forcing(stack->top, board);
    for (int first = 0; first < forcing.count; first += THREAT_BATCH) {
        ThreatTerms terms;
        kernels->signals->list_terms(tables, board, batch_from(forcing, first), &terms);
        kernels->first_threats(tables, board->side, batch_from(forcing, first), &terms, pool);
    }
    kernels->signals->pass_messages(tables, board, forcing);
    for (int first = 0; first < forcing.count; first += THREAT_BATCH) {
        kernels->second_threats(tables, board->side, batch_from(forcing, first), pool);
    }
}

static void list_roots_and_maxima(AccumulatorStack *stack, const Board *board, int16_t *inputs) {
    const Kernels *kernels = stack->kernels;
    const int channels = (int)stack->tables.shape.channels;
    const ThreatLayer context = stack->tables.threats[board->side].context;
    for (int role = MOVER; role <= WAITER; role++) {
        kernels->roots(stack->top->sums + ((int)board->side ^ role) * channels, channels,
                       inputs + role * channels);
    }
    ThreatPool pool = {0};
    kernels->dense(inputs, 2 * channels, context.weights, context.biases, THREAT_UNITS, false, pool.context);
    pool_threats(stack, board, &pool);
    kernels->roots(pool.sums, THREAT_UNITS, inputs + 2 * channels);
    for (int i = 0; i < SECOND_THREAT_UNITS; i++) {
        inputs[2 * channels + THREAT_UNITS + i] = (int16_t)(pool.maxima[i] << (HEAD_BITS - ROW_BITS));
    }
}

void pooling_list_inputs(AccumulatorStack *stack, const Board *board, int16_t inputs[MAX_INPUTS]) {
    if (stack->tables.shape.pooling == POOLING_THREATS) {
        list_roots_and_maxima(stack, board, inputs);
    } else {
        list_sums_and_links(stack->top, stack->tables.shape, board->side, inputs);
    }
}
