#include "bindings/javascript/core/opening.h"

#include "study/opening_words.h"
#include "study/wording.h"

bool opening_state_read(const Json *object, int width, int height, OpeningState *state, Error *error) {
    OpeningRule rule;
    if (!opening_rule_parse(member_text(object, "rule"), &rule, error) ||
        !opening_start(state, rule, width, height, error)) {
        return false;
    }
    for (const Json *word = json_first(json_member(object, "actions")); word; word = word->next) {
        const char *text = word->text ? word->text : "";
        OpeningAction action;
        if (!opening_action_parse(text, &action)) {
            return error_set(error, "\"%.40s\" is no point or decision", text);
        }
        if (!opening_act(state, action, error)) {
            return false;
        }
    }
    return true;
}

static void write_if_allowed(JsonWriter *writer, const OpeningState *state, OpeningAction action) {
    if (opening_allows(state, action)) {
        json_write_string(writer, NULL, opening_action_name(action).text);
    }
}

static void write_allowed(JsonWriter *writer, const OpeningState *state) {
    json_begin_array(writer, "allowed");
    for (ActionKind kind = ACTION_SWAP; kind < ACTION_NUMBER; kind++) {
        write_if_allowed(writer, state, (OpeningAction){kind, 0});
    }
    for (int number = 1; number <= MAX_OFFERS; number++) {
        write_if_allowed(writer, state, (OpeningAction){ACTION_NUMBER, number});
    }
    for (int i = 0; i < state->width * state->height && !opening_is_over(state); i++) {
        write_if_allowed(writer, state,
                         (OpeningAction){ACTION_POINT, point_at(i % state->width, i / state->width)});
    }
    json_end_array(writer);
}

static void write_zone(JsonWriter *writer, const OpeningState *state) {
    const OpeningStep *step = state->step;
    if (!step->within && !step->outside) {
        json_write_string(writer, "zone", NULL);
        return;
    }
    json_begin_object(writer, "zone");
    json_write_point(writer, "centre", opening_centre(state));
    json_write_integer(writer, "side", step->within + step->outside);
    json_write_boolean(writer, "inside", step->within > 0);
    json_end_object(writer);
}

static void write_turn(JsonWriter *writer, const OpeningState *state) {
    json_write_string(writer, "step", opening_step_word(state->step->kind));
    json_write_side(writer, "actor", state->step->actor);
    json_write_boolean(writer, "swapped", state->swapped);
    json_write_integer(writer, "stones", state->stone_count);
}

void opening_state_write(JsonWriter *writer, const OpeningState *state) {
    json_write_string(writer, "rule", opening_rule_name(state->rule).text);
    json_begin_array(writer, "actions");
    for (int i = 0; i < state->action_count; i++) {
        json_write_string(writer, NULL, opening_action_name(state->actions[i]).text);
    }
    json_end_array(writer);
    write_turn(writer, state);
    write_allowed(writer, state);
    write_zone(writer, state);
    json_write_points(writer, "moves", state->stones, state->stone_count);
    json_write_points(writer, "offers", state->offers, state->offer_count);
    json_write_integer(writer, "offers_due",
                       state->step->kind == STEP_OFFER ? state->offers_due - state->offer_count : 0);
    json_begin_array(writer, "turns");
    for (int i = 0; i < state->action_count; i++) {
        OpeningState before = *state;
        opening_rewind(&before, i);
        json_begin_object(writer, NULL);
        write_turn(writer, &before);
        json_end_object(writer);
    }
    json_end_array(writer);
}
