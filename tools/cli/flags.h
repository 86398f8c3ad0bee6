// Settings described by a table, which serves the command line, JSON files, --help and comparisons.
#pragma once

#include "base/json.h"

#include <stddef.h>

typedef struct Flag Flag;

// How one kind of field is read from text and written back.
typedef struct {
    // The error says what the value must be; the caller names the flag.
    bool (*parse)(const Flag *flag, const char *text, void *field, Error *error);
    // Adds nothing for a field that is not set.
    void (*format)(const void *field, Buffer *text);
    JsonType json;
    const char *const *choices; // of a FLAG_CHOICE; ends with NULL
} FlagType;

enum { MAX_LIST_ITEMS = 1024 };

typedef struct {
    const char *items[MAX_LIST_ITEMS];
    int count;
} TextList;

extern const FlagType FLAG_SWITCH;  // bool; needs no value, but takes --name=false
extern const FlagType FLAG_INTEGER; // int64_t from min to max
extern const FlagType FLAG_REAL;    // double from min to max
extern const FlagType FLAG_TEXT;    // const char *, pointing into argv or the JSON tree
extern const FlagType FLAG_LIST;    // TextList; each use adds an item
extern const FlagType FLAG_RULE;    // Rule

// An enum, by the names of its values in order. It cannot be saved.
#define FLAG_CHOICE(...)                                                                                     \
    ((const FlagType){flag_parse_choice, .choices = (const char *const[]){__VA_ARGS__, NULL}})
bool flag_parse_choice(const Flag *flag, const char *text, void *field, Error *error);

// A table ends with a zeroed entry.
struct Flag {
    const char *name;        // without dashes; also the key in JSON
    const char *placeholder; // stands for the value in --help
    const FlagType *type;
    size_t offset;        // of the field in the settings struct
    const char *fallback; // the default, as typed; NULL leaves the field as it is
    const char *help;
    double min, max;
    bool incidental; // has no bearing on results, so it is neither saved nor compared
};

// Sets the defaults and then reads the command line. `operands` is NULL if the command takes none.
bool flags_parse(const Flag *flags, void *settings, int argc, char **argv, TextList *operands, Error *error);

// The steps of flags_parse, for commands with more than one table.

typedef struct {
    char name[64];     // empty for an operand
    const char *value; // what followed `=`, or NULL
} FlagWord;

void flags_set_defaults(const Flag *flags, void *settings);
bool flags_read(const Flag *flags, void *settings, int argc, char **argv, TextList *operands, Error *error);
FlagWord flags_split_word(const char *word);

// Ignores letter case and takes `_` for `-`. NULL if there is none.
const Flag *flags_find(const Flag *flags, const char *name);

// Completes `word` from the argument after argv[*index] if the flag needs a value.
bool flags_take_value(const Flag *flag, FlagWord *word, int argc, char **argv, int *index, Error *error);

bool flag_set(const Flag *flag, void *settings, const char *text, Error *error);

// Takes a scalar, or for a list an array of them. Null leaves the field as it is.
bool flag_set_json(const Flag *flag, void *settings, const Json *value, Error *error);

// Writes the flags as members of an open object: all that are set, or only those that differ from `base`.
void flags_write_json(const Flag *flags, const void *settings, const void *base, JsonWriter *writer);

// On a difference, the error reads "turn is 200 there and 300 here".
bool flags_agree(const Flag *flags, const void *there, const void *here, Error *error);

// The flag's help and its default.
void flag_describe(const Flag *flag, Buffer *out);
void flags_print_help(const Flag *flags, Buffer *out);
