#include "tools/train/matrix.h"

#include "base/heap.h"
#include "tools/train/vectors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS_TOGETHER = 4, BLOCK_VECTORS = MATRIX_BLOCK / FLOAT_LANES };

// Compiled anew for each constant `count` of rows, so that their sums stay in registers.
__attribute__((always_inline)) static inline void add_block(float *restrict sum, Matrix left, int first,
                                                            int count, const float *right, int width) {
    Floats sums[ROWS_TOGETHER][BLOCK_VECTORS] = {{{0}}};
    const float *factors = left.elements + first * left.row_step;
    for (int column = 0; column < left.columns; column++, factors += left.column_step, right += width) {
#pragma GCC unroll 8
        for (int i = 0; i < count * BLOCK_VECTORS; i++) {
            const float factor = factors[i / BLOCK_VECTORS * left.row_step];
            sums[i / BLOCK_VECTORS][i % BLOCK_VECTORS] +=
                SPLAT(factor) * FLOATS(right + i % BLOCK_VECTORS * FLOAT_LANES);
        }
    }
#pragma GCC unroll 8
    for (int i = 0; i < count * BLOCK_VECTORS; i++) {
        FLOATS(sum + (first + i / BLOCK_VECTORS) * width + i % BLOCK_VECTORS * FLOAT_LANES) +=
            sums[i / BLOCK_VECTORS][i % BLOCK_VECTORS];
    }
}

void matrix_add_product(float *restrict sum, Matrix left, const float *right, int width) {
    for (int column = 0; column < width; column += MATRIX_BLOCK) {
        int row = 0;
        for (; row + ROWS_TOGETHER <= left.rows; row += ROWS_TOGETHER) {
            add_block(sum + column, left, row, ROWS_TOGETHER, right + column, width);
        }
        for (; row < left.rows; row++) {
            add_block(sum + column, left, row, 1, right + column, width);
        }
    }
}

void matrix_copy(float *restrict to, Matrix from) {
    for (int row = 0; row < from.rows; row++) {
        for (int column = 0; column < from.columns; column++) {
            *to++ = from.elements[row * from.row_step + column * from.column_step];
        }
    }
}

// Newton-Schulz steps, which take a singular value s to 1.5 s - 0.5 s^3. Each first scales the matrix so that
// the ends of the range from `least` to 1 come out equal, which narrows that range fastest.
void matrix_orthogonalise(float *elements, int rows, int width) {
    const size_t size = (size_t)rows * width;
    float *before = heap_allocate(size + (size_t)width * width, sizeof(float));
    float *square = before + size;
    const Matrix old = matrix_of(before, rows, width);
    for (float least = 1.0F / 500; least < 0.7F;) {
        const float scale = sqrtf(3 / (1 + least + least * least));
        const float linear = 1.5F * scale;
        const float cubic = -0.5F * scale * scale * scale;
        memcpy(before, elements, size * sizeof(float));
        memset(square, 0, sizeof(float) * width * width);
        matrix_add_product(square, matrix_transposed(old), before, width);
        vector_scale(square, cubic, width * width);
        vector_scale(elements, linear, (int)size);
        matrix_add_product(elements, old, square, width);
        least *= linear + cubic * least * least;
    }
    free(before);
}
