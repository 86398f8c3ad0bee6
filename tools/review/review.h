// What the review of one game and that of many share.
#pragma once

#include "record/move_path.h"
#include "study/review_report.h"
#include "tools/cli/command.h"
#include "tools/position/study_state.h"

typedef struct {
    StudySettings study;
    const char *sgf;
    const char *html;
    int64_t given; // -1 for what the record shows
    bool all;
} ReviewSettings;

// The moves up to `end`, less any passes that close them. False if there are none, or the game is over
// before them.
bool review_find_path(MovePath *move_path, const GameTree *tree, Node *end, Board *board);

// The first moves, which are not judged as free play.
int review_opening(const ReviewSettings *settings, const GameTree *tree, const MovePath *move_path);

// The opening as far as the record tells it, under the free rule if none is known. Without `recorded`
// decisions, only its stones are sure. Fails if the moves break the rule of --opening.
bool review_find_opening(const ReviewSettings *settings, const GameTree *tree, const MovePath *move_path,
                         OpeningState *state, bool *recorded, Error *error);

// Judges the opening's decisions, unless its moves were given or break the rule.
void review_judge_opening(const ReviewSettings *settings, Analyst *analyst, const GameTree *tree,
                          const MovePath *move_path, OpeningReview *decisions);

ReviewReport review_report_of(const Review *review, const OpeningReview *decisions, const Board *start,
                              const GameTree *tree);

// Adds "BLACK v WHITE".
void review_add_players(Buffer *out, const ReviewReport *report);

// Whether the operands are several files or a folder, or --all is given.
bool review_takes_many(const ReviewSettings *settings, const TextList *operands);

Status review_many(const ReviewSettings *settings, const TextList *operands, const Options *options,
                   Error *error);
