// A weight file's tensors as the kernels take them. A file has the mover's view first, and they have Black's.
#pragma once

#include "eval/network/simd/kernels.h"
#include "eval/weights.h"

// The memory that the rearranged tensors need: whole cache lines.
size_t tables_bytes(NetworkShape shape);

// Sets all but the slots. The memory must be zeroed, and aligned to a cache line.
void tables_init(Tables *tables, const Weights *weights, char *memory);

// Puts the other view's weights first in each part of the terms.
void terms_swap_views(int16_t *weights, NetworkShape shape);
