#include "search/transposition_table.h"

#include "base/platform.h"
#include "eval/evaluator.h"

enum { MIN_BUCKETS = 1 << 8, NODES_PER_BUCKET = 6, SEARCH_CYCLE = 32, MAX_STORED_DEPTH = 0xFFF };

// The low bits of `check` name the game; the bucket's index stands in for the key's.
static const uint64_t GAME_MASK = 0xFFFF;

_Static_assert(MAX_EVALUATION < 1 << 12 && MAX_RISK < 1 << 5, "they fit their bits");

// From the top: evaluation 13, risk 5, score 16, depth 12, move 11, bound 2, search 5.
static uint64_t pack(TtEntry entry, unsigned search) {
    return (uint64_t)entry.evaluation << 51 | (uint64_t)entry.risk << 46 |
           (uint64_t)(uint16_t)entry.score << 30 | (uint64_t)min_int(entry.depth, MAX_STORED_DEPTH) << 18 |
           (uint64_t)entry.move << 7 | (uint64_t)entry.bound << 5 | search;
}

static TtEntry unpack(uint64_t data) {
    return (TtEntry){.evaluation = (int)((int64_t)data >> 51),
                     .risk = (int)(data >> 46 & 0x1F),
                     .score = (int16_t)(data >> 30),
                     .depth = (int)(data >> 18 & MAX_STORED_DEPTH),
                     .move = (Point)(data >> 7 & 0x7FF),
                     .bound = (Bound)(data >> 5 & 3)};
}

// Stored wins count plies from their own position, so that they hold wherever it recurs.
static int shift_win(int score, int plies) {
    return score_is_win(score) ? score + plies : score_is_loss(score) ? score - plies : score;
}

static uint64_t key_of(const TranspositionTable *table, uint64_t hash) {
    return (hash & ~GAME_MASK) | table->game;
}

void tt_free(TranspositionTable *table) {
    platform_release(table->buckets, table->reserved * sizeof(TtBucket));
    *table = (TranspositionTable){0};
}

void tt_new_game(TranspositionTable *table) {
    table->used = 0;
    table->has_imports = false;
    table->search = 0;
    if (++table->game == 0) {
        tt_free(table);
    }
}

static bool reserve(TranspositionTable *table, size_t buckets) {
    tt_free(table);
    for (; buckets >= MIN_BUCKETS && !table->buckets; buckets /= 2) {
        table->buckets = platform_reserve(buckets * sizeof(TtBucket));
        table->reserved = table->buckets ? buckets : 0;
    }
    table->game = 1;
    return table->buckets;
}

// A key lacks the bits that choose among neighbouring buckets of a large table, so the entry goes into each
// that it may belong to. It was in `bucket` of `buckets`.
static void place(TranspositionTable *table, uint64_t bucket, uint64_t buckets, PackedEntry packed) {
    uint64_t first = bucket * table->used / buckets;
    uint64_t last = ((bucket + 1) * table->used - 1) / buckets;
    uint64_t least = (uint64_t)(tt_bucket(table, packed.key & ~GAME_MASK) - table->buckets);
    uint64_t most = (uint64_t)(tt_bucket(table, packed.key | GAME_MASK) - table->buckets);
    for (uint64_t target = first > least ? first : least; target <= last && target <= most; target++) {
        for (int i = 0; i < BUCKET_SLOTS; i++) {
            if (!tt_export(table, (size_t)target * BUCKET_SLOTS + i, &(PackedEntry){0})) {
                TtSlot *slot = &table->buckets[target].slots[i];
                atomic_store_explicit(&slot->data, packed.data, memory_order_relaxed);
                atomic_store_explicit(&slot->check, key_of(table, packed.key) ^ packed.data,
                                      memory_order_relaxed);
                break;
            }
        }
    }
}

// What the shorter searches found is soon found again, but imported entries may be the work of hours.
static void grow(TranspositionTable *table, uint64_t wanted) {
    size_t before = table->used;
    wanted = wanted < table->reserved ? wanted : table->reserved;
    if (wanted <= before) {
        return;
    }
    table->used = (size_t)wanted;
    // No entry moves to a lower bucket.
    for (size_t bucket = table->has_imports ? before : 0; bucket-- > 0;) {
        PackedEntry moving[BUCKET_SLOTS];
        int count = 0;
        for (int i = 0; i < BUCKET_SLOTS; i++) {
            if (tt_export(table, bucket * BUCKET_SLOTS + i, &moving[count])) {
                atomic_store_explicit(&table->buckets[bucket].slots[i].check, moving[count++].data,
                                      memory_order_relaxed);
            }
        }
        for (int i = 0; i < count; i++) {
            place(table, bucket, before, moving[i]);
        }
    }
}

bool tt_prepare(TranspositionTable *table, size_t max_bytes, uint64_t nodes) {
    size_t allowed = max_bytes / sizeof(TtBucket) > MIN_BUCKETS ? max_bytes / sizeof(TtBucket) : MIN_BUCKETS;
    if (!table->buckets || allowed != table->allowed) {
        if (!reserve(table, allowed)) {
            return false;
        }
        table->allowed = allowed;
    }
    // Growing moves every position to another bucket, so it goes in rare, large steps.
    size_t wanted = MIN_BUCKETS;
    while (wanted < table->reserved && wanted < nodes / NODES_PER_BUCKET) {
        wanted *= 2;
    }
    grow(table, wanted);
    table->search = (table->search + 1) % SEARCH_CYCLE;
    return true;
}

bool tt_probe(const TranspositionTable *table, uint64_t hash, int ply, TtEntry *entry) {
    TtSlot *slots = tt_bucket(table, hash)->slots;
    for (int i = 0; i < BUCKET_SLOTS; i++) {
        uint64_t data = atomic_load_explicit(&slots[i].data, memory_order_relaxed);
        if ((atomic_load_explicit(&slots[i].check, memory_order_relaxed) ^ data) == key_of(table, hash)) {
            *entry = unpack(data);
            entry->score = shift_win(entry->score, -ply);
            return true;
        }
    }
    return false;
}

void tt_store(TranspositionTable *table, uint64_t hash, int ply, TtEntry entry) {
    TtSlot *slots = tt_bucket(table, hash)->slots;
    TtSlot *victim = slots;
    int least_worth = INT32_MAX;
    for (int i = 0; i < BUCKET_SLOTS; i++) {
        uint64_t data = atomic_load_explicit(&slots[i].data, memory_order_relaxed);
        uint64_t key = atomic_load_explicit(&slots[i].check, memory_order_relaxed) ^ data;
        TtEntry old = unpack(data);
        int age = (int)((table->search - data) % SEARCH_CYCLE);
        if (key == key_of(table, hash)) {
            if (entry.bound != BOUND_EXACT && !score_is_decisive(entry.score) &&
                entry.depth + 3 * ONE_PLY * (1 + age) < old.depth) {
                return;
            }
            entry.move = entry.move == NO_POINT ? old.move : entry.move;
            victim = &slots[i];
            break;
        }
        int worth = (key & GAME_MASK) == table->game ? old.depth - 2 * ONE_PLY * age : INT32_MIN;
        if (worth < least_worth) {
            least_worth = worth;
            victim = &slots[i];
        }
    }
    entry.score = shift_win(entry.score, ply);
    uint64_t data = pack(entry, table->search);
    atomic_store_explicit(&victim->data, data, memory_order_relaxed);
    atomic_store_explicit(&victim->check, key_of(table, hash) ^ data, memory_order_relaxed);
}

bool tt_export(const TranspositionTable *table, size_t slot, PackedEntry *packed) {
    const TtSlot *source = &table->buckets[slot / BUCKET_SLOTS].slots[slot % BUCKET_SLOTS];
    packed->data = source->data;
    packed->key = source->check ^ packed->data;
    return (packed->key & GAME_MASK) == table->game;
}

void tt_import(TranspositionTable *table, uint64_t bucket, uint64_t buckets, PackedEntry packed,
               bool foreign) {
    table->has_imports = true;
    grow(table, buckets);
    TtEntry entry = unpack(packed.data);
    if (entry.move >= POINT_COUNT || entry.score < NO_SCORE || entry.score > SCORE_WIN) {
        return;
    }
    if (foreign) {
        Bound proven = entry.bound & (score_is_win(entry.score)    ? BOUND_LOWER
                                      : score_is_loss(entry.score) ? BOUND_UPPER
                                                                   : BOUND_NONE);
        if (!proven && entry.move == NO_POINT) {
            return;
        }
        entry = proven ? (TtEntry){entry.move, entry.score, NO_EVALUATION, 0, entry.depth, entry.bound}
                       : (TtEntry){.move = entry.move, .evaluation = NO_EVALUATION, .bound = BOUND_NONE};
    }
    place(table, bucket, buckets, (PackedEntry){packed.key, pack(entry, table->search)});
}
