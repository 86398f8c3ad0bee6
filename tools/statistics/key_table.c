#include "tools/statistics/key_table.h"

#include "base/heap.h"
#include "base/random.h"

#include <stdlib.h>

void key_table_free(KeyTable *table) {
    free(table->entries);
    *table = (KeyTable){0};
}

static KeyEntry *find(const KeyTable *table, uint64_t key) {
    size_t slot = (size_t)random_mix(key) & (table->capacity - 1);
    while (table->entries[slot].count && table->entries[slot].key != key) {
        slot = (slot + 1) & (table->capacity - 1);
    }
    return &table->entries[slot];
}

const KeyEntry *key_table_find(const KeyTable *table, uint64_t key) {
    const KeyEntry *entry = table->size ? find(table, key) : NULL;
    return entry && entry->count ? entry : NULL;
}

static void grow(KeyTable *table) {
    KeyTable old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 16;
    table->entries = heap_allocate(table->capacity, sizeof *table->entries);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].count) {
            *find(table, old.entries[i].key) = old.entries[i];
        }
    }
    free(old.entries);
}

KeyEntry *key_table_count(KeyTable *table, uint64_t key) {
    if (4 * table->size >= 3 * table->capacity) {
        grow(table);
    }
    KeyEntry *entry = find(table, key);
    entry->key = key;
    table->size += entry->count++ == 0;
    return entry;
}
