#include "record/proof/index.h"

#include "base/heap.h"

enum { FIRST_CAPACITY = 256 };

void proof_index_free(ProofIndex *index) {
    heap_free(index->entries);
    *index = (ProofIndex){0};
}

static IndexEntry *slot_of(const ProofIndex *index, uint64_t key) {
    size_t slot = key & (index->capacity - 1);
    while (index->entries[slot].node && index->entries[slot].key != key) {
        slot = (slot + 1) & (index->capacity - 1);
    }
    return &index->entries[slot];
}

static void grow(ProofIndex *index) {
    ProofIndex old = *index;
    index->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    index->entries = heap_allocate(index->capacity, sizeof *index->entries);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].node) {
            *slot_of(index, old.entries[i].key) = old.entries[i];
        }
    }
    heap_free(old.entries);
}

void proof_index_add(ProofIndex *index, uint64_t key, const Node *node) {
    if (2 * index->count >= index->capacity) {
        grow(index);
    }
    IndexEntry *entry = slot_of(index, key);
    index->count += !entry->node;
    *entry = (IndexEntry){key, node};
}

const Node *proof_index_find(const ProofIndex *index, uint64_t key) {
    return index->count ? slot_of(index, key)->node : NULL;
}
