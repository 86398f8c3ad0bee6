// The one table of options. It feeds INFO keys, command-line flags, settings files, --help and the tuner.
#pragma once

#include "base/text.h"
#include "search/parameters.h"

#include <stddef.h>

enum {
    // The protocol's word for no limit on time.
    UNLIMITED_TIME = 2147483647,
    MAX_THREADS = 64,
    MAX_PATH_LENGTH = 1024,
    // Full strength.
    MAX_LEVEL = 10,
};

typedef enum {
    STRATEGY_ALPHABETA,
    STRATEGY_MINIMAX,
    STRATEGY_MCTS,
    STRATEGY_RANDOM,
    STRATEGY_COUNT
} StrategyKind;

// Ends with NULL.
extern const char *const STRATEGY_NAMES[STRATEGY_COUNT + 1];

// A time that nobody has set.
static const int64_t NOT_SET = INT64_MIN;

typedef struct {
    int64_t timeout_turn, timeout_match, time_left, time_increment, move_overhead;
    int64_t max_memory, max_depth, max_node;
    int64_t thread_num, pondering;
    int64_t rule, game_type;
    int64_t level, strategy, seed;
    int64_t minimax_pruning, minimax_ordering;
    int64_t mcts_playouts, mcts_exploration;
    int64_t evaluation;
    char weights[MAX_PATH_LENGTH];
    char library[MAX_PATH_LENGTH];
    char log[MAX_PATH_LENGTH];
    Parameters parameters;
} Options;

typedef enum {
    OPTION_NUMBER,
    OPTION_CHOICE, // one of `choices`
    OPTION_RULE,   // the protocol's bits, or a rule's name
    OPTION_FILE,   // never an INFO key: a manager must not make the brain open files
} OptionType;

typedef struct {
    const char *name;
    OptionType type;
    size_t offset;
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

// Sets an option from "name=value".
bool options_assign(Options *options, const char *assignment, Error *error);

static inline int64_t *option_number(const Option *option, Options *options) {
    return (int64_t *)((char *)options + option->offset);
}

static inline bool option_is_parameter(const Option *option) {
    return option->offset >= offsetof(Options, parameters);
}
