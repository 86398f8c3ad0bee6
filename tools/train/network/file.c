// Between the network's tensors and its weight files. Reading a narrower file leaves what it lacks at zero.
#include "tools/train/network/learner.h"

// One of the shape's dimensions, in some equal parts.
static Axis parts_of(int parts, uint32_t in_file, uint32_t in_model) {
    Axis axis = {{0}, {0}};
    for (int part = 0; part < parts; part++) {
        axis.in_file[part] = (int)in_file;
        axis.in_model[part] = (int)in_model;
    }
    return axis;
}

static void transfer_rows(const Transfer *transfer, const Tensor *tensor, size_t offset, Axis columns) {
    transfer_tensor(transfer, tensor, offset, axis_of(tensor->rows, tensor->rows), columns);
}

static void transfer_layer(const Transfer *transfer, const Layer *layer, LayerLayout layout, Axis inputs,
                           Axis outputs) {
    transfer_tensor(transfer, layer->weights, layout.weights, inputs, outputs);
    transfer_rows(transfer, layer->bias, layout.bias, outputs);
}

static void transfer_side(const Transfer *transfer, const Side *side, const SideLayout *layout,
                          NetworkShape file, NetworkShape own) {
    const Axis hidden = parts_of(1, file.hidden, own.hidden);
    const Axis narrow = parts_of(1, file.narrow, own.narrow);
    Axis inputs = side->threats ? parts_of(4, SIGNAL_BLOCK, SIGNAL_BLOCK)
                                : parts_of(4, file.signals / 2, own.signals / 2);
    Axis terms = parts_of(2 + RANGE_COUNT * 4, file.signals, own.signals);
    for (int view = 0; view < 2; view++) {
        inputs.in_file[view] = terms.in_file[view] = (int)file.channels;
        inputs.in_model[view] = terms.in_model[view] = (int)own.channels;
        transfer_rows(transfer, side->shapes[view], layout->shapes[view],
                      parts_of(1, file.channels, own.channels));
    }
    for (int kind = 0; kind < GATE_KINDS && layout->gates[kind]; kind++) {
        transfer_rows(transfer, side->gates[kind], layout->gates[kind],
                      parts_of(1, file.signals, own.signals));
    }
    transfer_layer(transfer, &side->hidden, layout->hidden, inputs, hidden);
    transfer_layer(transfer, &side->value.narrow, layout->value.narrow, hidden, narrow);
    transfer_rows(transfer, side->value.output, layout->value.output, narrow);
    transfer_layer(transfer, &side->risk.narrow, layout->risk.narrow, hidden, narrow);
    transfer_rows(transfer, side->risk.output, layout->risk.output, narrow);
    transfer_layer(transfer, &side->policy, layout->policy, hidden, parts_of(2, file.channels, own.channels));
    for (int range = 0; range < RANGE_COUNT && layout->signal_policy[range].weights; range++) {
        transfer_layer(transfer, &side->signal_policy[range], layout->signal_policy[range], hidden,
                       parts_of(4, file.signals, own.signals));
    }
    if (layout->class_policy) {
        transfer_rows(transfer, side->class_policy, layout->class_policy, terms);
    }
    if (side->threats) {
        terms.in_file[MAX_AXIS_PARTS - 1] = terms.in_model[MAX_AXIS_PARTS - 1] = THREAT_UNITS;
        transfer_rows(transfer, side->threats, layout->threats, terms);
    }
    transfer_whole(transfer, side->nearness, layout->nearness);
}

void network_transfer(const Learner *base, Rule rule, const Transfer *transfer) {
    const NetworkLearner *learner = (const NetworkLearner *)base;
    const NetworkLayout layout = weights_layout(transfer->target ? transfer->target : transfer->source);
    const Axis channels = parts_of(1, layout.shape.channels, base->shape.channels);
    transfer_rows(transfer, learner->windows[0], layout.windows[0], channels);
    transfer_rows(transfer, learner->windows[1], layout.windows[1], channels);
    transfer_rows(transfer, learner->rings, layout.rings, channels);
    for (int colour = 0; colour < side_count(rule); colour++) {
        transfer_side(transfer, network_side(learner, rule, colour), &layout.sides[colour], layout.shape,
                      base->shape);
    }
}
