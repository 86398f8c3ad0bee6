// The network's inner loops, built once for each instruction set. All give the same bits.
#pragma once

#include "eval/network.h"

// A point's features, or their sum over the board, by the viewer's colour.
typedef struct {
    _Alignas(64) int16_t views[2][VIEW_CHANNELS];
} Features;

// What a point sends to its neighbours, or receives from them: Black's view, then White's.
typedef struct {
    _Alignas(32) int16_t channels[SIGNALS];
} Signals;

// What a move's rating weighs.
typedef struct {
    Features features;
    Signals received;
    Signals echoed; // what the point receives, times what it sends
} Taste;

// A point to describe anew.
typedef struct {
    PointRows rows;
    uint16_t old_slot;
} Refresh;

typedef struct {
    const NetworkWeights *shared;
    const NetworkSide *sides[2];
    Features *shelf;  // every point's features, present and past, each in a slot
    Signals *signals; // by point
} Tables;

struct Kernels {
    const char *name;

    // Writes each point's features to the slots from `first_slot` on, and trades them for its old ones in
    // `sum`.
    void (*refresh)(const Tables *tables, const Refresh *points, int count, int first_slot, Features *sum);

    // Trades each point's signals for its entry in `traded`, and adds what that changes to `links`.
    void (*relink)(const Tables *tables, const PointList *points, Signals *traded, int32_t links[LINKS]);

    // A layer of `count` inputs and `width` outputs, before its activation.
    void (*dense)(const int16_t *input, int count, const int16_t *weights, int width, int32_t *output);

    // The dot product of `taste` with each point's features, which are in its slot, and with its signals.
    void (*match)(const Tables *tables, const Taste *taste, const uint16_t *slots, const PointList *points,
                  int *products);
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
