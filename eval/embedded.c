// The weights that are linked into the program. WebAssembly has bindings/javascript/core/embedded.c.
#include "eval/weights.h"

// The Makefile makes these from weights/.
extern const char asset_pattern_freestyle_bin[], asset_pattern_standard_bin[], asset_pattern_renju_bin[],
    asset_pattern_caro_bin[];
extern const char asset_network_freestyle_bin[], asset_network_standard_bin[], asset_network_renju_bin[],
    asset_network_caro_bin[];

const Weights *weights_embedded(Evaluation evaluation, Rule rule) {
    static const char *const files[][2] = {
        [RULE_FREESTYLE] = {asset_pattern_freestyle_bin, asset_network_freestyle_bin},
        [RULE_STANDARD] = {asset_pattern_standard_bin, asset_network_standard_bin},
        [RULE_RENJU] = {asset_pattern_renju_bin, asset_network_renju_bin},
        [RULE_CARO] = {asset_pattern_caro_bin, asset_network_caro_bin},
    };
    return (const Weights *)files[weights_rule(rule)][evaluation == EVALUATION_NETWORK];
}
