#include "record/rule_words.h"

#include <ctype.h>
#include <string.h>

enum { MAX_WORDS_LENGTH = 128, NO_RULE = -1 };

typedef struct {
    const char *word; // in lower case, without blanks or punctuation
    int rule;
} RuleWord;

// A word stands before any that it starts with.
static const RuleWord WORDS[] = {
    {"renju", RULE_RENJU},
    {"rif", RULE_RENJU},
    {"yamaguchi", RULE_RENJU},
    {"taraguchi", RULE_RENJU},
    {"tarannikov", RULE_RENJU},
    {"sakata", RULE_RENJU},
    {"soosyrv", RULE_RENJU},
    {"soosorv", RULE_RENJU},
    {"soos\u00F5rv", RULE_RENJU},
    {"soos\u00D5rv", RULE_RENJU},
    {"连珠", RULE_RENJU},
    {"連珠", RULE_RENJU},
    {"有禁手", RULE_RENJU},
    {"carooverline", RULE_CARO_OVERLINE},
    {"caro", RULE_CARO},
    {"standard", RULE_STANDARD},
    {"freestyle", RULE_FREESTYLE},
    {"无禁手", RULE_FREESTYLE},
    // KataGomo's words. With other values they are variants.
    {"basicrule", NO_RULE},
    {"vcnrulenovc", NO_RULE},
    {"firstpasswin0", NO_RULE},
    {"maxmoves0", NO_RULE},
    // These have no bearing on what wins.
    {"gomoku", NO_RULE},
    {"五子棋", NO_RULE},
    {"rules", NO_RULE},
    {"rule", NO_RULE},
    {"opening", NO_RULE},
    {"international", NO_RULE},
    {"federation", NO_RULE},
    {"swap", NO_RULE},
    {"longpro", NO_RULE},
    {"pro", NO_RULE},
};

// False if the text is too long to be a rule's name.
static bool squeeze(const char *text, char plain[MAX_WORDS_LENGTH]) {
    int length = 0;
    for (; *text && length + 1 < MAX_WORDS_LENGTH; text++) {
        unsigned char byte = (unsigned char)*text;
        if (isalnum(byte) || byte >= 0x80) {
            plain[length++] = (char)tolower(byte);
        }
    }
    plain[length] = '\0';
    return !*text;
}

static const RuleWord *word_at(const char *text) {
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) {
        if (text_begins_with(text, WORDS[i].word)) {
            return &WORDS[i];
        }
    }
    return NULL;
}

// Every word must be known: "Renju without fouls" is not Renju.
RuleStatus rule_from_words(const char *text, Rule *rule) {
    char plain[MAX_WORDS_LENGTH];
    if (rule_parse(text, rule)) {
        return RULE_STATED;
    }
    // KataGomo writes Go's rule set for freestyle.
    if (text_equals(text, "chinese")) {
        *rule = RULE_FREESTYLE;
        return RULE_STATED;
    }
    if (!squeeze(text, plain)) {
        return RULE_UNRECOGNISED;
    }
    int found = NO_RULE;
    for (const char *at = plain; *at; at += strspn(at, "0123456789")) {
        const RuleWord *word = word_at(at);
        // In "standard Renju" the first word is only an adjective.
        bool is_open = found == NO_RULE || (word && found == RULE_STANDARD && word->rule == RULE_RENJU);
        if (!word || (word->rule != NO_RULE && word->rule != found && !is_open)) {
            return RULE_UNRECOGNISED;
        }
        found = word->rule == NO_RULE ? found : word->rule;
        at += strlen(word->word);
    }
    if (found == NO_RULE) {
        return RULE_UNSTATED;
    }
    *rule = (Rule)found;
    return RULE_STATED;
}

static bool has_word(const char *text, const char *word) {
    for (const char *at = text; *at; at++) {
        if (text_begins_with(at, word) && !isalpha((unsigned char)at[strlen(word)]) &&
            (at == text || !isalpha((unsigned char)at[-1]))) {
            return true;
        }
    }
    return false;
}

bool rule_from_title(const char *text, Rule *rule) {
    if (rule_parse(text, rule)) {
        return true;
    }
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) {
        if (WORDS[i].rule != NO_RULE && has_word(text, WORDS[i].word)) {
            *rule = has_word(text, "caro-overline") ? RULE_CARO_OVERLINE : (Rule)WORDS[i].rule;
            return true;
        }
    }
    // Gomocup's league of fast games.
    *rule = RULE_FREESTYLE;
    return has_word(text, "fastgame");
}

const char *tree_rule_words(const GameTree *tree) {
    return node_text(tree->root, "RU");
}

RuleStatus tree_rule_status(const GameTree *tree) {
    Rule ignored = RULE_FREESTYLE;
    return tree->rule_known                                                        ? RULE_STATED
           : rule_from_words(tree_rule_words(tree), &ignored) == RULE_UNRECOGNISED ? RULE_UNRECOGNISED
                                                                                   : RULE_UNSTATED;
}

void tree_set_rule(GameTree *tree, Rule rule) {
    tree->rule = rule;
    tree->rule_known = true;
    const char *words = tree_rule_words(tree);
    Rule meant = RULE_FREESTYLE;
    if (rule_parse(words, &meant) || rule_from_words(words, &meant) != RULE_STATED || meant != rule) {
        node_set_text(tree->root, "RU", NULL);
    }
}

bool tree_require_rule(const GameTree *tree, Error *error) {
    return tree_rule_status(tree) != RULE_UNRECOGNISED ||
           error_set(error, "Sente does not know the rule '%.100s'; --rule says which of its own to apply",
                     tree_rule_words(tree));
}
