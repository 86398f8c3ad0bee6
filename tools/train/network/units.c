// Keeps the network's units learning.
//
// A layer's inputs are all positive, so a step that moves its weights together shifts every output far, and
// can leave a unit below zero for good. Centring has the bias cancel that shift at the inputs' mean. A unit
// that is dead all the same, or is new in a wider network, starts afresh, with no weight yet on its output.
#include "base/heap.h"
#include "tools/train/network/learner.h"
#include "tools/train/vectors.h"

#include <math.h>
#include <string.h>

enum {
    // A unit is dead if it fires less than once in so many positions. A side with fewer is left alone.
    RAREST_FIRING = 500,
    MAX_READERS = 4 + RANGE_COUNT,
};

// A fresh unit's output at the inputs' mean.
static const float FRESH_OUTPUT = 0.2F;

typedef struct {
    NetworkLearner *learner;
    Model *model;
    Workspace workspace;          // unrounded
    Activity activity[MAX_SIDES]; // with means for its sums, once the survey is done
    uint64_t seed;
} Survey;

// The layers whose inputs are the hidden units.
typedef struct {
    const Layer *layers[MAX_READERS];
    int count;
} Readers;

static Readers hidden_readers(const Side *side) {
    return (Readers){{&side->value.narrow, &side->risk.narrow, &side->policy,
                      &side->signal_policy[CLOSE_RANGE], &side->signal_policy[LONG_RANGE],
                      &side->threats.policy},
                     MAX_READERS - !side_has_threats(side)};
}

static void run_survey(Survey *survey, GameSpan games) {
    NetworkLearner *learner = survey->learner;
    Losses losses = {0};
    Study study = {.workspace = &survey->workspace,
                   .scratch = vectors_allocate(learner->base.scratch_bytes),
                   .board = heap_require(board_create(RULE_FREESTYLE, MIN_SIDE, MIN_SIDE)),
                   .losses = &losses};
    memset(survey->activity, 0, sizeof survey->activity);
    workspace_fold_all(&survey->workspace);
    learner->survey = survey->activity;
    for (int64_t i = 0; i < games.count; i++) {
        study.game = games.games[i];
        network_study(&learner->base, &study);
    }
    learner->survey = NULL;
    board_destroy(study.board);
    vectors_free(study.scratch, learner->base.scratch_bytes);
    for (Activity *activity = survey->activity; activity < survey->activity + learner->side_count;
         activity++) {
        const float share = 1 / fmaxf((float)activity->positions, 1);
        vector_scale(activity->inputs, share, MAX_INPUTS);
        vector_scale(activity->hidden, share, MAX_BRANCH_INPUTS);
        for (int layer = 0; layer < THREAT_LAYERS; layer++) {
            vector_scale(activity->threat_inputs[layer], 1 / fmaxf((float)activity->forcing_points, 1),
                         MAX_TERMS);
        }
    }
}

static void assign(Survey *survey, const Tensor *tensor, int row, int column, float weight) {
    int index = tensor_offset(tensor, row) + column;
    survey->model->start[index] = weight - survey->workspace.changes[index];
}

static void zero_row(Survey *survey, const Tensor *tensor, int row) {
    for (int column = 0; column < tensor->width; column++) {
        assign(survey, tensor, row, column, 0);
    }
}

static void zero_column(Survey *survey, const Tensor *tensor, int column) {
    for (int row = 0; row < tensor->rows; row++) {
        assign(survey, tensor, row, column, 0);
    }
}

static void zero_output(Survey *survey, const Layer *layer, int column) {
    zero_column(survey, layer->weights, column);
    zero_column(survey, layer->bias, column);
}

static void zero_term(Survey *survey, const Side *side, int term) {
    zero_column(survey, side->class_policy, term);
    if (side_has_threats(side)) {
        zero_row(survey, side->threats.layers[0].weights, term);
    }
}

static void restart_channel(Survey *survey, int channel) {
    const NetworkLearner *learner = survey->learner;
    Random random = {survey->seed + (uint64_t)channel};
    for (int i = 0; i < survey->model->tensor_count; i++) {
        if (learner->by_channel[i]) {
            model_restart_column(survey->model, &survey->model->tensors[i], channel, &random);
        }
    }
    const int channels = (int)learner->base.shape.channels;
    const int signals = (int)learner->base.shape.signals;
    for (const Side *side = learner->sides; side < learner->sides + learner->side_count; side++) {
        for (int role = MOVER; role <= WAITER; role++) {
            int index = role * channels + channel;
            zero_row(survey, side->hidden.weights, index);
            zero_output(survey, &side->policy, index);
            zero_term(survey, side, index);
            if (side_has_threats(side)) {
                zero_row(survey, side->threats.context.weights, index);
            }
        }
        for (int part = 0; part < RANGE_COUNT * 4 && channel < signals; part++) {
            zero_output(survey, &side->signal_policy[part / 4], part % 4 * signals + channel);
            zero_term(survey, side, 2 * channels + part * signals + channel);
        }
    }
}

// The same unit starts alike for every side, so that what the rules share can learn from them all.
static void restart_unit(Survey *survey, const Layer *layer, int unit, const float *input_means) {
    Random random = {random_mix(survey->seed + (uint64_t)unit) + (uint64_t)layer->weights->rows};
    float bias = FRESH_OUTPUT;
    for (int row = 0; row < layer->weights->rows; row++) {
        float weight = random_noise(&random, 1 / sqrtf((float)layer->weights->rows));
        assign(survey, layer->weights, row, unit, weight);
        bias -= weight * input_means[row];
    }
    for (int row = 0; row < layer->bias->rows; row++) {
        assign(survey, layer->bias, row, unit, bias);
    }
}

// Less than one step of the engine's in ten positions.
static bool is_silent(float mean_input, int positions) {
    return positions >= RAREST_FIRING && mean_input < 0.1F / HEAD_SCALE;
}

static bool is_dead(const Activity *activity, int firings) {
    return firings < activity->positions / RAREST_FIRING;
}

// Each of these returns how many were dead.
static int revive_channels(Survey *survey) {
    const int channels = (int)survey->learner->base.shape.channels;
    int dead = 0;
    for (int channel = 0; channel < channels; channel++) {
        int positions = 0;
        float mean = 0;
        for (const Activity *activity = survey->activity; activity < survey->activity + MAX_SIDES;
             activity++) {
            positions += activity->positions;
            mean = fmaxf(mean, activity->inputs[channel] + activity->inputs[channels + channel]);
        }
        if (is_silent(mean, positions)) {
            restart_channel(survey, channel);
            dead++;
        }
    }
    return dead;
}

// `unit` counts through both layers.
static void zero_threat_unit(Survey *survey, const Side *side, int unit) {
    const int input = 2 * (int)survey->learner->base.shape.channels + unit;
    zero_output(survey, &side->threats.context, unit);
    zero_output(survey, &side->threats.policy, unit);
    zero_row(survey, side->hidden.weights, input);
    if (unit >= FIRST_THREAT_UNITS) {
        zero_row(survey, side->hidden.weights, input + SECOND_THREAT_UNITS);
        return;
    }
    for (int row = unit; row < SECOND_THREAT_INPUTS; row += FIRST_THREAT_UNITS) {
        zero_row(survey, side->threats.layers[1].weights, row);
    }
}

static int revive_threat_layer(Survey *survey, const Side *side, const Activity *activity, int index) {
    const Layer *layer = &side->threats.layers[index];
    int dead = 0;
    for (int unit = 0; side_has_threats(side) && unit < layer->weights->width; unit++) {
        if (is_dead(activity, activity->threat_firings[index][unit])) {
            restart_unit(survey, layer, unit, activity->threat_inputs[index]);
            zero_threat_unit(survey, side, index * FIRST_THREAT_UNITS + unit);
            dead++;
        }
    }
    return dead;
}

static int revive_first_threats(Survey *survey, const Side *side, const Activity *activity) {
    return revive_threat_layer(survey, side, activity, 0);
}

static int revive_second_threats(Survey *survey, const Side *side, const Activity *activity) {
    return revive_threat_layer(survey, side, activity, 1);
}

static void zero_hidden_unit(Survey *survey, const Side *side, int unit) {
    const Readers readers = hidden_readers(side);
    const int product =
        side->hidden.weights->width + unit / UNIT_BLOCK * FACTOR_DISTANCE + unit % FACTOR_DISTANCE;
    for (int i = 0; i < readers.count; i++) {
        const Tensor *weights = readers.layers[i]->weights;
        zero_row(survey, weights, unit);
        if (product < weights->rows) {
            zero_row(survey, weights, product);
        }
    }
}

static int revive_hidden(Survey *survey, const Side *side, const Activity *activity) {
    int dead = 0;
    for (int unit = 0; unit < side->hidden.weights->width; unit++) {
        if (is_dead(activity, activity->hidden_firings[unit])) {
            restart_unit(survey, &side->hidden, unit, activity->inputs);
            zero_hidden_unit(survey, side, unit);
            dead++;
        }
    }
    return dead;
}

static int revive_narrow(Survey *survey, const Side *side, const Activity *activity) {
    int dead = 0;
    for (int kind = 0; kind < 2; kind++) {
        const Branch *branch = kind ? &side->risk : &side->value;
        for (int unit = 0; unit < branch->output->width; unit++) {
            if (is_dead(activity, activity->narrow_firings[kind][unit])) {
                restart_unit(survey, &branch->narrow, unit, activity->hidden);
                assign(survey, branch->output, 0, unit, 0);
                dead++;
            }
        }
    }
    return dead;
}

typedef int Reviver(Survey *survey, const Side *side, const Activity *activity);

// Layer by layer, since each needs the means of its new inputs.
static int revive_all(Survey *survey, GameSpan games) {
    static Reviver *const layers[] = {revive_first_threats, revive_second_threats, revive_hidden,
                                      revive_narrow};
    int surveyed = 0;
    run_survey(survey, games);
    int dead = revive_channels(survey);
    for (size_t layer = 0; layer < sizeof layers / sizeof *layers; layer++) {
        if (dead > surveyed) {
            run_survey(survey, games);
            surveyed = dead;
        }
        for (int i = 0; i < survey->learner->side_count; i++) {
            dead += layers[layer](survey, &survey->learner->sides[i], &survey->activity[i]);
        }
    }
    return dead;
}

// Has the bias follow the weights' change times minus the means, and keeps its present value.
static void centre(Workspace *workspace, Model *model, const Layer *layer, const float *means) {
    const Tensor *weights = layer->weights;
    Tie *ties = model->ties + model->rows[layer->centring->first_row + 1].first_tie - weights->rows;
    float *bias = model->parameters + layer->centring->offset;
    for (int row = 0; row < weights->rows; row++) {
        const float *change = workspace->changes + workspace_row(workspace, weights, row);
        for (int unit = 0; unit < weights->width; unit++) {
            bias[unit] += (ties[row].share + means[row]) * change[unit];
        }
        ties[row].share = -means[row];
    }
}

static void centre_layers(Survey *survey) {
    for (int i = 0; i < survey->learner->side_count; i++) {
        const Side *side = &survey->learner->sides[i];
        const Readers readers = hidden_readers(side);
        for (int layer = 0; layer < THREAT_LAYERS && side_has_threats(side); layer++) {
            centre(&survey->workspace, survey->model, &side->threats.layers[layer],
                   survey->activity[i].threat_inputs[layer]);
        }
        if (side_has_threats(side)) {
            centre(&survey->workspace, survey->model, &side->threats.context, survey->activity[i].inputs);
        }
        centre(&survey->workspace, survey->model, &side->hidden, survey->activity[i].inputs);
        for (int k = 0; k < readers.count; k++) {
            centre(&survey->workspace, survey->model, readers.layers[k], survey->activity[i].hidden);
        }
    }
}

static Survey survey_of(Learner *learner) {
    return (Survey){.learner = (NetworkLearner *)learner,
                    .model = &learner->model,
                    .workspace = workspace_create(&learner->model, false)};
}

UnitCount network_prepare(Learner *base, GameSpan games, Random *random) {
    Survey survey = survey_of(base);
    survey.seed = random_next(random);
    const NetworkShape shape = base->shape;
    const uint32_t of_side =
        (shape.pooling == POOLING_THREATS ? THREAT_UNITS : 0) + shape.hidden + 2 * shape.narrow;
    const UnitCount units = {revive_all(&survey, games),
                             (int32_t)(shape.channels + survey.learner->side_count * of_side)};
    centre_layers(&survey);
    workspace_free(&survey.workspace);
    return units;
}

// With means of zero, the parameters alone say what the weights are.
void network_finish(Learner *base) {
    Survey survey = survey_of(base);
    centre_layers(&survey);
    workspace_free(&survey.workspace);
}
