// Finds the node at which a proof has already dealt with a position.
#pragma once

#include "record/tree.h"

#include <stddef.h>

typedef struct {
    uint64_t key;
    const Node *node;
} IndexEntry;

// A zeroed ProofIndex is empty.
typedef struct {
    IndexEntry *entries;
    size_t count;
    size_t capacity;
} ProofIndex;

void proof_index_free(ProofIndex *index);

// Replaces a node with the same key.
void proof_index_add(ProofIndex *index, uint64_t key, const Node *node);

// NULL if there is none.
const Node *proof_index_find(const ProofIndex *index, uint64_t key);
