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
