#include "eval/classic_json.h"

#include "base/json_file.h"

#include <math.h>

enum { MAX_RATING = 1000, MAX_SHARE = 4 };

static bool read_weight(const Json *term, const Json *field, int limit, int *weight, Error *error) {
    double number = json_number(field);
    if (number != floor(number) || fabs(number) > limit) {
        return error_set(error, "the %s of %s must be a whole number from %d to %d", field->key, term->key,
                         -limit, limit);
    }
    *weight = (int)number;
    return true;
}

static bool read_term(ClassicWeights *weights, int term, const Json *member, Error *error) {
    if (member->type != JSON_OBJECT) {
        return error_set(error, "%s must be an object, such as {\"value\": 100, \"rating\": 10}",
                         member->key);
    }
    bool read = true;
    for (const Json *field = member->first; field && read; field = field->next) {
        if (text_equals(field->key, "value")) {
            read = read_weight(member, field, INT16_MAX, &weights->values[term], error);
        } else if (text_equals(field->key, "rating")) {
            read = read_weight(member, field, MAX_RATING, &weights->logits[term], error);
        } else {
            read = error_set(error, "%s has a value and a rating, but no \"%.40s\"", member->key, field->key);
        }
    }
    return read;
}

static bool read_share(ClassicWeights *weights, const Json *member, Error *error) {
    double share = json_number(member);
    if (isnan(share) || share < 0 || share > MAX_SHARE) {
        return error_set(error, "opponent_share must be a number from 0 to %d", MAX_SHARE);
    }
    weights->opponent_share = (int)lround(share * CLASSIC_WHOLE_SHARE);
    return true;
}

static bool read_member(void *weights, const Json *member, Error *error) {
    if (text_equals(member->key, "opponent_share")) {
        return read_share(weights, member, error);
    }
    for (int term = 0; term < CLASSIC_TERM_COUNT; term++) {
        if (classic_term_name(term) && text_equals(member->key, classic_term_name(term))) {
            return read_term(weights, term, member, error);
        }
    }
    return error_set(error, "classic has no term \"%.40s\"", member->key);
}

bool classic_load(const char *path, ClassicWeights *weights, Error *error) {
    static const JsonFormat format = {"sente-classic", 1, read_member};
    *weights = CLASSIC_WEIGHTS;
    return json_load_format(path, &format, weights, error);
}
