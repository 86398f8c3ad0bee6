// Back-propagation for the evaluation `network`.
//
// A move changes few points, and a point keeps its features for many plies. So a game is studied as a whole:
// features are computed once when they change, gather gradient while they last, and pass it to their rows
// once.
#include "eval/evaluator.h"
#include "tools/train/network/learner.h"
#include "tools/train/network/signals.h"
#include "tools/train/vectors.h"

#include <math.h>
#include <string.h>

static const float ROW_SUM_CEILING = (float)MAX_ROW_SUM / ROW_SCALE;
static const float HIDDEN_CEILING = (float)MAX_HIDDEN / HEAD_SCALE;
static const float INPUT_CEILING = (float)MAX_INPUT / HEAD_SCALE;
static const float SUM_SHRINK = (float)ROW_SCALE / HEAD_SCALE;
static const float LINK_SHRINK = (float)(ROW_SCALE * ROW_SCALE >> LINK_SHIFT) / HEAD_SCALE;
// Most moves are so unlikely that their errors are not worth passing back.
static const float LEAST_POLICY_ERROR = 1e-4F;

enum { MAX_MAPS = MAX_SIGNALS / SIGNAL_BLOCK };

// Arrays of channels hold Black's view, then White's.
typedef struct {
    int rows[2][VIEW_ROWS];
    PointGates gates;
    float *features; // the squares of the next
    float *clipped;  // the sums of its rows
    float *gradient;
} PointState;

typedef struct {
    const NetworkLearner *learner;
    const Study *study;
    const Side *sides[2];
    const float *weights;
    float *gradient;
    int channels, map_count;
    int arrays_used;
    uint32_t active[POINT_COUNT];
    _Alignas(64) float sum[2 * MAX_CHANNELS];
    // Over all plies so far; a point's share is what it grows while the point lasts.
    float sum_gradient[2 * MAX_CHANNELS];
    SignalMap maps[MAX_MAPS];
    float terms[MAX_STONES][MAX_MAPS * MAP_TERMS];   // by move
    float arrays[MAX_STONES * 3 * 2 * MAX_CHANNELS]; // the points', packed so that they suit the cache
    PointState points[POINT_COUNT];
} Pass;

size_t network_scratch_bytes(void) {
    return sizeof(Pass);
}

static void find_gates(const Pass *pass, Point point, PointGates *gates) {
    const Board *board = pass->study->board;
    for (Colour view = BLACK; view <= WHITE; view++) {
        const Tensor tensor = *pass->sides[view]->gates;
        const Shapes own = board_shapes(board, point, view);
        const Shapes other = board_shapes(board, point, opponent(view));
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            int row = (int)shapes_along(own, direction) * SHAPE_COUNT + (int)shapes_along(other, direction);
            gates->rows[direction][view] = tensor_offset(&tensor, row);
        }
    }
}

// Takes the point's features out of the sum, and passes their gradient back. It goes on sending.
static void retire_features(Pass *pass, Point point) {
    const PointState state = pass->points[point];
    const int channels = pass->channels;
    float *gradient = pass->gradient;
    vector_add_scaled(pass->sum, state.features, -1, whole_vectors(2 * channels));
    if (!pass->study->learning) {
        return;
    }
    for (int map = 0; map < pass->map_count; map++) {
        signals_backward(&pass->maps[map], point, &pass->points[point].gates, state.gradient, channels);
    }
#pragma GCC unroll 2
    for (int view = 0; view < 2; view++) {
        for (int lane = 0, i = view * channels; lane < channels; lane += FLOAT_LANES, i += FLOAT_LANES) {
            const Floats clipped = FLOATS(state.clipped + i);
            const Floats unclipped =
                (FLOATS(state.gradient + i) + FLOATS(pass->sum_gradient + i)) * 2 * clipped;
            const Floats error = (Floats)((Ints)unclipped & (clipped < SPLAT(ROW_SUM_CEILING)));
#pragma GCC unroll 8
            for (int row = 0; row < VIEW_ROWS; row++) {
                FLOATS(gradient + state.rows[view][row] + lane) += error;
            }
        }
    }
}

static void find_rows(Pass *pass, Point point, int rows[2][VIEW_ROWS]) {
    const NetworkLearner *learner = pass->learner;
    Workspace *workspace = pass->study->workspace;
    PointRows found;
    PointInputs inputs = inputs_read(pass->study->board, point);
    inputs_to_rows(learner->input_tables, pass->study->board, point, &inputs, &found);
    for (Colour view = BLACK; view <= WHITE; view++) {
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            rows[view][direction] =
                workspace_row(workspace, learner->windows[direction / 2], found.windows[direction][view]);
        }
        rows[view][DIRECTION_COUNT] = workspace_row(workspace, learner->rings, found.rings[view]);
        for (int other = 0; other < 2; other++) {
            rows[view][DIRECTION_COUNT + 1 + other] =
                workspace_row(workspace, pass->sides[view]->shapes[other], found.combinations[view ^ other]);
        }
    }
}

static void sum_rows(const float *weights, const int rows[VIEW_ROWS], int channels, float *restrict clipped) {
    for (int i = 0; i < channels; i++) {
        float sum = 0;
#pragma GCC unroll 8
        for (int row = 0; row < VIEW_ROWS; row++) {
            sum += (weights + rows[row])[i];
        }
        clipped[i] = clip(sum, ROW_SUM_CEILING);
    }
}

static void send_signals(Pass *pass, Point point) {
    for (int map = 0; map < pass->map_count; map++) {
        signals_send(&pass->maps[map], point, &pass->points[point].gates, pass->points[point].features,
                     pass->channels);
    }
}

static void describe_point(Pass *pass, Point point) {
    PointState *state = &pass->points[point];
    const int channels = whole_vectors(pass->channels);
    const bool rounded = pass->study->workspace->rounded;
    if (pass->active[point]) {
        retire_features(pass, point);
    } else {
        state->features = pass->arrays + pass->arrays_used;
        state->clipped = state->features + 2 * channels;
        state->gradient = state->clipped + 2 * channels;
        pass->arrays_used += 3 * 2 * channels;
        pass->active[point] = true;
    }
    find_rows(pass, point, state->rows);
    const PointState arrays = *state;
    sum_rows(pass->weights, arrays.rows[BLACK], channels, arrays.clipped);
    sum_rows(pass->weights, arrays.rows[WHITE], channels, arrays.clipped + channels);
    for (int i = 0; i < 2 * channels; i += FLOAT_LANES) {
        Floats features = FLOATS(arrays.clipped + i) * FLOATS(arrays.clipped + i);
        floats_round_down(&features, ROW_SCALE, rounded);
        FLOATS(arrays.features + i) = features;
        FLOATS(arrays.gradient + i) = -FLOATS(pass->sum_gradient + i);
        FLOATS(pass->sum + i) += features;
    }
    find_gates(pass, point, &state->gates);
    send_signals(pass, point);
}

// Takes in the moves played since `ply`.
static void catch_up(Pass *pass, int ply) {
    const Board *board = pass->study->board;
    PointList changed;
    inputs_list_changed(&changed, board, ply, pass->active);
    for (int i = 0; i < changed.count; i++) {
        describe_point(pass, changed.points[i]);
    }
    for (; ply < board->ply; ply++) {
        Point stone = board->history[ply].point;
        if (pass->active[stone]) {
            retire_features(pass, stone);
            memset(pass->points[stone].features, 0, 2 * sizeof(float) * pass->channels);
            send_signals(pass, stone);
            pass->active[stone] = false;
        }
    }
}

// Between Black-then-White and mover-then-waiter, either way.
static void turn_views(const float *from, int width, Colour side, float factor, float *restrict to) {
    for (int view = 0; view < 2; view++) {
        const float *turned = from + (view ^ (int)side) * width;
        for (int i = 0; i < width; i++) {
            to[view * width + i] = factor * turned[i];
        }
    }
}

// `bias` is an offset, since it may be any row of the layer's.
static void forward(const Pass *pass, const Layer *layer, int bias, const float *input, float *output) {
    const Tensor *tensor = layer->weights;
    for (int first = 0; first < tensor->width; first += UNIT_BLOCK) {
        Floats sums[UNIT_BLOCK / FLOAT_LANES];
        memcpy(sums, pass->weights + bias + first, sizeof sums);
        const float *row = pass->weights + tensor->offset + first;
        for (int i = 0; i < tensor->rows; i++, row += tensor->width) {
#pragma GCC unroll 4
            for (int k = 0; k < UNIT_BLOCK / FLOAT_LANES; k++) {
                sums[k] += SPLAT(input[i]) * FLOATS(row + k * FLOAT_LANES);
            }
        }
        memcpy(output + first, sums, sizeof sums);
    }
}

// An input of zero was clipped, so nothing flows back through it.
static void backward(const Pass *pass, const Layer *layer, int bias, const float *input, const float *error,
                     float *input_error) {
    const Tensor *tensor = layer->weights;
    const int width = whole_vectors(tensor->width);
    vector_add(pass->gradient + bias, error, width);
    for (int i = 0; i < tensor->rows; i++) {
        if (input[i] != 0) {
            vector_add_scaled(pass->gradient + tensor_offset(tensor, i), error, input[i], width);
            input_error[i] += vector_dot(pass->weights + tensor_offset(tensor, i), error, width);
        }
    }
}

static void clip_units(float *units, int count, int *firings) {
    for (int i = 0; i < count; i++) {
        units[i] = clip(units[i], HIDDEN_CEILING);
    }
    for (int i = 0; firings && i < count; i++) {
        firings[i] += units[i] > 0;
    }
}

static float branch_forward(const Pass *pass, const Branch *branch, const float *hidden, float *narrow,
                            int *firings) {
    forward(pass, &branch->narrow, branch->narrow.bias->offset, hidden, narrow);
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
    backward(pass, &branch->narrow, branch->narrow.bias->offset, hidden, narrow_error, hidden_error);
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

// The policy's weights as a point meets them: by colour, and for the signals map by map.
typedef struct {
    _Alignas(64) float features[2 * MAX_CHANNELS];
    float terms[MAX_MAPS * MAP_TERMS];
} PolicyWeights;

// A range's layer has its outputs by part and then by map. Returns where a block of them lies in `terms`.
static int output_term(const Pass *pass, int range, int output) {
    int map = output / SIGNAL_BLOCK % pass->map_count;
    int part = output / SIGNAL_BLOCK / pass->map_count ^ (int)pass->study->board->side;
    return map * MAP_TERMS + range * RANGE_TERMS + part * SIGNAL_BLOCK;
}

static void find_policy_weights(const Pass *pass, const float *hidden, PolicyWeights *policy) {
    const Colour mover = pass->study->board->side;
    const Side *side = pass->sides[mover];
    float output[2 * MAX_CHANNELS] = {0};
    forward(pass, &side->policy, side->policy.bias->offset, hidden, output);
    turn_views(output, pass->channels, mover, 1, policy->features);
    for (int range = 0; range < RANGE_COUNT; range++) {
        const Layer *layer = &side->signal_policy[range];
        forward(pass, layer, layer->bias->offset, hidden, output);
        for (int i = 0; i < layer->weights->width; i += SIGNAL_BLOCK) {
            memcpy(policy->terms + output_term(pass, range, i), output + i, SIGNAL_BLOCK * sizeof(float));
        }
    }
}

static void backward_policy_weights(const Pass *pass, const float *hidden, const PolicyWeights *error,
                                    float *hidden_error) {
    const Colour mover = pass->study->board->side;
    const Side *side = pass->sides[mover];
    float output[2 * MAX_CHANNELS] = {0};
    turn_views(error->features, pass->channels, mover, 1, output);
    backward(pass, &side->policy, side->policy.bias->offset, hidden, output, hidden_error);
    for (int range = 0; range < RANGE_COUNT; range++) {
        const Layer *layer = &side->signal_policy[range];
        for (int i = 0; i < layer->weights->width; i += SIGNAL_BLOCK) {
            memcpy(output + i, error->terms + output_term(pass, range, i), SIGNAL_BLOCK * sizeof(float));
        }
        backward(pass, layer, layer->bias->offset, hidden, output, hidden_error);
    }
}

static int nearness_offset(const Pass *pass, Point point, int back) {
    const Board *board = pass->study->board;
    return tensor_offset(pass->sides[board->side]->nearness, 2 * feature_urgency(board) + back) +
           nearness_to(&pass->learner->nearness, board_recent_move(board, 1 + back))[point];
}

static float move_logit(Pass *pass, const PolicyWeights *policy, Point point, float *terms) {
    PointState *state = &pass->points[point];
    float logit =
        pass->weights[nearness_offset(pass, point, 0)] + pass->weights[nearness_offset(pass, point, 1)];
    if (pass->active[point]) {
        logit += vector_dot(state->features, policy->features, 2 * pass->channels);
    } else {
        find_gates(pass, point, &state->gates);
    }
    for (int map = 0; map < pass->map_count; map++) {
        signals_list_terms(&pass->maps[map], point, &state->gates, terms + map * MAP_TERMS);
    }
    return logit + vector_dot(terms, policy->terms, pass->map_count * MAP_TERMS);
}

static void backward_logit(Pass *pass, const PolicyWeights *policy, Point point, const float *terms,
                           float error, PolicyWeights *policy_error) {
    PointState *state = &pass->points[point];
    const int channels = whole_vectors(pass->channels);
    _Alignas(64) float unused[2 * MAX_CHANNELS];
    float *gradient = pass->active[point] ? state->gradient : memset(unused, 0, sizeof unused);
    pass->gradient[nearness_offset(pass, point, 0)] += error;
    pass->gradient[nearness_offset(pass, point, 1)] += error;
    if (pass->active[point]) {
        vector_add_scaled(policy_error->features, state->features, error, 2 * channels);
        vector_add_scaled(gradient, policy->features, error, 2 * channels);
    }
    for (int map = 0, first = 0; map < pass->map_count; map++, first += MAP_TERMS) {
        float term_errors[MAP_TERMS] = {0};
        vector_add_scaled(term_errors, policy->terms + first, error, MAP_TERMS);
        vector_add_scaled(policy_error->terms + first, terms + first, error, MAP_TERMS);
        signals_backward_terms(&pass->maps[map], point, &state->gates, terms + first, term_errors, gradient,
                               channels);
    }
}

static void study_policy(Pass *pass, const Sample *sample, const float *hidden, float *hidden_error) {
    PolicyWeights policy = {{0}, {0}};
    float logits[MAX_STONES];
    find_policy_weights(pass, hidden, &policy);
    for (int i = 0; i < sample->moves.count; i++) {
        logits[i] = move_logit(pass, &policy, sample->moves.points[i], pass->terms[i]);
    }
    sample_policy_loss(sample, logits, pass->study->losses);
    if (!pass->study->learning) {
        return;
    }
    PolicyWeights policy_error = {{0}, {0}};
    for (int i = 0; i < sample->moves.count; i++) {
        if (fabsf(logits[i]) > LEAST_POLICY_ERROR) {
            backward_logit(pass, &policy, sample->moves.points[i], pass->terms[i], logits[i], &policy_error);
        }
    }
    backward_policy_weights(pass, hidden, &policy_error, hidden_error);
}

// The head's input that a lane of a map's links goes into.
static int link_input(const Pass *pass, int map, int lane) {
    int role = lane / SIGNAL_BLOCK ^ (int)pass->study->board->side;
    return 2 * pass->channels + ((role * pass->map_count + map) * SIGNAL_BLOCK + lane % SIGNAL_BLOCK) / 2;
}

static void find_input(const Pass *pass, int count, float *input) {
    turn_views(pass->sum, pass->channels, pass->study->board->side, SUM_SHRINK, input);
    for (int map = 0; map < pass->map_count; map++) {
        const float *links = (const float *)pass->maps[map].links;
        for (int lane = 0; lane < SIGNAL_LANES; lane += 2) {
            input[link_input(pass, map, lane)] = LINK_SHRINK * (links[lane] + links[lane + 1]);
        }
    }
    for (int i = 0; i < count; i++) {
        input[i] = clip(input[i], INPUT_CEILING);
    }
}

static void backward_input(Pass *pass, const float *error) {
    float sum_error[2 * MAX_CHANNELS];
    turn_views(error, pass->channels, pass->study->board->side, SUM_SHRINK, sum_error);
    vector_add(pass->sum_gradient, sum_error, 2 * pass->channels);
    for (int map = 0; map < pass->map_count; map++) {
        for (int lane = 0; lane < SIGNAL_LANES; lane++) {
            pass->maps[map].link_errors[lane / SIGNAL_BLOCK][lane % SIGNAL_BLOCK] +=
                LINK_SHRINK * error[link_input(pass, map, lane)];
        }
    }
}

static void study_position(Pass *pass, const Sample *sample) {
    const NetworkLearner *learner = pass->learner;
    const Board *board = pass->study->board;
    const Side *side = pass->sides[board->side];
    Activity *activity = learner->survey ? &learner->survey[side - learner->sides] : NULL;
    const int bias = workspace_row(pass->study->workspace, side->hidden.bias, feature_situation(board));
    const int input_count = side->hidden.weights->rows;
    const int hidden_count = side->hidden.weights->width;
    float input[MAX_INPUTS] = {0};
    float hidden[MAX_UNITS] = {0};
    float hidden_error[MAX_UNITS] = {0};
    find_input(pass, input_count, input);
    forward(pass, &side->hidden, bias, input, hidden);
    clip_units(hidden, hidden_count, activity ? activity->hidden_firings : NULL);
    study_value_and_risk(pass, sample, activity, hidden, hidden_error);
    if (activity) {
        activity->positions++;
        vector_add(activity->inputs, input, input_count);
        vector_add(activity->hidden, hidden, hidden_count);
    } else if (sample->moves.count) {
        study_policy(pass, sample, hidden, hidden_error);
    }
    if (pass->study->learning) {
        float input_error[MAX_INPUTS] = {0};
        vector_unclip(hidden_error, hidden, HIDDEN_CEILING, hidden_count);
        backward(pass, &side->hidden, bias, input, hidden_error, input_error);
        vector_unclip(input_error, input, INPUT_CEILING, input_count);
        backward_input(pass, input_error);
    }
}

// Puts in use the tensors that are read without asking for each row. A bias does so for its layer's weights.
static void use_side(Workspace *workspace, const Side *side) {
    const Tensor *tensors[] = {side->gates,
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
        signals_begin(&pass->maps[map], study->workspace, map * SIGNAL_BLOCK, study->board);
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
            catch_up(pass, described);
            described = ply;
            study_position(pass, &sample);
        }
        board_play(study->board, study->game->turns[ply].played);
    }
    for (Point point = 0; study->learning && point < POINT_COUNT; point++) {
        if (pass->active[point]) {
            retire_features(pass, point);
        }
    }
}
