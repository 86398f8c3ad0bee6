#include "eval/network/classes.h"

#include "engine/point.h"

enum { TIER_COUNT = 5 };

static const uint8_t CLASSES[TIER_COUNT][TIER_COUNT] = {
    {0}, {1, 2}, {3, 4, 5}, {6, 7, 8, 8}, {9, 10, 11, 11, 11}}; // by the best tier and the second

static int tier_of(Shape shape) {
    return (shape >= SHAPE_NARROW_TWO) + (shape >= SHAPE_SLEEPING_THREE) + (shape >= SHAPE_NARROW_THREE) +
           (shape >= SHAPE_FOUR);
}

void class_table_init(ClassTable *table) {
    for (int shapes = 0; shapes < 1 << 16; shapes++) {
        int best = 0;
        int second = 0;
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            const int tier = tier_of(shapes_along((Shapes)shapes, direction));
            second = tier > best ? best : tier > second ? tier : second;
            best = tier > best ? tier : best;
        }
        table->numbers[shapes] = CLASSES[best][second];
    }
}
