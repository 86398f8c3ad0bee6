#include "study/opening_words.h"

#include "engine/opening_names.h"
#include "study/wording.h"

const char *opening_step_word(StepKind step) {
    static const char *const words[] = {[STEP_STONE] = "stone",
                                        [STEP_SWAP] = "swap",
                                        [STEP_DECLARE] = "declare",
                                        [STEP_OFFER] = "offer",
                                        [STEP_CHOOSE] = "choose"};
    return words[step];
}

static void add_stone_task(Buffer *out, const OpeningState *state) {
    const OpeningStep *step = state->step;
    int square = step->within + step->outside;
    buffer_print(out, "place move %d", state->stone_count + 1);
    if (square == 1) {
        buffer_print(out, ", at %s", point_name(point_at(state->width / 2, state->height / 2)).text);
    } else if (square) {
        buffer_print(out, ", %s the central %d x %d square", step->within ? "within" : "outside", square,
                     square);
    }
}

void opening_add_task(Buffer *out, const OpeningState *state) {
    const OpeningStep *step = state->step;
    if (step->kind == STEP_STONE) {
        add_stone_task(out, state);
    } else if (step->kind == STEP_SWAP) {
        buffer_print(out, "swap, or keep %s", side_name(step->actor));
        if (step->branch) {
            buffer_add(out, step->branch->kind == STEP_OFFER ? ", or offer ten fifth moves"
                                                             : ", or add two stones");
        }
    } else if (step->kind == STEP_DECLARE) {
        buffer_print(out, "declare the number of fifth moves, from 1 to %d", state->rule.offers);
    } else if (step->kind == STEP_OFFER) {
        int due = state->offers_due - state->offer_count;
        buffer_print(out, "offer %d %sfifth move%s", due, state->offer_count ? "more " : "",
                     due > 1 ? "s" : "");
    } else if (step->kind == STEP_CHOOSE) {
        buffer_add(out, "choose move 5 among ");
        words_add_points(out, state->offers, state->offer_count, MAX_OFFERS);
    }
}

void opening_add_deeds(Buffer *out, const char *who, const OpeningState *state, int first) {
    static const char *const deeds[] = {[ACTION_SWAP] = "swaps",
                                        [ACTION_KEEP] = "does not swap",
                                        [ACTION_ADD] = "adds two stones",
                                        [ACTION_OFFER] = "will offer ten fifth moves"};
    for (int i = first; i < state->action_count; i++) {
        OpeningState before = *state;
        opening_rewind(&before, i);
        OpeningAction action = state->actions[i];
        StepKind step = before.step->kind;
        if (step == STEP_SWAP) {
            buffer_print(out, "%s %s.\n", who, deeds[action.kind]);
        } else if (step == STEP_DECLARE) {
            buffer_print(out, "%s declares %d fifth move%s.\n", who, action.value,
                         action.value > 1 ? "s" : "");
        } else if (step != STEP_OFFER) {
            buffer_print(out, "%s %s %s.\n", who, step == STEP_CHOOSE ? "chooses" : "plays",
                         point_name(action.value).text);
        } else if (before.offer_count + 1 == before.offers_due) {
            buffer_print(out, "%s offers ", who);
            words_add_points(out, state->offers, state->offer_count, MAX_OFFERS);
            buffer_add(out, ".\n");
        }
    }
}

static const NamedOpening *find_name(const Board *board) {
    Point moves[3];
    if (board->rule != RULE_RENJU || board->ply < 3) {
        return NULL;
    }
    for (int i = 0; i < 3; i++) {
        moves[i] = board->history[i].point;
    }
    return named_opening_find(moves, 3, board->width, board->height);
}

void opening_add_name(Buffer *out, const Board *board) {
    const NamedOpening *opening = find_name(board);
    if (opening) {
        buffer_print(out, "The opening is %s (%s).\n", opening->name, opening->code);
    }
}

void opening_write_name(JsonWriter *writer, const Board *board) {
    const NamedOpening *opening = find_name(board);
    json_write_string(writer, "opening_name", opening ? opening->name : NULL);
    json_write_string(writer, "opening_code", opening ? opening->code : NULL);
}

void opening_write(JsonWriter *writer, const char *key, const OpeningState *state) {
    if (state->rule.kind == OPENING_FREE) {
        json_write_string(writer, key, NULL);
        return;
    }
    json_begin_object(writer, key);
    json_write_string(writer, "rule", opening_rule_name(state->rule).text);
    json_begin_array(writer, "actions");
    for (int i = 0; i < state->action_count; i++) {
        json_write_string(writer, NULL, opening_action_name(state->actions[i]).text);
    }
    json_end_array(writer);
    json_write_string(writer, "step", opening_step_word(state->step->kind));
    json_write_points(writer, "offers", state->offers, state->offer_count);
    json_end_object(writer);
}
