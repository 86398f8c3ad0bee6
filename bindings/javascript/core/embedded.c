#include "bindings/javascript/core/embedded.h"

#include "base/heap.h"
#include "base/platform.h"

#include <string.h>

static const Weights *added[EVALUATION_COUNT][RULE_CARO + 1];

const Weights *weights_embedded(Evaluation evaluation, Rule rule) {
    return added[evaluation][weights_rule(rule)];
}

bool embedded_add(const char *file, size_t size, Error *error) {
    // Weights are used in place, and must be aligned.
    Weights *weights = memcpy(heap_require(platform_reserve(size)), file, size);
    if (!weights_check(weights, size, error)) {
        platform_release(weights, size);
        return false;
    }
    added[weights->evaluation][weights_rule((Rule)weights->rule)] = weights;
    return true;
}

bool embedded_require(Rule rule, Error *error) {
    return (weights_embedded(EVALUATION_PATTERN, rule) && weights_embedded(EVALUATION_NETWORK, rule)) ||
           error_set(error, "the weights for %s are not loaded", rule_name(rule));
}
