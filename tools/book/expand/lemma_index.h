// The lemmas that a run knows, found by any position for which they hold. Any thread may use it.
#pragma once

#include "record/proof/relevance.h"

typedef struct LemmaIndex LemmaIndex;

// Lasts as long as its index.
typedef struct StoredLemma StoredLemma;

typedef struct {
    const StoredLemma *lemma;
    Symmetry symmetry; // leads from the lemma to the board
} Reference;

// A counter-four and its block. They often change nothing, so a lemma without them may hold.
typedef struct {
    Point four, block;
} Exchange;

enum { MAX_EXCHANGES = 3 };

typedef struct {
    int count;
    Exchange items[MAX_EXCHANGES];
} Exchanges;

// For the board's rule, size and attacker.
LemmaIndex *lemma_index_create(const ProofBoard *board);
void lemma_index_destroy(LemmaIndex *index);

const StoredLemma *lemma_index_add(LemmaIndex *index, const Lemma *lemma, uint64_t name);

// Looks for a lemma that holds on the board, with the attacker to move, and sets the zone that it has there.
bool lemma_index_find(LemmaIndex *index, const ProofBoard *board, const Exchanges *exchanges,
                      Reference *reference, Relevance *zone);

// A LemmaSource.
bool lemma_index_recall(void *index, uint64_t name, Lemma *lemma);

int64_t lemma_index_count(const LemmaIndex *index);
int64_t lemma_index_bytes(const LemmaIndex *index);

uint64_t reference_name(Reference reference);

// False if the lemma does not hold on the board.
bool reference_zone(Reference reference, const ProofBoard *board, Relevance *zone);

// The lemma's first move, on the board.
Point reference_move(Reference reference, const ProofBoard *board);
