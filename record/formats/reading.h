// What the readers of all formats share: defaults, limits, and the games and notes that they produce.
#pragma once

#include "base/text.h"
#include "record/notes.h"
#include "record/tree.h"

enum {
    DEFAULT_SIDE = 15,
    MAX_RECORD_BYTES = 128 << 20,
    MAX_RECORD_ITEMS = 8000000, // nodes and property values in a file
    MAX_LINE_NODES = 10000,     // from the root to the end of a variation, which also bounds nesting
    MAX_NODE_PROPERTIES = 100,
};

// Start with a zeroed Reading, set what the user chose, and read one file into it.
typedef struct {
    bool rule_given; // then `rule` overrides the file's
    Rule rule;
    int width; // for a file that states no size; 0 means DEFAULT_SIDE
    int height;

    Collection collection;
    Notes notes; // illegal moves, damage, and whatever else was left out or guessed
    int current; // the game being read or checked
    int items;
} Reading;

void reading_free(Reading *reading);

// Starts a game of the default rule and size. The result is valid until the next is started.
GameTree *reading_add_game(Reading *reading);

// The game being read.
GameTree *reading_game(const Reading *reading);

// Takes the rule from words such as "Renju", "RIF", "Standard1" or "4", unless the user gave one.
void reading_take_rule(Reading *reading, const char *text);

// The same from the root's RU, which stays only if it is true and says more, as "Yamaguchi" does.
void reading_take_rule_property(Reading *reading);

bool reading_set_size(Reading *reading, int64_t width, int64_t height, Error *error);

// Counts one more node, `depth` nodes from the root, or with a depth of 0 one more value.
bool reading_count(Reading *reading, int depth, Error *error);

// node_add_value within the limits.
bool reading_add_value(Reading *reading, Node *node, const char *name, Value value, Error *error);

// A note on the game being read.
__attribute__((format(printf, 2, 3))) void reading_note(Reading *reading, const char *format, ...);

void reading_note_damaged_text(Reading *reading);

// Notes that the move after `parent` is left out with all that follows it. `fault` is "h8 is occupied".
void reading_note_cut(Reading *reading, const Node *parent, const char *fault);

// Finds the rule that a tournament's or a rule set's name stands for.
bool rule_from_words(const char *text, Rule *rule);

// Whether the words stand for the game's rule, or for none if that is unknown.
bool rule_words_agree(const char *text, const GameTree *tree);

// Reads "15", "15x20" or "15:20", with no check of the range.
bool size_parse(const char *text, int64_t *width, int64_t *height);

// Cuts the first line from `*text`, in place, and moves `*text` to the next one.
char *take_line(char **text);
