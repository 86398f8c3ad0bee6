#include "record/record.h"

#include "base/text.h"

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

Assessment assessment_parse(const char *text) {
    bool negative = *text == '-';
    text += negative || *text == '+';
    bool decided = tolower((unsigned char)*text) == 'm';
    text += decided;
    if (!isdigit((unsigned char)*text)) {
        return (Assessment){ASSESSMENT_NONE, 0};
    }
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    // A fraction would be cut to a number that the engine never meant.
    if (value > INT_MAX || (end[0] == '.' && isdigit((unsigned char)end[1]))) {
        return (Assessment){ASSESSMENT_NONE, 0};
    }
    if (decided) {
        return (Assessment){negative ? ASSESSMENT_LOSS : ASSESSMENT_WIN, (int)value};
    }
    return (Assessment){ASSESSMENT_SCORE, (int)(negative ? -value : value)};
}

void assessment_format(Assessment evaluation, Buffer *out) {
    static const char *const prefixes[] = {
        [ASSESSMENT_SCORE] = "", [ASSESSMENT_WIN] = "+M", [ASSESSMENT_LOSS] = "-M"};
    if (evaluation.kind != ASSESSMENT_NONE) {
        buffer_add(out, prefixes[evaluation.kind]);
        buffer_add_integer(out, evaluation.value);
    }
}
