#include "eval/network/tables.h"

#include <string.h>

// For one side to move.
enum { MESSAGE_GATE_WORDS = GATE_COUNT * GATE_STRIDE * FIRST_THREAT_UNITS };

static size_t gate_words(NetworkShape shape) {
    return (size_t)GATE_COUNT * GATE_STRIDE * 2 * shape.signals;
}

// For one side to move.
static size_t class_words(NetworkShape shape) {
    return (size_t)URGENCY_COUNT * CLASS_PAIRS * network_term_count(shape);
}

size_t tables_bytes(NetworkShape shape) {
    return sizeof(int16_t) * (gate_words(shape) + 2 * (class_words(shape) + MESSAGE_GATE_WORDS));
}

// Those for a pair of Black's shape and White's. The file has `first`'s shape first, or lacks the table.
static void copy_gates(const Weights *weights, size_t table, int pair, Colour first, int width,
                       int16_t *gates) {
    const int row = first == BLACK ? pair : pair % SHAPE_COUNT * SHAPE_COUNT + pair / SHAPE_COUNT;
    const int8_t *bytes = (const int8_t *)weights->payload + table + row * width;
    for (int i = 0; i < width; i++) {
        gates[i] = (int16_t)((GATE_SCALE + (table ? bytes[i] : 0)) << (KERNEL_GATE_BITS - GATE_BITS));
    }
}

// Puts both views of each pair of shapes side by side, so that one load serves them.
static void pair_gates(const Weights *weights, const NetworkLayout *layout, int16_t *gates) {
    const int signals = (int)layout->shape.signals;
    for (int n = 0; n < GATE_COUNT * GATE_KINDS; n++) {
        const int pair = n / GATE_KINDS;
        const int kind = n % GATE_KINDS;
        for (Colour view = BLACK; view <= WHITE; view++) {
            copy_gates(weights, layout->sides[view].gates[kind], pair, view, signals,
                       gates + ((pair * GATE_STRIDE + kind) * 2 + (int)view) * signals);
        }
    }
}

static ThreatLayer layer_at(const Weights *weights, LayerLayout layer) {
    return (ThreatLayer){(const int16_t *)(weights->payload + layer.weights),
                         (const int16_t *)(weights->payload + layer.bias)};
}

static ThreatTables arrange_threats(const Weights *weights, const ThreatLayout *layout, Colour mover,
                                    int16_t *gates) {
    ThreatTables tables = {.gates = gates};
    tables.context = layer_at(weights, layout->context);
    for (int i = 0; i < THREAT_LAYERS; i++) {
        tables.layers[i] = layer_at(weights, layout->layers[i]);
    }
    for (int pair = 0; pair < GATE_COUNT; pair++) {
        for (int kind = 0; kind < GATE_KINDS; kind++) {
            copy_gates(weights, layout->gates[kind], pair, mover, FIRST_THREAT_UNITS,
                       gates + (pair * GATE_STRIDE + kind) * FIRST_THREAT_UNITS);
        }
    }
    return tables;
}

static void swap_views(int16_t *views, int width) {
    for (int first = 0; first < width; first += SIGNAL_BLOCK) {
        int16_t kept[SIGNAL_BLOCK];
        memcpy(kept, views + first, sizeof kept);
        memcpy(views + first, views + width + first, sizeof kept);
        memcpy(views + width + first, kept, sizeof kept);
    }
}

void terms_swap_views(int16_t *weights, NetworkShape shape) {
    swap_views(weights, (int)shape.channels);
    for (uint32_t part = 0; part < RANGE_COUNT * 2; part++) {
        swap_views(weights + 2 * (shape.channels + part * shape.signals), (int)shape.signals);
    }
}

// The same row of a table by classes, with Black's class first.
static size_t row_for_black(int row, Colour mover) {
    const int pair = row % CLASS_PAIRS;
    return mover == BLACK ? row : row - pair + pair % CLASS_COUNT * CLASS_COUNT + pair / CLASS_COUNT;
}

static void arrange_classes(const int16_t *from, NetworkShape shape, Colour mover, int16_t *table) {
    const size_t width = network_term_count(shape);
    for (int row = 0; row < URGENCY_COUNT * CLASS_PAIRS; row++, from += width) {
        int16_t *to = memcpy(table + row_for_black(row, mover) * width, from, width * sizeof *from);
        if (mover == WHITE) {
            terms_swap_views(to, shape);
        }
    }
}

void tables_init(Tables *tables, const Weights *weights, char *memory) {
    const NetworkLayout layout = weights_layout(weights);
    const NetworkShape shape = layout.shape;
    const int8_t *payload = (const int8_t *)weights->payload;
    int16_t *gates = (int16_t *)memory;
    pair_gates(weights, &layout, gates);
    *tables = (Tables){.shape = shape,
                       .windows = {payload + layout.windows[0], payload + layout.windows[1]},
                       .rings = payload + layout.rings,
                       .gates = gates,
                       .classes = &input_tables()->classes};
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        const SideLayout *side = &layout.sides[colour];
        int16_t *classes = gates + gate_words(shape) + colour * (class_words(shape) + MESSAGE_GATE_WORDS);
        tables->shapes[colour][0] = payload + side->shapes[0];
        tables->shapes[colour][1] = payload + side->shapes[1];
        tables->class_weights[colour] = classes;
        if (side->class_policy) {
            arrange_classes((const int16_t *)(payload + side->class_policy), shape, colour, classes);
        }
        tables->threats[colour] =
            arrange_threats(weights, &side->threats, colour, classes + class_words(shape));
    }
}
