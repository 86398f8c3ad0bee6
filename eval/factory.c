#include "eval/factory.h"

#include "eval/classic_json.h"
#include "eval/plugin/plugin.h"

#include <stdlib.h>
#include <string.h>

static bool load_weights(EvaluatorSupply *supply, Evaluation evaluation, const char *path, Error *error) {
    if (evaluation == EVALUATION_CLASSIC) {
        return classic_load(path, &supply->classic, error);
    }
    supply->learned = weights_load(path, evaluation, error);
    const char *extension = strrchr(path, '.');
    if (!supply->learned && extension && text_equals(extension, ".json")) {
        error_set(error, "%s: weights in JSON are for the evaluation classic, but %s is chosen", path,
                  EVALUATION_NAMES[evaluation]);
    }
    return supply->learned;
}

bool supply_open(EvaluatorSupply *supply, Evaluation evaluation, const char *weights, const char *library,
                 Error *error) {
    *supply = (EvaluatorSupply){.classic = CLASSIC_WEIGHTS};
    return (!*weights || load_weights(supply, evaluation, weights, error)) &&
           (!*library || plugin_load(&supply->plugin, library, error));
}

void supply_close(EvaluatorSupply *supply) {
    plugin_unload(&supply->plugin);
    free(supply->learned);
}

Evaluator *supply_lend(const EvaluatorSupply *supply, Evaluation evaluation, Rule rule, uint64_t *countdown) {
    Evaluator *own = evaluation == EVALUATION_CLASSIC ? classic_create(&supply->classic)
                                                      : evaluator_create(evaluation, rule, supply->learned);
    return own && supply->plugin.calls ? plugin_evaluator_create(supply->plugin.calls, own, countdown) : own;
}

void supply_take_back(const EvaluatorSupply *supply, Evaluator *evaluator) {
    if (evaluator && supply->plugin.calls) {
        plugin_evaluator_destroy(evaluator);
    } else {
        evaluator_destroy(evaluator);
    }
}
