#include "search/options.h"

#include "eval/weights.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define SETTING(name, type, initial, minimum, maximum, choices, help)                                        \
    { #name, type, offsetof(Options, name), initial, minimum, maximum, 0, choices, help }
#define NUMBER(name, initial, minimum, maximum, help)                                                        \
    SETTING(name, OPTION_NUMBER, initial, minimum, maximum, NULL, help)
#define PARAMETER(name, initial, minimum, maximum, step, help)                                               \
    {#name, OPTION_NUMBER, offsetof(Options, parameters.name), initial, minimum, maximum, step, NULL, help},

const char *const STRATEGY_NAMES[] = {"alphabeta", "minimax", "mcts", "random", NULL};

const Option OPTIONS[] = {
    NUMBER(timeout_turn, INT64_MIN, 0, INT64_MAX,
           "ms for a move; 0 is at once; 5000 if no limit at all is set"),
    NUMBER(timeout_match, 0, 0, INT64_MAX, "ms for a game; 0 is unlimited"),
    NUMBER(time_left, INT64_MIN, INT64_MIN + 1, INT64_MAX, "ms left in the game; 2147483647 is unlimited"),
    NUMBER(time_increment, 0, 0, UNLIMITED_TIME, "ms added to the clock after each move"),
    NUMBER(move_overhead, 15, 0, 10000, "ms of each move kept back for the system and the manager"),
    NUMBER(max_memory, 0, 0, INT64_MAX, "bytes for the whole process; 0 is unlimited, and uses up to 256 MB"),
    NUMBER(max_depth, 0, INT64_MIN, INT64_MAX, "plies; 0 or less is unlimited"),
    NUMBER(max_node, 0, INT64_MIN, INT64_MAX, "nodes for a move; 0 or less is unlimited"),
    NUMBER(thread_num, 1, 0, MAX_THREADS, "search threads; 0 is one for each core"),
    NUMBER(pondering, 0, 0, 1, "1 thinks on the opponent's time"),
    SETTING(rule, OPTION_RULE, 0, 0, 15, NULL,
            "0 freestyle, 1 standard, 4 renju, 8 caro-overline, 9 caro; +2 continuous"),
    NUMBER(game_type, 1, 0, 3, "the kind of opponent; has no effect"),
    NUMBER(level, MAX_LEVEL, 1, MAX_LEVEL, "1 to 10; below 10, the level sets strategy and evaluation"),
    SETTING(strategy, OPTION_CHOICE, STRATEGY_ALPHABETA, 0, 0, STRATEGY_NAMES, "how a move is chosen"),
    NUMBER(seed, 0, 0, INT64_MAX, "for chance in levels and strategies; 0 takes a new one for each game"),
    NUMBER(minimax_pruning, 1, 0, 1, "1 makes alpha-beta cut-offs in minimax"),
    NUMBER(minimax_ordering, 1, 0, 1, "1 tries the best-rated moves first in minimax"),
    NUMBER(mcts_playouts, 0, 0, 1, "1 makes mcts use random playouts in place of the evaluation"),
    NUMBER(mcts_exploration, 150, 0, 10000,
           "how much mcts favours moves that it has tried less, in hundredths"),
    SETTING(evaluation, OPTION_CHOICE, EVALUATION_NETWORK, 0, 0, EVALUATION_NAMES,
            "how positions and moves are scored"),
    SETTING(weights, OPTION_FILE, 0, 0, 0, NULL,
            "a weight file to use in place of the embedded one; JSON for classic"),
    SETTING(library, OPTION_FILE, 0, 0, 0, NULL,
            "a shared library that scores positions in place of the evaluation"),
    SETTING(log, OPTION_FILE, 0, 0, 0, NULL, "a file to which the brain adds all that it reads and writes"),

    FOR_EACH_PARAMETER(PARAMETER) // each ends with its comma
    {0},
};

void options_init(Options *options) {
    memset(options, 0, sizeof *options);
    for (const Option *option = OPTIONS; option->name; option++) {
        if (option->type != OPTION_FILE) {
            *option_number(option, options) = option->initial;
        }
    }
}

// Whether the first `length` characters of `typed` spell `name`.
static bool spells(const char *typed, size_t length, const char *name) {
    for (size_t i = 0; i < length; i++) {
        if (name[i] != (typed[i] == '-' ? '_' : tolower((unsigned char)typed[i]))) {
            return false;
        }
    }
    return !name[length];
}

static const Option *find(const char *name, size_t length) {
    for (const Option *option = OPTIONS; option->name; option++) {
        if (spells(name, length, option->name)) {
            return option;
        }
    }
    return NULL;
}

const Option *option_find(const char *name) {
    return find(name, strlen(name));
}

static bool set_choice(const Option *option, int64_t *number, const char *value, Error *error) {
    char listed[128] = "";
    for (int i = 0; option->choices[i]; i++) {
        if (text_equals(value, option->choices[i])) {
            *number = i;
            return true;
        }
        size_t length = strlen(listed);
        snprintf(listed + length, sizeof listed - length, "%s%s", i ? ", " : "", option->choices[i]);
    }
    return error_set(error, "%s must be one of %s, not \"%.40s\"", option->name, listed, value);
}

static bool set_number(const Option *option, int64_t *number, const char *value, Error *error) {
    int64_t parsed = text_equals(value, "true");
    bool is_switch = option->minimum == 0 && option->maximum == 1;
    if (!(is_switch && (parsed || text_equals(value, "false"))) && !text_to_integer(value, &parsed)) {
        return error_set(error, "%s must be a whole number within 64 bits, not \"%.40s\"", option->name,
                         value);
    }
    if (parsed < option->minimum || parsed > option->maximum) {
        bool low = parsed < option->minimum;
        return error_set(error, "%s must be at %s %" PRId64 ", not %" PRId64, option->name,
                         low ? "least" : "most", low ? option->minimum : option->maximum, parsed);
    }
    *number = parsed;
    return true;
}

bool option_set(const Option *option, Options *options, const char *value, Error *error) {
    Rule rule = RULE_FREESTYLE;
    if (option->type == OPTION_FILE) {
        if (strlen(value) >= MAX_PATH_LENGTH) {
            return error_set(error, "%s: the path is longer than %d bytes", option->name,
                             MAX_PATH_LENGTH - 1);
        }
        snprintf((char *)options + option->offset, MAX_PATH_LENGTH, "%s", value);
        return true;
    }
    if (option->type == OPTION_CHOICE) {
        return set_choice(option, option_number(option, options), value, error);
    }
    if (option->type == OPTION_RULE && rule_parse(value, &rule)) {
        *option_number(option, options) = rule;
        return true;
    }
    return set_number(option, option_number(option, options), value, error);
}

bool options_assign(Options *options, const char *assignment, Error *error) {
    size_t length = strcspn(assignment, "=");
    const Option *option = find(assignment, length);
    if (!option) {
        return error_set(error, "there is no option \"%.*s\"", length < 40 ? (int)length : 40, assignment);
    }
    if (!assignment[length]) {
        return error_set(error, "%s needs a value, as in %s=VALUE", option->name, option->name);
    }
    return option_set(option, options, assignment + length + 1, error);
}
