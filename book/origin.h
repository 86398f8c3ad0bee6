// For a book that is the working copy of another file: which content of that file it has taken in.
#pragma once

#include "book/book.h"

bool book_has_origin(Book *book, uint64_t checksum, bool *has, Error *error);
bool book_set_origin(Book *book, uint64_t checksum, Error *error);
