#include "eval/network/simd/kernels.h"

int kernels_list(const Kernels *usable[MAX_KERNELS]) {
    const Kernels *all[MAX_KERNELS] = {kernels_avx512(), kernels_avx2(), kernels_sse2(),
                                       kernels_neon(),   kernels_wasm(), kernels_scalar()};
    int count = 0;
    for (int i = 0; i < MAX_KERNELS; i++) {
        if (all[i]) {
            usable[count++] = all[i];
        }
    }
    return count;
}
