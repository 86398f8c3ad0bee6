// Weight files: the embedded ones, and others loaded from disk. See docs/contributors/formats.md.
#pragma once

#include "base/text.h"
#include "engine/rule.h"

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
    uint64_t checksum; // of the three fields above and the payload
    char reserved[32];
    char payload[];
} Weights;

// The rule whose weights serve `rule`: the two kinds of caro are close enough to share.
static inline Rule weights_rule(Rule rule) {
    return rule_is_caro(rule) ? RULE_CARO : rule;
}

// Zeroed weights, to be filled and sealed; free() them. NULL if memory is short.
Weights *weights_create(Evaluation evaluation, Rule rule);
void weights_seal(Weights *weights);

static inline size_t weights_size(const Weights *weights) {
    return sizeof *weights + weights->payload_size;
}

// Whether `size` bytes are a whole and undamaged file of a format that this build reads.
bool weights_check(const Weights *weights, size_t size, Error *error);

// Refuses weights for another evaluation. free() the result.
Weights *weights_load(const char *path, Evaluation evaluation, Error *error);

const Weights *weights_embedded(Evaluation evaluation, Rule rule);

// The payload of `custom` if that is for this evaluation and rule, or else the embedded one.
const void *weights_for(Evaluation evaluation, Rule rule, const Weights *custom);
