#include "record/formats/reading.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void reading_free(Reading *reading) {
    collection_free(&reading->collection);
    notes_free(&reading->notes);
    reading->items = 0;
}

GameTree *reading_add_game(Reading *reading) {
    GameTree tree = tree_create(reading->rule_given ? reading->rule : RULE_FREESTYLE,
                                reading->width ? reading->width : DEFAULT_SIDE,
                                reading->height ? reading->height : DEFAULT_SIDE);
    tree.rule_known = reading->rule_given;
    reading->current = reading->collection.count;
    return collection_add(&reading->collection, tree);
}

GameTree *reading_game(const Reading *reading) {
    return &reading->collection.games[reading->current];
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

bool rule_from_words(const char *text, Rule *rule) {
    static const struct {
        const char *word;
        Rule rule;
    } words[] = {{"renju", RULE_RENJU},         {"rif", RULE_RENJU},
                 {"yamaguchi", RULE_RENJU},     {"soosyrv", RULE_RENJU},
                 {"taraguchi", RULE_RENJU},     {"caro-overline", RULE_CARO_OVERLINE},
                 {"caro", RULE_CARO},           {"standard", RULE_STANDARD},
                 {"freestyle", RULE_FREESTYLE}, {"fastgame", RULE_FREESTYLE}};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (has_word(text, words[i].word)) {
            *rule = words[i].rule;
            return true;
        }
    }
    return rule_parse(text, rule);
}

void reading_take_rule(Reading *reading, const char *text) {
    Rule rule = RULE_FREESTYLE;
    if (!reading->rule_given && rule_from_words(text, &rule)) {
        tree_set_rule(reading_game(reading), rule);
    }
}

bool rule_words_agree(const char *text, const GameTree *tree) {
    Rule rule = RULE_FREESTYLE;
    return rule_from_words(text, &rule) ? tree->rule_known && rule == tree->rule : !tree->rule_known;
}

void reading_take_rule_property(Reading *reading) {
    const GameTree *tree = reading_game(reading);
    const char *words = node_text(tree->root, "RU");
    if (!tree->rule_known) {
        reading_take_rule(reading, words);
    }
    Rule rule = RULE_FREESTYLE;
    if (rule_parse(words, &rule) || !rule_words_agree(words, tree)) {
        node_set_text(tree->root, "RU", NULL);
    }
}

bool size_parse(const char *text, int64_t *width, int64_t *height) {
    char *end = NULL;
    *width = *height = strtoll(text, &end, 10);
    const char *rest = end + strspn(end, " \t\n");
    return end != text && (!*rest || (strchr("xX:", *rest) && text_to_integer(rest + 1, height)));
}

bool reading_set_size(Reading *reading, int64_t width, int64_t height, Error *error) {
    if (width < MIN_SIDE || width > MAX_SIDE || height < MIN_SIDE || height > MAX_SIDE) {
        return error_set(error, "the board is %.0f x %.0f, but its sides must be from %d to %d",
                         (double)width, (double)height, MIN_SIDE, MAX_SIDE);
    }
    reading_game(reading)->width = (int)width;
    reading_game(reading)->height = (int)height;
    return true;
}

bool reading_count(Reading *reading, int depth, Error *error) {
    if (depth > MAX_LINE_NODES) {
        return error_set(error, "a variation is longer than the limit of %d nodes", MAX_LINE_NODES);
    }
    return ++reading->items <= MAX_RECORD_ITEMS ||
           error_set(error, "it holds more than the limit of %d nodes and values", MAX_RECORD_ITEMS);
}

bool reading_add_value(Reading *reading, Node *node, const char *name, Value value, Error *error) {
    int others = 0;
    for (const Property *property = node->properties; property; property = property->next) {
        others += strcmp(property->name, name) != 0;
    }
    if (others >= MAX_NODE_PROPERTIES) {
        return error_set(error, "a node has more than the limit of %d properties", MAX_NODE_PROPERTIES);
    }
    node_add_value(node, name, value.point, value.text);
    return reading_count(reading, 0, error);
}

void reading_note(Reading *reading, const char *format, ...) {
    Error note;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    if (reading->collection.count > 1) {
        notes_add(&reading->notes, "game %d: %s", reading->current + 1, note.text);
    } else {
        notes_add(&reading->notes, "%s", note.text);
    }
}

void reading_note_damaged_text(Reading *reading) {
    notes_add(&reading->notes, "some characters of its text are damaged, and show as \uFFFD");
}

void reading_note_cut(Reading *reading, const Node *parent, const char *fault) {
    if (reading->notes.count >= MAX_NOTES_KEPT) {
        reading->notes.count++;
        return;
    }
    bool main_line = !parent->first_child;
    for (const Node *node = parent; node->parent; node = node->parent) {
        main_line &= node == node->parent->first_child;
    }
    reading_note(reading, "move %d%s: %s; the %s is kept up to there", node_move_number(parent) + 1,
                 main_line ? "" : " of a variation", fault, main_line ? "game" : "variation");
}

char *take_line(char **text) {
    char *line = *text;
    char *end = line + strcspn(line, "\n");
    *text = end + (*end != '\0');
    *end = '\0';
    return line;
}
