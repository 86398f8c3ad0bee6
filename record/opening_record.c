#include "record/opening_record.h"

#include "base/buffer.h"
#include "engine/opening_names.h"
#include "record/stones.h"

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

void opening_replay(OpeningState *state, const char *actions, const Point *moves, int count) {
    Buffer words = {0};
    buffer_add(&words, actions);
    char *rest = text_trim(buffer_text(&words));
    OpeningState next = *state;
    for (OpeningAction action; opening_action_parse(text_take_word(&rest), &action) &&
                               opening_act(&next, action, NULL) && agrees(&next, moves, count);) {
        *state = next;
    }
    buffer_free(&words);
}

bool tree_replay_opening(const GameTree *tree, const Point *moves, int count, OpeningState *state) {
    OpeningRule rule;
    if (!node_property(tree->root, "OA") || !tree_opening_rule(tree, &rule) ||
        rule.kind != state->rule.kind || rule.offers != state->rule.offers) {
        return false;
    }
    OpeningState replayed = *state;
    opening_replay(&replayed, node_text(tree->root, "OA"), moves, count);
    if (replayed.stone_count < count && !opening_is_over(&replayed)) {
        return false;
    }
    *state = replayed;
    return true;
}

int opening_count_sure_moves(OpeningRule rule) {
    return rule.kind == OPENING_SWAP2 ? 3 : 4;
}

static bool starts_empty(const GameTree *tree, const MovePath *move_path) {
    return move_path->start == tree->root && !node_sets_up(tree->root);
}

bool tree_find_opening(const GameTree *tree, OpeningRule rule, const MovePath *move_path, OpeningState *state,
                       bool *recorded, Error *error) {
    bool ok = (rule.kind == OPENING_FREE || starts_empty(tree, move_path) ||
               error_set(error, "an opening rule needs a game from the empty board")) &&
              opening_start(state, rule, tree->width, tree->height, error);
    *recorded = ok && tree_replay_opening(tree, move_path->moves, move_path->length, state);
    int sure = opening_count_sure_moves(rule);
    int count = move_path->length < sure ? move_path->length : sure;
    if (ok && (*recorded || opening_follow(state, move_path->moves, count, 0, error))) {
        return true;
    }
    opening_start(state, (OpeningRule){OPENING_FREE, 0}, tree->width, tree->height, error);
    return false;
}

int tree_count_ruled_moves(const GameTree *tree, const OpeningRule *rule, const MovePath *move_path) {
    if (rule) {
        OpeningState state;
        bool recorded = false;
        tree_find_opening(tree, *rule, move_path, &state, &recorded, &(Error){""});
        return recorded ? state.stone_count : opening_length(state.rule);
    }
    // Any of the tournament rules may have made these moves.
    bool is_named = tree->rule == RULE_RENJU && starts_empty(tree, move_path) &&
                    named_opening_find(move_path->moves, move_path->length, tree->width, tree->height);
    return is_named ? MAX_RULED_STONES : 0;
}
