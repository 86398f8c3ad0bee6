#include "player/options.h"

#include "eval/weights.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// NOLINTNEXTLINE(bugprone-macro-parentheses): a member cannot stand in parentheses
#define AT(part, name) #name, offsetof(Options, part.name)
#define GAME(name) #name, offsetof(Options, name)
#define NUMBER(place, initial, minimum, maximum, help)                                                       \
    { place, OPTION_NUMBER, initial, minimum, maximum, 0, NULL, help }
#define CHOICE(place, initial, choices, help)                                                                \
    { place, OPTION_CHOICE, initial, 0, 0, 0, choices, help }
#define PATH(name, help)                                                                                     \
    { AT(paths, name), OPTION_FILE, 0, 0, 0, 0, NULL, help }
#define PARAMETER(name, initial, minimum, maximum, step, help)                                               \
    {AT(parameters, name), OPTION_NUMBER, initial, minimum, maximum, step, NULL, help},

const char *const STRATEGY_NAMES[] = {"alphabeta", "minimax", "mcts", "random", NULL};

const Option OPTIONS[] = {
    NUMBER(AT(limits, timeout_turn), INT64_MIN, 0, INT64_MAX,
           "ms for a move; 0 is at once; 5000 if no limit at all is set"),
    NUMBER(AT(limits, timeout_match), 0, 0, INT64_MAX, "ms for a game; 0 is unlimited"),
    NUMBER(AT(limits, time_left), INT64_MIN, INT64_MIN + 1, INT64_MAX,
           "ms left in the game; 2147483647 is unlimited"),
    NUMBER(AT(limits, time_increment), 0, 0, UNLIMITED_TIME, "ms added to the clock after each move"),
    NUMBER(AT(limits, move_overhead), 15, 0, 10000,
           "ms of each move kept back for the system and the manager"),
    NUMBER(AT(search, max_memory), 0, 0, INT64_MAX,
           "bytes for the whole process; 0 is unlimited, and the table then takes up to 256 MB"),
    NUMBER(AT(limits, max_depth), 0, INT64_MIN, INT64_MAX, "plies; 0 or less is unlimited"),
    NUMBER(AT(limits, max_node), 0, INT64_MIN, INT64_MAX, "nodes for a move; 0 or less is unlimited"),
    NUMBER(AT(search, thread_num), 1, 0, MAX_THREADS, "search threads; 0 is one for each core"),
    NUMBER(GAME(pondering), 0, 0, 1, "1 thinks on the opponent's time"),
    {GAME(rule), OPTION_RULE, 0, 0, 15, 0, NULL,
     "0 freestyle, 1 standard, 4 renju, 8 caro-overline, 9 caro; +2 continuous"},
    NUMBER(GAME(game_type), 1, 0, 3, "the kind of opponent; has no effect"),
    NUMBER(AT(search, level), MAX_LEVEL, 1, MAX_LEVEL,
           "1 to 10; below 10, the level sets strategy and evaluation"),
    CHOICE(AT(search, strategy), STRATEGY_ALPHABETA, STRATEGY_NAMES, "how a move is chosen"),
    NUMBER(AT(search, seed), 0, 0, INT64_MAX,
           "for chance in levels and strategies; 0 takes a new one for each game"),
    NUMBER(AT(search, minimax_pruning), 1, 0, 1, "1 makes alpha-beta cut-offs in minimax"),
    NUMBER(AT(search, minimax_ordering), 1, 0, 1, "1 tries the best-rated moves first in minimax"),
    NUMBER(AT(search, mcts_playouts), 0, 0, 1, "1 makes mcts use random playouts in place of the evaluation"),
    NUMBER(AT(search, mcts_exploration), 150, 0, 10000,
           "how much mcts favours moves that it has tried less, in hundredths"),
    CHOICE(AT(search, evaluation), EVALUATION_NETWORK, EVALUATION_NAMES,
           "how positions and moves are scored"),
    PATH(weights, "a weight file to use in place of the embedded one; JSON for classic"),
    PATH(library, "a shared library that scores positions in place of the evaluation"),
    PATH(log, "a file to which the brain adds all that it reads and writes"),
    PATH(book, "a book of positions, for pbrain-sente-book"),
    NUMBER(GAME(book_moves), 0, 0, 1, "1 plays the book's move, where it has one, without a search"),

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

void option_describe(const Option *option, Buffer *out) {
    buffer_add(out, option->help);
    if (option->type == OPTION_CHOICE) {
        for (int i = 0; option->choices[i]; i++) {
            buffer_print(out, "%s%s", i ? ", " : ": ", option->choices[i]);
        }
        buffer_print(out, " [%s]", option->choices[option->initial]);
    } else if (option->type != OPTION_FILE && option->initial != NOT_SET) {
        buffer_add(out, " [");
        buffer_add_integer(out, option->initial);
        buffer_add(out, "]");
    }
}
