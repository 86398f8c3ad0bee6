// The network's inner loops, built once for each instruction set. All give the same bits.
#pragma once

#include "eval/network/layout.h"

enum { CACHE_LINE = 64 };

// A slot holds one point's features, Black's view and then White's, and after them the signals that it sends
// along each direction, in the same order. It is known by its offset in bytes.
typedef uint32_t Slot;

static inline Slot slot_bytes(NetworkShape shape) {
    return (Slot)sizeof(int16_t) * 2 * (shape.channels + DIRECTION_COUNT * shape.signals);
}

// A gate in the kernels has this many bits of fraction.
enum { KERNEL_GATE_BITS = 14 };

// Room for the kinds of gate of a pair of shapes, so that those for receiving share a cache line.
enum { GATE_STRIDE = GATE_KINDS + 1 };

// Each word of the weights is two of them.
typedef struct {
    const int16_t *weights, *biases;
} ThreatLayer;

typedef struct {
    NetworkShape shape;
    const int8_t *windows[2], *rings;
    const int8_t *shapes[2][2]; // by viewer, then for the viewer's shapes and the other's
    const int16_t *gates;       // by Black's shape and White's along a line, then by kind, for both views
    const ClassTable *classes;
    // These two are by the side to move. The first has Black's class first, and Black's view.
    const int16_t *class_weights[2];
    ThreatLayer threats[2][THREAT_LAYERS];
    char *slot_memory; // every point's features, present and past
    Slot *slots;       // by point
} Tables;

// What a slot took over from.
typedef struct {
    Point point;
    Slot slot;
} Displaced;

// The points that some moves changed: first the empty ones, which get consecutive slots, then the new stones.
typedef struct {
    const Displaced *displaced;
    const PointRows *rows;
    int empty_count, count;
    Slot first_slot;
} Update;

// The slot of the points that have no features: all zero.
enum { NO_FEATURES = 0 };

// Each layer of threat units takes so many points in turn, so that none waits for the layer below.
enum { THREAT_BATCH = 16 };

// The terms are bytes, two to a word, and zeros follow an odd count. The mover's view and class come first,
// so that a sum saturates alike for both colours.
typedef struct {
    _Alignas(CACHE_LINE) int16_t terms[THREAT_BATCH * MAX_TERMS / 2];
    size_t classes[THREAT_BATCH];
    int count;
} ThreatBatch;

typedef struct {
    // Moves each point to its new slot, and works out its signals. If the network has links, adds what that
    // changes to them.
    void (*send)(const Tables *tables, const Board *board, const Update *update, uint32_t *links);

    // The dot product of each point's terms with `weights` plus those for its classes. Each part of the terms
    // has Black's view first.
    void (*policy_dot)(const Tables *tables, const Board *board, const int16_t *weights, int urgency,
                       const PointList *points, int *products);

    // Fills a batch with up to THREAT_BATCH points.
    void (*list_terms)(const Tables *tables, const Board *board, const int16_t *points, int count,
                       ThreatBatch *batch);
} SignalKernels;

// Signals may fill only 256 bits, and wider registers handle them more slowly, so AVX-512 borrows these.
extern const SignalKernels SIGNAL_KERNELS_AVX2;

typedef struct Kernels {
    const char *name;

    // Works out features from rows into the new slots. `sums` is `below` with those in place of the displaced
    // ones.
    void (*refresh)(const Tables *tables, const Update *update, const int32_t *below, int32_t *sums);

    // A layer's `width` outputs from its `count` inputs. `clipped` keeps them within 0 and MAX_HIDDEN.
    void (*dense)(const int16_t *input, int count, const int16_t *weights, const int16_t *bias, int width,
                  bool clipped, int16_t *output);

    // Adds the batch's threat units to `sums`.
    void (*sum_threats)(const Tables *tables, Colour mover, const ThreatBatch *batch, int32_t *sums);

    // Turns sums, in blocks of FIRST_THREAT_UNITS, into inputs for the head.
    void (*roots)(const int32_t *sums, int count, int16_t *inputs);

    const SignalKernels *signals;
} Kernels;

// Each is NULL where the build or the processor lacks the instructions.
const Kernels *kernels_scalar(void);
const Kernels *kernels_sse2(void);
const Kernels *kernels_avx2(void);
const Kernels *kernels_avx512(void);
const Kernels *kernels_neon(void);
const Kernels *kernels_wasm(void);

enum { MAX_KERNELS = 6 };

// Those that this processor can run, the fastest first and the scalar ones last. Returns their number.
int kernels_list(const Kernels *usable[MAX_KERNELS]);
