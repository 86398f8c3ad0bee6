#include "protocol/book.h"

#include "book/choice.h"

// The clock matters more than the book.
enum { PATIENCE_MS = 20 };

void brain_open_book(Brain *brain) {
    const char *path = brain->options.paths.book;
    Error cause;
    brain->book = *path ? book_open(path, BOOK_READ, &cause) : NULL;
    if (brain->book) {
        book_set_patience(brain->book, PATIENCE_MS);
    } else if (*path) {
        brain_complain(brain, "the book", &cause);
    }
}

void brain_close_book(Brain *brain) {
    book_close(brain->book);
    brain->book = NULL;
}

bool brain_find_book_move(Brain *brain, const Board *board, const PointSet *excluded, SearchResult *result) {
    if (!brain->book || !brain->options.book_moves) {
        return false;
    }
    Error cause;
    if (!book_choose(brain->book, board, excluded, result, &cause)) {
        brain_complain(brain, "the book", &cause);
        brain_report_complaints(brain);
    }
    return result->move != NO_POINT;
}
