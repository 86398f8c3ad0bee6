// The threat units in a pass. Each view has a vector of them, which weighs each of the view's vectors of
// terms lane by lane.
#include "tools/train/network/pass.h"

static const float UNIT_CEILING = (float)MAX_ROW_SUM / ROW_SCALE;

void threats_forward(Pass *pass, float sums[THREAT_UNITS]) {
    const Board *board = pass->study->board;
    Workspace *workspace = pass->study->workspace;
    const Tensor *table = pass->sides[board->side]->threats;
    const NetworkShape shape = pass->learner->base.shape;
    const int count = network_term_count(shape);
    FLOATS(sums) = FLOATS(sums + FLOAT_LANES) = (Floats){0};
    inputs_list_forcing(&pass->forcing, board);
    for (int n = 0; n < pass->forcing.count; n++) {
        const Point point = pass->forcing.points[n];
        const float *row =
            pass->weights +
            (pass->threat_rows[n] = workspace_row(workspace, table, pass_class_pair(pass, point)));
        const float *terms = terms_of(pass, point);
        Floats *units = pass->threat_units[n];
        for (int role = MOVER; role <= WAITER; role++) {
            units[role] = FLOATS(row + count + role * FLOAT_LANES);
            floats_floor(&units[role], HEAD_SCALE, workspace->rounded);
        }
        for (int i = 0; i < count; i += FLOAT_LANES) {
            Floats product = FLOATS(terms + i) * FLOATS(row + i);
            floats_floor(&product, HEAD_SCALE, workspace->rounded);
            units[term_role(shape, i)] += product;
        }
        for (int role = MOVER; role <= WAITER; role++) {
            floats_round_down(&units[role], ROW_SCALE, workspace->rounded);
            for (int i = 0; i < FLOAT_LANES; i++) {
                units[role][i] = clip(units[role][i], UNIT_CEILING);
            }
            Floats square = units[role] * units[role];
            floats_round_down(&square, ROW_SCALE, workspace->rounded);
            FLOATS(sums + role * FLOAT_LANES) += square;
        }
    }
}

void threats_backward(Pass *pass, const float errors[THREAT_UNITS]) {
    const NetworkShape shape = pass->learner->base.shape;
    const int count = network_term_count(shape);
    for (int n = 0; n < pass->forcing.count; n++) {
        const float *terms = terms_of(pass, pass->forcing.points[n]);
        const float *row = pass->weights + pass->threat_rows[n];
        float *gradient = pass->gradient + pass->threat_rows[n];
        Floats unit_errors[2];
        for (int role = MOVER; role <= WAITER; role++) {
            const Floats unit = pass->threat_units[n][role];
            const Floats unclipped = FLOATS(errors + role * FLOAT_LANES) * 2 * unit;
            unit_errors[role] = (Floats)((Ints)unclipped & (unit < SPLAT(UNIT_CEILING)));
            FLOATS(gradient + count + role * FLOAT_LANES) += unit_errors[role];
        }
        _Alignas(64) float term_errors[MAX_TERMS];
        for (int i = 0; i < count; i += FLOAT_LANES) {
            const Floats error = unit_errors[term_role(shape, i)];
            FLOATS(gradient + i) += error * FLOATS(terms + i);
            FLOATS(term_errors + i) = error * FLOATS(row + i);
        }
        terms_backward(pass, pass->forcing.points[n], term_errors);
    }
}
