// Back-propagation for the evaluation `network`.
//
// A move changes few points, and a point keeps its features for many plies. So a game is studied as a whole:
// features are computed once when they change, gather gradient while they last, and pass it to their rows
// once.
#include "base/heap.h"
#include "eval/network/network.h"
#include "tools/train/network_layout.h"
#include "tools/train/signals.h"
#include "tools/train/vectors.h"

#include <stdlib.h>
#include <string.h>

static const float ROW_SUM_CEILING = (float)MAX_ROW_SUM / ROW_SCALE;
static const float HIDDEN_CEILING = (float)MAX_HIDDEN / HEAD_SCALE;
static const float SUM_SHRINK = (float)ROW_SCALE / HEAD_SCALE;
static const float LINK_SHRINK = (float)(ROW_SCALE * ROW_SCALE >> LINK_SHIFT) / HEAD_SCALE;
static const float LINK_CEILING = (float)INT16_MAX / HEAD_SCALE;

enum { POLICY_WEIGHTS = CHANNELS + 2 * SIGNALS };

// Arrays of CHANNELS hold Black's view, then White's, unless they say otherwise.
typedef struct {
    float clipped[CHANNELS];  // the sums of its rows
    float features[CHANNELS]; // their squares
    float gradient[CHANNELS];
    int rows[2][VIEW_ROWS];
} PointState;

typedef struct {
    const NetworkLearner *learner;
    const Study *study;
    const float *weights;
    float sum[CHANNELS];
    float sum_gradient[CHANNELS]; // over all plies so far; a point's share is what it grows while the point
                                  // lasts
    uint16_t awake[POINT_COUNT];
    SignalMap signals;
    PointState points[POINT_COUNT];
} Pass;

static float clip(float value, float ceiling) {
    value = value > 0 ? value : 0;
    return value < ceiling ? value : ceiling;
}

// Stops the gradient where the activation was clipped.
static void gate(float *restrict gradient, const float *restrict activations, float ceiling, int count) {
    for (int i = 0; i < count; i++) {
        float kept = activations[i] > 0 ? gradient[i] : 0;
        gradient[i] = activations[i] < ceiling ? kept : 0;
    }
}

static void retire_point(Pass *pass, Point point) {
    PointState *state = &pass->points[point];
    if (!pass->awake[point]) {
        return;
    }
    pass->awake[point] = false;
    vector_add_scaled(pass->sum, state->features, -1, CHANNELS);
    signals_withdraw(&pass->signals, point, state->gradient);
    if (!pass->study->gradient) {
        return;
    }
    vector_add(state->gradient, pass->sum_gradient, CHANNELS);
    for (int i = 0; i < CHANNELS; i++) {
        state->gradient[i] *= 2 * state->clipped[i];
    }
    gate(state->gradient, state->clipped, ROW_SUM_CEILING, CHANNELS);
    for (int view = 0; view < 2; view++) {
        for (int row = 0; row < VIEW_ROWS; row++) {
            vector_add(pass->study->gradient + state->rows[view][row], state->gradient + view * VIEW_CHANNELS,
                       VIEW_CHANNELS);
        }
    }
}

static void describe_point(Pass *pass, Point point) {
    const NetworkLearner *learner = pass->learner;
    const Board *board = pass->study->board;
    PointState *state = &pass->points[point];
    PointRows found;
    PointInputs inputs = inputs_read(board, point);
    inputs_to_rows(learner->input_tables, board, point, &inputs, &found);
    for (Colour view = BLACK; view <= WHITE; view++) {
        int *rows = state->rows[view];
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            rows[direction] =
                learner->windows[direction / 2] + found.windows[direction][view] * VIEW_CHANNELS;
        }
        rows[DIRECTION_COUNT] = learner->rings + found.rings[view] * VIEW_CHANNELS;
        for (int other = 0; other < 2; other++) {
            rows[DIRECTION_COUNT + 1 + other] =
                learner->sides[view].shapes[other] + found.combinations[view ^ other] * VIEW_CHANNELS;
        }
        float sums[VIEW_CHANNELS] = {0};
        for (int row = 0; row < VIEW_ROWS; row++) {
            vector_add(sums, pass->weights + rows[row], VIEW_CHANNELS);
        }
        for (int i = 0; i < VIEW_CHANNELS; i++) {
            state->clipped[view * VIEW_CHANNELS + i] = clip(sums[i], ROW_SUM_CEILING);
        }
    }
    const bool rounded = learner->base.model.rounded;
    for (int i = 0; i < CHANNELS; i++) {
        float steps = state->clipped[i] * state->clipped[i] * ROW_SCALE;
        state->features[i] = (rounded ? (float)(int)steps : steps) / ROW_SCALE;
        state->gradient[i] = -pass->sum_gradient[i];
    }
    vector_add(pass->sum, state->features, CHANNELS);
    signals_send(&pass->signals, point, state->features);
    pass->awake[point] = true;
}

// Between Black-then-White and mover-then-waiter, either way.
static inline void turn_views(const float *from, int view_width, Colour side, float factor, float *to) {
    for (int i = 0; i < 2 * view_width; i++) {
        to[i] = factor * from[i ^ (int)side * view_width];
    }
}

// The same for a policy, which weighs features, then received signals, then echoed ones.
static void turn_policy(const float *from, Colour side, float *to) {
    turn_views(from, VIEW_CHANNELS, side, 1, to);
    for (int first = CHANNELS; first < POLICY_WEIGHTS; first += SIGNALS) {
        turn_views(from + first, VIEW_SIGNALS, side, 1, to + first);
    }
}

static inline void forward(const Pass *pass, const float *input, int count, int weights, int bias, int width,
                           float *output) {
    float sums[CHANNELS];
    memcpy(sums, pass->weights + bias, width * sizeof(float));
    for (int i = 0; i < count; i++) {
        vector_add_scaled(sums, pass->weights + weights + i * width, input[i], width);
    }
    memcpy(output, sums, width * sizeof(float));
}

// An input of zero was clipped, so nothing flows back through it.
static inline void backward(const Pass *pass, const float *input, int count, int weights, int bias, int width,
                            const float *error, float *input_error) {
    float *gradient = pass->study->gradient;
    vector_add(gradient + bias, error, width);
    for (int i = 0; i < count; i++) {
        if (input[i] != 0) {
            vector_add_scaled(gradient + weights + i * width, error, input[i], width);
            input_error[i] += vector_dot(pass->weights + weights + i * width, error, width);
        }
    }
}

static float branch_forward(const Pass *pass, const BranchLayout *branch, const float *hidden,
                            float *narrow) {
    forward(pass, hidden, HIDDEN, branch->narrow, branch->narrow_bias, NARROW, narrow);
    for (int i = 0; i < NARROW; i++) {
        narrow[i] = clip(narrow[i], HIDDEN_CEILING);
    }
    return vector_dot(narrow, pass->weights + branch->output, NARROW);
}

static void branch_backward(const Pass *pass, const BranchLayout *branch, const float *hidden,
                            const float *narrow, float error, float *hidden_error) {
    float narrow_error[NARROW] = {0};
    vector_add_scaled(pass->study->gradient + branch->output, narrow, error, NARROW);
    vector_add_scaled(narrow_error, pass->weights + branch->output, error, NARROW);
    gate(narrow_error, narrow, HIDDEN_CEILING, NARROW);
    backward(pass, hidden, HIDDEN, branch->narrow, branch->narrow_bias, NARROW, narrow_error, hidden_error);
}

static void study_value_and_risk(const Pass *pass, const Sample *sample, const float *hidden,
                                 float *hidden_error) {
    const Study *study = pass->study;
    const SideLayout *side = &pass->learner->sides[study->board->side];
    float value_narrow[NARROW];
    float risk_narrow[NARROW];
    float logit = branch_forward(pass, &side->value, hidden, value_narrow);
    float risk = (float)risk_usual(study->board) +
                 LEVELS_PER_DOUBLING * branch_forward(pass, &side->risk, hidden, risk_narrow);
    float value_error = sample_value_loss(sample, logit, study->losses);
    float risk_error = sample_risk_loss(sample, logit, risk, study->losses);
    if (study->logits) {
        study->logits[study->board->ply] = logit;
    }
    if (study->risks) {
        study->risks[study->board->ply] = risk;
    }
    if (study->gradient) {
        branch_backward(pass, &side->value, hidden, value_narrow, value_error, hidden_error);
        branch_backward(pass, &side->risk, hidden, risk_narrow, LEVELS_PER_DOUBLING * risk_error,
                        hidden_error);
    }
}

static void study_policy(Pass *pass, const Sample *sample, const float *hidden, float *hidden_error) {
    const Study *study = pass->study;
    const Board *board = study->board;
    const SideLayout *side = &pass->learner->sides[board->side];
    float output[POLICY_WEIGHTS];
    float policy[POLICY_WEIGHTS];
    forward(pass, hidden, HIDDEN, side->policy, side->policy_bias, CHANNELS, output);
    forward(pass, hidden, HIDDEN, side->signal_policy, side->signal_policy_bias, 2 * SIGNALS,
            output + CHANNELS);
    turn_policy(output, board->side, policy);

    float logits[MAX_STONES];
    int nearness[MAX_STONES][2];
    for (int i = 0; i < sample->moves.count; i++) {
        Point point = sample->moves.points[i];
        logits[i] = pass->awake[point] ? vector_dot(pass->points[point].features, policy, CHANNELS) : 0;
        logits[i] += signals_logit(&pass->signals, point, policy + CHANNELS);
        for (int back = 0; back < 2; back++) {
            nearness[i][back] =
                side->nearness + (2 * feature_urgency(board) + back) * PADDED_NEARNESS +
                nearness_to(&pass->learner->nearness, board_recent_move(board, 1 + back))[point];
            logits[i] += pass->weights[nearness[i][back]];
        }
    }
    sample_policy_loss(sample, logits, study->losses);
    if (!study->gradient) {
        return;
    }

    float policy_error[POLICY_WEIGHTS] = {0};
    for (int i = 0; i < sample->moves.count; i++) {
        Point point = sample->moves.points[i];
        study->gradient[nearness[i][0]] += logits[i];
        study->gradient[nearness[i][1]] += logits[i];
        signals_backward_policy(&pass->signals, point, policy + CHANNELS, logits[i], policy_error + CHANNELS);
        if (pass->awake[point]) {
            vector_add_scaled(policy_error, pass->points[point].features, logits[i], CHANNELS);
            vector_add_scaled(pass->points[point].gradient, policy, logits[i], CHANNELS);
        }
    }
    turn_policy(policy_error, board->side, output);
    backward(pass, hidden, HIDDEN, side->policy, side->policy_bias, CHANNELS, output, hidden_error);
    backward(pass, hidden, HIDDEN, side->signal_policy, side->signal_policy_bias, 2 * SIGNALS,
             output + CHANNELS, hidden_error);
}

static void study_position(Pass *pass, const Sample *sample) {
    const Board *board = pass->study->board;
    const SideLayout *side = &pass->learner->sides[board->side];
    int bias = side->hidden_bias + feature_situation(board) * HIDDEN;
    float links[LINKS];
    float input[INPUTS];
    float hidden[HIDDEN];
    float hidden_error[HIDDEN] = {0};
    signals_link(&pass->signals, links);
    turn_views(pass->sum, VIEW_CHANNELS, board->side, SUM_SHRINK, input);
    turn_views(links, VIEW_LINKS, board->side, LINK_SHRINK, input + CHANNELS);
    for (int i = CHANNELS; i < INPUTS; i++) {
        input[i] = clip(input[i], LINK_CEILING);
    }
    forward(pass, input, INPUTS, side->hidden, bias, HIDDEN, hidden);
    for (int i = 0; i < HIDDEN; i++) {
        hidden[i] = clip(hidden[i], HIDDEN_CEILING);
    }
    study_value_and_risk(pass, sample, hidden, hidden_error);
    if (sample->moves.count) {
        study_policy(pass, sample, hidden, hidden_error);
    }
    if (pass->study->gradient) {
        float input_error[INPUTS] = {0};
        float link_error[LINKS];
        float sum_error[CHANNELS];
        gate(hidden_error, hidden, HIDDEN_CEILING, HIDDEN);
        backward(pass, input, INPUTS, side->hidden, bias, HIDDEN, hidden_error, input_error);
        turn_views(input_error, VIEW_CHANNELS, board->side, SUM_SHRINK, sum_error);
        vector_add(pass->sum_gradient, sum_error, CHANNELS);
        gate(input_error + CHANNELS, input + CHANNELS, LINK_CEILING, LINKS);
        turn_views(input_error + CHANNELS, VIEW_LINKS, board->side, LINK_SHRINK, link_error);
        signals_backward_links(&pass->signals, link_error);
    }
}

// Takes in the moves played since `ply`.
static void catch_up(Pass *pass, int ply) {
    const Board *board = pass->study->board;
    PointList changed;
    inputs_list_changed(&changed, board, ply, pass->awake);
    for (int i = 0; i < changed.count; i++) {
        retire_point(pass, changed.points[i]);
        describe_point(pass, changed.points[i]);
    }
    for (; ply < board->ply; ply++) {
        retire_point(pass, board->history[ply].point);
    }
}

static void study_game(const Learner *base, const Study *study) {
    Pass *pass = heap_resize(NULL, 1, sizeof *pass);
    memset(pass, 0, offsetof(Pass, points));
    pass->learner = (const NetworkLearner *)base;
    pass->study = study;
    pass->signals.rounded = base->model.rounded;
    pass->weights = base->model.weights;
    for (int ply = 0, described = 0; ply < study->game->length; ply++) {
        Sample sample;
        sample_prepare(&sample, study->board, study->game, study->targets);
        if (sample.has_value) {
            catch_up(pass, described);
            described = ply;
            study_position(pass, &sample);
        }
        board_play(study->board, study->game->turns[ply].played);
    }
    for (Point point = 0; point < POINT_COUNT; point++) {
        retire_point(pass, point);
    }
    free(pass);
}

Learner *network_learner_create(Rule rule) {
    NetworkLearner *learner = heap_allocate(1, sizeof *learner);
    learner->base = (Learner){{.evaluation = EVALUATION_NETWORK, .rule = rule}, study_game};
    network_lay_out(learner);
    return &learner->base;
}
