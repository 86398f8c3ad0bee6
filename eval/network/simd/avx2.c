// AVX2: most x86 processors since 2013, and Gomocup's.
#include "eval/network/simd/kernels.h"

#if defined(__x86_64__) || defined(__i386__)

#include <immintrin.h>
#include <string.h>

#define TARGET __attribute__((target("avx2")))
#define LOADS_HALVES

enum { LANES = 16 };
typedef __m256i Vector;
typedef __m256i Sums;

TARGET static inline Vector load(const int16_t *from) {
    return _mm256_loadu_si256((const void *)from);
}

TARGET static inline Vector load_halves(const int16_t *low, const int16_t *high) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const void *)low)),
                                   _mm_loadu_si128((const void *)high), 1);
}

TARGET static inline void store(int16_t *to, Vector vector) {
    _mm256_storeu_si256((void *)to, vector);
}

TARGET static inline void store_bytes(int16_t *to, Vector vector) {
    _mm_storeu_si128((void *)to,
                     _mm_packus_epi16(_mm256_castsi256_si128(vector), _mm256_extracti128_si256(vector, 1)));
}

TARGET static inline Vector widen(const int8_t *from) {
    return _mm256_cvtepi8_epi16(_mm_loadu_si128((const void *)from));
}

TARGET static inline Vector add(Vector a, Vector b) {
    return _mm256_add_epi16(a, b);
}

TARGET static inline Vector add_saturated(Vector a, Vector b) {
    return _mm256_adds_epi16(a, b);
}

TARGET static inline Vector add_neighbours(Vector a, Vector b) {
    return _mm256_permute4x64_epi64(_mm256_hadds_epi16(a, b), 0xD8);
}

TARGET static inline Vector subtract(Vector a, Vector b) {
    return _mm256_sub_epi16(a, b);
}

TARGET static inline Vector maximum(Vector a, Vector b) {
    return _mm256_max_epi16(a, b);
}

TARGET static inline Vector clip(Vector vector) {
    return _mm256_min_epi16(_mm256_max_epi16(vector, _mm256_setzero_si256()), _mm256_set1_epi16(MAX_ROW_SUM));
}

TARGET static inline Vector multiply(Vector a, Vector b) {
    return _mm256_mullo_epi16(a, b);
}

TARGET static inline Vector multiply_high(Vector a, Vector b) {
    return _mm256_mulhi_epi16(a, b);
}

TARGET static inline Vector shift_up(Vector vector, int bits) {
    return _mm256_slli_epi16(vector, bits);
}

TARGET static inline Vector shift_down(Vector vector, int bits) {
    return _mm256_srai_epi16(vector, bits);
}

TARGET static inline Vector multiply_bytes(Vector a, Vector b) {
    return _mm256_maddubs_epi16(a, b);
}

TARGET static inline Vector repeat_pair(const int16_t *pair) {
    int32_t both = 0;
    memcpy(&both, pair, sizeof both);
    return _mm256_set1_epi32(both);
}

TARGET static inline Sums no_sums(void) {
    return _mm256_setzero_si256();
}

TARGET static inline Sums multiply_add(Sums sums, Vector a, Vector b) {
    return _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
}

TARGET static inline void store_sums(int32_t *to, Sums sums) {
    _mm256_storeu_si256((void *)to, sums);
}

TARGET static inline int total(Sums sums) {
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xB1)));
}

#include "eval/network/simd/kernels_body.h"
#include "eval/network/simd/kernels_signals.h"
#include "eval/network/simd/kernels_threats.h"
#include "eval/network/simd/kernels_units.h"

const SignalKernels SIGNAL_KERNELS_AVX2 = {send, policy_dot, list_terms, pass_messages, threat_dot};
static const Kernels KERNELS = {
    "avx2", refresh, dense, first_threats, second_threats, roots, &SIGNAL_KERNELS_AVX2};

const Kernels *kernels_avx2(void) {
    return __builtin_cpu_supports("avx2") ? &KERNELS : NULL;
}

#else

const Kernels *kernels_avx2(void) {
    return NULL;
}

#endif
