// Counts by 64-bit hash. A zeroed table is empty.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    int32_t count; // 0 marks a free slot
    int32_t sum;   // for the caller's use
} KeyEntry;

typedef struct {
    KeyEntry *entries;
    size_t capacity;
    size_t size; // different keys
} KeyTable;

void key_table_free(KeyTable *table);

// Counts one more of `key`. The entry is valid until the next call.
KeyEntry *key_table_count(KeyTable *table, uint64_t key);

// NULL if the key has not been counted.
const KeyEntry *key_table_find(const KeyTable *table, uint64_t key);

// Counts it, and returns whether it is new.
static inline bool key_table_add(KeyTable *table, uint64_t key) {
    return key_table_count(table, key)->count == 1;
}
