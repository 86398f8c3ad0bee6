// The transposition table, shared by all threads without locks.
#pragma once

#include "search/score.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

typedef struct {
    Point move;
    int score; // a win or loss counts plies from the root, like any score in the search
    int evaluation;
    int risk;
    int depth;
    Bound bound;
} Entry;

// `check` holds the key XOR `data`, so a slot torn by two writers matches no position.
typedef struct {
    _Atomic uint64_t check;
    _Atomic uint64_t data;
} Slot;

enum { BUCKET_SLOTS = 4 };

// One cache line.
typedef struct {
    Slot slots[BUCKET_SLOTS];
} Bucket;

// Starts zeroed. A short search uses only the start of the memory: touching fresh pages would cost it more
// than the room would gain.
typedef struct {
    Bucket *buckets;
    size_t allowed; // buckets, as are the next two
    size_t reserved;
    size_t used;
    uint16_t game; // slots of other games count as empty, so that a new game needs no clearing
    uint8_t search;
} Table;

void table_free(Table *table);
void table_new_game(Table *table);

// Readies the table for a search of about `nodes`, in at most `max_bytes`. False if no memory is to be had.
bool table_prepare(Table *table, size_t max_bytes, uint64_t nodes);

bool table_probe(const Table *table, uint64_t hash, int ply, Entry *entry);
void table_store(Table *table, uint64_t hash, int ply, Entry entry);

// An entry as it can be kept outside the table.
typedef struct {
    uint64_t key;
    uint64_t data;
} PackedEntry;

// Slots count through the buckets in use. False if the slot holds nothing of this game.
bool table_export(const Table *table, size_t slot, PackedEntry *packed);

// Drops an entry that no search could have stored, or for which the bucket has no free slot.
void table_import(Table *table, size_t bucket, PackedEntry packed);

static inline Bucket *table_bucket(const Table *table, uint64_t hash) {
    return &table->buckets[(hash & 0xFFFFFFFF) * (uint64_t)table->used >> 32];
}

static inline void table_prefetch(const Table *table, uint64_t hash) {
    __builtin_prefetch(table_bucket(table, hash));
}
