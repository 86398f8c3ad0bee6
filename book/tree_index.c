#include "book/tree_index.h"

#include "base/checksum.h"
#include "base/heap.h"

#include <string.h>

enum { FIRST_SLOTS = 256 };

void tree_index_free(TreeIndex *index) {
    heap_free(index->nodes);
    heap_free(index->slots);
    *index = (TreeIndex){0};
}

IndexedNode *tree_index_at(TreeIndex *index, MoveIndex node) {
    if (node >= index->node_capacity) {
        uint32_t old = index->node_capacity;
        index->node_capacity = node + node / 8 + FIRST_SLOTS;
        index->nodes = heap_resize(index->nodes, index->node_capacity, sizeof *index->nodes);
        memset(index->nodes + old, 0, (index->node_capacity - old) * sizeof *index->nodes);
    }
    return &index->nodes[node];
}

static uint64_t hash_of(const BookKey *key) {
    return random_mix(checksum_add(CHECKSUM_START, key->bytes, (size_t)key->length));
}

// The slot with this hash, or the empty one where it belongs.
static uint32_t *slot_of(const TreeIndex *index, uint64_t hash) {
    uint32_t at = (uint32_t)hash & (index->slot_count - 1);
    while (index->slots[at] && index->nodes[index->slots[at] - 1].hash != hash) {
        at = (at + 1) & (index->slot_count - 1);
    }
    return &index->slots[at];
}

static void grow(TreeIndex *index) {
    uint32_t *old = index->slots;
    uint32_t old_count = index->slot_count;
    index->slot_count = old_count ? 2 * old_count : FIRST_SLOTS;
    index->slots = heap_allocate(index->slot_count, sizeof *index->slots);
    for (uint32_t i = 0; i < old_count; i++) {
        if (old[i]) {
            *slot_of(index, index->nodes[old[i] - 1].hash) = old[i];
        }
    }
    heap_free(old);
}

void tree_index_add(TreeIndex *index, MoveIndex node, const BookKey *key) {
    if (index->position_count >= index->slot_count - index->slot_count / 4) {
        grow(index);
    }
    IndexedNode *added = tree_index_at(index, node);
    *added = (IndexedNode){hash_of(key), NO_NODE, (uint8_t)key->symmetry, true, false};
    uint32_t *slot = slot_of(index, added->hash);
    if (*slot) {
        IndexedNode *first = &index->nodes[*slot - 1];
        added->is_in_book = first->is_in_book;
        added->next = first->next;
        first->next = node;
    } else {
        *slot = node + 1;
        index->position_count++;
    }
}

MoveIndex tree_index_find(const TreeIndex *index, const BookKey *key) {
    return index->slots ? *slot_of(index, hash_of(key)) - 1 : NO_NODE;
}
