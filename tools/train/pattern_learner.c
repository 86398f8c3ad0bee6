// Logistic regression for the evaluation `pattern`.
#include "base/heap.h"
#include "eval/linear.h"
#include "tools/train/learner.h"

// Offsets into the model, for one side to move.
typedef struct {
    int value[2];
    int situation;
    int shapes[URGENCY_COUNT][2];
    int nearness[URGENCY_COUNT];
} Layout;

typedef struct {
    Learner base;
    NearnessTable nearness;
    Layout sides[2];
} PatternLearner;

static int value_index(const PatternLearner *learner, const Board *board, uint32_t shapes, Colour side,
                       Role role) {
    return learner->sides[side].value[role] + feature_combination(board, shapes >> 16 * (side ^ role));
}

static float value_change(const PatternLearner *learner, const Board *board, int ply, Colour side) {
    const float *weights = learner->base.model.weights;
    float sum = 0;
    for (const Change *change = board_changes(board, ply); change < board_changes(board, ply + 1); change++) {
        for (Role role = MOVER; role <= WAITER; role++) {
            sum += weights[value_index(learner, board, change->after, side, role)] -
                   weights[value_index(learner, board, change->before, side, role)];
        }
    }
    return sum;
}

static void backward_change(const PatternLearner *learner, const Study *study, int ply, Colour side,
                            float error) {
    const Board *board = study->board;
    for (const Change *change = board_changes(board, ply); change < board_changes(board, ply + 1); change++) {
        for (Role role = MOVER; role <= WAITER; role++) {
            study->gradient[value_index(learner, board, change->after, side, role)] += error;
            study->gradient[value_index(learner, board, change->before, side, role)] -= error;
        }
    }
}

static void study_policy(const PatternLearner *learner, const Study *study, const Sample *sample) {
    enum { TERMS = 4 };
    const Board *board = study->board;
    const Layout *layout = &learner->sides[board->side];
    int urgency = feature_urgency(board);
    int terms[MAX_STONES][TERMS];
    float logits[MAX_STONES];
    for (int i = 0; i < sample->moves.count; i++) {
        Point point = sample->moves.points[i];
        logits[i] = 0;
        for (Role role = MOVER; role <= WAITER; role++) {
            Shapes shapes = board_shapes(board, point, board->side ^ role);
            terms[i][role] = layout->shapes[urgency][role] + feature_combination(board, shapes);
            terms[i][2 + role] =
                layout->nearness[urgency] + (int)role * NEARNESS_COUNT +
                nearness_to(&learner->nearness, board_recent_move(board, 1 + (int)role))[point];
            logits[i] +=
                learner->base.model.weights[terms[i][role]] + learner->base.model.weights[terms[i][2 + role]];
        }
    }
    sample_policy_loss(sample, logits, study->losses);
    for (int i = 0; study->gradient && i < sample->moves.count; i++) {
        for (int term = 0; term < TERMS; term++) {
            study->gradient[terms[i][term]] += logits[i];
        }
    }
}

static void study_game(const Learner *base, const Study *study) {
    const PatternLearner *learner = (const PatternLearner *)base;
    Board *board = study->board;
    float sums[2] = {0, 0};
    float errors[MAX_STONES] = {0};
    for (int ply = 0; ply < study->game->length; ply++) {
        Sample sample;
        sample_prepare(&sample, board, study->game, study->targets);
        int situation = learner->sides[board->side].situation + feature_situation(board);
        float logit = sums[board->side] + base->model.weights[situation];
        if (study->logits) {
            study->logits[ply] = logit;
        }
        errors[ply] = sample.has_value ? sample_value_loss(&sample, logit, study->losses) : 0;
        if (study->gradient) {
            study->gradient[situation] += errors[ply];
        }
        if (sample.moves.count) {
            study_policy(learner, study, &sample);
        }
        board_play(board, study->game->turns[ply].played);
        sums[BLACK] += value_change(learner, board, ply, BLACK);
        sums[WHITE] += value_change(learner, board, ply, WHITE);
    }

    // A move's changes stay in every later position's sum, so they answer for all the later errors.
    float later[2] = {0, 0};
    for (int ply = study->game->length - 1; study->gradient && ply >= 0; ply--) {
        backward_change(learner, study, ply, BLACK, later[BLACK]);
        backward_change(learner, study, ply, WHITE, later[WHITE]);
        later[ply % 2] += errors[ply];
    }
}

static int add_plain(Model *model, size_t file_offset, int count, float scale, int twin) {
    return model_add(model, (Tensor){file_offset, count, 1, sizeof(int16_t), scale, .rate_scale = 2,
                                     .decay = 0.1F, .twin = twin});
}

static int add_combinations(Model *model, size_t file_offset, float scale, float rate_scale, int twin) {
    int table = model_add(model, (Tensor){file_offset, COMBINATION_COUNT, 1, sizeof(int16_t), scale,
                                          .rate_scale = rate_scale, .decay = 1, .twin = twin});
    learner_tie_combinations(
        model, table, model_add(model, (Tensor){0, COMBINATION_FACTORS, 1, .rate_scale = rate_scale}), 1);
    return table;
}

static void lay_out(Model *model, size_t start, Layout *layout, const Layout *twin) {
    const float value_scale = SCORE_SCALE * VALUE_STEPS;
    const size_t table_bytes = COMBINATION_COUNT * sizeof(int16_t);
    layout->situation = add_plain(model, start + offsetof(LinearWeights, situation), SITUATION_COUNT,
                                  value_scale, twin->situation);
    for (Role role = MOVER; role <= WAITER; role++) {
        size_t offset = start + offsetof(LinearWeights, value) + role * table_bytes;
        layout->value[role] = add_combinations(model, offset, value_scale, 0.2F, twin->value[role]);
    }
    for (int urgency = 0; urgency < URGENCY_COUNT; urgency++) {
        size_t policy = start + offsetof(LinearWeights, policy) + urgency * sizeof(LinearPolicy);
        layout->nearness[urgency] = add_plain(model, policy + offsetof(LinearPolicy, nearness),
                                              2 * NEARNESS_COUNT, LOGIT_SCALE, twin->nearness[urgency]);
        for (Role role = MOVER; role <= WAITER; role++) {
            size_t offset = policy + offsetof(LinearPolicy, shapes) + role * table_bytes;
            layout->shapes[urgency][role] =
                add_combinations(model, offset, LOGIT_SCALE, 2, twin->shapes[urgency][role]);
        }
    }
}

Learner *pattern_learner_create(Rule rule) {
    PatternLearner *learner = heap_allocate(1, sizeof *learner);
    learner->base = (Learner){{.evaluation = EVALUATION_PATTERN, .rule = rule}, study_game};
    nearness_table_init(&learner->nearness);
    for (int side = 0; side < side_count(rule); side++) {
        lay_out(&learner->base.model, side * sizeof(LinearWeights), &learner->sides[side],
                &learner->sides[BLACK]);
    }
    learner->sides[WHITE] = learner->sides[side_count(rule) - 1];
    return &learner->base;
}
