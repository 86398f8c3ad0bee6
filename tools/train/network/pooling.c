// The head's inputs in a pass, which have the mover's view first.
#include "tools/train/network/pass.h"

#include <math.h>

static const float INPUT_CEILING = (float)MAX_INPUT / HEAD_SCALE;
static const float SUM_SHRINK = (float)ROW_SCALE / HEAD_SCALE;
static const float LINK_SHRINK = (float)(ROW_SCALE * ROW_SCALE >> LINK_SHIFT) / HEAD_SCALE;
static const float LEAST_ROOT = (float)ROOT_OF_OFFSET / HEAD_SCALE;

// The input that a lane of a map's links goes into.
static int link_input(const Pass *pass, int map, int lane) {
    int role = lane / SIGNAL_BLOCK ^ (int)pass->study->board->side;
    return 2 * pass->channels + ((role * pass->map_count + map) * SIGNAL_BLOCK + lane % SIGNAL_BLOCK) / 2;
}

static void links_forward(const Pass *pass, float *inputs, int count) {
    for (int map = 0; map < pass->map_count; map++) {
        const float *links = (const float *)pass->maps[map].links;
        for (int lane = 0; lane < SIGNAL_LANES; lane += 2) {
            inputs[link_input(pass, map, lane)] = LINK_SHRINK * (links[lane] + links[lane + 1]);
        }
    }
    for (int i = 0; i < count; i++) {
        inputs[i] = clip(inputs[i], INPUT_CEILING);
    }
}

static void links_backward(Pass *pass, const float *inputs, float *errors, int count) {
    vector_unclip(errors, inputs, INPUT_CEILING, count);
    for (int map = 0; map < pass->map_count; map++) {
        for (int lane = 0; lane < SIGNAL_LANES; lane++) {
            pass->maps[map].link_errors[lane / SIGNAL_BLOCK][lane % SIGNAL_BLOCK] +=
                LINK_SHRINK * errors[link_input(pass, map, lane)];
        }
    }
}

static void roots_forward(Pass *pass, float *inputs, int count) {
    float threats[THREAT_UNITS];
    threats_forward(pass, threats);
    vector_add_scaled(inputs + count - THREAT_UNITS, threats, SUM_SHRINK, THREAT_UNITS);
    for (int i = 0; i < count; i++) {
        inputs[i] = sqrtf(clip(inputs[i], INFINITY) + LEAST_ROOT * LEAST_ROOT) - LEAST_ROOT;
    }
    for (int i = 0; i < count; i += FLOAT_LANES) {
        floats_round_down(&FLOATS(inputs + i), HEAD_SCALE, pass->study->workspace->rounded);
    }
}

static void roots_backward(Pass *pass, const float *inputs, float *errors, int count) {
    float threat_errors[THREAT_UNITS] = {0};
    for (int i = 0; i < count; i++) {
        errors[i] /= 2 * (inputs[i] + LEAST_ROOT);
    }
    vector_add_scaled(threat_errors, errors + count - THREAT_UNITS, SUM_SHRINK, THREAT_UNITS);
    threats_backward(pass, threat_errors);
}

void pooling_forward(Pass *pass, float *inputs) {
    const NetworkShape shape = pass->learner->base.shape;
    turn_views(pass->sum, pass->channels, pass->study->board->side, SUM_SHRINK, inputs);
    if (shape.pooling == POOLING_THREATS) {
        roots_forward(pass, inputs, network_input_count(shape));
    } else {
        links_forward(pass, inputs, network_input_count(shape));
    }
}

void pooling_backward(Pass *pass, const float *inputs, float *errors) {
    const NetworkShape shape = pass->learner->base.shape;
    if (shape.pooling == POOLING_THREATS) {
        roots_backward(pass, inputs, errors, network_input_count(shape));
    } else {
        links_backward(pass, inputs, errors, network_input_count(shape));
    }
    float sum_errors[2 * MAX_CHANNELS];
    turn_views(errors, pass->channels, pass->study->board->side, SUM_SHRINK, sum_errors);
    vector_add(pass->sum_gradient, sum_errors, 2 * pass->channels);
}
