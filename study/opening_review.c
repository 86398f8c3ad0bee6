#include "study/opening_review.h"

#include "player/opening_worth.h"
#include "study/opening_words.h"
#include "study/review.h"
#include "study/wording.h"

// The first stone has no alternative that differs, and nor has one that the same player follows up before a
// swap.
static bool is_worth_judging(const OpeningState *state) {
    return state->step->kind != STEP_STONE ||
           (state->stone_count > 0 &&
            !(opening_swap_follows(state) && (state->stone_count < 2 || state->step[1].kind == STEP_STONE)));
}

static const OpeningOption *find_option(const OpeningAdvice *advice, OpeningAction action) {
    for (int i = 0; i < advice->count; i++) {
        if (advice->options[i].action.kind == action.kind &&
            advice->options[i].action.value == action.value) {
            return &advice->options[i];
        }
    }
    return NULL;
}

static void add_decision(OpeningReview *review, const OpeningState *state, OpeningOption played,
                         OpeningOption best) {
    review->decisions[review->count++] =
        (JudgedDecision){state->step->kind, state->step->actor, state->stone_count, played,
                         best.score > played.score ? best : played};
}

// The offers are as good as the one that White should choose, and at best that is the last of Sente's own.
static void judge_offers(OpeningReview *review, Analyst *analyst, Rule rule, const OpeningState *choosing,
                         OpeningOption choice) {
    OpeningState offering = *choosing;
    OpeningAdvice own;
    opening_rewind(&offering, choosing->action_count - choosing->offer_count);
    analyst_advise(analyst, rule, &offering, NULL, &own);
    OpeningOption played = {choice.action, -choice.score};
    const OpeningOption *same = find_option(&own, choice.action);
    if (own.count) {
        add_decision(review, &offering, same ? *same : played, own.options[own.count - 1]);
    }
}

void opening_review_run(OpeningReview *review, Analyst *analyst, Rule rule, const OpeningState *state,
                        bool stones_only) {
    *review = (OpeningReview){.rule = state->rule};
    for (int i = 0; i < state->action_count && !analyst_is_stopped(analyst); i++) {
        OpeningState before = *state;
        opening_rewind(&before, i);
        StepKind step = before.step->kind;
        if (step == STEP_OFFER || (stones_only && step != STEP_STONE) || !is_worth_judging(&before)) {
            continue;
        }
        OpeningAdvice advice;
        analyst_advise(analyst, rule, &before, &state->actions[i], &advice);
        const OpeningOption *played = find_option(&advice, state->actions[i]);
        if (played && step == STEP_CHOOSE) {
            judge_offers(review, analyst, rule, &before, advice.options[0]);
        }
        if (played) {
            add_decision(review, &before, *played, advice.options[0]);
        }
    }
}

static const char *grade_of(const JudgedDecision *decision) {
    return grade_name(grade_between(decision->played.score, decision->best.score));
}

bool decision_is_faulted(const JudgedDecision *decision) {
    return grade_of(decision) != NULL;
}

bool decision_places_stone(const JudgedDecision *decision) {
    return decision->step == STEP_STONE || decision->step == STEP_CHOOSE;
}

int decision_move_number(const JudgedDecision *decision) {
    return decision->stones + decision_places_stone(decision);
}

void decision_add_text(Buffer *out, const JudgedDecision *decision) {
    static const char *const verbs[] = {[STEP_STONE] = "plays ",
                                        [STEP_SWAP] = "decides to ",
                                        [STEP_DECLARE] = "declares ",
                                        [STEP_OFFER] = "offers, at worst, ",
                                        [STEP_CHOOSE] = "chooses "};
    buffer_print(out, "%s %s%s: %s", side_name(decision->actor), verbs[decision->step],
                 opening_action_name(decision->played.action).text, score_name(decision->played.score).text);
    if (decision_is_faulted(decision)) {
        buffer_print(out, "; %s. Better was %s (%s)", grade_of(decision),
                     opening_action_name(decision->best.action).text, score_name(decision->best.score).text);
    }
    buffer_add_char(out, '.');
}

void opening_review_add_text(Buffer *out, const OpeningReview *review) {
    buffer_print(out, "\nThe opening, by the %s rule:\n", opening_rule_name(review->rule).text);
    for (int i = 0; i < review->count; i++) {
        buffer_add(out, "  ");
        decision_add_text(out, &review->decisions[i]);
        buffer_add_char(out, '\n');
    }
}

void opening_review_write(JsonWriter *writer, const char *key, const OpeningReview *review) {
    json_begin_object(writer, key);
    json_write_string(writer, "rule", opening_rule_name(review->rule).text);
    json_begin_array(writer, "decisions");
    for (const JudgedDecision *decision = review->decisions; decision < review->decisions + review->count;
         decision++) {
        json_begin_object(writer, NULL);
        json_write_string(writer, "step", opening_step_word(decision->step));
        json_write_side(writer, "actor", decision->actor);
        json_write_integer(writer, "stones", decision->stones);
        json_write_string(writer, "grade", grade_of(decision));
        opening_option_write(writer, "played", decision->played);
        opening_option_write(writer, "best", decision->best);
        json_end_object(writer);
    }
    json_end_array(writer);
    json_end_object(writer);
}
