// The prover's tables. Their size is bounded: what no longer fits is forgotten, and found again if needed.
#pragma once

#include "engine/point.h"

#include <stddef.h>
#include <stdint.h>

typedef enum { ATTACKER, DEFENDER } Role;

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
    uint32_t effort[2]; // that each Role still needs: 0 once it has succeeded, HOPELESS once it has failed
    int16_t move;
    int16_t plies; // of a proven win
} Edge;

enum { HOPELESS = 1 << 30 };

typedef enum { VERTEX_OPEN, VERTEX_WON, VERTEX_FAILED } VertexState;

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
} Vertex;

// The part of a table that is in use. It grows a slot at a time (linear hashing), so that a small search
// touches little memory and a large one never waits for a rehash.
typedef struct {
    size_t used;
    size_t span; // the power of two at or above `used`
    size_t capacity;
} Extent;

enum { BUCKET_SIZE = 4 };
typedef Vertex Bucket[BUCKET_SIZE];

typedef struct {
    Bucket *buckets;
    FoursEntry *fours;
    Edge *edges; // a ring
    Extent bucket_extent;
    Extent fours_extent;
    size_t ring_size;
    uint64_t edges_kept;
    uint32_t generation;
} Memory;

bool memory_create(Memory *memory, size_t bytes);
void memory_destroy(Memory *memory);
void memory_forget(Memory *memory);

static inline size_t extent_slot(const Extent *extent, uint64_t key) {
    size_t slot = key & (extent->span - 1);
    return slot < extent->used ? slot : slot - extent->span / 2;
}

// Only the key's upper bits change with the generation: positions keep their slots, and so their collisions.
static inline uint64_t memory_fours_key(const Memory *memory, uint64_t hash) {
    return hash ^ (uint64_t)memory->generation << 32;
}

// NULL if the position is not there.
static inline const FoursEntry *memory_find_fours(const Memory *memory, uint64_t hash) {
    const FoursEntry *entry = &memory->fours[extent_slot(&memory->fours_extent, hash)];
    return entry->key == memory_fours_key(memory, hash) ? entry : NULL;
}

// The entry's key is the position's hash.
void memory_keep_fours(Memory *memory, FoursEntry entry);

// NULL if the position is not there.
const Vertex *memory_find(const Memory *memory, uint64_t key);

// NULL unless the position is there, and won. No position has the key 0.
static inline const Vertex *memory_find_won(const Memory *memory, uint64_t key) {
    const Vertex *vertex = key ? memory_find(memory, key) : NULL;
    return vertex && vertex->state == VERTEX_WON ? vertex : NULL;
}

// Copies an open vertex's edges, unless they have been overwritten.
bool memory_read_edges(const Memory *memory, const Vertex *vertex, Edge *edges);

// A vertex with a `first_edge` of 0 gets a new place for its edges.
void memory_keep(Memory *memory, Vertex vertex, const Edge *edges);

static inline bool scope_covers(Scope scope, Scope other) {
    return scope.room >= other.room && scope.complete >= other.complete;
}
