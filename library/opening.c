#include "player/opening.h"

#include "base/platform.h"
#include "library/engine.h"

#include <stdlib.h>

_Static_assert((int)SENTE_MAX_OFFERS == (int)MAX_OFFERS && (int)SENTE_STEP_OVER == (int)STEP_OVER &&
                   (int)SENTE_STEP_STONE == (int)STEP_STONE && (int)SENTE_STEP_SWAP == (int)STEP_SWAP &&
                   (int)SENTE_STEP_DECLARE == (int)STEP_DECLARE && (int)SENTE_STEP_OFFER == (int)STEP_OFFER &&
                   (int)SENTE_STEP_CHOOSE == (int)STEP_CHOOSE,
               "the opening's limits and steps are in sente.h");

struct SenteOpening {
    Rule rule;
    OpeningState state;
};

SenteOpening *sente_opening_create(const char *opening_rule, const char *rule, int width, int height,
                                   SenteError *error) {
    SenteGame *game = require(opening_rule, "the opening rule", error)
                          ? sente_game_create(rule, width, height, error)
                          : NULL;
    if (!game) {
        return NULL;
    }
    SenteOpening made = {.rule = game->board->rule};
    sente_game_destroy(game);
    OpeningRule parsed;
    Error cause;
    if (!opening_rule_parse(opening_rule, &parsed, &cause) ||
        !opening_start(&made.state, parsed, width, height, &cause)) {
        report(error, SENTE_BAD_ARGUMENT, "%s", cause.text);
        return NULL;
    }
    SenteOpening *opening = malloc(sizeof *opening);
    if (!opening) {
        report_no_memory(error);
        return NULL;
    }
    *opening = made;
    return opening;
}

void sente_opening_destroy(SenteOpening *opening) {
    free(opening);
}

SenteOpeningState sente_opening_state(const SenteOpening *opening) {
    if (!opening) {
        return (SenteOpeningState){0};
    }
    const OpeningState *state = &opening->state;
    SenteOpeningState exported = {
        .step = (SenteStep)state->step->kind,
        .actor = opening_is_over(state) ? -1 : (int)opening_actor(state),
        .black = (int)opening_seat(state, BLACK),
        .offers_due = state->step->kind == STEP_OFFER ? state->offers_due - state->offer_count : 0,
        .offer_count = state->offer_count};
    for (int i = 0; i < state->offer_count; i++) {
        exported.offers[i] = export_point(state->offers[i]);
    }
    return exported;
}

bool sente_opening_act(SenteOpening *opening, const char *action, SenteError *error) {
    if (!require(opening, "the opening", error) || !require(action, "the action", error)) {
        return false;
    }
    OpeningAction parsed;
    Error cause;
    if (!opening_action_parse(action, &parsed)) {
        return report(error, SENTE_BAD_ARGUMENT, "\"%.40s\" is no point or decision", action);
    }
    return opening_act(&opening->state, parsed, &cause) ? report_success(error)
                                                        : report(error, SENTE_ILLEGAL_MOVE, "%s", cause.text);
}

SenteGame *sente_opening_game(const SenteOpening *opening, SenteError *error) {
    if (!require(opening, "the opening", error)) {
        return NULL;
    }
    const OpeningState *state = &opening->state;
    SenteGame *game = sente_game_create(rule_name(opening->rule), state->width, state->height, error);
    bool ok = game && sente_game_set_tag(game, "OA", opening_list_actions(state).text, error) &&
              sente_game_set_tag(game, "OR", opening_rule_name(state->rule).text, error);
    for (int i = 0; ok && i < state->stone_count; i++) {
        ok = sente_game_play(game, export_point(state->stones[i]), error);
    }
    if (!ok) {
        sente_game_destroy(game);
        return NULL;
    }
    return game;
}

bool engine_decide(SenteEngine *engine, OpeningState *state) {
    const Analyst *analyst = &engine->analyst;
    SearchHooks hooks = {.should_stop = analyst->should_stop, .context = analyst->context};
    int64_t seed = analyst->options.search.seed ? analyst->options.search.seed : platform_now_us();
    OpeningQuestion question = {engine->board->rule, state, &analyst->options.limits, &hooks, (uint64_t)seed};
    OpeningState next;
    uint64_t nodes = 0;
    bool ok = opening_decide(analyst->player, &question, &next, &nodes);
    *state = ok ? next : *state;
    return ok;
}

bool sente_engine_decide(SenteEngine *engine, SenteOpening *opening, const SenteSearch *search,
                         SenteError *error) {
    if (!require(opening, "the opening", error)) {
        return false;
    }
    if (opening_is_over(&opening->state)) {
        return report(error, SENTE_BAD_ARGUMENT, "the opening is over");
    }
    SenteGame *game = sente_opening_game(opening, error);
    bool ok = game && engine_begin(engine, game, search, error);
    sente_game_destroy(game);
    if (!ok) {
        return false;
    }
    ok = engine_decide(engine, &opening->state);
    engine_end(engine);
    return ok || report_no_memory(error);
}
