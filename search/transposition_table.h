// The transposition table, shared by all threads without locks.
#pragma once

#include "search/score.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

// The evaluation of an entry that came from another evaluator.
enum { NO_EVALUATION = -(1 << 12) };

typedef struct {
    Point move;
    int score; // a win or loss counts plies from the root, like any score in the search
    int evaluation;
    int risk;
    int depth;
    Bound bound;
} TtEntry;

// `check` holds the key XOR `data`, so a slot torn by two writers matches no position.
typedef struct {
    _Atomic uint64_t check;
    _Atomic uint64_t data;
} TtSlot;

enum { BUCKET_SLOTS = 4 };

// One cache line.
typedef struct {
    TtSlot slots[BUCKET_SLOTS];
} TtBucket;

// Starts zeroed. A short search uses only the start of the memory: touching fresh pages would cost it more
// than the room would gain.
typedef struct {
    TtBucket *buckets;
    size_t allowed; // buckets, as are the next two
    size_t reserved;
    size_t used;
    uint16_t game; // slots of other games count as empty, so that a new game needs no clearing
    uint8_t search;
    bool has_imports;
} TranspositionTable;

void tt_free(TranspositionTable *table);
void tt_new_game(TranspositionTable *table);

// Readies the table for a search of about `nodes`, in at most `max_bytes`. False if no memory is to be had.
bool tt_prepare(TranspositionTable *table, size_t max_bytes, uint64_t nodes);

bool tt_probe(const TranspositionTable *table, uint64_t hash, int ply, TtEntry *entry);
void tt_store(TranspositionTable *table, uint64_t hash, int ply, TtEntry entry);

// An entry as it can be kept outside the table.
typedef struct {
    uint64_t key;
    uint64_t data;
} PackedEntry;

// Slots count through the buckets in use. False if the slot holds nothing of this game.
bool tt_export(const TranspositionTable *table, size_t slot, PackedEntry *packed);

// Takes an entry from `bucket` of a table of `buckets`, and grows to that size if it may. Drops one that no
// search could have stored, or for which there is no free slot. Of one that is `foreign`, from another
// evaluation, only the move and a proven result are kept.
void tt_import(TranspositionTable *table, uint64_t bucket, uint64_t buckets, PackedEntry packed,
               bool foreign);

static inline TtBucket *tt_bucket(const TranspositionTable *table, uint64_t hash) {
    return &table->buckets[(hash & 0xFFFFFFFF) * (uint64_t)table->used >> 32];
}

static inline void tt_prefetch(const TranspositionTable *table, uint64_t hash) {
    __builtin_prefetch(tt_bucket(table, hash));
}
