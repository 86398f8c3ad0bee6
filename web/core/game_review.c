// Writing a review, which the engine's module made, into the record.
#include "base/heap.h"
#include "study/opening_words.h"
#include "study/review_record.h"
#include "web/core/game.h"

#include <stdlib.h>

static Colour side_of(const Json *object, const char *key) {
    Colour side = EMPTY;
    colour_parse(member_text(object, key), &side);
    return side;
}

// The inverse of review_write, for at most `length` moves. The caller frees the review.
static bool read_review(const Json *object, const GameTree *tree, int length, Review *review, Error *error) {
    *review = (Review){.moves = heap_allocate((size_t)length + 1, sizeof *review->moves),
                       .opening = member_number(object, "opening"),
                       .winner = side_of(object, "winner"),
                       .losing_move = member_number(object, "losing_move") - 1,
                       .proven_from = member_number(object, "proven_from") - 1};
    for (const Json *item = json_first(json_member(object, "moves")); item && review->count < length;
         item = item->next) {
        ReviewedMove *move = &review->moves[review->count++];
        move->side = side_of(item, "side");
        if (!line_read(json_member(item, "played"), tree, &move->played, error) ||
            !line_read(json_member(item, "other"), tree, &move->other, error)) {
            return false;
        }
        // What follows the last move is the rest of its line.
        review->last = (SearchResult){.move = move->played.line_length > 1 ? move->played.line[1] : NO_POINT,
                                      .score = -move->played.score};
        review->last_side = opponent(move->side);
    }
    return true;
}

static OpeningOption read_option(const Json *object) {
    OpeningOption option = {.score = member_number(object, "score")};
    opening_action_parse(member_text(object, "action"), &option.action);
    return option;
}

// The inverse of opening_review_write, for the decisions within `length` moves.
static void read_decisions(const Json *object, int length, OpeningReview *review) {
    *review = (OpeningReview){0};
    for (const Json *item = json_first(json_member(object, "decisions"));
         item && review->count < MAX_OPENING_ACTIONS; item = item->next) {
        JudgedDecision decision = {STEP_STONE, side_of(item, "actor"), member_number(item, "stones"),
                                   read_option(json_member(item, "played")),
                                   read_option(json_member(item, "best"))};
        while (decision.step < STEP_CHOOSE &&
               !text_equals(opening_step_word(decision.step), member_text(item, "step"))) {
            decision.step++;
        }
        if (decision_move_number(&decision) <= length) {
            review->decisions[review->count++] = decision;
        }
    }
}

// Gives the line at "path" the notes of "review", or with no review takes them away. In an "own" game,
// begun on the page, every mark is a review's, though version 1 left its marks without a comment.
bool game_annotate(void *module, Call *call) {
    Game *game = module;
    const Json *given = json_member(call->request, "review");
    MovePath *move_path = heap_allocate(1, sizeof *move_path);
    move_path_find(move_path, game->tree, game_follow(game, call), game->board);
    Review review;
    bool ok = read_review(given, game->tree, move_path->length, &review, &call->error);
    if (ok) {
        for (int i = 0; i < move_path->length && call_flag(call, "own"); i++) {
            node_set_text(move_path->nodes[i], "BM", NULL);
        }
        if (given) {
            OpeningReview decisions;
            read_decisions(json_member(given, "opening_review"), review.count, &decisions);
            review_annotate(&review, decisions.count ? &decisions : NULL, move_path);
        } else {
            review_erase(move_path);
        }
        // The place may have lain in a variation that is gone.
        game_show(game, game->tree->root);
    }
    review_free(&review);
    free(move_path);
    return ok;
}
