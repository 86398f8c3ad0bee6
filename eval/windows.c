#include "eval/windows.h"

// The number of one side of a window, from its Colours with the nearest lowest.
static int half_number(unsigned colours) {
    int number = 0;
    int shorter = 0; // halves that meet the edge sooner
    for (int place = 1; place < WINDOW_HALVES / 2 && (colours & 3) != WALL; place *= 3, colours >>= 2) {
        number += place * (int)(colours & 3);
        shorter += place;
    }
    return shorter + number;
}

// The same whichever half comes first.
static uint16_t pair_number(int a, int b) {
    return (uint16_t)(a > b ? a * (a + 1) / 2 + b : b * (b + 1) / 2 + a);
}

void window_table_init(WindowTable *table) {
    int swapped[WINDOW_HALVES]; // with the stones' colours exchanged
    for (unsigned bits = 0; bits < 256; bits++) {
        unsigned reversed = bits >> 6 | (bits >> 2 & 0x0C) | (bits << 2 & 0x30) | (bits << 6 & 0xC0);
        table->before[bits] = (uint16_t)(half_number(reversed) * WINDOW_HALVES);
        table->after[bits] = (uint16_t)half_number(bits);
        swapped[half_number(bits)] = half_number(bits ^ (~bits >> 1 & 0x55));
    }
    for (int a = 0; a < WINDOW_HALVES; a++) {
        for (int b = 0; b < WINDOW_HALVES; b++) {
            table->numbers[a * WINDOW_HALVES + b][BLACK] = pair_number(a, b);
            table->numbers[a * WINDOW_HALVES + b][WHITE] = pair_number(swapped[a], swapped[b]);
        }
    }
}

static void add_lines_through(PointSet *set, Point point) {
    int row = point / STRIDE;
    int column = point % STRIDE;
    set->rows[row] |= (uint32_t)((uint64_t)((1U << (2 * NETWORK_REACH + 1)) - 1) << (column - NETWORK_REACH));
    for (int distance = 1; distance <= NETWORK_REACH; distance++) {
        uint32_t crossings =
            (uint32_t)((uint64_t)(1U | 1U << distance | 1U << 2 * distance) << (column - distance));
        set->rows[row - distance] |= crossings;
        set->rows[row + distance] |= crossings;
    }
}

void windows_list_changed(PointList *changed, const Board *board, int ply,
                          const uint16_t awake[POINT_COUNT]) {
    PointSet set = {0};
    for (int i = ply; i < board->ply; i++) {
        if (board->history[i].point != PASS) {
            add_lines_through(&set, board->history[i].point);
        }
    }
    // Where overlines matter, a shape can change just beyond the window.
    if (board->patterns.reach > NETWORK_REACH) {
        const Change *end = board_changes(board, board->ply);
        for (const Change *change = board_changes(board, ply); change < end; change++) {
            set.rows[change->point / STRIDE] |= (uint32_t)(awake[change->point] != 0)
                                                << change->point % STRIDE;
        }
    }
    list_from_set(changed, board, &set);
}
