#include "book/choice.h"

#include "book/children.h"
#include "engine/foul.h"

// Above every estimate and below every proof.
enum { CLAIMED_WIN = SCORE_DECISIVE - 1 };

// By so much may a move fall short of the score of its position.
enum { TOLERANCE = 50 };

typedef struct {
    const Board *board;
    const PointSet *excluded;
    const BookChildren *children;
    SearchResult *best;
} Choice;

static bool is_ruled_out(const Choice *choice, Point move, int score) {
    for (int i = 0; i < choice->children->count; i++) {
        const BookChild *child = &choice->children->list[i];
        const BookEntry *after = &child->entry;
        bool loses =
            after->proof.outcome ? after->proof.outcome == BOOK_WIN : after->claim.outcome == BOOK_WIN;
        if (child->move == move && (after->flags & BOOK_EXCLUDED || (loses && !score_is_win(score)))) {
            return true;
        }
    }
    return move == NO_POINT || move == PASS || (choice->excluded && set_contains(choice->excluded, move)) ||
           !board_is_legal(choice->board, move);
}

static void consider(const Choice *choice, Point move, int score, int depth) {
    if (score > choice->best->score && !score_is_loss(score) && !is_ruled_out(choice, move, score)) {
        *choice->best = (SearchResult){move, score, depth, depth, .line_length = 1, .line = {(int16_t)move}};
    }
}

static bool has_score(const BookChildren *children, Point move) {
    for (int i = 0; i < children->count; i++) {
        if (children->list[i].move == move) {
            return book_child_score(&children->list[i]) != NO_SCORE;
        }
    }
    return false;
}

static void choose(const Choice *choice) {
    const BookEntry *entry = &choice->children->entry;
    for (int i = 0; i < choice->children->count; i++) {
        const BookChild *child = &choice->children->list[i];
        bool is_claimed = child->entry.claim.outcome == BOOK_LOSS && !child->entry.proof.outcome;
        // A shorter claim ranks higher, so that following claims makes progress.
        int plies = child->entry.claim.score ? score_plies(child->entry.claim.score) : BOOK_MANY_PLIES;
        int score = is_claimed ? CLAIMED_WIN - plies : book_child_score(child);
        int depth = child->entry.search.depth + 1;
        // A deeper search has weighed this move too, and chosen another.
        bool is_outweighed = entry->search.move != NO_POINT && child->move != entry->search.move &&
                             depth < entry->search.depth && !child->entry.has_backed_up && !is_claimed &&
                             !score_is_win(score);
        if (!is_outweighed) {
            consider(choice, child->move, score, depth);
        }
    }
    if (entry->proof.outcome) {
        consider(choice, entry->proof.move, book_entry_score(entry), entry->search.depth);
    } else if (entry->search.known && !has_score(choice->children, entry->search.move)) {
        consider(choice, entry->search.move, entry->search.score, entry->search.depth);
    }
    // The moves that the book happens to have may all be poor ones, beside what the position is worth.
    int score = book_entry_score(entry);
    int worth = score_is_win(score) ? SCORE_DECISIVE
                : score == NO_SCORE ? CLAIMED_WIN - BOOK_MANY_PLIES
                                    : score - TOLERANCE;
    if (choice->best->score < worth || entry->proof.outcome == BOOK_LOSS) {
        choice->best->move = NO_POINT;
    }
}

bool book_choose(Book *book, const Board *board, const PointSet *excluded, SearchResult *result,
                 Error *error) {
    *result = (SearchResult){.move = NO_POINT, .score = NO_SCORE};
    BookPosition position;
    // With a five to make or to block, no file knows better than the search.
    if (board_count(board, BLACK, THREAT_FIVE) || board_count(board, WHITE, THREAT_FIVE) ||
        !book_position_from_board(&position, board)) {
        return true;
    }
    BookChildren children = {0};
    bool ok = book_children(book, &position, &children, error);
    if (ok) {
        choose(&(Choice){board, excluded, &children, result});
    }
    book_children_free(&children);
    return ok;
}
