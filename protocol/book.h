// The brain's book. Only pbrain-sente-book has one: it links protocol/book/, and pbrain-sente links no_book.c
// in its place.
#pragma once

#include "protocol/brain.h"

// Opens the book that the options name, if any. What fails becomes a complaint.
void brain_open_book(Brain *brain);
void brain_close_book(Brain *brain);

// The book's move, if the brain is set to play from it and it has one that is not `excluded`, which may be
// NULL.
bool brain_find_book_move(Brain *brain, const Board *board, const PointSet *excluded, SearchResult *result);

// Keeps a search's lines, if Yixin-Board has its database on. Unless `is_whole`, moves were left out, and the
// best line is not the position's.
void brain_keep_lines(Brain *brain, const Board *board, LineList lines, bool is_whole);
