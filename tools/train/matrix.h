// Small matrices of floats, stored by rows.
#pragma once

enum { MATRIX_BLOCK = 16 };

// The left factor of a product, whose elements may lie in any order.
typedef struct {
    const float *elements;
    int rows, columns;
    int row_step, column_step;
} Matrix;

static inline Matrix matrix_of(const float *elements, int rows, int columns) {
    return (Matrix){elements, rows, columns, columns, 1};
}

static inline Matrix matrix_transposed(Matrix matrix) {
    return (Matrix){matrix.elements, matrix.columns, matrix.rows, matrix.column_step, matrix.row_step};
}

// Adds `left` times `right` to `sum`. Those two have `width` columns, a multiple of MATRIX_BLOCK.
void matrix_add_product(float *restrict sum, Matrix left, const float *right, int width);

void matrix_copy(float *restrict to, Matrix from);

// Brings the singular values near to 1 and keeps the singular vectors; only those under a 500th of the
// matrix's norm stay smaller. That norm must be at most 1, and the width a multiple of MATRIX_BLOCK.
void matrix_orthogonalise(float *elements, int rows, int width);
