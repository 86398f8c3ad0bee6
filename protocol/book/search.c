// The book's part in a search: it may have the move, and it may keep the result.
#include "book/analysis.h"
#include "book/choice.h"
#include "protocol/book.h"
#include "protocol/book/database.h"

static void complain(Brain *brain, const Error *cause) {
    brain_complain(brain, "the book", cause);
    brain_report_complaints(brain);
}

bool brain_find_book_move(Brain *brain, const Board *board, const PointSet *excluded, SearchResult *result) {
    Book *book = brain->database->book;
    if (!book || !brain->options.book_moves) {
        return false;
    }
    Error cause;
    if (!book_choose(book, board, excluded, result, &cause)) {
        complain(brain, &cause);
    }
    return result->move != NO_POINT;
}

void brain_keep_lines(Brain *brain, const Board *board, LineList lines, bool is_whole) {
    const SearchOptions *options = &brain->options.search;
    // The lower levels err on purpose, and the other strategies' depths mean something else.
    bool is_sound = options->level == MAX_LEVEL && options->strategy == STRATEGY_ALPHABETA;
    if (!brain->uses_database || brain->only_reads_database || !is_sound || !lines.count) {
        return;
    }
    Error cause;
    Book *book = database_write(brain, &cause);
    WeightsName weights = player_weights_name(brain->player, board->rule);
    if (!book || !book_add_lines(book, board, lines, !is_whole, weights.text, &cause)) {
        output_line(&brain->output, "MESSAGE this search is not in the database: %s", cause.text);
    }
}
