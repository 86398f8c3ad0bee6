#include "tools/train/learner.h"

void learner_tie_combinations(Model *model, int table, int factors, int width) {
    Shapes examples[COMBINATION_COUNT];
    patterns_list_combinations(examples);
    // Combination 0 is all dead, as an occupied point is, and so has no factors.
    for (int i = 1; i < COMBINATION_COUNT; i++) {
        for (int first = 0; first < DIRECTION_COUNT; first++) {
            int shape = (int)shapes_along(examples[i], first);
            model_tie(model, table + i * width, factors + shape * width, width);
            for (int second = 0; second < first; second++) {
                int other = (int)shapes_along(examples[i], second);
                if (other >= SHAPE_SLEEPING_TWO) {
                    model_tie(model, table + i * width, factors + ((1 + shape) * SHAPE_COUNT + other) * width,
                              width);
                }
            }
        }
    }
}
