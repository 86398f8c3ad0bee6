// Takes a game through the network: the head, the score and the risk, with the other parts in their turn.
#include "tools/train/network/pass.h"

#include "eval/evaluator.h"

#include <string.h>

static const float HIDDEN_CEILING = (float)MAX_HIDDEN / HEAD_SCALE;

size_t network_scratch_bytes(void) {
    return sizeof(Pass);
}

static void clip_units(float *units, int count, int *firings) {
    vector_clip(units, HIDDEN_CEILING, count);
    for (int i = 0; firings && i < count; i++) {
        firings[i] += units[i] > 0;
    }
}

// The products follow the `count` hidden units.
static void products_forward(float *hidden, int count) {
    for (int first = 0; first < count; first += UNIT_BLOCK) {
        for (int i = 0; i < FACTOR_DISTANCE; i++) {
            hidden[count + first / 2 + i] = hidden[first + i] * hidden[first + FACTOR_DISTANCE + i];
        }
    }
    vector_clip(hidden + count, HIDDEN_CEILING, count / 2);
}

static void products_backward(const float *hidden, float *errors, int count) {
    vector_unclip(errors + count, hidden + count, HIDDEN_CEILING, count / 2);
    for (int first = 0; first < count; first += UNIT_BLOCK) {
        for (int i = 0; i < FACTOR_DISTANCE; i++) {
            const float error = errors[count + first / 2 + i];
            errors[first + i] += error * hidden[first + FACTOR_DISTANCE + i];
            errors[first + FACTOR_DISTANCE + i] += error * hidden[first + i];
        }
    }
}

static float branch_forward(const Pass *pass, const Branch *branch, const float *hidden, float *narrow,
                            int *firings) {
    layer_forward(pass, &branch->narrow, branch->narrow.bias->offset, hidden, narrow);
    clip_units(narrow, branch->output->width, firings);
    return vector_dot(narrow, pass->weights + branch->output->offset, branch->output->width);
}

static void branch_backward(const Pass *pass, const Branch *branch, const float *hidden, const float *narrow,
                            float error, float *hidden_error) {
    const int width = branch->output->width;
    float narrow_error[MAX_UNITS] = {0};
    vector_add_scaled(pass->gradient + branch->output->offset, narrow, error, width);
    vector_add_scaled(narrow_error, pass->weights + branch->output->offset, error, width);
    vector_unclip(narrow_error, narrow, HIDDEN_CEILING, width);
    layer_backward(pass, &branch->narrow, branch->narrow.bias->offset, hidden, narrow_error, hidden_error);
}

static void study_value_and_risk(const Pass *pass, const Sample *sample, Activity *activity,
                                 const float *hidden, float *hidden_error) {
    const Study *study = pass->study;
    const Side *side = pass->sides[study->board->side];
    float value_narrow[MAX_UNITS] = {0};
    float risk_narrow[MAX_UNITS] = {0};
    float logit = branch_forward(pass, &side->value, hidden, value_narrow,
                                 activity ? activity->narrow_firings[0] : NULL);
    float doublings =
        branch_forward(pass, &side->risk, hidden, risk_narrow, activity ? activity->narrow_firings[1] : NULL);
    float risk = (float)risk_usual(study->board) + LEVELS_PER_DOUBLING * doublings;
    float value_error = sample_value_loss(sample, logit, study->losses);
    float risk_error = sample_risk_loss(sample, logit, risk, study->losses);
    if (study->logits) {
        study->logits[study->board->ply] = logit;
    }
    if (study->risks) {
        study->risks[study->board->ply] = risk;
    }
    if (study->learning) {
        branch_backward(pass, &side->value, hidden, value_narrow, value_error, hidden_error);
        branch_backward(pass, &side->risk, hidden, risk_narrow, LEVELS_PER_DOUBLING * risk_error,
                        hidden_error);
    }
}

static void study_position(Pass *pass, const Sample *sample) {
    const Board *board = pass->study->board;
    const Side *side = pass->sides[board->side];
    Activity *activity = pass_activity(pass);
    const int bias = workspace_row(pass->study->workspace, side->hidden.bias, feature_situation(board));
    const int input_count = side->hidden.weights->rows;
    const int hidden_count = side->hidden.weights->width;
    float input[MAX_INPUTS] = {0};
    float hidden[MAX_BRANCH_INPUTS] = {0};
    float hidden_error[MAX_BRANCH_INPUTS] = {0};
    terms_forget(pass);
    pooling_forward(pass, input);
    layer_forward(pass, &side->hidden, bias, input, hidden);
    clip_units(hidden, hidden_count, activity ? activity->hidden_firings : NULL);
    products_forward(hidden, hidden_count);
    study_value_and_risk(pass, sample, activity, hidden, hidden_error);
    if (activity) {
        activity->positions++;
        vector_add(activity->inputs, input, input_count);
        vector_add(activity->hidden, hidden, side->value.narrow.weights->rows);
    } else if (sample->moves.count) {
        policy_study(pass, sample, hidden, hidden_error);
    }
    if (pass->study->learning) {
        float input_error[MAX_INPUTS] = {0};
        products_backward(hidden, hidden_error, hidden_count);
        vector_unclip(hidden_error, hidden, HIDDEN_CEILING, hidden_count);
        layer_backward(pass, &side->hidden, bias, input, hidden_error, input_error);
        pooling_backward(pass, input, input_error);
    }
}

// Puts in use the tensors that are read without asking for each row. A bias does so for its layer's weights.
static void use_side(Workspace *workspace, const Side *side) {
    const Tensor *tensors[] = {side->gates[CLOSE_RANGE],
                               side->gates[LONG_RANGE],
                               side->gates[SENDING],
                               side->hidden.centring,
                               side->value.narrow.bias,
                               side->value.output,
                               side->risk.narrow.bias,
                               side->risk.output,
                               side->policy.bias,
                               side->signal_policy[CLOSE_RANGE].bias,
                               side->signal_policy[LONG_RANGE].bias,
                               side->nearness};
    for (size_t i = 0; i < sizeof tensors / sizeof(const Tensor *); i++) {
        workspace_tensor(workspace, tensors[i]);
    }
}

static Pass *begin_pass(const NetworkLearner *learner, const Study *study) {
    Pass *pass = study->scratch;
    memset(pass, 0, offsetof(Pass, maps));
    pass->learner = learner;
    pass->study = study;
    pass->weights = study->workspace->weights;
    pass->gradient = study->workspace->gradient;
    pass->channels = (int)learner->base.shape.channels;
    pass->map_count = (int)learner->base.shape.signals / SIGNAL_BLOCK;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        pass->sides[colour] = network_side(learner, study->game->rule, colour);
        use_side(study->workspace, pass->sides[colour]);
    }
    for (int map = 0; map < pass->map_count; map++) {
        signals_begin(&pass->maps[map], study, pass->sides, map * SIGNAL_BLOCK);
    }
    if (learner->base.shape.pooling == POOLING_THREATS) {
        threats_begin(pass);
    }
    return pass;
}

void network_study(const Learner *base, const Study *study) {
    float targets[MAX_STONES];
    sample_begin_game(study->board, study->game, study->lambda, targets);
    Pass *pass = begin_pass((const NetworkLearner *)base, study);
    for (int ply = 0, described = 0; ply < study->game->length; ply++) {
        Sample sample;
        sample_prepare(&sample, study->board, study->game, targets);
        if (sample.has_value) {
            points_catch_up(pass, described);
            described = ply;
            study_position(pass, &sample);
        }
        board_play(study->board, study->game->turns[ply].played);
    }
    if (study->learning) {
        points_finish(pass);
    }
}
