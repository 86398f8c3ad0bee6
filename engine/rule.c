#include "engine/rule.h"

#include "base/text.h"

const Rule ALL_RULES[RULE_COUNT] = {RULE_FREESTYLE, RULE_STANDARD, RULE_RENJU, RULE_CARO_OVERLINE, RULE_CARO};

const char *rule_name(Rule rule) {
    switch (rule) {
    case RULE_STANDARD:
        return "standard";
    case RULE_RENJU:
        return "renju";
    case RULE_CARO_OVERLINE:
        return "caro-overline";
    case RULE_CARO:
        return "caro";
    default:
        return "freestyle";
    }
}

bool rule_parse(const char *text, Rule *rule) {
    int64_t number = 0;
    bool numeric = text_to_integer(text, &number);
    for (int i = 0; i < RULE_COUNT; i++) {
        if (numeric ? number == ALL_RULES[i] : text_equals(text, rule_name(ALL_RULES[i]))) {
            *rule = ALL_RULES[i];
            return true;
        }
    }
    return false;
}

Rule rule_from_bits(int bits) {
    return bits & RULE_RENJU ? RULE_RENJU : (Rule)(bits & RULE_CARO);
}

bool rule_row_wins(Rule rule, Colour colour, int length, bool enclosed) {
    if (length > 5) {
        return rule == RULE_FREESTYLE || rule == RULE_CARO_OVERLINE ||
               (rule == RULE_RENJU && colour == WHITE);
    }
    return length == 5 && !(enclosed && rule_is_caro(rule));
}
