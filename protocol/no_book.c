#include "protocol/book.h"

void brain_open_book(Brain *brain) {
    if (*brain->options.paths.book) {
        brain_complain(brain, "the book", &(Error){"only pbrain-sente-book can open one"});
    }
}

void brain_close_book(Brain *brain) {
    (void)brain;
}

bool brain_find_book_move(Brain *brain, const Board *board, const PointSet *excluded, SearchResult *result) {
    (void)brain;
    (void)board;
    (void)excluded;
    (void)result;
    return false;
}
