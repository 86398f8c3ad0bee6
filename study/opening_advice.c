#include "study/opening_advice.h"

#include "study/opening_words.h"
#include "study/wording.h"

void analyst_advise(Analyst *analyst, Rule rule, const OpeningState *state, const OpeningAction *wanted,
                    OpeningAdvice *advice) {
    SearchHooks hooks = {.should_stop = analyst->should_stop, .context = analyst->context};
    OpeningQuestion question = {rule, state, &analyst->options.limits, &hooks,
                                (uint64_t)analyst->options.search.seed};
    opening_advise(analyst->player, &question, wanted, advice);
}

void opening_plan_find(OpeningPlan *plan, Analyst *analyst, Rule rule, const OpeningState *state,
                       int offers) {
    OpeningState now = *state;
    plan->count = 0;
    while (plan->count < MAX_ADVISED_STEPS && !opening_is_over(&now) &&
           !(plan->count && analyst_is_stopped(analyst))) {
        StepKind step = now.step->kind;
        bool has_placed = now.stone_count > state->stone_count;
        if (has_placed && step != STEP_DECLARE) {
            return;
        }
        if (step == STEP_DECLARE && !has_placed &&
            opening_act(&now, (OpeningAction){ACTION_NUMBER, offers}, NULL)) {
            continue;
        }
        OpeningAdvice *advice = &plan->steps[plan->count].advice;
        plan->steps[plan->count++].state = now;
        analyst_advise(analyst, rule, &now, NULL, advice);
        if (!advice->count || step == STEP_OFFER) {
            return;
        }
        opening_act(&now, advice->options[0].action, NULL);
    }
}

static int shown_options(const OpeningState *state, const OpeningAdvice *advice, int lines) {
    return state->step->kind == STEP_STONE ? min_int(lines, advice->count) : advice->count;
}

void opening_plan_add_text(Buffer *out, const OpeningPlan *plan, const Board *board, int lines) {
    opening_add_name(out, board);
    for (int i = 0; i < plan->count; i++) {
        const OpeningState *state = &plan->steps[i].state;
        const OpeningAdvice *advice = &plan->steps[i].advice;
        if (i) {
            buffer_print(out, "\nAfter %s, ",
                         opening_action_name(plan->steps[i - 1].advice.options[0].action).text);
        } else {
            buffer_print(out, "Under %s, each win rate is for the player who decides.\n\n",
                         opening_rule_name(state->rule).text);
        }
        buffer_print(out, "%s is to ", side_name(state->step->actor));
        opening_add_task(out, state);
        buffer_add(out, ":\n");
        for (int k = 0; k < shown_options(state, advice, lines); k++) {
            buffer_print(out, "%2d  %-5s %4s\n", k + 1, opening_action_name(advice->options[k].action).text,
                         score_name(advice->options[k].score).text);
        }
    }
}

void opening_option_write(JsonWriter *writer, const char *key, OpeningOption option) {
    json_begin_object(writer, key);
    json_write_string(writer, "action", opening_action_name(option.action).text);
    json_write_score(writer, option.score);
    json_end_object(writer);
}

void opening_plan_write(JsonWriter *writer, const OpeningPlan *plan, const Board *board, int lines) {
    json_begin_study(writer, "sente-opening", board);
    opening_write_name(writer, board);
    json_begin_array(writer, "steps");
    for (int i = 0; i < plan->count; i++) {
        const OpeningState *state = &plan->steps[i].state;
        const OpeningAdvice *advice = &plan->steps[i].advice;
        json_begin_object(writer, NULL);
        opening_write(writer, "opening", state);
        json_write_side(writer, "actor", state->step->actor);
        json_begin_array(writer, "options");
        for (int k = 0; k < shown_options(state, advice, lines); k++) {
            opening_option_write(writer, NULL, advice->options[k]);
        }
        json_end_array(writer);
        json_end_object(writer);
    }
    json_end_array(writer);
    json_end_object(writer);
}
