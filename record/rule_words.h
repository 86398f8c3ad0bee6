// The words by which records name their rule.
#pragma once

#include "base/text.h"
#include "record/tree.h"

typedef enum {
    RULE_UNRECOGNISED, // a rule that Sente does not know, and must not guess
    RULE_UNSTATED,     // no words, or only such as "Gomoku" that leave open what wins
    RULE_STATED,
} RuleStatus;

// Reads a rule's name or number, or words such as "RIF" or "Taraguchi-10". Sets `rule` only if it is stated.
RuleStatus rule_from_words(const char *text, Rule *rule);

// Finds a rule among the other words of a tournament's name, as in "Gomocup Standard1".
bool rule_from_title(const char *text, Rule *rule);

// Unless this is RULE_STATED, `tree->rule` is only an assumption, which no writer puts in a file.
RuleStatus tree_rule_status(const GameTree *tree);

// The record's own words, which are kept in the root's RU unless they are just the rule's name.
const char *tree_rule_words(const GameTree *tree);

// Makes the rule a fact. The record's words stay only if they stand for it and say more, as "Yamaguchi" does.
void tree_set_rule(GameTree *tree, Rule rule);

// For whatever judges a position: fails, quoting the words and naming --rule, if they are unrecognised.
bool tree_require_rule(const GameTree *tree, Error *error);
