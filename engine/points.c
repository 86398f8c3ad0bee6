#include "engine/points.h"

#include "engine/foul.h"

#include <limits.h>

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

// The set bits of a byte, lowest first. The last place is only there to end the macros' lists.
typedef struct {
    int16_t places[CHAR_BIT + 1];
    int16_t count;
} ByteBits;

// Each lists all bytes below a bit, given the places of the bits above.
// clang-format off
#define BELOW_0(count, ...) {{__VA_ARGS__}, count}
#define BELOW_1(count, ...) BELOW_0(count, __VA_ARGS__), BELOW_0((count) + 1, 0, __VA_ARGS__)
#define BELOW_2(count, ...) BELOW_1(count, __VA_ARGS__), BELOW_1((count) + 1, 1, __VA_ARGS__)
#define BELOW_3(count, ...) BELOW_2(count, __VA_ARGS__), BELOW_2((count) + 1, 2, __VA_ARGS__)
#define BELOW_4(count, ...) BELOW_3(count, __VA_ARGS__), BELOW_3((count) + 1, 3, __VA_ARGS__)
#define BELOW_5(count, ...) BELOW_4(count, __VA_ARGS__), BELOW_4((count) + 1, 4, __VA_ARGS__)
#define BELOW_6(count, ...) BELOW_5(count, __VA_ARGS__), BELOW_5((count) + 1, 5, __VA_ARGS__)
#define BELOW_7(count, ...) BELOW_6(count, __VA_ARGS__), BELOW_6((count) + 1, 6, __VA_ARGS__)
#define BELOW_8(count, ...) BELOW_7(count, __VA_ARGS__), BELOW_7((count) + 1, 7, __VA_ARGS__)
// clang-format on

static const ByteBits BYTE_BITS[UINT8_MAX + 1] = {BELOW_8(0, 0)};

typedef int16_t EightPoints __attribute__((vector_size(16), aligned(2), may_alias));

// A byte at a time and from a table, since a loop over each row's bits would end in a mispredicted branch.
static inline void list_by_bytes(PointList *list, const Board *board, const PointSet *set, int row_bytes) {
    int16_t *next = list->points;
    EightPoints row_start = (EightPoints){0} + (int16_t)point_at(0, 0);
    for (int row = BORDER, end = BORDER + board->height; row < end; row++, row_start += STRIDE) {
        const uint32_t bits = (set->rows[row] & board->empty_rows[row]) >> BORDER;
        for (int x = 0; x < row_bytes * CHAR_BIT; x += CHAR_BIT) {
            const ByteBits *byte = &BYTE_BITS[(uint8_t)(bits >> x)];
            *(EightPoints *)next = *(const EightPoints *)byte->places + row_start + (int16_t)x;
            next += byte->count;
        }
    }
    list->count = (int)(next - list->points);
}

void list_from_set(PointList *list, const Board *board, const PointSet *set) {
    if (board->width <= 2 * CHAR_BIT) {
        list_by_bytes(list, board, set, 2);
    } else if (board->width <= 3 * CHAR_BIT) {
        list_by_bytes(list, board, set, 3);
    } else {
        list_by_bytes(list, board, set, 4);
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

void list_either_threats(PointList *list, const Board *board, unsigned threats) {
    PointSet set;
    for (int row = BORDER, end = BORDER + board->height; row < end; row++) {
        set.rows[row] = threat_row(board, BLACK, threats, row) | threat_row(board, WHITE, threats, row);
    }
    list_from_set(list, board, &set);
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

bool board_has_legal_move(const Board *board) {
    for (Point point = 0; point < POINT_COUNT; point++) {
        if (board_is_legal(board, point)) {
            return true;
        }
    }
    return false;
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
