// The moves of a position that the book knows something about.
#pragma once

#include "book/book.h"

typedef struct {
    Point move;
    Point mirror_of; // an earlier move in the list that leads to the same position, or NO_POINT
    BookEntry entry; // of the position after the move; not `found` if the move has only a label
} BookChild;

// A zeroed BookChildren is empty.
typedef struct {
    BookEntry entry; // of the position itself, which has the moves' labels
    int count;
    BookChild *list;
} BookChildren;

// The moves that the entry lists come first, in their order. Then it tries every other empty point, and so
// finds transpositions. Replaces `children`, which the caller frees.
bool book_children(Book *book, const BookPosition *position, BookChildren *children, Error *error);

void book_children_free(BookChildren *children);

// An imported line may hold a foul, and another order of its moves may give the position after it a score.
bool book_move_is_foul(const BookPosition *position, Point move);

// book_entry_score of the child, for the side that makes the move, and one ply longer.
int book_child_score(const BookChild *child);
