#include "threat/solver_table.h"

#include "base/platform.h"

#include <string.h>

// Memory is dealt out in shares of one bucket.
enum {
    FOURS_PER_SHARE = 8,
    EDGES_PER_SHARE = 24,
    SHARE_BYTES = sizeof(ProofBucket) + FOURS_PER_SHARE * sizeof(FoursEntry) + EDGES_PER_SHARE * sizeof(Edge),
    MIN_SHARES = 256,
    FIRST_SPAN = 64,
    // Keeps a direct-mapped table sparse for as long as there is room.
    FOURS_GROWTH = 4,
};

bool solver_table_create(SolverTable *table, size_t bytes) {
    size_t shares = bytes / SHARE_BYTES < MIN_SHARES ? MIN_SHARES : bytes / SHARE_BYTES;
    *table = (SolverTable){.buckets = platform_reserve(shares * SHARE_BYTES),
                           .bucket_extent.capacity = shares,
                           .fours_extent.capacity = shares * FOURS_PER_SHARE,
                           .ring_size = shares * EDGES_PER_SHARE};
    if (!table->buckets) {
        return false;
    }
    table->fours = (FoursEntry *)(table->buckets + shares);
    table->edges = (Edge *)(table->fours + table->fours_extent.capacity);
    solver_table_forget(table);
    return true;
}

void solver_table_destroy(SolverTable *table) {
    platform_release(table->buckets, table->bucket_extent.capacity * SHARE_BYTES);
}

void solver_table_forget(SolverTable *table) {
    table->generation++;
    table->edges_kept = 1;
    table->bucket_extent.used = table->bucket_extent.span = FIRST_SPAN;
    table->fours_extent.used = table->fours_extent.span = FIRST_SPAN;
}

// Takes one more slot into use, and returns the old slot whose keys it now shares.
static size_t extent_grow(Extent *extent) {
    extent->span *= extent->used == extent->span ? 2 : 1;
    return extent->used++ - extent->span / 2;
}

void solver_table_keep_fours(SolverTable *table, FoursEntry entry) {
    Extent *extent = &table->fours_extent;
    for (int i = 0; i < FOURS_GROWTH && extent->used < extent->capacity; i++) {
        size_t old = extent_grow(extent);
        table->fours[extent->used - 1] = table->fours[old];
    }
    entry.key = solver_table_fours_key(table, entry.key);
    table->fours[extent_slot(extent, entry.key)] = entry;
}

static ProofNode *bucket_of(const SolverTable *table, uint64_t key) {
    return table->buckets[extent_slot(&table->bucket_extent, key)];
}

static void add_bucket(SolverTable *table) {
    ProofNode *old = table->buckets[extent_grow(&table->bucket_extent)];
    ProofNode *added = table->buckets[table->bucket_extent.used - 1];
    for (int i = 0; i < BUCKET_SIZE; i++) {
        added[i] = old[i];
        (bucket_of(table, old[i].key) == old ? added : old)[i].generation = 0;
    }
}

const ProofNode *solver_table_find(const SolverTable *table, uint64_t key) {
    const ProofNode *bucket = bucket_of(table, key);
    for (int i = 0; i < BUCKET_SIZE; i++) {
        if (bucket[i].key == key && bucket[i].generation == table->generation) {
            return &bucket[i];
        }
    }
    return NULL;
}

bool solver_table_read_edges(const SolverTable *table, const ProofNode *node, Edge *edges) {
    if (table->edges_kept - node->first_edge > table->ring_size) {
        return false;
    }
    memcpy(edges, table->edges + node->first_edge % table->ring_size, node->edge_count * sizeof *edges);
    return true;
}

// A list that is in use moves to the front before the ring catches up with it.
static void keep_edges(SolverTable *table, ProofNode *node, const Edge *edges) {
    size_t ring = table->ring_size;
    if (!node->first_edge || table->edges_kept - node->first_edge > ring / 2) {
        size_t left = ring - table->edges_kept % ring;
        node->first_edge = table->edges_kept + (left < (size_t)node->edge_count ? left : 0);
        table->edges_kept = node->first_edge + node->edge_count;
    }
    memcpy(table->edges + node->first_edge % ring, edges, node->edge_count * sizeof *edges);
}

static int claim(const SolverTable *table, const ProofNode *node) {
    return node->generation == table->generation ? 1 + node->worth : 0;
}

void solver_table_keep(SolverTable *table, ProofNode node, const Edge *edges) {
    if (node.state == NODE_OPEN) {
        keep_edges(table, &node, edges);
    }
    node.generation = table->generation;
    ProofNode *bucket = bucket_of(table, node.key);
    ProofNode *slot = bucket;
    for (int i = 0; i < BUCKET_SIZE; i++) {
        if (bucket[i].key == node.key && bucket[i].generation == node.generation) {
            bucket[i] = node;
            return;
        }
        if (claim(table, &bucket[i]) < claim(table, slot)) {
            slot = &bucket[i];
        }
    }
    *slot = node;
    if (table->bucket_extent.used < table->bucket_extent.capacity) {
        add_bucket(table);
    }
}
