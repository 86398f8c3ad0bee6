#include "eval/network/ring.h"

#include <string.h>

// An index has a digit in base 3 for each point, in their order round the ring.
enum { HALF_INDICES = 3 * 3 * 3 * 3, INDEX_COUNT = HALF_INDICES * HALF_INDICES, UNNUMBERED = 0xFFFF };

// The index of four points, from their Colours.
static int half_index(unsigned colours, Colour viewer) {
    int index = 0;
    for (int weight = 1; weight < HALF_INDICES; weight *= 3, colours >>= 2) {
        index += weight * (int)((colours & 3) < EMPTY ? (colours & 3) ^ viewer : EMPTY);
    }
    return index;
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

static void number_mirror_images(uint16_t *numbers, int index, int number) {
    for (int turn = 0, image = mirrored(index); turn < 4; turn++) {
        numbers[index] = numbers[image] = (uint16_t)number;
        index = quarter_turned(index);
        image = quarter_turned(image);
    }
}

void ring_table_init(RingTable *table) {
    uint16_t numbers[INDEX_COUNT];
    memset(numbers, 0xFF, sizeof numbers);
    for (int index = 0, count = 0; index < INDEX_COUNT; index++) {
        if (numbers[index] == UNNUMBERED) {
            number_mirror_images(numbers, index, count++);
        }
    }
    int halves[256][2]; // by Colours and viewer
    for (unsigned colours = 0; colours < 256; colours++) {
        halves[colours][BLACK] = half_index(colours, BLACK);
        halves[colours][WHITE] = half_index(colours, WHITE);
    }
    for (int high = 0; high < 256; high++) {
        for (int low = 0; low < 256; low++) {
            for (Colour viewer = BLACK; viewer <= WHITE; viewer++) {
                table->numbers[high << 8 | low][viewer] =
                    numbers[halves[high][viewer] * HALF_INDICES + halves[low][viewer]];
            }
        }
    }
}
