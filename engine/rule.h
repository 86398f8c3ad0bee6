// The five rules, and what wins under each.
#pragma once

#include "engine/point.h"

// The values are the protocol's.
typedef enum {
    RULE_FREESTYLE = 0,
    RULE_STANDARD = 1,
    RULE_RENJU = 4,
    RULE_CARO_OVERLINE = 8,
    RULE_CARO = 9,
} Rule;

enum { RULE_COUNT = 5 };
extern const Rule ALL_RULES[RULE_COUNT];

const char *rule_name(Rule rule);

// Takes a rule's name, in any letter case, or its number.
bool rule_parse(const char *text, Rule *rule);

// Reads the bits of `INFO rule`, where 2 (the continuous game) does not change what wins.
Rule rule_from_bits(int bits);

// Whether an unbroken row wins. It is enclosed if opposing stones touch both ends; an edge does not count.
bool rule_row_wins(Rule rule, Colour colour, int length, bool enclosed);

static inline bool rule_has_fouls(Rule rule, Colour colour) {
    return rule == RULE_RENJU && colour == BLACK;
}

static inline bool rule_is_caro(Rule rule) {
    return rule == RULE_CARO || rule == RULE_CARO_OVERLINE;
}
