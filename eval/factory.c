#include "eval/factory.h"

#include "base/checksum.h"
#include "eval/classic_json.h"
#include "eval/network/network.h"
#include "eval/plugin/plugin.h"

#include <stdlib.h>
#include <string.h>

static bool load_weights(EvaluatorFactory *factory, Evaluation evaluation, const char *path, Error *error) {
    if (evaluation == EVALUATION_CLASSIC) {
        return classic_load(path, &factory->classic, error);
    }
    factory->learned = weights_load(path, evaluation, error);
    const char *extension = strrchr(path, '.');
    if (!factory->learned && extension && text_equals(extension, ".json")) {
        error_set(error, "%s: weights in JSON are for the evaluation classic, but %s is chosen", path,
                  EVALUATION_NAMES[evaluation]);
    }
    return factory->learned;
}

bool factory_open(EvaluatorFactory *factory, Evaluation evaluation, const char *weights, const char *library,
                  Error *error) {
    *factory = (EvaluatorFactory){.evaluation = evaluation, .classic = CLASSIC_WEIGHTS};
    return (!*weights || load_weights(factory, evaluation, weights, error)) &&
           (!*library || plugin_load(&factory->plugin, library, error));
}

void factory_close(EvaluatorFactory *factory) {
    plugin_unload(&factory->plugin);
    weights_destroy(factory->learned);
}

bool factory_check_weights(const EvaluatorFactory *factory, const char *path, Evaluation evaluation,
                           Rule rule, Error *error) {
    if (*path && evaluation != factory->evaluation) {
        return error_set(error, "%s is for the evaluation %s, but %s is chosen", path,
                         EVALUATION_NAMES[factory->evaluation], EVALUATION_NAMES[evaluation]);
    }
    return !factory->learned || factory->learned->rule == weights_rule(rule) ||
           error_set(error, "%s holds weights for the %s rule, but the game's is %s", path,
                     rule_name((Rule)factory->learned->rule), rule_name(rule));
}

uint64_t factory_checksum(const EvaluatorFactory *factory, Evaluation evaluation, Rule rule) {
    if (evaluation == EVALUATION_CLASSIC) {
        return checksum_add(CHECKSUM_START, &factory->classic, sizeof factory->classic);
    }
    return weights_for(evaluation, rule, factory->learned)->checksum;
}

static int64_t excess(size_t bytes, size_t usual) {
    return bytes > usual ? (int64_t)(bytes - usual) : 0;
}

MemoryExcess factory_memory_excess(const EvaluatorFactory *factory) {
    const Weights *loaded = factory->learned;
    if (!loaded || loaded->evaluation != EVALUATION_NETWORK) {
        return (MemoryExcess){0, 0};
    }
    const Weights *embedded = weights_embedded(EVALUATION_NETWORK, loaded->rule);
    return (MemoryExcess){excess(weights_size(loaded), weights_size(embedded)),
                          excess(network_bytes(loaded), network_bytes(embedded))};
}

Evaluator *factory_create_evaluator(const EvaluatorFactory *factory, Evaluation evaluation, Rule rule,
                                    uint64_t *countdown) {
    Evaluator *own = evaluation == EVALUATION_CLASSIC ? classic_create(&factory->classic)
                                                      : evaluator_create(evaluation, rule, factory->learned);
    return own && factory->plugin.calls ? plugin_evaluator_create(factory->plugin.calls, own, countdown)
                                        : own;
}

void factory_destroy_evaluator(const EvaluatorFactory *factory, Evaluator *evaluator) {
    if (evaluator && factory->plugin.calls) {
        plugin_evaluator_destroy(evaluator);
    } else {
        evaluator_destroy(evaluator);
    }
}
