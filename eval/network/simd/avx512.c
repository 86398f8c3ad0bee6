// AVX-512: 32 channels in one register.
#include "eval/network/simd/kernels.h"

#if defined(__x86_64__) || defined(__i386__)

#include <immintrin.h>
#include <string.h>

#define TARGET __attribute__((target("avx512f,avx512bw")))
#define LOADS_HALVES

enum { LANES = 32 };
typedef __m512i Vector;
typedef __m512i Sums;

TARGET static inline Vector load(const int16_t *from) {
    return _mm512_loadu_si512((const void *)from);
}

TARGET static inline Vector load_halves(const int16_t *low, const int16_t *high) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256((const void *)low)),
                              _mm256_loadu_si256((const void *)high), 1);
}

TARGET static inline void store(int16_t *to, Vector vector) {
    _mm512_storeu_si512((void *)to, vector);
}

// Packing takes turns between its two vectors, by quarters.
TARGET static inline Vector in_order(Vector packed) {
    return _mm512_permutexvar_epi64(_mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0), packed);
}

TARGET static inline void store_bytes(int16_t *to, Vector vector) {
    _mm256_storeu_si256((void *)to, _mm512_castsi512_si256(in_order(_mm512_packus_epi16(vector, vector))));
}

TARGET static inline Vector widen(const int8_t *from) {
    return _mm512_cvtepi8_epi16(_mm256_loadu_si256((const void *)from));
}

TARGET static inline Vector add(Vector a, Vector b) {
    return _mm512_add_epi16(a, b);
}

TARGET static inline Vector add_saturated(Vector a, Vector b) {
    return _mm512_adds_epi16(a, b);
}

TARGET static inline Vector add_neighbours(Vector a, Vector b) {
    const Vector ones = _mm512_set1_epi16(1);
    return in_order(_mm512_packs_epi32(_mm512_madd_epi16(a, ones), _mm512_madd_epi16(b, ones)));
}

TARGET static inline Vector subtract(Vector a, Vector b) {
    return _mm512_sub_epi16(a, b);
}

TARGET static inline Vector maximum(Vector a, Vector b) {
    return _mm512_max_epi16(a, b);
}

TARGET static inline Vector clip(Vector vector) {
    return _mm512_min_epi16(_mm512_max_epi16(vector, _mm512_setzero_si512()), _mm512_set1_epi16(MAX_ROW_SUM));
}

TARGET static inline Vector multiply(Vector a, Vector b) {
    return _mm512_mullo_epi16(a, b);
}

TARGET static inline Vector shift_down(Vector vector, int bits) {
    return _mm512_srai_epi16(vector, bits);
}

TARGET static inline Vector multiply_bytes(Vector a, Vector b) {
    return _mm512_maddubs_epi16(a, b);
}

TARGET static inline Vector repeat_pair(const int16_t *pair) {
    int32_t both = 0;
    memcpy(&both, pair, sizeof both);
    return _mm512_set1_epi32(both);
}

TARGET static inline Sums no_sums(void) {
    return _mm512_setzero_si512();
}

TARGET static inline Sums multiply_add(Sums sums, Vector a, Vector b) {
    return _mm512_add_epi32(sums, _mm512_madd_epi16(a, b));
}

TARGET static inline void store_sums(int32_t *to, Sums sums) {
    _mm512_storeu_si512((void *)to, sums);
}

#include "eval/network/simd/kernels_body.h"
#include "eval/network/simd/kernels_threats.h"

static const Kernels KERNELS = {
    "avx512", refresh, dense, first_threats, second_threats, roots, &SIGNAL_KERNELS_AVX2};

const Kernels *kernels_avx512(void) {
    return kernels_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw")
               ? &KERNELS
               : NULL;
}

#else

const Kernels *kernels_avx512(void) {
    return NULL;
}

#endif
