// The network's inner loops, built once for each instruction set. All give the same bits.
#pragma once

#include "eval/network/network.h"

// A point's features, or their sum over the board, by the viewer's colour.
typedef struct {
    _Alignas(64) int16_t views[2][VIEW_CHANNELS];
} Features;

// What a point sends to its neighbours, or receives from them: Black's view, then White's.
typedef struct {
    _Alignas(32) int16_t channels[SIGNALS];
} Signals;

// What a move's logit weighs.
typedef struct {
    Features features;
    Signals received;
    Signals echoed; // what the point receives, times what it sends
} PolicyWeights;

// What a slot took over from.
typedef struct {
    uint16_t point;
    uint16_t slot;
} Displaced;

typedef struct {
    const NetworkWeights *shared;
    const NetworkSide *sides[2];
    Features *features_by_slot; // every point's features, present and past, each in a slot
    const Displaced *displaced; // by slot
    Signals *signals;           // by point
} Tables;

typedef struct {
    // Gives each point the signals of the features in its slot, and keeps its old ones in `displaced`. Adds
    // what that changes to `links`.
    void (*relink)(const Tables *tables, const uint16_t *slots, const PointList *points, Signals *displaced,
                   int32_t links[LINKS]);

    // The dot product of `policy` with each point's features, which are in its slot, and with its signals.
    void (*policy_dot)(const Tables *tables, const PolicyWeights *policy, const uint16_t *slots,
                       const PointList *points, int *products);
} SignalKernels;

// Signals fill only 256 bits, and wider registers handle them more slowly, so AVX-512 borrows these.
extern const SignalKernels SIGNAL_KERNELS_AVX2;

struct Kernels {
    const char *name;

    // Works out features from rows into these slots, and trades them for the displaced ones in `sum`.
    void (*refresh)(const Tables *tables, const PointRows *rows, int first_slot, int end_slot, Features *sum);

    // The first `wanted` of a layer's `width` outputs, from its first `count` inputs. `clipped` keeps them
    // within 0 and MAX_HIDDEN.
    void (*dense)(const int16_t *input, int count, const int16_t *weights, const int16_t *bias, int width,
                  int wanted, bool clipped, int16_t *output);

    const SignalKernels *signals;
};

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
