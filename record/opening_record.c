#include "record/opening_record.h"

#include "base/buffer.h"

void tree_set_opening(GameTree *tree, const OpeningState *state) {
    node_set_text(tree->root, "OR", opening_rule_name(state->rule).text);
    node_set_text(tree->root, "OA", opening_list_actions(state).text);
}

bool tree_opening_rule(const GameTree *tree, OpeningRule *rule) {
    Error unused;
    return opening_rule_parse(node_text(tree->root, "OR"), rule, &unused) ||
           (opening_rule_parse(node_text(tree->root, "RU"), rule, &unused) && rule->kind != OPENING_FREE);
}

static bool agrees(const OpeningState *state, const Point *moves, int count) {
    int last = state->stone_count - 1;
    return last < 0 || (last < count && state->stones[last] == moves[last]);
}

bool tree_replay_opening(const GameTree *tree, const Point *moves, int count, OpeningState *state) {
    OpeningRule rule;
    if (!node_property(tree->root, "OA") || !tree_opening_rule(tree, &rule) ||
        rule.kind != state->rule.kind || rule.offers != state->rule.offers) {
        return false;
    }
    Buffer words = {0};
    buffer_add(&words, node_text(tree->root, "OA"));
    char *rest = text_trim(buffer_text(&words));
    OpeningState replayed = *state;
    OpeningState next = *state;
    for (OpeningAction action; opening_action_parse(text_take_word(&rest), &action) &&
                               opening_act(&next, action, NULL) && agrees(&next, moves, count);) {
        replayed = next;
    }
    buffer_free(&words);
    if (replayed.stone_count < count && !opening_is_over(&replayed)) {
        return false;
    }
    *state = replayed;
    return true;
}
