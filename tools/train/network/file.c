// Between the network's tensors and its weight files. Reading a narrower file leaves what it lacks at zero.
#include "tools/train/network/learner.h"

#include <string.h>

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

static void transfer_threats(const Transfer *transfer, const Threats *threats, const ThreatLayout *layout,
                             Axis channels, Axis terms, Axis hidden) {
    const Axis units = axis_of(THREAT_UNITS, THREAT_UNITS);
    transfer_layer(transfer, &threats->context, layout->context, channels, units);
    transfer_layer(transfer, &threats->layers[0], layout->layers[0], terms,
                   axis_of(FIRST_THREAT_UNITS, FIRST_THREAT_UNITS));
    transfer_whole(transfer, threats->layers[1].weights, layout->layers[1].weights);
    transfer_whole(transfer, threats->layers[1].bias, layout->layers[1].bias);
    for (int kind = 0; kind < GATE_KINDS; kind++) {
        transfer_whole(transfer, threats->gates[kind], layout->gates[kind]);
    }
    transfer_layer(transfer, &threats->policy, layout->policy, hidden, units);
}

static void transfer_head(const Transfer *transfer, const Side *side, const SideLayout *layout,
                          NetworkShape file, NetworkShape own) {
    const Axis channels = parts_of(2, file.channels, own.channels);
    const Axis hidden = parts_of(1, file.hidden, own.hidden);
    const Axis narrow = parts_of(1, file.narrow, own.narrow);
    const bool has_threats = file.pooling == POOLING_THREATS;
    Axis branch_inputs = hidden;
    if (has_threats) {
        branch_inputs.in_file[1] = (int)file.hidden / 2;
        branch_inputs.in_model[1] = (int)own.hidden / 2;
    }
    Axis inputs = has_threats ? parts_of(3, POOLED_THREATS, POOLED_THREATS)
                              : parts_of(4, file.signals / 2, own.signals / 2);
    Axis terms = parts_of(2 + RANGE_COUNT * 4, file.signals, own.signals);
    for (int view = 0; view < 2; view++) {
        inputs.in_file[view] = terms.in_file[view] = (int)file.channels;
        inputs.in_model[view] = terms.in_model[view] = (int)own.channels;
    }
    transfer_layer(transfer, &side->hidden, layout->hidden, inputs, hidden);
    transfer_layer(transfer, &side->value.narrow, layout->value.narrow, branch_inputs, narrow);
    transfer_rows(transfer, side->value.output, layout->value.output, narrow);
    transfer_layer(transfer, &side->risk.narrow, layout->risk.narrow, branch_inputs, narrow);
    transfer_rows(transfer, side->risk.output, layout->risk.output, narrow);
    transfer_layer(transfer, &side->policy, layout->policy, hidden, channels);
    for (int range = 0; range < RANGE_COUNT && layout->signal_policy[range].weights; range++) {
        transfer_layer(transfer, &side->signal_policy[range], layout->signal_policy[range], hidden,
                       parts_of(4, file.signals, own.signals));
    }
    if (layout->class_policy) {
        transfer_rows(transfer, side->class_policy, layout->class_policy, terms);
    }
    if (has_threats) {
        transfer_threats(transfer, &side->threats, &layout->threats, channels, terms, hidden);
    }
    transfer_whole(transfer, side->nearness, layout->nearness);
}

// The rows and the gates: what a point's features and signals come from.
static void transfer_points(const Transfer *transfer, const NetworkLearner *learner, Rule rule,
                            const NetworkLayout *layout) {
    const Axis channels = parts_of(1, layout->shape.channels, learner->base.shape.channels);
    const Axis signals = parts_of(1, layout->shape.signals, learner->base.shape.signals);
    transfer_rows(transfer, learner->windows[0], layout->windows[0], channels);
    transfer_rows(transfer, learner->windows[1], layout->windows[1], channels);
    transfer_rows(transfer, learner->rings, layout->rings, channels);
    for (int colour = 0; colour < side_count(rule); colour++) {
        const Side *side = network_side(learner, rule, colour);
        const SideLayout *offsets = &layout->sides[colour];
        transfer_rows(transfer, side->shapes[0], offsets->shapes[0], channels);
        transfer_rows(transfer, side->shapes[1], offsets->shapes[1], channels);
        for (int kind = 0; kind < GATE_KINDS && offsets->gates[kind]; kind++) {
            transfer_rows(transfer, side->gates[kind], offsets->gates[kind], signals);
        }
    }
}

void network_transfer(const Learner *base, Rule rule, const Transfer *transfer) {
    const NetworkLearner *learner = (const NetworkLearner *)base;
    const NetworkLayout layout = weights_layout(transfer->target ? transfer->target : transfer->source);
    transfer_points(transfer, learner, rule, &layout);
    for (int colour = 0; colour < side_count(rule); colour++) {
        transfer_head(transfer, network_side(learner, rule, colour), &layout.sides[colour], layout.shape,
                      base->shape);
    }
}

void network_learner_import_points(Learner *base, Rule rule, const Weights *file) {
    const NetworkLearner *learner = (const NetworkLearner *)base;
    const NetworkLayout layout = weights_layout(file);
    Model *model = &base->model;
    transfer_points(&(Transfer){.source = file, .read = model->start}, learner, rule, &layout);
    for (int i = 0; i < model->tensor_count; i++) {
        const Tensor *tensor = &model->tensors[i];
        if (learner->by_channel[i]) {
            memset(model->parameters + tensor->offset, 0, sizeof(float) * tensor->rows * tensor->width);
        }
    }
}
