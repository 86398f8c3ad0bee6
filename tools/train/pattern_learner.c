// Logistic regression for the evaluation `pattern`.
#include "base/heap.h"
#include "engine/changes.h"
#include "eval/linear.h"
#include "tools/train/learner.h"

// For one side to move. Each weight is a row.
typedef struct {
    const Tensor *value[2];
    const Tensor *situation;
    const Tensor *shapes[URGENCY_COUNT][2];
    const Tensor *nearness[URGENCY_COUNT];
} SideTensors;

typedef struct {
    Learner base;
    NearnessTable nearness;
    SideTensors sides[2];
} PatternLearner;

static int value_index(const PatternLearner *learner, const Study *study, uint32_t shapes, Colour side,
                       Role role) {
    return workspace_row(study->workspace, learner->sides[side].value[role],
                         feature_combination(study->board, shapes >> 16 * (side ^ role)));
}

// Returns what the last move added to one side's value, and passes `error` back to those weights.
static float value_change(const PatternLearner *learner, const Study *study, Colour side, float error) {
    const Board *board = study->board;
    Workspace *workspace = study->workspace;
    float sum = 0;
    Changes changes;
    changes_since(&changes, board, board->ply - 1);
    for (int i = 0; i < changes.points.count; i++) {
        const Point point = changes.points.points[i];
        for (Role role = MOVER; role <= WAITER; role++) {
            int after = value_index(learner, study, board->shapes[point], side, role);
            int before = value_index(learner, study, changes.before[point], side, role);
            sum += workspace->weights[after] - workspace->weights[before];
            workspace->gradient[after] += error;
            workspace->gradient[before] -= error;
        }
    }
    return sum;
}

static void study_policy(const PatternLearner *learner, const Study *study, const Sample *sample) {
    enum { TERMS = 4 };
    const Board *board = study->board;
    Workspace *workspace = study->workspace;
    const SideTensors *side = &learner->sides[board->side];
    int urgency = feature_urgency(board);
    int terms[MAX_STONES][TERMS];
    float logits[MAX_STONES];
    for (int i = 0; i < sample->moves.count; i++) {
        Point point = sample->moves.points[i];
        logits[i] = 0;
        for (Role role = MOVER; role <= WAITER; role++) {
            int combination = feature_combination(board, board_shapes(board, point, board->side ^ role));
            int nearness = nearness_to(&learner->nearness, board_recent_move(board, 1 + (int)role))[point];
            terms[i][role] = workspace_row(workspace, side->shapes[urgency][role], combination);
            terms[i][2 + role] =
                workspace_row(workspace, side->nearness[urgency], (int)role * NEARNESS_COUNT + nearness);
            logits[i] += workspace->weights[terms[i][role]] + workspace->weights[terms[i][2 + role]];
        }
    }
    sample_policy_loss(sample, logits, study->losses);
    for (int i = 0; study->learning && i < sample->moves.count; i++) {
        for (int term = 0; term < TERMS; term++) {
            workspace->gradient[terms[i][term]] += logits[i];
        }
    }
}

static void study_game(const Learner *base, const Study *study) {
    const PatternLearner *learner = (const PatternLearner *)base;
    const TrainingGame *game = study->game;
    Board *board = study->board;
    float targets[MAX_STONES];
    float sums[2] = {0, 0};
    float errors[MAX_STONES] = {0};
    sample_begin_game(board, game, study->lambda, targets);
    for (int ply = 0; ply < game->length; ply++) {
        Sample sample;
        sample_prepare(&sample, board, game, targets);
        int situation =
            workspace_row(study->workspace, learner->sides[board->side].situation, feature_situation(board));
        float logit = sums[board->side] + study->workspace->weights[situation];
        if (study->logits) {
            study->logits[ply] = logit;
        }
        errors[ply] = sample.has_value ? sample_value_loss(&sample, logit, study->losses) : 0;
        if (study->learning) {
            study->workspace->gradient[situation] += errors[ply];
        }
        if (sample.moves.count) {
            study_policy(learner, study, &sample);
        }
        board_play(board, game->turns[ply].played);
        sums[BLACK] += value_change(learner, study, BLACK, 0);
        sums[WHITE] += value_change(learner, study, WHITE, 0);
    }

    // A move's changes stay in every later position's sum, so they answer for all the later errors.
    float later[2] = {0, 0};
    for (int ply = game->length - 1; study->learning && ply >= 0; ply--) {
        value_change(learner, study, BLACK, later[BLACK]);
        value_change(learner, study, WHITE, later[WHITE]);
        later[ply % 2] += errors[ply];
        board_undo(board);
    }
}

static void transfer_side(const Transfer *transfer, const SideTensors *side, size_t start) {
    const size_t table_bytes = COMBINATION_COUNT * sizeof(int16_t);
    transfer_whole(transfer, side->situation, start + offsetof(LinearWeights, situation));
    for (Role role = MOVER; role <= WAITER; role++) {
        transfer_whole(transfer, side->value[role],
                       start + offsetof(LinearWeights, value) + role * table_bytes);
    }
    for (int urgency = 0; urgency < URGENCY_COUNT; urgency++) {
        size_t policy = start + offsetof(LinearWeights, policy) + urgency * sizeof(LinearPolicy);
        transfer_whole(transfer, side->nearness[urgency], policy + offsetof(LinearPolicy, nearness));
        for (Role role = MOVER; role <= WAITER; role++) {
            transfer_whole(transfer, side->shapes[urgency][role],
                           policy + offsetof(LinearPolicy, shapes) + role * table_bytes);
        }
    }
}

static void transfer_file(const Learner *base, Rule rule, const Transfer *transfer) {
    const Weights *file = transfer->target ? transfer->target : transfer->source;
    for (int side = 0; side < side_count(rule); side++) {
        size_t start = (size_t)(side % side_count(file->rule)) * sizeof(LinearWeights);
        transfer_side(transfer, &((const PatternLearner *)base)->sides[side], start);
    }
}

static const Tensor *add_plain(Model *model, int count, float scale) {
    return model_add(model, (Tensor){count, 1, sizeof(int16_t), scale, .rate_scale = 2, .decay = 0.1F});
}

static const Tensor *add_combinations(Model *model, float scale, float rate_scale) {
    const Tensor *table = model_add(
        model, (Tensor){COMBINATION_COUNT, 1, sizeof(int16_t), scale, .rate_scale = rate_scale, .decay = 1});
    learner_tie_combinations(model, table,
                             model_add(model, (Tensor){COMBINATION_FACTORS, 1, .rate_scale = rate_scale}));
    return table;
}

static void add_side(Model *model, SideTensors *side) {
    const float value_scale = SCORE_SCALE * VALUE_STEPS;
    side->situation = add_plain(model, SITUATION_COUNT, value_scale);
    for (Role role = MOVER; role <= WAITER; role++) {
        side->value[role] = add_combinations(model, value_scale, 0.2F);
    }
    for (int urgency = 0; urgency < URGENCY_COUNT; urgency++) {
        side->nearness[urgency] = add_plain(model, 2 * NEARNESS_COUNT, LOGIT_SCALE);
        for (Role role = MOVER; role <= WAITER; role++) {
            side->shapes[urgency][role] = add_combinations(model, LOGIT_SCALE, 2);
        }
    }
}

Learner *pattern_learner_create(Rule rule) {
    PatternLearner *learner = heap_allocate(1, sizeof *learner);
    learner->base =
        (Learner){.evaluation = EVALUATION_PATTERN, .study = study_game, .transfer = transfer_file};
    nearness_table_init(&learner->nearness);
    for (int side = 0; side < side_count(rule); side++) {
        add_side(&learner->base.model, &learner->sides[side]);
    }
    learner->sides[WHITE] = learner->sides[side_count(rule) - 1];
    learner->base.version_2_size = learner->base.model.size;
    model_begin(&learner->base.model);
    return &learner->base;
}
