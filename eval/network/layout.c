#include "eval/network/layout.h"

static bool check_count(const char *name, uint32_t count, uint32_t block, uint32_t most, Error *error) {
    return (count > 0 && count <= most && count % block == 0) ||
           error_set(error, "%s must be a multiple of %u up to %u, not %u", name, block, most, count);
}

bool network_shape_check(NetworkShape shape, Error *error) {
    return check_count("channels", shape.channels, UNIT_BLOCK, MAX_CHANNELS, error) &&
           check_count("signals", shape.signals, SIGNAL_BLOCK, MAX_SIGNALS, error) &&
           check_count("hidden", shape.hidden, UNIT_BLOCK, MAX_UNITS, error) &&
           check_count("narrow", shape.narrow, UNIT_BLOCK, MAX_UNITS, error) &&
           (shape.pooling <= POOLING_THREATS || error_set(error, "unknown pooling %u", shape.pooling));
}

static size_t add_bytes(NetworkLayout *layout, size_t count) {
    layout->size += count;
    return layout->size - count;
}

static size_t add_words(NetworkLayout *layout, size_t count) {
    return add_bytes(layout, count * sizeof(int16_t));
}

static LayerLayout add_layer(NetworkLayout *layout, size_t inputs, size_t outputs) {
    size_t weights = add_words(layout, inputs * outputs);
    return (LayerLayout){weights, add_words(layout, outputs)};
}

static BranchLayout add_branch(NetworkLayout *layout) {
    LayerLayout narrow = add_layer(layout, network_branch_input_count(layout->shape), layout->shape.narrow);
    return (BranchLayout){narrow, add_words(layout, layout->shape.narrow)};
}

static void add_side(NetworkLayout *layout, SideLayout *side) {
    const NetworkShape shape = layout->shape;
    side->shapes[0] = add_bytes(layout, (size_t)COMBINATION_COUNT * shape.channels);
    side->shapes[1] = add_bytes(layout, (size_t)COMBINATION_COUNT * shape.channels);
    side->hidden.weights = add_words(layout, (size_t)network_input_count(shape) * shape.hidden);
    side->signal_policy[CLOSE_RANGE] = add_layer(layout, shape.hidden, (size_t)4 * shape.signals);
    side->hidden.bias = add_words(layout, (size_t)SITUATION_COUNT * shape.hidden);
    side->value = add_branch(layout);
    side->policy = add_layer(layout, shape.hidden, (size_t)2 * shape.channels);
    side->nearness = add_words(layout, (size_t)URGENCY_COUNT * 2 * PADDED_NEARNESS);
    side->risk = add_branch(layout);
}

static LayerLayout add_threat_layer(NetworkLayout *layout, size_t inputs, size_t outputs) {
    size_t weights = add_bytes(layout, inputs * outputs);
    return (LayerLayout){weights, add_words(layout, CLASS_PAIRS * outputs)};
}

static void add_threats(NetworkLayout *layout, ThreatLayout *threats) {
    const NetworkShape shape = layout->shape;
    threats->layers[0] = add_threat_layer(layout, network_term_count(shape), FIRST_THREAT_UNITS);
    threats->layers[1] = add_threat_layer(layout, SECOND_THREAT_INPUTS, SECOND_THREAT_UNITS);
    for (int kind = 0; kind < GATE_KINDS; kind++) {
        threats->gates[kind] = add_bytes(layout, (size_t)GATE_COUNT * FIRST_THREAT_UNITS);
    }
    // Neither's bias fills whole cache lines, but side by side they do.
    threats->context.weights = add_words(layout, (size_t)2 * shape.channels * THREAT_UNITS);
    threats->policy = add_layer(layout, shape.hidden, THREAT_UNITS);
    threats->context.bias = add_words(layout, THREAT_UNITS);
}

static void extend_side(NetworkLayout *layout, SideLayout *side) {
    const NetworkShape shape = layout->shape;
    for (int kind = 0; kind < GATE_KINDS; kind++) {
        side->gates[kind] = add_bytes(layout, (size_t)GATE_COUNT * shape.signals);
    }
    side->signal_policy[LONG_RANGE] = add_layer(layout, shape.hidden, (size_t)4 * shape.signals);
    side->class_policy = add_words(layout, (size_t)URGENCY_COUNT * CLASS_PAIRS * network_term_count(shape));
    if (shape.pooling == POOLING_THREATS) {
        add_threats(layout, &side->threats);
    }
}

NetworkLayout network_layout(NetworkShape shape, Rule rule, bool is_format_3) {
    NetworkLayout layout = {.shape = shape};
    const int sides = side_count(rule);
    layout.windows[0] = add_bytes(&layout, (size_t)PADDED_WINDOWS * shape.channels);
    layout.windows[1] = add_bytes(&layout, (size_t)PADDED_WINDOWS * shape.channels);
    layout.rings = add_bytes(&layout, (size_t)PADDED_RINGS * shape.channels);
    for (int side = 0; side < sides; side++) {
        add_side(&layout, &layout.sides[side]);
    }
    for (int side = 0; side < sides && !is_format_3; side++) {
        extend_side(&layout, &layout.sides[side]);
    }
    layout.sides[WHITE] = layout.sides[sides - 1];
    return layout;
}
