// What the readers of all formats share: defaults, limits, and the games and notes that they produce.
#pragma once

#include "base/text.h"
#include "record/notes.h"
#include "record/rule_words.h"
#include "record/tree.h"

enum {
    DEFAULT_SIDE = 15,
    MAX_RECORD_BYTES = 256 << 20,
    MAX_RECORD_ITEMS = 20000000, // nodes and property values in a file
    MAX_LINE_NODES = 10000,      // from the root to the end of a variation, which also bounds nesting
    MAX_NODE_PROPERTIES = 100,
    MAX_ROW_NUMBERS = 3,
};

// Start with a zeroed Reading, set what the user chose, and read one file into it.
typedef struct {
    bool rule_given; // then `rule` overrides the file's; else it is assumed for a file that states none
    Rule rule;
    int width; // for a file that states no size; 0 means DEFAULT_SIDE
    int height;
    const char *encoding; // for a file that declares none; NULL or empty means UTF-8
    bool encoding_given;  // then `encoding` overrides the file's
    bool encoding_shared; // it is also for other files, so overriding a declaration that fits is an error
    const char *encoding_setting; // what notes call the way to choose it; NULL means "--encoding"
    int only_game;                // from 1; the others stay empty, to save memory. 0 keeps all

    Collection collection;
    Notes notes;           // illegal moves, damage, and whatever else was left out or guessed
    bool undecoded;        // some text was not of its encoding
    bool encoding_unknown; // to this system
    bool overridden;       // the declared encoding fits the text too, and gives another
    bool games_left_out;   // whole ones, which the notes name
    const char *name;      // of the file, while it is read; may be NULL
    int current;           // the game being read or checked
    int items;
} Reading;

void reading_free(Reading *reading);

// Starts a game of the default rule and size. The result is valid until the next is started.
GameTree *reading_add_game(Reading *reading);

// The game being read.
GameTree *reading_game(const Reading *reading);

// Takes the record's words for its rule, unless the user gave one. Words that are not recognised are kept.
void reading_take_rule(Reading *reading, const char *words);

// Takes a size as size_parse does.
bool reading_take_size(Reading *reading, const char *text, Error *error);

bool reading_set_size(Reading *reading, int64_t width, int64_t height, Error *error);

// Counts one more node, `depth` nodes from the root, or with a depth of 0 one more value.
bool reading_count(Reading *reading, int depth, Error *error);

// node_add_value within the limits.
bool reading_add_value(Reading *reading, Node *node, const char *name, Value value, Error *error);

// A note on the game being read.
__attribute__((format(printf, 2, 3))) void reading_note(Reading *reading, const char *format, ...);

// Notes that a line, such as a title, is left out.
void reading_note_line(Reading *reading, int number, const char *line);

// Keeps what SGF has no property for as a line "name: value" of the game's summary, unless it is empty.
void reading_add_fact(Reading *reading, const char *name, const char *value);

// Notes that the move after `parent` is left out with all that follows it. `fault` is "h8 is occupied".
void reading_note_cut(Reading *reading, const Node *parent, const char *fault);

// A board to judge positions on, which a failed allocation does not leak. What is returned may be NULL.
Board *reading_borrow_board(void);
void reading_return_board(Board *board);

// Reads "15", "15x20" or "15:20", with no check of the range.
bool size_parse(const char *text, int64_t *width, int64_t *height);

// How many whole numbers the row holds, or 0 if it holds anything else.
int read_numbers(const char *row, const char *separators, int64_t numbers[MAX_ROW_NUMBERS]);

// Cuts the first line from `*text`, in place, and moves `*text` to the next one.
char *take_line(char **text);
