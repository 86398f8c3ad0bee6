// Takes up the lemmas that earlier runs have saved.
#pragma once

#include "tools/book/expand/journal.h"
#include "tools/book/expand/lemma_index.h"

// A book may come from anyone, so each is checked like those of a file, which also yields its zone. It ends
// early if the run stops, or the index fills `megabytes`. A failure is left in the journal.
void lemmas_load(LemmaIndex *index, const ProofBoard *empty, int64_t megabytes, Journal *journal);
