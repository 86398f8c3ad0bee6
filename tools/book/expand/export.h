// Writes a proof as a file that `sente verify` can check without the book.
#pragma once

#include "book/lemmas.h"

// With the lemmas that the theorem needs, each before its first use.
bool export_proof(Book *book, LemmaKind kind, const char *theorem, const char *path, bool force,
                  Error *error);
