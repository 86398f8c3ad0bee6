// The prover's tables. Their size is bounded: what no longer fits is forgotten, and found again if needed.
#pragma once

#include "engine/point.h"

#include <stddef.h>
#include <stdint.h>

typedef enum { ATTACKER, DEFENDER } ProofSide;

// What a search was allowed: a failure says nothing about one that is allowed more.
typedef struct {
    int16_t room;  // plies
    bool complete; // otherwise it left out the far-fetched attacks
} Scope;

// The result of a VCF search.
typedef struct {
    uint64_t key;
    int16_t plies; // 0 if it failed
    int16_t move;
    Scope scope;
} FoursEntry;

// A move, with the proof and disproof numbers of the position after it.
typedef struct {
    uint32_t numbers[2]; // by ProofSide: 0 once it has succeeded, HOPELESS once it has failed
    int16_t move;
    int16_t plies; // of a proven win
} Edge;

enum { INFINITE_NUMBER = 1 << 30 };

typedef enum { NODE_OPEN, NODE_WON, NODE_FAILED } ProofNodeState;

// A position in the VCT search.
typedef struct {
    uint64_t key;
    uint64_t first_edge; // counts every edge ever kept, so that an overwritten list is recognised
    uint32_t generation;
    Scope scope;
    int16_t edge_count; // the moves that may still succeed
    int16_t plies;      // of the win, or of the longest defence that has lost so far
    int16_t move;       // that wins, or that defence
    uint8_t state;
    uint8_t worth; // the logarithm of the work that it took
} ProofNode;

// The part of a table that is in use. It grows a slot at a time (linear hashing), so that a small search
// touches little memory and a large one never waits for a rehash.
typedef struct {
    size_t used;
    size_t span; // the power of two at or above `used`
    size_t capacity;
} Extent;

enum { BUCKET_SIZE = 4 };
typedef ProofNode ProofBucket[BUCKET_SIZE];

typedef struct {
    ProofBucket *buckets;
    FoursEntry *fours;
    Edge *edges; // a ring
    Extent bucket_extent;
    Extent fours_extent;
    size_t ring_size;
    uint64_t edges_kept;
    uint32_t generation;
} SolverTable;

bool solver_table_create(SolverTable *table, size_t bytes);
void solver_table_destroy(SolverTable *table);
void solver_table_forget(SolverTable *table);

static inline size_t extent_slot(const Extent *extent, uint64_t key) {
    size_t slot = key & (extent->span - 1);
    return slot < extent->used ? slot : slot - extent->span / 2;
}

// Only the key's upper bits change with the generation: positions keep their slots, and so their collisions.
static inline uint64_t solver_table_fours_key(const SolverTable *table, uint64_t hash) {
    return hash ^ (uint64_t)table->generation << 32;
}

// NULL if the position is not there.
static inline const FoursEntry *solver_table_find_fours(const SolverTable *table, uint64_t hash) {
    const FoursEntry *entry = &table->fours[extent_slot(&table->fours_extent, hash)];
    return entry->key == solver_table_fours_key(table, hash) ? entry : NULL;
}

// The entry's key is the position's hash.
void solver_table_keep_fours(SolverTable *table, FoursEntry entry);

// NULL if the position is not there.
const ProofNode *solver_table_find(const SolverTable *table, uint64_t key);

// NULL unless the position is there, and won. No position has the key 0.
static inline const ProofNode *solver_table_find_won(const SolverTable *table, uint64_t key) {
    const ProofNode *node = key ? solver_table_find(table, key) : NULL;
    return node && node->state == NODE_WON ? node : NULL;
}

// Copies an open node's edges, unless they have been overwritten.
bool solver_table_read_edges(const SolverTable *table, const ProofNode *node, Edge *edges);

// A node with a `first_edge` of 0 gets a new place for its edges.
void solver_table_keep(SolverTable *table, ProofNode node, const Edge *edges);

static inline bool scope_covers(Scope scope, Scope other) {
    return scope.room >= other.room && scope.complete >= other.complete;
}
