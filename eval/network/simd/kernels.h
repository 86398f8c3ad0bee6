// The network's inner loops, built once for each instruction set. All give the same bits.
#pragma once

#include "eval/network/layout.h"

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

typedef struct {
    NetworkShape shape;
    const int8_t *windows[2], *rings;
    const int8_t *shapes[2][2]; // by viewer, then for the viewer's shapes and the other's
    const int16_t *gates;       // by Black's shape and White's along a line, then by kind, for both views
    const ClassTable *classes;
    // These two are by the side to move, and have a row for each pair of classes, with Black's first. A row
    // for threats has a block for each view in turn, and its biases are in HEAD_SCALE.
    const int16_t *class_weights[2], *threat_weights[2];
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

typedef struct {
    // Moves each point to its new slot, and works out its signals. If the network has links, adds what that
    // changes to them.
    void (*send)(const Tables *tables, const Board *board, const Update *update, uint32_t *links);

    // The dot product of each point's terms with `weights` plus those for its classes. Each part of the terms
    // has Black's view first.
    void (*policy_dot)(const Tables *tables, const Board *board, const int16_t *weights, int urgency,
                       const PointList *points, int *products);

    // Adds the points' threat units to `sums`, Black's view first.
    void (*sum_threats)(const Tables *tables, const Board *board, const PointList *points, int32_t *sums);

    // Turns two views of `width` sums into inputs for the head, with the mover's first.
    void (*roots)(const int32_t *sums, int width, Colour mover, int16_t *inputs);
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
