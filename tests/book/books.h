// What the tests of the book share.
#pragma once

#include "book/book.h"
#include "engine/notation.h"

#include <check.h>

// The call takes `&error`.
#define ASSERT_OK(call)                                                                                      \
    do {                                                                                                     \
        Error error = {""};                                                                                  \
        bool succeeded = (call);                                                                             \
        ck_assert_msg(succeeded, "%s", error.text);                                                          \
    } while (0)

static inline Book *open_book(const char *path) {
    Book *book = NULL;
    ASSERT_OK(book = book_open(path, BOOK_WRITE, &error));
    return book;
}

static inline Point point_of(const char *name) {
    Point point = NO_POINT;
    ck_assert(notation_read_point(&name, &point));
    return point;
}

// In Renju, on 15 x 15.
static inline BookPosition position_of(const char *moves) {
    BookPosition position;
    book_position_reset(&position, RULE_RENJU, 15, 15);
    for (Point move = NO_POINT; notation_read_point(&moves, &move);) {
        book_position_play(&position, move);
    }
    return position;
}
