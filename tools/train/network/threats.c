// The threat units in a pass. Each layer takes all the forcing points of a position at once.
#include "tools/train/matrix.h"
#include "tools/train/network/pass.h"

#include <string.h>

static const float UNIT_CEILING = (float)MAX_ROW_SUM / ROW_SCALE;
static const float TERM_CEILING = (float)MAX_THREAT_INPUT / ROW_SCALE;

static const Layer *threat_layer(const Pass *pass, int layer) {
    return &pass->sides[pass->study->board->side]->threats[layer];
}

static Matrix layer_inputs(const Pass *pass, int layer) {
    return matrix_of(layer ? pass->threats[layer - 1].units : pass->threat_terms, pass->forcing.count,
                     threat_layer(pass, layer)->weights->rows);
}

void threats_begin(Pass *pass) {
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        for (int layer = 0; layer < THREAT_LAYERS; layer++) {
            const Tensor *tensor = pass->sides[colour]->threats[layer].weights;
            const float *weights = pass->weights + workspace_tensor(pass->study->workspace, tensor);
            matrix_copy(pass->threats[layer].transposed[colour],
                        matrix_transposed(matrix_of(weights, tensor->rows, tensor->width)));
        }
    }
}

static void list_inputs(Pass *pass) {
    const int count = whole_vectors(network_term_count(pass->learner->base.shape));
    inputs_list_forcing(&pass->forcing, pass->study->board);
    for (int n = 0; n < pass->forcing.count; n++) {
        const float *terms = terms_of(pass, pass->forcing.points[n]);
        const int pair = pass_class_pair(pass, pass->forcing.points[n]);
        float *restrict inputs = pass->threat_terms + n * count;
        for (int i = 0; i < count; i++) {
            inputs[i] = clip(terms[i], TERM_CEILING);
        }
        for (int layer = 0; layer < THREAT_LAYERS; layer++) {
            pass->threats[layer].biases[n] =
                workspace_row(pass->study->workspace, threat_layer(pass, layer)->bias, pair);
        }
    }
}

static void forward(Pass *pass, int layer, float *sums) {
    const Tensor *weights = threat_layer(pass, layer)->weights;
    const int width = whole_vectors(weights->width);
    const bool rounded = pass->study->workspace->rounded;
    ThreatState *state = &pass->threats[layer];
    for (int n = 0; n < pass->forcing.count; n++) {
        memcpy(state->units + n * width, pass->weights + state->biases[n], width * sizeof(float));
    }
    matrix_add_product(state->units, layer_inputs(pass, layer), pass->weights + weights->offset, width);
    vector_clip(state->units, UNIT_CEILING, pass->forcing.count * width);
    for (float *units = state->units; units < state->units + pass->forcing.count * width; units += width) {
        for (int i = 0; i < width; i += FLOAT_LANES) {
            floats_round_down(&FLOATS(units + i), ROW_SCALE, rounded);
            Floats square = FLOATS(units + i) * FLOATS(units + i);
            floats_round_down(&square, ROW_SCALE, rounded);
            FLOATS(sums + i) += square;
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

void threats_forward(Pass *pass, float sums[THREAT_UNITS]) {
    Activity *activity = pass_activity(pass);
    memset(sums, 0, THREAT_UNITS * sizeof *sums);
    list_inputs(pass);
    forward(pass, 0, sums);
    forward(pass, 1, sums + FIRST_THREAT_UNITS);
    if (activity) {
        activity->forcing_points += pass->forcing.count;
        record(pass, 0, activity);
        record(pass, 1, activity);
    }
}

// The layer's errors hold what came from the one above.
static void backward(Pass *pass, int layer, const float *sum_errors, float *input_errors) {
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
        }
    }
    matrix_add_product(pass->gradient + weights->offset, matrix_transposed(layer_inputs(pass, layer)),
                       state->errors, width);
    memset(input_errors, 0, sizeof(float) * count * weights->rows);
    matrix_add_product(input_errors, matrix_of(state->errors, count, width),
                       state->transposed[pass->study->board->side], weights->rows);
}

void threats_backward(Pass *pass, const float errors[THREAT_UNITS]) {
    const int count = network_term_count(pass->learner->base.shape);
    memset(pass->threats[1].errors, 0, sizeof(float) * pass->forcing.count * SECOND_THREAT_UNITS);
    backward(pass, 1, errors + FIRST_THREAT_UNITS, pass->threats[0].errors);
    backward(pass, 0, errors, pass->threat_term_errors);
    vector_unclip(pass->threat_term_errors, pass->threat_terms, TERM_CEILING,
                  whole_vectors(pass->forcing.count * count));
    for (int n = 0; n < pass->forcing.count; n++) {
        terms_backward(pass, pass->forcing.points[n], pass->threat_term_errors + n * count);
    }
}
