#include "eval/evaluator.h"

#include "eval/classic.h"
#include "eval/linear.h"
#include "eval/network/network.h"
#include "eval/network/simd/kernels.h"

#include <stdlib.h>

static Evaluator *pattern_create(const LinearWeights *sides, Rule rule) {
    LinearEvaluator *linear = calloc(1, sizeof *linear);
    if (linear) {
        linear_init(linear, &sides[0], &sides[side_count(rule) - 1]);
    }
    return (Evaluator *)linear;
}

Evaluator *evaluator_create(Evaluation evaluation, Rule rule, const Weights *custom) {
    if (evaluation == EVALUATION_CLASSIC) {
        return classic_create(&CLASSIC_WEIGHTS);
    }
    if (evaluation == EVALUATION_PATTERN) {
        return pattern_create((const LinearWeights *)weights_for(evaluation, rule, custom)->payload, rule);
    }
    const Kernels *kernels[MAX_KERNELS];
    kernels_list(kernels);
    return network_create(weights_for(evaluation, rule, custom), kernels[0]);
}

void evaluator_destroy(Evaluator *evaluator) {
    free(evaluator);
}
