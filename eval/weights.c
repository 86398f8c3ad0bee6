#include "eval/weights.h"

#include "base/checksum.h"
#include "base/platform.h"
#include "eval/linear.h"
#include "eval/network/network.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "weights are used in place, and are little-endian");
_Static_assert(sizeof(Weights) == 64, "the header keeps the payload aligned");

enum { FORMAT_VERSION = 3, MAX_FILE_SIZE = 8 << 20 };

static const char MAGIC[8] = {'S', 'E', 'N', 'T', 'E', 'W', 'T', 'S'};

const char *const EVALUATION_NAMES[] = {"classic", "pattern", "network", NULL};

static uint32_t payload_size(Evaluation evaluation, Rule rule) {
    return evaluation == EVALUATION_PATTERN ? side_count(rule) * sizeof(LinearWeights)
                                            : sizeof(NetworkWeights) + side_count(rule) * sizeof(NetworkSide);
}

static uint64_t checksum(const Weights *weights) {
    const size_t first = offsetof(Weights, evaluation);
    uint64_t sum =
        checksum_add(CHECKSUM_START, (const char *)weights + first, offsetof(Weights, checksum) - first);
    return checksum_add(sum, weights->payload, weights->payload_size);
}

Weights *weights_create(Evaluation evaluation, Rule rule) {
    Weights *weights = calloc(1, sizeof *weights + payload_size(evaluation, rule));
    if (weights) {
        memcpy(weights->magic, MAGIC, sizeof MAGIC);
        weights->version = FORMAT_VERSION;
        weights->evaluation = evaluation;
        weights->rule = rule;
        weights->payload_size = payload_size(evaluation, rule);
    }
    return weights;
}

void weights_seal(Weights *weights) {
    weights->checksum = checksum(weights);
}

bool weights_check(const Weights *weights, size_t size, Error *error) {
    if (size < sizeof *weights || memcmp(weights->magic, MAGIC, sizeof MAGIC) != 0) {
        return error_set(error, "not a Sente weight file");
    }
    // The payload of `pattern` is the same in every format.
    uint32_t oldest = weights->evaluation == EVALUATION_PATTERN ? 1 : FORMAT_VERSION;
    if (weights->version < oldest || weights->version > FORMAT_VERSION) {
        return error_set(error, "weight format %u; this Sente reads formats %u to %d", weights->version,
                         oldest, FORMAT_VERSION);
    }
    if (size - sizeof *weights != weights->payload_size) {
        return error_set(error, "damaged: %s than its header says",
                         size - sizeof *weights < weights->payload_size ? "shorter" : "longer");
    }
    if (weights->checksum != checksum(weights)) {
        return error_set(error, "damaged: the checksum does not match");
    }
    if (weights->evaluation == EVALUATION_CLASSIC || weights->evaluation >= EVALUATION_COUNT ||
        weights->rule != rule_from_bits((int)weights->rule) ||
        weights->payload_size != payload_size(weights->evaluation, weights->rule)) {
        return error_set(error, "weights of a kind or shape that this Sente does not know");
    }
    return true;
}

Weights *weights_load(const char *path, Evaluation evaluation, Error *error) {
    FILE *file = platform_open_file(path, "rb");
    if (!file) {
        error_set(error, "%s: %s", path, strerror(errno));
        return NULL;
    }
    Weights *weights = malloc(MAX_FILE_SIZE);
    Error cause = {"out of memory"};
    bool whole = weights && weights_check(weights, fread(weights, 1, MAX_FILE_SIZE, file), &cause);
    fclose(file);
    if (whole && weights->evaluation != evaluation) {
        whole = error_set(&cause, "these weights are for the evaluation %s, but %s is chosen",
                          EVALUATION_NAMES[weights->evaluation], EVALUATION_NAMES[evaluation]);
    }
    if (!whole) {
        error_set(error, "%s: %s", path, cause.text);
        free(weights);
        return NULL;
    }
    return weights;
}

const void *weights_for(Evaluation evaluation, Rule rule, const Weights *custom) {
    bool fits =
        custom && custom->evaluation == evaluation && weights_rule(custom->rule) == weights_rule(rule);
    return (fits ? custom : weights_embedded(evaluation, rule))->payload;
}
