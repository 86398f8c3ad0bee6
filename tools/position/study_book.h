// The book of --book: an analyst reads it and adds to it. Every function takes NULL, for no book.
#pragma once

#include "base/file.h"
#include "book/book.h"
#include "study/review.h"
#include "tools/position/source.h"

typedef struct StudyBook StudyBook;

// To write. A new book is made only when there is something to save, so that a mistake leaves none behind.
Book *book_open_to_add(const char *path, Error *error);

// Leaves `*book` NULL if the options name none.
bool study_book_open(StudyBook **book, const Options *options, Error *error);
void study_book_close(StudyBook *book);

// A failure of the book does not end the work, so a command asks when it has given its results.
bool study_book_check(const StudyBook *book, Error *error);

// Fails if an output would take the book's place, even where the book is yet to be made.
bool study_book_check_outputs(const Options *options, PathList outputs, Error *error);

void study_book_attach(StudyBook *book, Analyst *analyst);

// Where neither a flag nor a file names the rule or the size, and all the book's positions have one, it is
// that.
bool source_follow_book(SourceSettings *settings, Book *book, Error *error);
bool study_book_choose_defaults(StudyBook *book, SourceSettings *settings, Error *error);

// What the book has for the position, as `sente book show` words it. Nothing if it has nothing.
void study_book_describe(StudyBook *book, const Board *board, Buffer *out);

// See book_choose.
Point study_book_choose(StudyBook *book, const Board *board);

void study_book_add_game(StudyBook *book, const GameTree *game);

// The scores that a finished review has backed up. `board` is at its start, and is left so.
void study_book_add_review(StudyBook *book, const Analyst *analyst, const Review *review, Board *board);
