// Writing a review, which the engine's module made, into the record.
#include "base/heap.h"
#include "study/opening_words.h"
#include "study/review_record.h"
#include "web/core/game.h"

#include <stdlib.h>

static int number_of(const Json *object, const char *key) {
    int64_t number = 0;
    json_integer(json_member(object, key), &number);
    return (int)number;
}

static Colour side_of(const Json *object, const char *key) {
    Colour side = EMPTY;
    colour_parse(member_text(object, key), &side);
    return side;
}

// The inverse of json_write_line.
static bool read_line(const Json *object, const GameTree *tree, SearchResult *line, Error *error) {
    *line = (SearchResult){.move = NO_POINT, .score = number_of(object, "score")};
    if (json_member(object, "win_in")) {
        line->score = SCORE_WIN - number_of(object, "win_in");
    } else if (json_member(object, "loss_in")) {
        line->score = number_of(object, "loss_in") - SCORE_WIN;
    }
    for (const Json *name = json_first(json_member(object, "line")); name && line->line_length < MAX_PLY;
         name = name->next) {
        Point move = NO_POINT;
        if (!move_read(name, tree, &move, error)) {
            return false;
        }
        line->line[line->line_length++] = (int16_t)move;
        line->move = line->line[0];
    }
    return true;
}

// The inverse of review_write, for at most `length` moves. The caller frees the review.
static bool read_review(const Json *object, const GameTree *tree, int length, Review *review, Error *error) {
    *review = (Review){.moves = heap_allocate((size_t)length + 1, sizeof *review->moves),
                       .opening = number_of(object, "opening"),
                       .winner = side_of(object, "winner"),
                       .losing_move = number_of(object, "losing_move") - 1,
                       .proven_from = number_of(object, "proven_from") - 1};
    for (const Json *item = json_first(json_member(object, "moves")); item && review->count < length;
         item = item->next) {
        ReviewedMove *move = &review->moves[review->count++];
        move->side = side_of(item, "side");
        if (!read_line(json_member(item, "played"), tree, &move->played, error) ||
            !read_line(json_member(item, "other"), tree, &move->other, error)) {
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
    OpeningOption option = {.score = number_of(object, "score")};
    opening_action_parse(member_text(object, "action"), &option.action);
    return option;
}

// The inverse of opening_review_write, for the decisions within `length` moves.
static void read_decisions(const Json *object, int length, OpeningReview *review) {
    *review = (OpeningReview){0};
    for (const Json *item = json_first(json_member(object, "decisions"));
         item && review->count < MAX_OPENING_ACTIONS; item = item->next) {
        JudgedDecision decision = {STEP_STONE, side_of(item, "actor"), number_of(item, "stones"),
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
