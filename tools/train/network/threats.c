// The threat units in a pass. Each layer takes all the forcing points of a position at once.
#include "tools/train/matrix.h"
#include "tools/train/network/pass.h"

#include <math.h>
#include <string.h>

static const float UNIT_CEILING = (float)MAX_ROW_SUM / ROW_SCALE;
static const float INPUT_CEILING = (float)MAX_THREAT_INPUT / ROW_SCALE;

static const Layer *threat_layer(const Pass *pass, int layer) {
    return &pass_threats(pass)->layers[layer];
}

static Matrix layer_inputs(const Pass *pass, int layer) {
    return matrix_of(pass->threats[layer].inputs, pass->forcing.count,
                     threat_layer(pass, layer)->weights->rows);
}

void threats_begin(Pass *pass) {
    Workspace *workspace = pass->study->workspace;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        const Threats *threats = &pass->sides[colour]->threats;
        for (int layer = 0; layer < THREAT_LAYERS; layer++) {
            const Tensor *tensor = threats->layers[layer].weights;
            const float *weights = pass->weights + workspace_tensor(workspace, tensor);
            matrix_copy(pass->threats[layer].transposed[colour],
                        matrix_transposed(matrix_of(weights, tensor->rows, tensor->width)));
        }
        for (int kind = 0; kind < GATE_KINDS; kind++) {
            workspace_tensor(workspace, threats->gates[kind]);
        }
        workspace_tensor(workspace, threats->context.bias);
        workspace_tensor(workspace, threats->policy.bias);
    }
}

static void list_forcing(Pass *pass) {
    const int count = whole_vectors(network_term_count(pass->learner->base.shape));
    for (int n = 0; n < pass->forcing.count; n++) {
        pass->forcing_ranks[pass->forcing.points[n]] = 0;
    }
    inputs_list_forcing(&pass->forcing, pass->study->board);
    for (int n = 0; n < pass->forcing.count; n++) {
        const Point point = pass->forcing.points[n];
        const int pair = pass_class_pair(pass, point);
        pass->forcing_ranks[point] = (int16_t)(n + 1);
        memcpy(pass->threats[0].inputs + n * count, terms_of(pass, point), count * sizeof(float));
        for (int layer = 0; layer < THREAT_LAYERS; layer++) {
            pass->threats[layer].biases[n] =
                workspace_row(pass->study->workspace, threat_layer(pass, layer)->bias, pair);
        }
    }
}

static void forward(Pass *pass, int layer, const float *context, float *sums) {
    const Tensor *weights = threat_layer(pass, layer)->weights;
    const int width = whole_vectors(weights->width);
    const int count = pass->forcing.count;
    const bool rounded = pass->study->workspace->rounded;
    ThreatState *state = &pass->threats[layer];
    vector_clip(state->inputs, INPUT_CEILING, whole_vectors(count * weights->rows));
    for (int n = 0; n < count; n++) {
        for (int i = 0; i < width; i += FLOAT_LANES) {
            FLOATS(state->units + n * width + i) =
                FLOATS(pass->weights + state->biases[n] + i) + FLOATS(context + i);
        }
    }
    matrix_add_product(state->units, layer_inputs(pass, layer), pass->weights + weights->offset, width);
    vector_clip(state->units, UNIT_CEILING, count * width);
    for (float *units = state->units; units < state->units + count * width; units += width) {
        for (int i = 0; i < width; i += FLOAT_LANES) {
            floats_round_down(&FLOATS(units + i), ROW_SCALE, rounded);
            Floats square = FLOATS(units + i) * FLOATS(units + i);
            floats_round_down(&square, ROW_SCALE, rounded);
            FLOATS(sums + i) += square;
        }
    }
    memset(state->errors, 0, sizeof(float) * count * width);
}

static void find_maxima(const Pass *pass, float *restrict maxima) {
    const float *units = pass->threats[1].units;
    memset(maxima, 0, SECOND_THREAT_UNITS * sizeof *maxima);
    for (int n = 0; n < pass->forcing.count; n++, units += SECOND_THREAT_UNITS) {
        for (int i = 0; i < SECOND_THREAT_UNITS; i++) {
            maxima[i] = units[i] > maxima[i] ? units[i] : maxima[i];
        }
    }
}

static void record(const Pass *pass, int layer, Activity *activity) {
    const Matrix inputs = layer_inputs(pass, layer);
    const int width = threat_layer(pass, layer)->weights->width;
    for (int n = 0; n < inputs.rows; n++) {
        vector_add(activity->threat_inputs[layer], inputs.elements + n * inputs.columns, inputs.columns);
        for (int i = 0; i < width; i++) {
            activity->threat_firings[layer][i] += pass->threats[layer].units[n * width + i] > 0;
        }
    }
}

void threats_forward(Pass *pass, const float *roots, float pooled[POOLED_THREATS]) {
    const Layer *layer = &pass_threats(pass)->context;
    Activity *activity = pass_activity(pass);
    float context[THREAT_UNITS];
    layer_forward(pass, layer, layer->bias->offset, roots, context);
    for (int i = 0; i < THREAT_UNITS && pass->study->workspace->rounded; i++) {
        context[i] = floorf(context[i] * HEAD_SCALE) / HEAD_SCALE;
    }
    memset(pooled, 0, THREAT_UNITS * sizeof *pooled);
    list_forcing(pass);
    forward(pass, 0, context, pooled);
    messages_forward(pass, pass->threats[0].units, pass->threats[1].inputs);
    forward(pass, 1, context + FIRST_THREAT_UNITS, pooled + FIRST_THREAT_UNITS);
    find_maxima(pass, pooled + THREAT_UNITS);
    if (activity) {
        activity->forcing_points += pass->forcing.count;
        record(pass, 0, activity);
        record(pass, 1, activity);
    }
}

float threats_dot(const Pass *pass, Point point, const float weights[THREAT_UNITS]) {
    const int n = pass->forcing_ranks[point] - 1;
    return n < 0 ? 0
                 : vector_dot(pass->threats[0].units + n * FIRST_THREAT_UNITS, weights, FIRST_THREAT_UNITS) +
                       vector_dot(pass->threats[1].units + n * SECOND_THREAT_UNITS,
                                  weights + FIRST_THREAT_UNITS, SECOND_THREAT_UNITS);
}

void threats_dot_backward(Pass *pass, Point point, const float weights[THREAT_UNITS], float error,
                          float weight_errors[THREAT_UNITS]) {
    const int n = pass->forcing_ranks[point] - 1;
    for (int layer = 0; layer < THREAT_LAYERS && n >= 0; layer++) {
        const int width = layer ? SECOND_THREAT_UNITS : FIRST_THREAT_UNITS;
        const int first = layer * FIRST_THREAT_UNITS;
        vector_add_scaled(weight_errors + first, pass->threats[layer].units + n * width, error, width);
        vector_add_scaled(pass->threats[layer].errors + n * width, weights + first, error, width);
    }
}

// A maximum's error goes to the first point that has it.
static void backward_maxima(Pass *pass, const float *maxima, const float *errors) {
    ThreatState *state = &pass->threats[1];
    for (int i = 0; i < SECOND_THREAT_UNITS; i += FLOAT_LANES) {
        Ints left = (Ints)FLOATS(errors + i);
        for (int place = i; place < pass->forcing.count * SECOND_THREAT_UNITS; place += SECOND_THREAT_UNITS) {
            const Ints taken = left & (FLOATS(state->units + place) == FLOATS(maxima + i));
            FLOATS(state->errors + place) += (Floats)taken;
            left ^= taken;
        }
    }
}

// The layer's errors hold those from all but its sums.
static void backward(Pass *pass, int layer, const float *sum_errors, float *context_errors) {
    const Tensor *weights = threat_layer(pass, layer)->weights;
    const int width = whole_vectors(weights->width);
    const int count = pass->forcing.count;
    ThreatState *state = &pass->threats[layer];
    for (int n = 0; n < count; n++) {
        for (int i = 0; i < width; i += FLOAT_LANES) {
            const Floats units = FLOATS(state->units + n * width + i);
            Floats *errors = &FLOATS(state->errors + n * width + i);
            const Floats unclipped = *errors + FLOATS(sum_errors + i) * 2 * units;
            *errors = (Floats)((Ints)unclipped & (units > 0) & (units < SPLAT(UNIT_CEILING)));
            FLOATS(pass->gradient + state->biases[n] + i) += *errors;
            FLOATS(context_errors + i) += *errors;
        }
    }
    matrix_add_product(pass->gradient + weights->offset, matrix_transposed(layer_inputs(pass, layer)),
                       state->errors, width);
    memset(pass->threat_input_errors, 0, sizeof(float) * count * weights->rows);
    matrix_add_product(pass->threat_input_errors, matrix_of(state->errors, count, width),
                       state->transposed[pass->study->board->side], weights->rows);
    vector_unclip(pass->threat_input_errors, state->inputs, INPUT_CEILING,
                  whole_vectors(count * weights->rows));
}

void threats_backward(Pass *pass, const float *roots, const float *maxima, const float errors[POOLED_THREATS],
                      float *root_errors) {
    const Layer *context = &pass_threats(pass)->context;
    const int count = network_term_count(pass->learner->base.shape);
    float context_errors[THREAT_UNITS] = {0};
    backward_maxima(pass, maxima, errors + THREAT_UNITS);
    backward(pass, 1, errors + FIRST_THREAT_UNITS, context_errors + FIRST_THREAT_UNITS);
    messages_backward(pass, pass->threats[0].units, pass->threat_input_errors, pass->threats[0].errors);
    backward(pass, 0, errors, context_errors);
    for (int n = 0; n < pass->forcing.count; n++) {
        terms_backward(pass, pass->forcing.points[n], pass->threat_input_errors + n * count);
    }
    layer_backward(pass, context, context->bias->offset, roots, context_errors, root_errors);
}
