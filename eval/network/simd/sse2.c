// SSE2: every 64-bit x86 processor.
#include "eval/network/simd/kernels.h"

#if defined(__x86_64__) || defined(__i386__)

#include <immintrin.h>
#include <string.h>

#define TARGET __attribute__((target("sse2")))

enum { LANES = 8 };
typedef __m128i Vector;
typedef __m128i Sums;

TARGET static inline Vector load(const int16_t *from) {
    return _mm_loadu_si128((const void *)from);
}

TARGET static inline void store(int16_t *to, Vector vector) {
    _mm_storeu_si128((void *)to, vector);
}

TARGET static inline void store_bytes(int16_t *to, Vector vector) {
    _mm_storel_epi64((void *)to, _mm_packus_epi16(vector, vector));
}

TARGET static inline Vector widen(const int8_t *from) {
    Vector bytes = _mm_loadl_epi64((const void *)from);
    return _mm_srai_epi16(_mm_unpacklo_epi8(bytes, bytes), 8);
}

TARGET static inline Vector add(Vector a, Vector b) {
    return _mm_add_epi16(a, b);
}

TARGET static inline Vector add_saturated(Vector a, Vector b) {
    return _mm_adds_epi16(a, b);
}

TARGET static inline Vector add_neighbours(Vector a, Vector b) {
    const Vector ones = _mm_set1_epi16(1);
    return _mm_packs_epi32(_mm_madd_epi16(a, ones), _mm_madd_epi16(b, ones));
}

TARGET static inline Vector subtract(Vector a, Vector b) {
    return _mm_sub_epi16(a, b);
}

TARGET static inline Vector maximum(Vector a, Vector b) {
    return _mm_max_epi16(a, b);
}

TARGET static inline Vector clip(Vector vector) {
    return _mm_min_epi16(_mm_max_epi16(vector, _mm_setzero_si128()), _mm_set1_epi16(MAX_ROW_SUM));
}

TARGET static inline Vector multiply(Vector a, Vector b) {
    return _mm_mullo_epi16(a, b);
}

TARGET static inline Vector multiply_high(Vector a, Vector b) {
    return _mm_mulhi_epi16(a, b);
}

TARGET static inline Vector shift_up(Vector vector, int bits) {
    return _mm_slli_epi16(vector, bits);
}

TARGET static inline Vector shift_down(Vector vector, int bits) {
    return _mm_srai_epi16(vector, bits);
}

TARGET static inline Vector multiply_bytes(Vector a, Vector b) {
    return add_saturated(multiply(_mm_and_si128(a, _mm_set1_epi16(UINT8_MAX)), shift_down(shift_up(b, 8), 8)),
                         multiply(_mm_srli_epi16(a, 8), shift_down(b, 8)));
}

TARGET static inline Vector repeat_pair(const int16_t *pair) {
    int32_t both = 0;
    memcpy(&both, pair, sizeof both);
    return _mm_set1_epi32(both);
}

TARGET static inline Sums no_sums(void) {
    return _mm_setzero_si128();
}

TARGET static inline Sums multiply_add(Sums sums, Vector a, Vector b) {
    return _mm_add_epi32(sums, _mm_madd_epi16(a, b));
}

TARGET static inline void store_sums(int32_t *to, Sums sums) {
    _mm_storeu_si128((void *)to, sums);
}

TARGET static inline int total(Sums sums) {
    sums = _mm_add_epi32(sums, _mm_shuffle_epi32(sums, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_shuffle_epi32(sums, 0xB1)));
}

#include "eval/network/simd/kernels_body.h"
#include "eval/network/simd/kernels_signals.h"
#include "eval/network/simd/kernels_threats.h"
#include "eval/network/simd/kernels_units.h"

static const SignalKernels SIGNAL_KERNELS = {send, policy_dot, list_terms, pass_messages, threat_dot};
static const Kernels KERNELS = {"sse2",         refresh, dense,          first_threats,
                                second_threats, roots,   &SIGNAL_KERNELS};

const Kernels *kernels_sse2(void) {
    return __builtin_cpu_supports("sse2") ? &KERNELS : NULL;
}

#else

const Kernels *kernels_sse2(void) {
    return NULL;
}

#endif
