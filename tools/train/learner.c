#include "tools/train/learner.h"

#include "base/heap.h"

#include <stdlib.h>

void learner_destroy(Learner *learner) {
    model_free(&learner->model);
    free(learner);
}

void learner_import(Learner *learner, Rule rule, const Weights *file) {
    learner->transfer(learner, rule, &(Transfer){.source = file, .read = learner->model.start});
}

Weights *learner_export(const Learner *learner, Rule rule, const float *weights) {
    Weights *file = heap_require(weights_create(learner->evaluation, rule, learner->shape));
    learner->transfer(learner, rule, &(Transfer){.written = weights, .target = file});
    weights_seal(file);
    return file;
}

void learner_tie_combinations(Model *model, const Tensor *table, const Tensor *factors) {
    Shapes examples[COMBINATION_COUNT];
    patterns_list_combinations(examples);
    // Combination 0 is all dead, as an occupied point is, and so has no factors.
    for (int i = 1; i < COMBINATION_COUNT; i++) {
        for (int first = 0; first < DIRECTION_COUNT; first++) {
            int shape = (int)shapes_along(examples[i], first);
            model_tie(model, table, i, factors, shape);
            for (int second = 0; second < first; second++) {
                int other = (int)shapes_along(examples[i], second);
                if (other >= SHAPE_SLEEPING_TWO) {
                    model_tie(model, table, i, factors, (1 + shape) * SHAPE_COUNT + other);
                }
            }
        }
    }
}
