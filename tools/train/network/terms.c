// What the policy and the threat units read at a point: its channels, and the signals that it receives.
#include "tools/train/network/pass.h"

#include <string.h>

static void list_terms(Pass *pass, Point point, float *terms) {
    const Colour mover = pass->study->board->side;
    const PointState *state = &pass->points[point];
    if (pass->active[point]) {
        turn_views(state->features, pass->channels, mover, 1, terms);
    } else {
        memset(terms, 0, 2 * sizeof(float) * pass->channels);
        points_find_gates(pass, point);
    }
    for (int map = 0; map < pass->map_count; map++) {
        signals_list_terms(&pass->maps[map], point, &state->gates, mover, terms);
    }
}

const float *terms_of(Pass *pass, Point point) {
    if (!pass->listed_terms[point]) {
        float *terms = pass->terms + pass->listed.count * network_term_count(pass->learner->base.shape);
        list_terms(pass, point, terms);
        pass->listed.points[pass->listed.count++] = (int16_t)point;
        pass->listed_terms[point] = terms;
    }
    return pass->listed_terms[point];
}

void terms_forget(Pass *pass) {
    while (pass->listed.count) {
        pass->listed_terms[pass->listed.points[--pass->listed.count]] = NULL;
    }
}

void terms_backward(Pass *pass, Point point, const float *errors) {
    const float *terms = pass->listed_terms[point];
    const Colour mover = pass->study->board->side;
    const PointState *state = &pass->points[point];
    const int channels = whole_vectors(pass->channels);
    _Alignas(64) float unused[2 * MAX_CHANNELS];
    float *gradient = pass->active[point] ? state->gradient : memset(unused, 0, sizeof unused);
    for (int view = 0; view < 2; view++) {
        vector_add(gradient + view * channels, errors + (view ^ (int)mover) * channels, channels);
    }
    for (int map = 0; map < pass->map_count; map++) {
        signals_backward_terms(&pass->maps[map], point, &state->gates, mover, terms, errors, gradient);
    }
}
