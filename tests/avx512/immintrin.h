// Stands in for the compiler's header, so that the AVX-512 kernels run on any x86 processor.
#pragma once

#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_NATIVE
#include <simde/x86/avx512.h>

// SIMDe 0.7.4 gives this alias the wrong parameters.
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16

#define target(features) unused
#define __builtin_cpu_supports(feature) 1
