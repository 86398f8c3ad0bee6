#include "tools/book/expand/lemma_index.h"

#include "base/heap.h"
#include "base/platform.h"
#include "record/proof/packing.h"
#include "tools/statistics/key_table.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    SHARD_COUNT = 64,
    // The allocator's, and a lemma's share of the tables and arrays that double as they grow.
    OVERHEAD_BYTES = 200,
};

struct StoredLemma {
    uint64_t name;
    uint64_t words[];
};

// Lemmas under one key.
typedef struct {
    size_t count;
    StoredLemma **lemmas;
    uint64_t *spoilers; // for each, the packed set of points where it has no room for an extra stone
} Group;

// Threads rarely meet in one.
typedef struct {
    Monitor *monitor;
    KeyTable keys; // `sum` is the place in `groups`
    Group *groups;
} Shard;

struct LemmaIndex {
    ProofBoard empty;
    Shard by_attackers[SHARD_COUNT];
    Monitor *names_monitor;
    KeyTable names; // `sum` is the place in `lemmas`
    StoredLemma **lemmas;
    _Atomic int64_t count;
};

LemmaIndex *lemma_index_create(const ProofBoard *board) {
    LemmaIndex *index = heap_allocate(1, sizeof *index);
    proof_board_start(&index->empty, board->grid.rule, board->width, board->height, board->attacker);
    index->names_monitor = heap_require(monitor_create());
    for (int i = 0; i < SHARD_COUNT; i++) {
        index->by_attackers[i].monitor = heap_require(monitor_create());
    }
    return index;
}

void lemma_index_destroy(LemmaIndex *index) {
    for (Shard *shard = index->by_attackers; shard < index->by_attackers + SHARD_COUNT; shard++) {
        for (size_t i = 0; i < shard->keys.size; i++) {
            free(shard->groups[i].lemmas);
            free(shard->groups[i].spoilers);
        }
        free(shard->groups);
        key_table_free(&shard->keys);
        monitor_destroy(shard->monitor);
    }
    for (size_t i = 0; i < index->names.size; i++) {
        free(index->lemmas[i]);
    }
    free(index->lemmas);
    key_table_free(&index->names);
    monitor_destroy(index->names_monitor);
    free(index);
}

static uint64_t stone_key(Point stone, const ProofBoard *board, Symmetry symmetry) {
    return random_mix((uint64_t)symmetry_apply(symmetry, stone, board->width, board->height));
}

static uint64_t stones_key(const PointSet *stones, const ProofBoard *board, Symmetry symmetry) {
    uint64_t key = 0;
    for (Point stone = NO_POINT; (stone = set_next(stones, stone));) {
        key ^= stone_key(stone, board, symmetry);
    }
    return key;
}

static void add_to_group(LemmaIndex *index, const Lemma *lemma, StoredLemma *stored) {
    const ProofBoard *empty = &index->empty;
    PointSet spoilers = relevance_cover(&lemma->zone, empty, PASS);
    set_invert(&spoilers);
    set_subtract(&spoilers, &lemma->stones[empty->defender]);
    size_t words = (size_t)packed_set_words(empty);
    uint64_t key = stones_key(&lemma->stones[empty->attacker], empty, 0);
    Shard *shard = &index->by_attackers[key % SHARD_COUNT];

    monitor_enter(shard->monitor);
    size_t groups = shard->keys.size;
    KeyEntry *entry = key_table_count(&shard->keys, key);
    if (entry->count == 1) {
        entry->sum = (int32_t)groups;
        shard->groups = heap_make_room(shard->groups, groups, sizeof *shard->groups);
        shard->groups[groups] = (Group){0};
    }
    Group *group = &shard->groups[entry->sum];
    group->lemmas = heap_make_room(group->lemmas, group->count, sizeof(StoredLemma *));
    group->spoilers = heap_make_room(group->spoilers, group->count, words * sizeof *group->spoilers);
    set_pack(&spoilers, empty, group->spoilers + group->count * words);
    group->lemmas[group->count++] = stored;
    monitor_leave(shard->monitor);
}

const StoredLemma *lemma_index_add(LemmaIndex *index, const Lemma *lemma, uint64_t name) {
    monitor_enter(index->names_monitor);
    size_t count = index->names.size;
    KeyEntry *entry = key_table_count(&index->names, name);
    bool is_new = entry->count == 1;
    if (is_new) {
        StoredLemma *fresh =
            heap_allocate(1, sizeof *fresh + packed_lemma_words(&index->empty) * sizeof(uint64_t));
        fresh->name = name;
        lemma_pack(lemma, &index->empty, fresh->words);
        entry->sum = (int32_t)count;
        index->lemmas = heap_make_room(index->lemmas, count, sizeof(StoredLemma *));
        index->lemmas[count] = fresh;
        index->count++;
    }
    StoredLemma *stored = index->lemmas[entry->sum];
    monitor_leave(index->names_monitor);
    if (is_new) {
        add_to_group(index, lemma, stored);
    }
    return stored;
}

// `defenders` are the stones that must not be spoilers. The newest lemma is the likeliest to hold.
static bool find_in_group(const Group *group, const ProofBoard *board, const PointSet *defenders,
                          Symmetry to_lemma, Reference *reference, Relevance *zone) {
    int words = packed_set_words(board);
    uint64_t stones[MAX_SET_WORDS];
    PointSet image = set_image(defenders, board, to_lemma);
    set_pack(&image, board, stones);
    for (size_t i = group->count; i-- > 0;) {
        uint64_t spoiled = 0;
        for (int word = 0; word < words; word++) {
            spoiled |= group->spoilers[i * words + word] & stones[word];
        }
        if (!spoiled) {
            *reference = (Reference){group->lemmas[i], symmetry_inverse(to_lemma)};
            if (reference_zone(*reference, board, zone)) {
                return true;
            }
        }
    }
    return false;
}

bool lemma_index_find(LemmaIndex *index, const ProofBoard *board, const Exchanges *exchanges,
                      Reference *reference, Relevance *zone) {
    int subsets = proof_board_is_monotonic(board) ? 1 << exchanges->count : 1;
    for (Symmetry symmetry = 0; symmetry < symmetry_count(board->width, board->height); symmetry++) {
        uint64_t whole_key = stones_key(&board->stones[board->attacker], board, symmetry);
        for (int left_out = 0; left_out < subsets; left_out++) {
            uint64_t key = whole_key;
            PointSet defenders = board->stones[board->defender];
            for (int i = 0; i < exchanges->count; i++) {
                if (left_out >> i & 1) {
                    key ^= stone_key(exchanges->items[i].block, board, symmetry);
                    set_remove(&defenders, exchanges->items[i].four);
                }
            }
            Shard *shard = &index->by_attackers[key % SHARD_COUNT];
            monitor_enter(shard->monitor);
            const KeyEntry *entry = key_table_find(&shard->keys, key);
            bool found = entry && find_in_group(&shard->groups[entry->sum], board, &defenders, symmetry,
                                                reference, zone);
            monitor_leave(shard->monitor);
            if (found) {
                return true;
            }
        }
    }
    return false;
}

bool lemma_index_recall(void *context, uint64_t name, Lemma *lemma) {
    LemmaIndex *index = context;
    monitor_enter(index->names_monitor);
    const KeyEntry *entry = key_table_find(&index->names, name);
    const StoredLemma *stored = entry ? index->lemmas[entry->sum] : NULL;
    monitor_leave(index->names_monitor);
    if (stored) {
        lemma_unpack(lemma, &index->empty, stored->words);
    }
    return stored;
}

int64_t lemma_index_count(const LemmaIndex *index) {
    return index->count;
}

int64_t lemma_index_bytes(const LemmaIndex *index) {
    int words = packed_lemma_words(&index->empty) + packed_set_words(&index->empty);
    return index->count * (words * (int64_t)sizeof(uint64_t) + OVERHEAD_BYTES);
}

uint64_t reference_name(Reference reference) {
    return reference.lemma->name;
}

bool reference_zone(Reference reference, const ProofBoard *board, Relevance *zone) {
    Lemma lemma;
    lemma_unpack(&lemma, board, reference.lemma->words);
    return relevance_from_lemma(zone, board, &lemma, reference.symmetry);
}

Point reference_move(Reference reference, const ProofBoard *board) {
    Lemma lemma;
    lemma_unpack(&lemma, board, reference.lemma->words);
    return symmetry_apply(reference.symmetry, lemma.move, board->width, board->height);
}
