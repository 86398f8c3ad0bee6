// The policy in a pass. Terms and their weights have the mover's view first, as in a file.
#include "tools/train/network/pass.h"

#include <string.h>

// What one position's moves share.
typedef struct {
    Pass *pass;
    const Side *side;
    int layer_count, term_count;
    int first_class_row;
    int nearness[2]; // the offset of each row, for the last move and the one before
    const uint8_t *near[2];
    _Alignas(64) float weights[MAX_TERMS + THREAT_UNITS]; // from the hidden units
    float weight_errors[MAX_TERMS + THREAT_UNITS];
} Policy;

static const Layer *policy_layer(const Side *side, int index) {
    return index > RANGE_COUNT ? &side->threats.policy
           : index             ? &side->signal_policy[index - 1]
                               : &side->policy;
}

static void begin_policy(Policy *policy, Pass *pass, const float *hidden) {
    const Board *board = pass->study->board;
    const int urgency = feature_urgency(board);
    policy->pass = pass;
    policy->side = pass->sides[board->side];
    policy->layer_count = 1 + RANGE_COUNT + side_has_threats(policy->side);
    policy->term_count = policy->side->class_policy->width;
    policy->first_class_row = urgency * CLASS_PAIRS;
    for (int back = 0; back < 2; back++) {
        policy->nearness[back] = tensor_offset(policy->side->nearness, 2 * urgency + back);
        policy->near[back] = nearness_to(&pass->learner->nearness, board_recent_move(board, 1 + back));
    }
    for (int i = 0, first = 0; i < policy->layer_count;
         first += policy_layer(policy->side, i++)->bias->width) {
        const Layer *layer = policy_layer(policy->side, i);
        layer_forward(pass, layer, layer->bias->offset, hidden, policy->weights + first);
    }
    memset(policy->weight_errors, 0, (policy->term_count + THREAT_UNITS) * sizeof(float));
}

static int class_offset(const Policy *policy, Point point) {
    return workspace_row(policy->pass->study->workspace, policy->side->class_policy,
                         policy->first_class_row + pass_class_pair(policy->pass, point));
}

static float move_logit(const Policy *policy, Point point, int class_row) {
    Pass *pass = policy->pass;
    const float *terms = terms_of(pass, point);
    return pass->weights[policy->nearness[0] + policy->near[0][point]] +
           pass->weights[policy->nearness[1] + policy->near[1][point]] +
           vector_dot(terms, policy->weights, policy->term_count) +
           vector_dot(terms, pass->weights + class_row, policy->term_count) +
           threats_dot(pass, point, policy->weights + policy->term_count);
}

static void backward_logit(Policy *policy, Point point, int class_row, float error) {
    Pass *pass = policy->pass;
    const float *terms = terms_of(pass, point);
    const float *row_weights = pass->weights + class_row;
    float *row_gradient = pass->gradient + class_row;
    _Alignas(64) float term_errors[MAX_TERMS];
    pass->gradient[policy->nearness[0] + policy->near[0][point]] += error;
    pass->gradient[policy->nearness[1] + policy->near[1][point]] += error;
    for (int i = 0, count = policy->term_count; i < count; i += FLOAT_LANES) {
        const Floats weight_error = SPLAT(error) * FLOATS(terms + i);
        FLOATS(policy->weight_errors + i) += weight_error;
        FLOATS(row_gradient + i) += weight_error;
        FLOATS(term_errors + i) = SPLAT(error) * (FLOATS(policy->weights + i) + FLOATS(row_weights + i));
    }
    terms_backward(pass, point, term_errors);
    threats_dot_backward(pass, point, policy->weights + policy->term_count, error,
                         policy->weight_errors + policy->term_count);
}

void policy_study(Pass *pass, const Sample *sample, const float *hidden, float *hidden_error) {
    Policy policy;
    float logits[MAX_STONES];
    int class_rows[MAX_STONES];
    begin_policy(&policy, pass, hidden);
    for (int i = 0; i < sample->moves.count; i++) {
        class_rows[i] = class_offset(&policy, sample->moves.points[i]);
        logits[i] = move_logit(&policy, sample->moves.points[i], class_rows[i]);
    }
    sample_policy_loss(sample, logits, pass->study->losses);
    if (!pass->study->learning) {
        return;
    }
    if (!pass->study->exact) {
        sample_gather_small_errors(logits, sample->moves.count, pass->study->board->hash);
    }
    for (int i = 0; i < sample->moves.count; i++) {
        if (logits[i] != 0) {
            backward_logit(&policy, sample->moves.points[i], class_rows[i], logits[i]);
        }
    }
    for (int i = 0, first = 0; i < policy.layer_count; first += policy_layer(policy.side, i++)->bias->width) {
        const Layer *layer = policy_layer(policy.side, i);
        layer_backward(pass, layer, layer->bias->offset, hidden, policy.weight_errors + first, hidden_error);
    }
}
