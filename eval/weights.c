#include "eval/weights.h"

#include "base/checksum.h"
#include "base/file.h"
#include "base/platform.h"
#include "eval/linear.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "weights are used in place, and are little-endian");
_Static_assert(sizeof(Weights) == 64, "the header keeps the payload aligned");

enum {
    FORMAT_VERSION = 9,
    // The last release's, in which a network does not state its shape.
    OLD_VERSION = 3,
    // Well above the widest network.
    MAX_PAYLOAD_SIZE = 64 << 20,
};

static const char MAGIC[8] = {'S', 'E', 'N', 'T', 'E', 'W', 'T', 'S'};

const char *const EVALUATION_NAMES[] = {"classic", "pattern", "network", NULL};

NetworkLayout weights_layout(const Weights *weights) {
    bool is_old = weights->version == OLD_VERSION;
    return network_layout(is_old ? FORMAT_3_SHAPE : weights->shape, weights->rule, is_old);
}

static size_t payload_size(const Weights *head) {
    return head->evaluation == EVALUATION_PATTERN ? side_count(head->rule) * sizeof(LinearWeights)
                                                  : weights_layout(head).size;
}

static uint64_t checksum(const Weights *weights) {
    const size_t first = offsetof(Weights, evaluation);
    uint64_t sum =
        checksum_add(CHECKSUM_START, (const char *)weights + first, offsetof(Weights, checksum) - first);
    sum = checksum_add(sum, weights->payload, weights->payload_size);
    return weights->version > OLD_VERSION ? checksum_add(sum, &weights->shape, sizeof weights->shape) : sum;
}

// Whole pages, so that no row straddles a cache line that it need not.
static Weights *reserve_for(const Weights *head) {
    Weights *weights = platform_reserve(weights_size(head));
    return weights ? memcpy(weights, head, sizeof *head) : NULL;
}

Weights *weights_create(Evaluation evaluation, Rule rule, NetworkShape shape) {
    Weights head = {.version = FORMAT_VERSION, .evaluation = evaluation, .rule = rule, .shape = shape};
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    head.payload_size = (uint32_t)payload_size(&head);
    return reserve_for(&head);
}

void weights_destroy(Weights *weights) {
    if (weights) {
        platform_release(weights, weights_size(weights));
    }
}

void weights_seal(Weights *weights) {
    weights->checksum = checksum(weights);
}

bool weights_check(const Weights *weights, size_t size, Error *error) {
    if (size < sizeof *weights || memcmp(weights->magic, MAGIC, sizeof MAGIC) != 0) {
        return error_set(error, "not a Sente weight file");
    }
    // The payload of `pattern` is the same in every format.
    const uint32_t oldest = weights->evaluation == EVALUATION_PATTERN ? 1 : OLD_VERSION;
    if (weights->version != FORMAT_VERSION && (weights->version < oldest || weights->version > OLD_VERSION)) {
        return error_set(error, "weight format %u; this Sente reads formats %s and %d", weights->version,
                         oldest == OLD_VERSION ? "3" : "1 to 3", FORMAT_VERSION);
    }
    if (size - sizeof *weights != weights->payload_size) {
        return error_set(error, "damaged: %s than its header says",
                         size - sizeof *weights < weights->payload_size ? "shorter" : "longer");
    }
    if (weights->checksum != checksum(weights)) {
        return error_set(error, "damaged: the checksum does not match");
    }
    bool has_shape = weights->evaluation == EVALUATION_NETWORK && weights->version > OLD_VERSION;
    if (has_shape && !network_shape_check(weights->shape, error)) {
        return false;
    }
    if (weights->evaluation == EVALUATION_CLASSIC || weights->evaluation >= EVALUATION_COUNT ||
        weights->rule != rule_from_bits((int)weights->rule) ||
        weights->payload_size != payload_size(weights)) {
        return error_set(error, "weights of a kind or shape that this Sente does not know");
    }
    return true;
}

static Weights *read_weights(FILE *file, Evaluation evaluation, Error *error) {
    Weights head = {0};
    size_t size = fread(&head, 1, sizeof head, file);
    head.payload_size = head.payload_size < MAX_PAYLOAD_SIZE ? head.payload_size : MAX_PAYLOAD_SIZE;
    Weights *weights = reserve_for(&head);
    if (!weights) {
        error_set(error, "out of memory");
        return NULL;
    }
    size += fread(weights->payload, 1, head.payload_size, file);
    if (weights_check(weights, size + (getc(file) != EOF), error) &&
        (weights->evaluation == evaluation ||
         error_set(error, "these weights are for the evaluation %s, but %s is chosen",
                   EVALUATION_NAMES[weights->evaluation], EVALUATION_NAMES[evaluation]))) {
        return weights;
    }
    weights_destroy(weights);
    return NULL;
}

Weights *weights_load(const char *path, Evaluation evaluation, Error *error) {
    FILE *file = file_open(path, "rb", error);
    if (!file) {
        return NULL;
    }
    Error cause;
    Weights *weights = read_weights(file, evaluation, &cause);
    fclose(file);
    if (!weights) {
        error_set(error, "%s: %s", path, cause.text);
    }
    return weights;
}

bool weights_save(const Weights *weights, const char *path, bool force, Error *error) {
    return file_save(path, &(Buffer){.bytes = (char *)weights, .length = weights_size(weights)}, force,
                     error);
}

const Weights *weights_for(Evaluation evaluation, Rule rule, const Weights *custom) {
    bool fits =
        custom && custom->evaluation == evaluation && weights_rule(custom->rule) == weights_rule(rule);
    return fits ? custom : weights_embedded(evaluation, rule);
}
