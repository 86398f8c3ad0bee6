// The head's inputs in a pass, which have the mover's view first.
#include "tools/train/network/pass.h"

#include <math.h>

static const float INPUT_CEILING = (float)MAX_INPUT / HEAD_SCALE;
static const float SUM_SHRINK = (float)ROW_SCALE / HEAD_SCALE;
static const float LEAST_ROOT = (float)ROOT_OF_OFFSET / HEAD_SCALE;

static void take_roots(const Pass *pass, float *sums, int count) {
    for (int i = 0; i < count; i++) {
        sums[i] = sqrtf(clip(sums[i], INFINITY) + LEAST_ROOT * LEAST_ROOT) - LEAST_ROOT;
    }
    for (int i = 0; i < count; i += FLOAT_LANES) {
        floats_round_down(&FLOATS(sums + i), HEAD_SCALE, pass->study->workspace->rounded);
    }
}

static void undo_roots(const float *roots, float *errors, int count) {
    for (int i = 0; i < count; i++) {
        errors[i] /= 2 * (roots[i] + LEAST_ROOT);
    }
}

static void roots_forward(Pass *pass, float *inputs) {
    float *threats = inputs + 2 * pass->channels;
    take_roots(pass, inputs, 2 * pass->channels);
    threats_forward(pass, inputs, threats);
    vector_scale(threats, SUM_SHRINK, THREAT_UNITS);
    take_roots(pass, threats, THREAT_UNITS);
}

static void roots_backward(Pass *pass, const float *inputs, float *errors) {
    const int first = 2 * pass->channels;
    undo_roots(inputs + first, errors + first, THREAT_UNITS);
    vector_scale(errors + first, SUM_SHRINK, THREAT_UNITS);
    threats_backward(pass, inputs, inputs + first + THREAT_UNITS, errors + first, errors);
    undo_roots(inputs, errors, first);
}

void pooling_forward(Pass *pass, float *inputs) {
    const NetworkShape shape = pass->learner->base.shape;
    turn_views(pass->sum, pass->channels, pass->study->board->side, SUM_SHRINK, inputs);
    if (shape.pooling == POOLING_THREATS) {
        roots_forward(pass, inputs);
    } else {
        links_forward(pass, inputs + 2 * pass->channels);
        vector_clip(inputs, INPUT_CEILING, network_input_count(shape));
    }
}

void pooling_backward(Pass *pass, const float *inputs, float *errors) {
    const NetworkShape shape = pass->learner->base.shape;
    if (shape.pooling == POOLING_THREATS) {
        roots_backward(pass, inputs, errors);
    } else {
        vector_unclip(errors, inputs, INPUT_CEILING, network_input_count(shape));
        links_backward(pass, errors + 2 * pass->channels);
    }
    float sum_errors[2 * MAX_CHANNELS];
    turn_views(errors, pass->channels, pass->study->board->side, SUM_SHRINK, sum_errors);
    vector_add(pass->sum_gradient, sum_errors, 2 * pass->channels);
}
