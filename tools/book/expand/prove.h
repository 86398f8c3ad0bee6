// `sente book expand --prove`: proves that one side wins a position, against every defence.
#pragma once

#include "tools/book/expand/journal.h"
#include "tools/book/expand/settings.h"

typedef enum {
    PROVE_PROVEN,
    PROVE_SHARD_PROVEN,
    PROVE_FAILED, // the search has no move left that does not lose
    PROVE_STOPPED,
} ProveOutcome;

typedef struct {
    ProveOutcome outcome;
    int plies;      // of a proven win, at most
    Buffer theorem; // its last step, which refers to the book's lemmas
} ProveResult;

// For the winner in the journal's kind, with a thread for each of the players. It goes on from the lemmas in
// the book. A failure is left in the journal. The caller frees the theorem.
ProveResult prove_run(const ExpandSettings *settings, const Options *options, Player *const *players,
                      int count, Board *root, Journal *journal);
