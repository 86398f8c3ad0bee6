// The points' features in a pass.
#include "tools/train/network/pass.h"

#include <string.h>

static const float ROW_SUM_CEILING = (float)MAX_ROW_SUM / ROW_SCALE;

void points_find_gates(Pass *pass, Point point) {
    const Board *board = pass->study->board;
    const int signals = pass->map_count * SIGNAL_BLOCK;
    for (Colour view = BLACK; view <= WHITE; view++) {
        const Shapes own = board_shapes(board, point, view);
        const Shapes other = board_shapes(board, point, opponent(view));
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            int row = (int)shapes_along(own, direction) * SHAPE_COUNT + (int)shapes_along(other, direction);
            pass->points[point].gates.rows[direction][view] = row * signals;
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
        signals_backward(&pass->maps[map], point, &pass->points[point].gates, state.gradient);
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
        signals_send(&pass->maps[map], point, &pass->points[point].gates, pass->points[point].features);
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
    points_find_gates(pass, point);
    send_signals(pass, point);
}

void points_catch_up(Pass *pass, int ply) {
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

void points_finish(Pass *pass) {
    for (Point point = 0; point < POINT_COUNT; point++) {
        if (pass->active[point]) {
            retire_features(pass, point);
        }
    }
}
