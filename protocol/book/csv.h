// The book as a CSV file, with the values that Yixin-Board shows.
#pragma once

#include "book/book.h"

// Writes all positions, or those that contain `within`, to a file that must be new.
bool csv_save(Book *book, const BookPosition *within, const char *path, int64_t *count, Error *error);
