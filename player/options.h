// The one table of options. It feeds INFO keys, command-line flags, settings files, --help and the tuner.
#pragma once

#include "base/buffer.h"
#include "base/text.h"
#include "search/parameters.h"
#include "search/search.h"

#include <stddef.h>

enum { MAX_PATH_LENGTH = 1024 };

// Ends with NULL.
extern const char *const STRATEGY_NAMES[STRATEGY_COUNT + 1];

// An empty one names no file.
typedef struct {
    char weights[MAX_PATH_LENGTH];
    char library[MAX_PATH_LENGTH];
    char log[MAX_PATH_LENGTH];
    char book[MAX_PATH_LENGTH];
} Paths;

// All that a user can set by name, in parts by how long each holds.
typedef struct {
    SearchLimits limits;                            // for the caller to give to each search
    SearchOptions search;                           // until the player is configured anew
    Paths paths;                                    // opened once, at the start
    int64_t rule, pondering, game_type, book_moves; // for whoever keeps the game
    Parameters parameters;                          // tuned; they come last
} Options;

typedef enum {
    OPTION_NUMBER,
    OPTION_CHOICE, // one of `choices`
    OPTION_RULE,   // the protocol's bits, or a rule's name
    OPTION_FILE,   // never an INFO key: a manager must not make the brain open files
} OptionType;

typedef struct {
    const char *name;
    size_t offset;
    OptionType type;
    int64_t initial, minimum, maximum;
    int64_t step; // a change that is just felt in play; 0 unless the tuner may move the option
    const char *const *choices;
    const char *help;
} Option;

// Ends with an option that has no name.
extern const Option OPTIONS[];

void options_init(Options *options);

// Ignores letter case, and takes - for _. NULL if there is none.
const Option *option_find(const char *name);

// A bad value leaves the option as it was.
bool option_set(const Option *option, Options *options, const char *value, Error *error);

// Its help, its choices and its [default].
void option_describe(const Option *option, Buffer *out);

// Sets an option from "name=value".
bool options_assign(Options *options, const char *assignment, Error *error);

static inline int64_t *option_number(const Option *option, Options *options) {
    return (int64_t *)((char *)options + option->offset);
}

static inline bool option_is_parameter(const Option *option) {
    return option->offset >= offsetof(Options, parameters);
}
