// The likeliest moves of positions that were searched before. Two nodes in five come again, and then need
// neither the policy nor the evaluator's state. All threads share it without locks.
#pragma once

#include "search/move_key.h"

#include <stdatomic.h>
#include <stddef.h>

enum { SHORTLIST_KEYS = 14 };

typedef struct {
    // In no order. If moves are left out, the last key has NO_POINT, and the logit of all those together.
    MoveKey keys[SHORTLIST_KEYS];
    int count;
    bool forced; // the candidates are all that answer a threat
} Shortlist;

// Keeps all of a position's candidates, or else the best.
Shortlist shortlist_of(const MoveKey *candidates, int count, bool forced);

// One cache line. `check` mixes the position's key with the words, so a torn line matches no position.
typedef struct {
    _Atomic uint64_t check;
    _Atomic uint64_t words[SHORTLIST_KEYS / 2];
} PolicyLine;

// Starts zeroed. Like the transposition table, it uses only the start of its memory for a short search.
typedef struct {
    PolicyLine *lines;
    size_t reserved; // lines, as is the next
    size_t used;
    uint64_t game; // is part of each key, so that a new game needs no clearing
} PolicyCache;

void policy_cache_free(PolicyCache *cache);
void policy_cache_new_game(PolicyCache *cache);

// Readies the cache for a search of about `nodes`, in at most `max_bytes`. False if no memory is to be had.
bool policy_cache_prepare(PolicyCache *cache, size_t max_bytes, uint64_t nodes);

bool policy_cache_probe(const PolicyCache *cache, uint64_t hash, Shortlist *shortlist);
void policy_cache_store(PolicyCache *cache, uint64_t hash, const Shortlist *shortlist);

static inline PolicyLine *policy_cache_line(const PolicyCache *cache, uint64_t hash) {
    return &cache->lines[(hash & 0xFFFFFFFF) * (uint64_t)cache->used >> 32];
}

static inline void policy_cache_prefetch(const PolicyCache *cache, uint64_t hash) {
    if (cache) {
        __builtin_prefetch(policy_cache_line(cache, hash));
    }
}
