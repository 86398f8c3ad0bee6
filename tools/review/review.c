#include "tools/review/review.h"

#include "record/escape.h"
#include "record/opening_record.h"
#include "study/review_record.h"

bool review_find_path(MovePath *move_path, const GameTree *tree, Node *end, Board *board) {
    while (end->move == PASS) {
        end = end->parent;
    }
    return move_path_find(move_path, tree, end, board) == RESULT_UNKNOWN && move_path->length > 0;
}

bool review_find_opening(const ReviewSettings *settings, const GameTree *tree, const MovePath *move_path,
                         OpeningState *state, bool *recorded, Error *error) {
    OpeningRule rule;
    study_opening_rule(&settings->study, tree, &rule);
    return tree_find_opening(tree, rule, move_path, state, recorded, error) || !settings->study.opening;
}

int review_opening(const ReviewSettings *settings, const GameTree *tree, const MovePath *move_path) {
    if (settings->given >= 0) {
        return (int)settings->given;
    }
    OpeningRule rule;
    bool known = study_opening_rule(&settings->study, tree, &rule);
    return max_int(tree_count_ruled_moves(tree, known ? &rule : NULL, move_path),
                   review_opening_length(move_path));
}

void review_judge_opening(const ReviewSettings *settings, Analyst *analyst, const GameTree *tree,
                          const MovePath *move_path, OpeningReview *decisions) {
    OpeningState opening;
    bool recorded = false;
    decisions->count = 0;
    if (settings->given < 0 && !review_opening_length(move_path) &&
        review_find_opening(settings, tree, move_path, &opening, &recorded, &(Error){""})) {
        opening_review_run(decisions, analyst, tree->rule, &opening, !recorded);
    }
}

static const char *player_name(const GameTree *tree, const char *property) {
    return *node_text(tree->root, property) ? node_text(tree->root, property) : NULL;
}

ReviewReport review_report_of(const Review *review, const OpeningReview *decisions, const Board *start,
                              const GameTree *tree) {
    return (ReviewReport){review,
                          start,
                          {player_name(tree, "PB"), player_name(tree, "PW")},
                          decisions->count ? decisions : NULL};
}

void review_add_players(Buffer *out, const ReviewReport *report) {
    escape_line(report->players[BLACK] ? report->players[BLACK] : "Black", out);
    buffer_add(out, " v ");
    escape_line(report->players[WHITE] ? report->players[WHITE] : "White", out);
}
