// The network's coarse view of a move: what its two best lines would make.
#pragma once

#include "engine/shape.h"

// The best is nothing, an open two, a sleeping three, an open three or a four. The second counts only up to a
// sleeping three: more is too rare to learn.
enum { CLASS_COUNT = 1 + 2 + 3 + 3 + 3, CLASS_PAIRS = CLASS_COUNT * CLASS_COUNT };

typedef struct {
    uint8_t numbers[1 << 16]; // by Shapes
} ClassTable;

void class_table_init(ClassTable *table);

static inline int class_pair(const ClassTable *table, Shapes first, Shapes second) {
    return table->numbers[first] * CLASS_COUNT + table->numbers[second];
}
