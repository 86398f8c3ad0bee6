// The lemmas of whole-opening proofs. The book only keeps their texts: whoever uses one must check it first.
#pragma once

#include "base/buffer.h"
#include "book/book.h"

typedef struct {
    BookSection section;
    Colour winner;
} LemmaKind;

// A hash, so that a lemma has the same name in every book, and merging renames none.
uint64_t book_lemma_name(LemmaKind kind, const char *text);

// The lemmas that it refers to must have been added before. Counts it in `added` if it is new.
bool book_add_lemma(Book *book, LemmaKind kind, const char *text, int64_t *added, Error *error);

// Replaces what `text` held. Fails if there is none.
bool book_get_lemma(Book *book, uint64_t name, Buffer *text, Error *error);

// Returns false to end the scan, which is no failure.
typedef bool LemmaVisitor(void *context, uint64_t name, const char *text);

// In the order in which they were added.
bool book_scan_lemmas(Book *book, LemmaKind kind, LemmaVisitor *visit, void *context, Error *error);
