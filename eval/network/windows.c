#include "eval/network/windows.h"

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
static uint16_t pair_number(int16_t a, int16_t b) {
    uint16_t larger = (uint16_t)(a > b ? a : b);
    return (uint16_t)((uint16_t)(larger * (larger + 1)) / 2 + a + b - larger);
}

void window_table_init(WindowTable *table) {
    int16_t before[256][2]; // by Colours and viewer
    int16_t after[256][2];
    for (unsigned bits = 0; bits < 256; bits++) {
        unsigned reversed = bits >> 6 | (bits >> 2 & 0x0C) | (bits << 2 & 0x30) | (bits << 6 & 0xC0);
        before[reversed][BLACK] = after[bits][BLACK] = (int16_t)half_number(bits);
        before[reversed][WHITE] = after[bits][WHITE] = (int16_t)half_number(bits ^ (~bits >> 1 & 0x55));
    }
    for (int high = 0; high < 256; high++) {
        for (int low = 0; low < 256; low++) {
            for (Colour viewer = BLACK; viewer <= WHITE; viewer++) {
                table->numbers[high << 8 | low][viewer] =
                    pair_number(before[low][viewer], after[high][viewer]);
            }
        }
    }
}
