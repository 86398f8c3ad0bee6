#include "eval/ring.h"

#include <string.h>

// An index has a digit in base 3 for each point, in their order round the ring.
enum { INDEX_COUNT = RING_HALVES * RING_HALVES, UNNUMBERED = 0xFFFF };

static int digit_of(unsigned colours, int column) {
    int colour = (int)(colours >> 2 * column & 3);
    return colour < EMPTY ? colour : EMPTY;
}

static int half_index(unsigned colours, int first, int second, int third, int fourth) {
    return 27 * digit_of(colours, first) + 9 * digit_of(colours, second) + 3 * digit_of(colours, third) +
           digit_of(colours, fourth);
}

static int quarter_turned(int index) {
    return index / 9 + index % 9 * (INDEX_COUNT / 9);
}

static int mirrored(int index) {
    int image = 0;
    for (int place = 1; place < INDEX_COUNT; place *= 3, index /= 3) {
        image = 3 * image + index % 3;
    }
    return image;
}

static int with_colours_swapped(int half) {
    int swapped = 0;
    for (int place = 1; place < RING_HALVES; place *= 3, half /= 3) {
        swapped += place * (half % 3 == EMPTY ? EMPTY : half % 3 ^ 1);
    }
    return swapped;
}

static void number_mirror_images(RingTable *table, int index, int number) {
    for (int turn = 0, image = mirrored(index); turn < 4; turn++) {
        table->numbers[index][BLACK] = table->numbers[image][BLACK] = (uint16_t)number;
        index = quarter_turned(index);
        image = quarter_turned(image);
    }
}

void ring_table_init(RingTable *table) {
    for (unsigned colours = 0; colours < 1 << 10; colours++) {
        table->above[colours] = (uint16_t)(half_index(colours, 0, 1, 3, 4) * RING_HALVES);
        table->below[colours] = (uint16_t)half_index(colours, 4, 3, 1, 0);
    }
    memset(table->numbers, 0xFF, sizeof table->numbers);
    for (int index = 0, count = 0; index < INDEX_COUNT; index++) {
        if (table->numbers[index][BLACK] == UNNUMBERED) {
            number_mirror_images(table, index, count++);
        }
    }
    int swapped[RING_HALVES];
    for (int half = 0; half < RING_HALVES; half++) {
        swapped[half] = with_colours_swapped(half);
    }
    for (int index = 0; index < INDEX_COUNT; index++) {
        int image = swapped[index / RING_HALVES] * RING_HALVES + swapped[index % RING_HALVES];
        table->numbers[index][WHITE] = table->numbers[image][BLACK];
    }
}
