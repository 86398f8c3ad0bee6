#include "eval/plugin/plugin.h"

#include <stdlib.h>

// Libraries read the board in place. Should any of these change, the view must translate.
_Static_assert((int)SENTE_RATING_SCALE == (int)LOGIT_SCALE, "a library rates moves in logits");
#define SHARED(name) _Static_assert((int)SENTE_##name == (int)(name), #name " is in sente_evaluator.h")
SHARED(SCORE_SCALE);
SHARED(BORDER);
SHARED(BLACK);
SHARED(WHITE);
SHARED(EMPTY);
SHARED(WALL);
SHARED(SHAPE_DEAD);
SHARED(SHAPE_OVERLINE);
SHARED(SHAPE_SLEEPING_ONE);
SHARED(SHAPE_OPEN_ONE);
SHARED(SHAPE_SLEEPING_TWO);
SHARED(SHAPE_NARROW_TWO);
SHARED(SHAPE_OPEN_TWO);
SHARED(SHAPE_WIDE_TWO);
SHARED(SHAPE_SLEEPING_THREE);
SHARED(SHAPE_WIDE_SLEEPING_THREE);
SHARED(SHAPE_NARROW_THREE);
SHARED(SHAPE_OPEN_THREE);
SHARED(SHAPE_FOUR);
SHARED(SHAPE_DOUBLE_FOUR);
SHARED(SHAPE_OPEN_FOUR);
SHARED(SHAPE_FIVE);
SHARED(THREAT_FIVE);
SHARED(THREAT_OPEN_FOUR);
SHARED(THREAT_FOUR_THREE);
SHARED(THREAT_FOUR);
SHARED(THREAT_DOUBLE_THREE);
SHARED(THREAT_FOUL_RISK);
SHARED(THREAT_THREE);
SHARED(THREAT_BUILDS);
_Static_assert((int)SENTE_MAX_SCORE == MAX_EVALUATION, "the limit on a score is in sente_evaluator.h");

typedef struct {
    Evaluator base;
    const SenteEvaluator *calls;
    void *state;
    Evaluator *own;
    uint64_t *countdown;
} PluginEvaluator;

static SentePoint point_view(Point point) {
    return point > PASS ? (SentePoint){point_x(point), point_y(point)} : (SentePoint){-1, -1};
}

static SentePosition board_view(const Board *board) {
    Point corner = point_at(0, 0);
    return (SentePosition){.hash = board->hash,
                           .rule = board->rule,
                           .width = board->width,
                           .height = board->height,
                           .side = board->side,
                           .last_move = point_view(board_recent_move(board, 1)),
                           .stride = STRIDE,
                           .stones = board->stones + corner,
                           .threats = {board->threats[BLACK] + corner, board->threats[WHITE] + corner},
                           .shapes = board->shapes + corner};
}

static int plugin_score(Evaluator *evaluator, const Board *board) {
    PluginEvaluator *plugin = (PluginEvaluator *)evaluator;
    SentePosition position = board_view(board);
    *plugin->countdown = 0;
    return evaluation_clamp(plugin->calls->score(plugin->state, &position));
}

static void plugin_policy(Evaluator *evaluator, const Board *board, const PointList *moves, int *logits) {
    PluginEvaluator *plugin = (PluginEvaluator *)evaluator;
    if (!plugin->calls->rate) {
        plugin->own->policy(plugin->own, board, moves, logits);
        return;
    }
    SentePosition position = board_view(board);
    SentePoint points[MAX_STONES];
    for (int i = 0; i < moves->count; i++) {
        points[i] = point_view(moves->points[i]);
        logits[i] = 0;
    }
    *plugin->countdown = 0;
    plugin->calls->rate(plugin->state, &position, points, moves->count, logits);
    for (int i = 0; i < moves->count; i++) {
        logits[i] = logits[i] > SENTE_MAX_RATING    ? SENTE_MAX_RATING
                    : logits[i] < -SENTE_MAX_RATING ? -SENTE_MAX_RATING
                                                    : logits[i];
    }
}

Evaluator *plugin_evaluator_create(const SenteEvaluator *calls, Evaluator *own, uint64_t *countdown) {
    PluginEvaluator *plugin = malloc(sizeof *plugin);
    void *state = plugin && calls->create ? calls->create() : NULL;
    if (!plugin || (calls->create && !state)) {
        free(plugin);
        evaluator_destroy(own);
        return NULL;
    }
    *plugin = (PluginEvaluator){{.score = plugin_score, .policy = plugin_policy}, calls, state, own, NULL};
    plugin->countdown = countdown;
    return &plugin->base;
}

void plugin_evaluator_destroy(Evaluator *evaluator) {
    PluginEvaluator *plugin = (PluginEvaluator *)evaluator;
    if (plugin->calls->destroy) {
        plugin->calls->destroy(plugin->state);
    }
    evaluator_destroy(plugin->own);
    free(plugin);
}
