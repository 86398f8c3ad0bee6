#include "tools/review/review.h"

#include "engine/opening_names.h"
#include "record/escape.h"
#include "record/opening_record.h"
#include "record/stones.h"
#include "study/review_record.h"

bool review_find_path(MovePath *move_path, const GameTree *tree, Node *end, Board *board) {
    while (end->move == PASS) {
        end = end->parent;
    }
    return move_path_find(move_path, tree, end, board) == RESULT_UNKNOWN && move_path->length > 0;
}

static bool starts_empty(const GameTree *tree, const MovePath *move_path) {
    return move_path->start == tree->root && !node_sets_up(tree->root);
}

bool review_find_opening(const ReviewSettings *settings, const GameTree *tree, const MovePath *move_path,
                         OpeningState *state, bool *recorded, Error *error) {
    OpeningRule rule;
    study_opening_rule(&settings->study, tree, &rule);
    bool ok = (rule.kind == OPENING_FREE || starts_empty(tree, move_path) ||
               error_set(error, "an opening rule needs a game from the empty board")) &&
              opening_start(state, rule, tree->width, tree->height, error);
    *recorded = ok && tree_replay_opening(tree, move_path->moves, move_path->length, state);
    // A later stone may have been an offer, or in Swap2 an ordinary move.
    int sure = min_int(move_path->length, rule.kind == OPENING_SWAP2 ? 3 : 4);
    if (ok && (*recorded || opening_follow(state, move_path->moves, sure, 0, error))) {
        return true;
    }
    opening_start(state, (OpeningRule){OPENING_FREE, 0}, tree->width, tree->height, error);
    return !settings->study.opening;
}

int review_opening(const ReviewSettings *settings, const GameTree *tree, const MovePath *move_path) {
    if (settings->given >= 0) {
        return (int)settings->given;
    }
    OpeningRule rule;
    OpeningState state;
    bool recorded = false;
    int ruled = 0;
    if (study_opening_rule(&settings->study, tree, &rule)) {
        review_find_opening(settings, tree, move_path, &state, &recorded, &(Error){""});
        ruled = recorded ? state.stone_count : opening_length(state.rule);
    } else if (tree->rule == RULE_RENJU && starts_empty(tree, move_path) &&
               named_opening_find(move_path->moves, move_path->length, tree->width, tree->height)) {
        // Any of the tournament rules may have made these moves.
        ruled = MAX_RULED_STONES;
    }
    return max_int(ruled, review_opening_length(move_path));
}

static const char *player_name(const GameTree *tree, const char *property) {
    return *node_text(tree->root, property) ? node_text(tree->root, property) : NULL;
}

ReviewReport review_report_of(const Review *review, const Board *start, const GameTree *tree) {
    return (ReviewReport){review, start, {player_name(tree, "PB"), player_name(tree, "PW")}, NULL};
}

void review_add_players(Buffer *out, const ReviewReport *report) {
    escape_line(report->players[BLACK] ? report->players[BLACK] : "Black", out);
    buffer_add(out, " v ");
    escape_line(report->players[WHITE] ? report->players[WHITE] : "White", out);
}
