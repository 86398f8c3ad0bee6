#include "threat/solver_table.h"

#include "base/platform.h"

#include <string.h>

// Memory is dealt out in shares of one bucket.
enum {
    FOURS_PER_SHARE = 8,
    EDGES_PER_SHARE = 24,
    SHARE_BYTES = sizeof(Bucket) + FOURS_PER_SHARE * sizeof(FoursEntry) + EDGES_PER_SHARE * sizeof(Edge),
    MIN_SHARES = 256,
    FIRST_SPAN = 64,
    // Keeps a direct-mapped table sparse for as long as there is room.
    FOURS_GROWTH = 4,
};

bool memory_create(Memory *memory, size_t bytes) {
    size_t shares = bytes / SHARE_BYTES < MIN_SHARES ? MIN_SHARES : bytes / SHARE_BYTES;
    *memory = (Memory){.buckets = platform_reserve(shares * SHARE_BYTES),
                       .bucket_extent.capacity = shares,
                       .fours_extent.capacity = shares * FOURS_PER_SHARE,
                       .ring_size = shares * EDGES_PER_SHARE};
    if (!memory->buckets) {
        return false;
    }
    memory->fours = (FoursEntry *)(memory->buckets + shares);
    memory->edges = (Edge *)(memory->fours + memory->fours_extent.capacity);
    memory_forget(memory);
    return true;
}

void memory_destroy(Memory *memory) {
    platform_release(memory->buckets, memory->bucket_extent.capacity * SHARE_BYTES);
}

void memory_forget(Memory *memory) {
    memory->generation++;
    memory->edges_kept = 1;
    memory->bucket_extent.used = memory->bucket_extent.span = FIRST_SPAN;
    memory->fours_extent.used = memory->fours_extent.span = FIRST_SPAN;
}

// Takes one more slot into use, and returns the old slot whose keys it now shares.
static size_t extent_grow(Extent *extent) {
    extent->span *= extent->used == extent->span ? 2 : 1;
    return extent->used++ - extent->span / 2;
}

void memory_keep_fours(Memory *memory, FoursEntry entry) {
    Extent *extent = &memory->fours_extent;
    for (int i = 0; i < FOURS_GROWTH && extent->used < extent->capacity; i++) {
        size_t old = extent_grow(extent);
        memory->fours[extent->used - 1] = memory->fours[old];
    }
    entry.key = memory_fours_key(memory, entry.key);
    memory->fours[extent_slot(extent, entry.key)] = entry;
}

static Vertex *bucket_of(const Memory *memory, uint64_t key) {
    return memory->buckets[extent_slot(&memory->bucket_extent, key)];
}

static void add_bucket(Memory *memory) {
    Vertex *old = memory->buckets[extent_grow(&memory->bucket_extent)];
    Vertex *added = memory->buckets[memory->bucket_extent.used - 1];
    for (int i = 0; i < BUCKET_SIZE; i++) {
        added[i] = old[i];
        (bucket_of(memory, old[i].key) == old ? added : old)[i].generation = 0;
    }
}

const Vertex *memory_find(const Memory *memory, uint64_t key) {
    const Vertex *bucket = bucket_of(memory, key);
    for (int i = 0; i < BUCKET_SIZE; i++) {
        if (bucket[i].key == key && bucket[i].generation == memory->generation) {
            return &bucket[i];
        }
    }
    return NULL;
}

bool memory_read_edges(const Memory *memory, const Vertex *vertex, Edge *edges) {
    if (memory->edges_kept - vertex->first_edge > memory->ring_size) {
        return false;
    }
    memcpy(edges, memory->edges + vertex->first_edge % memory->ring_size, vertex->edge_count * sizeof *edges);
    return true;
}

// A list that is in use moves to the front before the ring catches up with it.
static void keep_edges(Memory *memory, Vertex *vertex, const Edge *edges) {
    size_t ring = memory->ring_size;
    if (!vertex->first_edge || memory->edges_kept - vertex->first_edge > ring / 2) {
        size_t left = ring - memory->edges_kept % ring;
        vertex->first_edge = memory->edges_kept + (left < (size_t)vertex->edge_count ? left : 0);
        memory->edges_kept = vertex->first_edge + vertex->edge_count;
    }
    memcpy(memory->edges + vertex->first_edge % ring, edges, vertex->edge_count * sizeof *edges);
}

static int claim(const Memory *memory, const Vertex *vertex) {
    return vertex->generation == memory->generation ? 1 + vertex->worth : 0;
}

void memory_keep(Memory *memory, Vertex vertex, const Edge *edges) {
    if (vertex.state == VERTEX_OPEN) {
        keep_edges(memory, &vertex, edges);
    }
    vertex.generation = memory->generation;
    Vertex *bucket = bucket_of(memory, vertex.key);
    Vertex *slot = bucket;
    for (int i = 0; i < BUCKET_SIZE; i++) {
        if (bucket[i].key == vertex.key && bucket[i].generation == vertex.generation) {
            bucket[i] = vertex;
            return;
        }
        if (claim(memory, &bucket[i]) < claim(memory, slot)) {
            slot = &bucket[i];
        }
    }
    *slot = vertex;
    if (memory->bucket_extent.used < memory->bucket_extent.capacity) {
        add_bucket(memory);
    }
}
