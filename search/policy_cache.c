#include "search/policy_cache.h"

#include "base/platform.h"

#include <string.h>

enum {
    MIN_LINES = 1 << 8,
    NODES_PER_LINE = 8,
    // The search for the bar reaches twice the first below the best move, and is exact to the second.
    FIRST_STEP = 4 * LOGIT_SCALE,
    LAST_STEP = LOGIT_SCALE / 4,
    WORD_COUNT = SHORTLIST_KEYS / 2,
};

// The lowest bar that leaves room for the keys above it. Counting vectorises, and sorting does not.
static MoveKey find_bar(const MoveKey *keys, int count, int best) {
    MoveKey bar = key_make(best + 1, NO_POINT);
    for (int step = FIRST_STEP; step >= LAST_STEP; step /= 2) {
        const MoveKey lower = bar - key_make(step, NO_POINT);
        int above = 0;
        for (int i = 0; i < count; i++) {
            above += keys[i] >= lower;
        }
        bar = above < SHORTLIST_KEYS ? lower : bar;
    }
    return bar;
}

Shortlist shortlist_of(const MoveKey *candidates, int count, bool forced) {
    Shortlist shortlist = {.count = count, .forced = forced};
    if (count <= SHORTLIST_KEYS) {
        memcpy(shortlist.keys, candidates, count * sizeof(MoveKey));
        return shortlist;
    }
    const int best = keys_best_logit(candidates, count);
    const MoveKey bar = find_bar(candidates, count, best);
    uint32_t odds_left_out = OCTAVE_STEPS;
    for (int i = 0; i < count; i++) {
        odds_left_out += odds_of(best - key_logit(candidates[i])) & -(uint32_t)(candidates[i] < bar);
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
        shortlist.keys[kept] = candidates[i];
        kept += candidates[i] >= bar;
    }
    shortlist.keys[kept] = key_make(best + logit_of(odds_left_out), NO_POINT);
    shortlist.count = kept + 1;
    return shortlist;
}

void policy_cache_free(PolicyCache *cache) {
    platform_release(cache->lines, cache->reserved * sizeof(PolicyLine));
    *cache = (PolicyCache){0};
}

void policy_cache_new_game(PolicyCache *cache) {
    cache->used = 0;
    cache->game++;
}

bool policy_cache_prepare(PolicyCache *cache, size_t max_bytes, uint64_t nodes) {
    size_t allowed = max_bytes / sizeof(PolicyLine) > MIN_LINES ? max_bytes / sizeof(PolicyLine) : MIN_LINES;
    if (allowed != cache->reserved) {
        policy_cache_free(cache);
        cache->lines = platform_reserve(allowed * sizeof(PolicyLine));
        cache->reserved = cache->lines ? allowed : 0;
    }
    // Growing loses the lines, so it goes in rare, large steps.
    size_t wanted = MIN_LINES;
    while (wanted < allowed && (wanted < cache->used || wanted < nodes / NODES_PER_LINE)) {
        wanted *= 2;
    }
    cache->used = wanted < allowed ? wanted : allowed;
    return cache->lines;
}

// A line's check is this XOR a small header. The product turns any change of the words into a large one.
static uint64_t line_key(const PolicyCache *cache, uint64_t hash, const uint64_t words[WORD_COUNT]) {
    uint64_t sum = cache->game;
    for (int i = 0; i < WORD_COUNT; i++) {
        sum += words[i];
    }
    return hash ^ sum * 0x9E3779B97F4A7C15U;
}

bool policy_cache_probe(const PolicyCache *cache, uint64_t hash, Shortlist *shortlist) {
    PolicyLine *line = policy_cache_line(cache, hash);
    uint64_t words[WORD_COUNT];
    for (int i = 0; i < WORD_COUNT; i++) {
        words[i] = atomic_load_explicit(&line->words[i], memory_order_relaxed);
    }
    uint64_t header = atomic_load_explicit(&line->check, memory_order_relaxed) ^ line_key(cache, hash, words);
    if (header > 2 * SHORTLIST_KEYS + 1) {
        return false;
    }
    memcpy(shortlist->keys, words, sizeof words);
    shortlist->count = (int)(header / 2);
    shortlist->forced = header % 2;
    return true;
}

void policy_cache_store(PolicyCache *cache, uint64_t hash, const Shortlist *shortlist) {
    PolicyLine *line = policy_cache_line(cache, hash);
    uint64_t words[WORD_COUNT];
    memcpy(words, shortlist->keys, sizeof words);
    for (int i = 0; i < WORD_COUNT; i++) {
        atomic_store_explicit(&line->words[i], words[i], memory_order_relaxed);
    }
    uint64_t header = 2 * (uint64_t)shortlist->count + shortlist->forced;
    atomic_store_explicit(&line->check, header ^ line_key(cache, hash, words), memory_order_relaxed);
}
