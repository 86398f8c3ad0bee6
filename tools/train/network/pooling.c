// The head's inputs in a pass, which have the mover's view first.
#include "tools/train/network/pass.h"

#include <math.h>

static const float INPUT_CEILING = (float)MAX_INPUT / HEAD_SCALE;
static const float SUM_SHRINK = (float)ROW_SCALE / HEAD_SCALE;
static const float LEAST_ROOT = (float)ROOT_OF_OFFSET / HEAD_SCALE;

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
        links_forward(pass, inputs + 2 * pass->channels);
        vector_clip(inputs, INPUT_CEILING, network_input_count(shape));
    }
}

void pooling_backward(Pass *pass, const float *inputs, float *errors) {
    const NetworkShape shape = pass->learner->base.shape;
    if (shape.pooling == POOLING_THREATS) {
        roots_backward(pass, inputs, errors, network_input_count(shape));
    } else {
        vector_unclip(errors, inputs, INPUT_CEILING, network_input_count(shape));
        links_backward(pass, errors + 2 * pass->channels);
    }
    float sum_errors[2 * MAX_CHANNELS];
    turn_views(errors, pass->channels, pass->study->board->side, SUM_SHRINK, sum_errors);
    vector_add(pass->sum_gradient, sum_errors, 2 * pass->channels);
}
