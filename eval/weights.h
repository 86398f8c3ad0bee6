// Weight files: the embedded ones, and others loaded from disk. See docs/contributors/formats.md.
#pragma once

#include "base/text.h"
#include "eval/network/layout.h"

#include <stddef.h>

// Weight files store these numbers.
typedef enum { EVALUATION_CLASSIC, EVALUATION_PATTERN, EVALUATION_NETWORK, EVALUATION_COUNT } Evaluation;

// Ends with NULL.
extern const char *const EVALUATION_NAMES[EVALUATION_COUNT + 1];

// A whole file, as it lies on disk.
typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t evaluation;
    uint32_t rule;
    uint32_t payload_size;
    uint64_t checksum;  // of the three fields above, the payload, and from version 8 the shape
    NetworkShape shape; // zeros, but for a network from version 8
    char reserved[12];
    char payload[];
} Weights;

// The rule whose weights serve `rule`: the two kinds of caro are close enough to share.
static inline Rule weights_rule(Rule rule) {
    return rule_is_caro(rule) ? RULE_CARO : rule;
}

// Zeroed weights, to be filled and sealed; only a network has a shape. NULL if memory is short.
Weights *weights_create(Evaluation evaluation, Rule rule, NetworkShape shape);
void weights_seal(Weights *weights);

// For what weights_create or weights_load returned, or NULL.
void weights_destroy(Weights *weights);

// Of a network.
NetworkLayout weights_layout(const Weights *weights);

static inline size_t weights_size(const Weights *weights) {
    return sizeof *weights + weights->payload_size;
}

// Whether `size` bytes are a whole and undamaged file of a format that this build reads.
bool weights_check(const Weights *weights, size_t size, Error *error);

// Refuses weights for another evaluation.
Weights *weights_load(const char *path, Evaluation evaluation, Error *error);

// As file_save does.
bool weights_save(const Weights *weights, const char *path, bool force, Error *error);

const Weights *weights_embedded(Evaluation evaluation, Rule rule);

// `custom` if that is for this evaluation and rule, or else the embedded weights.
const Weights *weights_for(Evaluation evaluation, Rule rule, const Weights *custom);
