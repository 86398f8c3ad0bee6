#include "study/record.h"

#include "engine/text.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

void record_reset(Record *record, Rule rule, int width, int height) {
    memset(record, 0, offsetof(Record, moves));
    record->rule = rule;
    record->width = width;
    record->height = height;
}

const char *colour_word(Colour colour) {
    return colour == BLACK ? "black" : "white";
}

bool colour_parse(const char *text, Colour *colour) {
    static const char *const words[] = {"black", "white", "b", "w", "x", "o", "1", "2"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (text_equals(text, words[i])) {
            *colour = (Colour)(i % 2);
            return true;
        }
    }
    return false;
}

const char *result_word(Result result) {
    static const char *const words[] = {[RESULT_UNKNOWN] = "unknown",
                                        [RESULT_BLACK_WINS] = "black",
                                        [RESULT_WHITE_WINS] = "white",
                                        [RESULT_DRAW] = "draw"};
    return words[result];
}

Evaluation evaluation_parse(const char *text) {
    bool negative = *text == '-';
    text += negative || *text == '+';
    bool decided = tolower((unsigned char)*text) == 'm';
    text += decided;
    if (!isdigit((unsigned char)*text)) {
        return (Evaluation){EVALUATION_NONE, 0};
    }
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    // A fraction would be cut to a number that the engine never meant.
    if (value > INT_MAX || (end[0] == '.' && isdigit((unsigned char)end[1]))) {
        return (Evaluation){EVALUATION_NONE, 0};
    }
    if (decided) {
        return (Evaluation){negative ? EVALUATION_LOSS : EVALUATION_WIN, (int)value};
    }
    return (Evaluation){EVALUATION_SCORE, (int)(negative ? -value : value)};
}

void evaluation_format(Evaluation evaluation, Buffer *out) {
    static const char *const prefixes[] = {
        [EVALUATION_SCORE] = "", [EVALUATION_WIN] = "+M", [EVALUATION_LOSS] = "-M"};
    if (evaluation.kind != EVALUATION_NONE) {
        buffer_add(out, prefixes[evaluation.kind]);
        buffer_add_integer(out, evaluation.value);
    }
}
