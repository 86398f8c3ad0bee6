// Plain C: the oracle for the other paths, and the path for any other processor.
#include "eval/network/simd/kernels.h"

#define TARGET

enum { LANES = 2 };

typedef struct {
    int16_t low, high;
} Vector;

typedef uint32_t Sums;

static Vector load(const int16_t *from) {
    return (Vector){from[0], from[1]};
}

static void store(int16_t *to, Vector vector) {
    to[0] = vector.low;
    to[1] = vector.high;
}

static int to_byte(int16_t lane) {
    return lane < 0 ? 0 : lane > UINT8_MAX ? UINT8_MAX : lane;
}

static void store_bytes(int16_t *to, Vector vector) {
    *to = (int16_t)(to_byte(vector.low) | to_byte(vector.high) << 8);
}

static Vector widen(const int8_t *from) {
    return (Vector){from[0], from[1]};
}

static Vector add(Vector a, Vector b) {
    return (Vector){(int16_t)(a.low + b.low), (int16_t)(a.high + b.high)};
}

static int16_t saturate(int lane) {
    return (int16_t)(lane < INT16_MIN ? INT16_MIN : lane > INT16_MAX ? INT16_MAX : lane);
}

static Vector add_saturated(Vector a, Vector b) {
    return (Vector){saturate(a.low + b.low), saturate(a.high + b.high)};
}

static Vector add_neighbours(Vector a, Vector b) {
    return (Vector){saturate(a.low + a.high), saturate(b.low + b.high)};
}

static Vector subtract(Vector a, Vector b) {
    return (Vector){(int16_t)(a.low - b.low), (int16_t)(a.high - b.high)};
}

static Vector maximum(Vector a, Vector b) {
    return (Vector){(int16_t)max_int(a.low, b.low), (int16_t)max_int(a.high, b.high)};
}

static int16_t clip_lane(int16_t lane) {
    return (int16_t)(lane < 0 ? 0 : lane > MAX_ROW_SUM ? MAX_ROW_SUM : lane);
}

static Vector clip(Vector vector) {
    return (Vector){clip_lane(vector.low), clip_lane(vector.high)};
}

static Vector multiply(Vector a, Vector b) {
    return (Vector){(int16_t)(a.low * b.low), (int16_t)(a.high * b.high)};
}

static Vector multiply_high(Vector a, Vector b) {
    return (Vector){(int16_t)(a.low * b.low >> 16), (int16_t)(a.high * b.high >> 16)};
}

static Vector shift_up(Vector vector, int bits) {
    return (Vector){(int16_t)(vector.low << bits), (int16_t)(vector.high << bits)};
}

static Vector shift_down(Vector vector, int bits) {
    return (Vector){(int16_t)(vector.low >> bits), (int16_t)(vector.high >> bits)};
}

static int16_t multiply_lane(int16_t a, int16_t b) {
    return saturate((uint8_t)a * (int8_t)b + (uint8_t)(a >> 8) * (b >> 8));
}

static Vector multiply_bytes(Vector a, Vector b) {
    return (Vector){multiply_lane(a.low, b.low), multiply_lane(a.high, b.high)};
}

static Vector repeat_pair(const int16_t *pair) {
    return load(pair);
}

static Sums no_sums(void) {
    return 0;
}

static Sums multiply_add(Sums sums, Vector a, Vector b) {
    return sums + (uint32_t)(a.low * b.low) + (uint32_t)(a.high * b.high);
}

static void store_sums(int32_t *to, Sums sums) {
    *to = (int32_t)sums;
}

static int total(Sums sums) {
    return (int32_t)sums;
}

#include "eval/network/simd/kernels_body.h"
#include "eval/network/simd/kernels_signals.h"
#include "eval/network/simd/kernels_threats.h"
#include "eval/network/simd/kernels_units.h"

static const SignalKernels SIGNAL_KERNELS = {send, policy_dot, list_terms, pass_messages, threat_dot};
static const Kernels KERNELS = {"scalar",       refresh, dense,          first_threats,
                                second_threats, roots,   &SIGNAL_KERNELS};

const Kernels *kernels_scalar(void) {
    return &KERNELS;
}
