// The network's inner loops, built once for each instruction set. All give the same bits.
#pragma once

#include "eval/network.h"

// A point's features, or their sum over the board, by the viewer's colour.
typedef struct {
    _Alignas(64) int16_t views[2][VIEW_CHANNELS];
} Features;

// A point to describe anew.
typedef struct {
    PointRows rows;
    uint16_t old_slot;
} Refresh;

typedef struct {
    const NetworkWeights *shared;
    const NetworkSide *sides[2];
    Features *shelf; // every point's features, present and past, each in a slot
} Tables;

struct Kernels {
    const char *name;

    // Writes each point's features to the slots from `first_slot` on, and trades them for its old ones in
    // `sum`.
    void (*refresh)(const Tables *tables, const Refresh *points, int count, int first_slot, Features *sum);

    // A layer of CHANNELS inputs and `width` outputs, before its activation.
    void (*dense)(const int16_t *input, const int16_t *weights, int width, int32_t *output);

    // The dot product of `probe` with the features in each point's slot.
    void (*match)(const Features *probe, const Features *shelf, const uint16_t *slots,
                  const PointList *points, int *products);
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
