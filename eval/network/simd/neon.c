// NEON: every 64-bit Arm processor.
#include "eval/network/simd/kernels.h"

#ifdef __aarch64__

#include <arm_neon.h>
#include <string.h>

#define TARGET

enum { LANES = 8 };
typedef int16x8_t Vector;
typedef int32x4_t Sums;

static inline Vector load(const int16_t *from) {
    return vld1q_s16(from);
}

static inline void store(int16_t *to, Vector vector) {
    vst1q_s16(to, vector);
}

static inline void store_bytes(int16_t *to, Vector vector) {
    vst1_u8((uint8_t *)to, vqmovun_s16(vector));
}

static inline Vector widen(const int8_t *from) {
    return vmovl_s8(vld1_s8(from));
}

static inline Vector add(Vector a, Vector b) {
    return vaddq_s16(a, b);
}

static inline Vector add_saturated(Vector a, Vector b) {
    return vqaddq_s16(a, b);
}

static inline Vector add_neighbours(Vector a, Vector b) {
    return add_saturated(vuzp1q_s16(a, b), vuzp2q_s16(a, b));
}

static inline Vector subtract(Vector a, Vector b) {
    return vsubq_s16(a, b);
}

static inline Vector maximum(Vector a, Vector b) {
    return vmaxq_s16(a, b);
}

static inline Vector clip(Vector vector) {
    return vminq_s16(vmaxq_s16(vector, vdupq_n_s16(0)), vdupq_n_s16(MAX_ROW_SUM));
}

static inline Vector multiply(Vector a, Vector b) {
    return vmulq_s16(a, b);
}

static inline Vector multiply_high(Vector a, Vector b) {
    int32x4_t low = vmull_s16(vget_low_s16(a), vget_low_s16(b));
    return vuzp2q_s16(vreinterpretq_s16_s32(low), vreinterpretq_s16_s32(vmull_high_s16(a, b)));
}

static inline Vector shift_up(Vector vector, int bits) {
    return vshlq_s16(vector, vdupq_n_s16((int16_t)bits));
}

static inline Vector shift_down(Vector vector, int bits) {
    return vshlq_s16(vector, vdupq_n_s16((int16_t)-bits));
}

static inline Vector multiply_bytes(Vector a, Vector b) {
    const Vector high = vreinterpretq_s16_u16(vshrq_n_u16(vreinterpretq_u16_s16(a), 8));
    return add_saturated(multiply(vandq_s16(a, vdupq_n_s16(UINT8_MAX)), shift_down(shift_up(b, 8), 8)),
                         multiply(high, shift_down(b, 8)));
}

static inline Vector repeat_pair(const int16_t *pair) {
    int32_t both = 0;
    memcpy(&both, pair, sizeof both);
    return vreinterpretq_s16_s32(vdupq_n_s32(both));
}

static inline Sums no_sums(void) {
    return vdupq_n_s32(0);
}

static inline Sums multiply_add(Sums sums, Vector a, Vector b) {
    return vaddq_s32(sums, vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)));
}

static inline void store_sums(int32_t *to, Sums sums) {
    vst1q_s32(to, sums);
}

static inline int total(Sums sums) {
    return vaddvq_s32(sums);
}

#include "eval/network/simd/kernels_body.h"
#include "eval/network/simd/kernels_signals.h"
#include "eval/network/simd/kernels_threats.h"
#include "eval/network/simd/kernels_units.h"

static const SignalKernels SIGNAL_KERNELS = {send, policy_dot, list_terms, pass_messages, threat_dot};
static const Kernels KERNELS = {"neon",         refresh, dense,          first_threats,
                                second_threats, roots,   &SIGNAL_KERNELS};

const Kernels *kernels_neon(void) {
    return &KERNELS;
}

#else

const Kernels *kernels_neon(void) {
    return NULL;
}

#endif
