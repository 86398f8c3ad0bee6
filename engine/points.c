#include "engine/points.h"

#include "engine/foul.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// A bit for each point of the row where `colour` would make any of the `threats`.
static inline uint32_t threat_row(const Board *board, Colour colour, unsigned threats, int row) {
    const uint8_t *flags = board->threats[colour] + row * STRIDE;
    uint32_t without = 0;
#ifdef __SSE2__
    for (int column = 0; column < STRIDE; column += 16) {
        __m128i found = _mm_loadu_si128((const __m128i *)(flags + column)) & _mm_set1_epi8((char)threats);
        without |= (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(found, _mm_setzero_si128())) << column;
    }
#else
    for (int column = 0; column < STRIDE; column++) {
        without |= (uint32_t) !(flags[column] & threats) << column;
    }
#endif
    return ~without;
}

// Two rows at a time, since each loop over a word's bits costs a mispredicted branch.
static inline void list_add_rows(PointList *list, int row, uint32_t first, uint32_t second) {
    int count = list->count;
    for (uint64_t bits = first | (uint64_t)second << STRIDE; bits; bits &= bits - 1) {
        list->points[count++] = (int16_t)(row * STRIDE + __builtin_ctzll(bits));
    }
    list->count = count;
}

void set_add_threats(PointSet *set, const Board *board, Colour colour, unsigned threats) {
    for (int row = BORDER, end = BORDER + board->height; row < end; row++) {
        set->rows[row] |= threat_row(board, colour, threats, row);
    }
}

void set_add_near_stones(PointSet *set, const Board *board) {
    uint32_t columns = ((1U << board->width) - 1) << BORDER;
    uint32_t wide[ROW_COUNT] = {0};
    int end = BORDER + board->height;
    for (int row = BORDER; row < end; row++) {
        uint32_t stones = columns & ~board->empty_rows[row];
        wide[row] = stones | stones << 1 | stones << 2 | stones >> 1 | stones >> 2;
    }
    for (int row = BORDER; row < end; row++) {
        set->rows[row] |= wide[row - 2] | wide[row - 1] | wide[row] | wide[row + 1] | wide[row + 2];
    }
}

void set_invert(PointSet *set) {
    for (int row = 0; row < ROW_COUNT; row++) {
        set->rows[row] = ~set->rows[row];
    }
}

void list_from_set(PointList *list, const Board *board, const PointSet *set) {
    const uint32_t *empty = board->empty_rows;
    list->count = 0;
    for (int row = BORDER; row < BORDER + board->height; row += 2) {
        list_add_rows(list, row, set->rows[row] & empty[row], set->rows[row + 1] & empty[row + 1]);
    }
}

void list_threats(PointList *list, const Board *board, Colour colour, Threat threat) {
    int total = board_count(board, colour, threat);
    list->count = 0;
    for (int row = BORDER; list->count < total; row += 2) {
        list_add_rows(list, row, threat_row(board, colour, threat, row),
                      threat_row(board, colour, threat, row + 1));
    }
}

Point board_find_threat(const Board *board, Colour colour, Threat threat) {
    for (int row = BORDER; row < BORDER + board->height; row++) {
        uint32_t bits = threat_row(board, colour, threat, row);
        if (bits) {
            return row * STRIDE + __builtin_ctz(bits);
        }
    }
    return NO_POINT;
}

void list_keep_legal(PointList *list, const Board *board) {
    if (!rule_has_fouls(board->rule, board->side)) {
        return;
    }
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        if (!board_is_forbidden(board, list->points[i])) {
            list->points[kept++] = list->points[i];
        }
    }
    list->count = kept;
}

void list_allowed(PointList *moves, const Board *board, const PointSet *excluded) {
    PointSet allowed = *excluded;
    set_invert(&allowed);
    list_from_set(moves, board, &allowed);
    list_keep_legal(moves, board);
}
