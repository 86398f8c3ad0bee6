// WebAssembly's 128-bit vectors.
#include "eval/network/simd/kernels.h"

#ifdef __wasm_simd128__

#include <wasm_simd128.h>

#define TARGET

enum { LANES = 8 };
typedef v128_t Vector;
typedef v128_t Sums;

static inline Vector load(const int16_t *from) {
    return wasm_v128_load(from);
}

static inline void store(int16_t *to, Vector vector) {
    wasm_v128_store(to, vector);
}

static inline void store_bytes(int16_t *to, Vector vector) {
    wasm_v128_store64_lane(to, wasm_u8x16_narrow_i16x8(vector, vector), 0);
}

static inline Vector widen(const int8_t *from) {
    return wasm_i16x8_load8x8(from);
}

static inline Vector add(Vector a, Vector b) {
    return wasm_i16x8_add(a, b);
}

static inline Vector add_saturated(Vector a, Vector b) {
    return wasm_i16x8_add_sat(a, b);
}

static inline Vector add_neighbours(Vector a, Vector b) {
    return wasm_i16x8_narrow_i32x4(wasm_i32x4_extadd_pairwise_i16x8(a), wasm_i32x4_extadd_pairwise_i16x8(b));
}

static inline Vector subtract(Vector a, Vector b) {
    return wasm_i16x8_sub(a, b);
}

static inline Vector maximum(Vector a, Vector b) {
    return wasm_i16x8_max(a, b);
}

static inline Vector clip(Vector vector) {
    return wasm_i16x8_min(wasm_i16x8_max(vector, wasm_i16x8_splat(0)), wasm_i16x8_splat(MAX_ROW_SUM));
}

static inline Vector multiply(Vector a, Vector b) {
    return wasm_i16x8_mul(a, b);
}

static inline Vector multiply_high(Vector a, Vector b) {
    return wasm_i16x8_shuffle(wasm_i32x4_extmul_low_i16x8(a, b), wasm_i32x4_extmul_high_i16x8(a, b), 1, 3, 5,
                              7, 9, 11, 13, 15);
}

static inline Vector shift_up(Vector vector, int bits) {
    return wasm_i16x8_shl(vector, bits);
}

static inline Vector shift_down(Vector vector, int bits) {
    return wasm_i16x8_shr(vector, bits);
}

static inline Vector multiply_bytes(Vector a, Vector b) {
    return add_saturated(
        multiply(wasm_v128_and(a, wasm_i16x8_splat(UINT8_MAX)), shift_down(shift_up(b, 8), 8)),
        multiply(wasm_u16x8_shr(a, 8), shift_down(b, 8)));
}

static inline Vector repeat_pair(const int16_t *pair) {
    return wasm_v128_load32_splat(pair);
}

static inline Sums no_sums(void) {
    return wasm_i32x4_splat(0);
}

static inline Sums multiply_add(Sums sums, Vector a, Vector b) {
    return wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(a, b));
}

static inline void store_sums(int32_t *to, Sums sums) {
    wasm_v128_store(to, sums);
}

static inline int total(Sums sums) {
    sums = wasm_i32x4_add(sums, wasm_i32x4_shuffle(sums, sums, 2, 3, 0, 1));
    return wasm_i32x4_extract_lane(wasm_i32x4_add(sums, wasm_i32x4_shuffle(sums, sums, 1, 0, 3, 2)), 0);
}

#include "eval/network/simd/kernels_body.h"
#include "eval/network/simd/kernels_signals.h"
#include "eval/network/simd/kernels_threats.h"
#include "eval/network/simd/kernels_units.h"

static const SignalKernels SIGNAL_KERNELS = {send, policy_dot, list_terms, pass_messages, threat_dot};
static const Kernels KERNELS = {"wasm",         refresh, dense,          first_threats,
                                second_threats, roots,   &SIGNAL_KERNELS};

const Kernels *kernels_wasm(void) {
    return &KERNELS;
}

#else

const Kernels *kernels_wasm(void) {
    return NULL;
}

#endif
