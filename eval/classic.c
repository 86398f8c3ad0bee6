#include "eval/classic.h"

#include "eval/linear.h"

// A shape on the board shows as the next shape up on the points that would extend it: an open three has
// two points that make an open four. So the table is by what a point would make.
// In VALUE_STEPS.
static const int16_t SHAPE_VALUES[SHAPE_COUNT] = {
    // A lone stone.
    [SHAPE_NARROW_TWO] = 4,
    [SHAPE_OPEN_TWO] = 6,
    [SHAPE_WIDE_TWO] = 8,
    // A sleeping two.
    [SHAPE_SLEEPING_THREE] = 50,
    [SHAPE_WIDE_SLEEPING_THREE] = 50,
    // An open two.
    [SHAPE_NARROW_THREE] = 150,
    [SHAPE_OPEN_THREE] = 200,
    // A sleeping three.
    [SHAPE_FOUR] = 700,
    // An open three.
    [SHAPE_OPEN_FOUR] = 4000,
    // A four, or half of an open four.
    [SHAPE_FIVE] = 24000,
};

// In eighths of RATING_SCALE.
static const int16_t SHAPE_RATINGS[SHAPE_COUNT] = {
    [SHAPE_OPEN_ONE] = 1,
    [SHAPE_SLEEPING_TWO] = 2,
    [SHAPE_NARROW_TWO] = 6,
    [SHAPE_OPEN_TWO] = 8,
    [SHAPE_WIDE_TWO] = 10,
    [SHAPE_SLEEPING_THREE] = 9,
    [SHAPE_WIDE_SLEEPING_THREE] = 11,
    [SHAPE_NARROW_THREE] = 19,
    [SHAPE_OPEN_THREE] = 24,
    [SHAPE_FOUR] = 14,
    [SHAPE_OPEN_FOUR] = 50,
    [SHAPE_FIVE] = 150,
};

// Lines that cross at a point are worth more than their sum.
enum { CROSSING_VALUE = 250, CROSSING_RATING = 4 };

typedef struct {
    LinearEvaluator linear;
    LinearWeights weights;
} Classic;

static void weigh_combination(LinearWeights *weights, int combination, Shapes shapes) {
    int value = 0;
    int rating = 0;
    int strong_lines = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Shape shape = shapes_along(shapes, direction);
        value += SHAPE_VALUES[shape];
        rating += SHAPE_RATINGS[shape];
        strong_lines += shape >= SHAPE_SLEEPING_THREE;
    }
    int crossings = strong_lines > 1 ? strong_lines - 1 : 0;
    value += CROSSING_VALUE * crossings;
    value = value > INT16_MAX ? INT16_MAX : value;
    rating = (rating + CROSSING_RATING * crossings) * RATING_SCALE / 8;

    // The side to move gets to use its shapes first.
    weights->value[MOVER][combination] = (int16_t)value;
    weights->value[WAITER][combination] = (int16_t)(-value * 2 / 3);
    for (int urgency = 0; urgency < URGENCY_COUNT; urgency++) {
        weights->policy[urgency].shapes[MOVER][combination] = (int16_t)rating;
        weights->policy[urgency].shapes[WAITER][combination] = (int16_t)(rating * 2 / 3);
    }
}

Evaluator *classic_create(void) {
    Classic *classic = calloc(1, sizeof *classic);
    if (!classic) {
        return NULL;
    }
    Shapes examples[COMBINATION_COUNT];
    patterns_list_combinations(examples);
    for (int i = 0; i < COMBINATION_COUNT; i++) {
        weigh_combination(&classic->weights, i, examples[i]);
    }
    linear_init(&classic->linear, &classic->weights, &classic->weights);
    return &classic->linear.base;
}
