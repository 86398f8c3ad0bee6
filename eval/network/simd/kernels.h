// The network's inner loops, built once for each instruction set. All give the same bits.
#pragma once

#include "base/integers.h"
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

typedef struct {
    const int16_t *weights, *biases;
} ThreatLayer;

typedef struct {
    ThreatLayer context;
    ThreatLayer layers[THREAT_LAYERS]; // each word of their weights is two of them
    const int16_t *gates;              // laid out as those for signals
} ThreatTables;

typedef struct {
    NetworkShape shape;
    const int8_t *windows[2], *rings;
    const int8_t *shapes[2][2]; // by viewer, then for the viewer's shapes and the other's
    const int16_t *gates;       // by Black's shape and White's along a line, then by kind, for both views
    const ClassTable *classes;
    // These two are by the side to move. The first has Black's class first, and Black's view.
    const int16_t *class_weights[2];
    ThreatTables threats[2];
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

enum {
    // Threat units come in blocks of so many bytes, two to a word.
    THREAT_BLOCK = FIRST_THREAT_UNITS,
    BLOCK_WORDS = THREAT_BLOCK / 2,
    // A point's blocks: the messages that it receives, and then its units.
    FIRST_UNIT_BLOCK = MESSAGE_KINDS,
    POINT_BLOCKS = FIRST_UNIT_BLOCK + THREAT_UNITS / THREAT_BLOCK,
    // A layer takes so many points at a time, which are nearly always all.
    THREAT_BATCH = 32,
};

// Forcing points go in twos, which share each load of the weights. The last may lack its second.
typedef struct {
    _Alignas(32) int16_t blocks[POINT_BLOCKS][2][BLOCK_WORDS];
    int16_t points[2];
    uint16_t classes[2]; // the mover's first
} ForcingPair;

typedef struct {
    ForcingPair *pairs;
    int count; // of points
} Forcing;

static inline Point forcing_point(Forcing forcing, int n) {
    return forcing.pairs[(unsigned)n / 2].points[(unsigned)n % 2];
}

// As bytes. The mover's view comes first, so that a sum saturates alike for both colours.
typedef struct {
    _Alignas(CACHE_LINE) int16_t words[THREAT_BATCH][MAX_TERMS / 2];
} ThreatTerms;

// What all the forcing points of a position share, by unit.
typedef struct {
    _Alignas(CACHE_LINE) int16_t context[THREAT_UNITS]; // added to each bias
    int16_t maxima[SECOND_THREAT_UNITS];
    int32_t sums[THREAT_UNITS]; // of squares
} ThreatPool;

typedef struct {
    // Moves each point to its new slot, and works out its signals. If the network has links, adds what that
    // changes to them.
    void (*send)(const Tables *tables, const Board *board, const Update *update, uint32_t *links);

    // The dot product of each point's terms with `weights` plus those for its classes. Each part of the terms
    // has Black's view first.
    void (*policy_dot)(const Tables *tables, const Board *board, const int16_t *weights, int urgency,
                       const PointList *points, int *products);

    // For up to THREAT_BATCH points, whose classes it sets too.
    void (*list_terms)(const Tables *tables, const Board *board, Forcing batch, ThreatTerms *terms);

    // From the first layer's units to the messages that each point receives.
    void (*pass_messages)(const Tables *tables, const Board *board, Forcing forcing);

    // Sets `products`, by point, to the dot product of each forcing point's units with `weights`.
    void (*threat_dot)(Forcing forcing, const int16_t *weights, int *products);
} SignalKernels;

// Signals may fill only 256 bits, and wider registers handle them more slowly, so AVX-512 borrows these.
extern const SignalKernels SIGNAL_KERNELS_AVX2;

typedef struct Kernels {
    const char *name;

    // Works out features from rows into the new slots. `sums` is `below` with those in place of the displaced
    // ones.
    void (*refresh)(const Tables *tables, const Update *update, const int32_t *below, int32_t *sums);

    // A layer's `width` outputs, a multiple of THREAT_BLOCK, from its `count` inputs. `clipped` keeps them
    // within 0 and MAX_HIDDEN.
    void (*dense)(const int16_t *input, int count, const int16_t *weights, const int16_t *bias, int width,
                  bool clipped, int16_t *output);

    // Each works out a layer of threat units at up to THREAT_BATCH points, and adds them to the pool.
    void (*first_threats)(const Tables *tables, Colour mover, Forcing batch, const ThreatTerms *terms,
                          ThreatPool *pool);
    void (*second_threats)(const Tables *tables, Colour mover, Forcing batch, ThreatPool *pool);

    // Turns sums, in blocks of THREAT_BLOCK, into inputs for the head.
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
