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
    { #name, OPTION_NUMBER, offsetof(Options, parameters.name), initial, minimum, maximum, step, NULL, help }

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
    SETTING(evaluation, OPTION_CHOICE, EVALUATION_NETWORK, 0, 0, EVALUATION_NAMES,
            "how positions and moves are scored"),
    SETTING(weights, OPTION_FILE, 0, 0, 0, NULL, "a weight file to use in place of the embedded one"),

    PARAMETER(aspiration, 25, 4, 200, 6, "half the width of the first window"),
    PARAMETER(futility_base, 30, -100, 400, 20, "margin over beta at which a node is given up"),
    PARAMETER(futility_slope, 60, 5, 300, 12, "... more for each ply"),
    PARAMETER(futility_threatened, 100, -100, 1000, 40, "... more under a threat"),
    PARAMETER(futility_improving, 0, -200, 200, 20, "... less if the score has risen"),
    PARAMETER(razor_base, 150, 0, 1000, 40, "margin under alpha at which only a VCF is tried"),
    PARAMETER(razor_slope, 100, 5, 500, 20, "... more for each ply"),
    PARAMETER(unhashed_reduction, 70, 0, 300, 30, "depth lost where the table has no move"),
    PARAMETER(count_base, 400, 100, 3000, 100, "hundredths of moves searched before the rest are pruned"),
    PARAMETER(count_slope, 200, 10, 1000, 50, "... more for each ply"),
    PARAMETER(surprise_base, 800, 100, 3000, 100, "surprise at which a move is pruned"),
    PARAMETER(surprise_slope, 100, 0, 500, 25, "... more for each ply"),
    PARAMETER(reduce_late, 40, 0, 200, 12, "reduction for each log(depth) x log(move number)"),
    PARAMETER(reduce_surprise, 50, 0, 200, 12, "... for each unit of surprise"),
    PARAMETER(reduce_base, -80, -400, 200, 30, "... for any move but the first"),
    PARAMETER(reduce_cut, 80, 0, 300, 30, "... more where a cut-off is expected"),
    PARAMETER(reduce_pv, 60, 0, 300, 30, "... less on the principal variation"),
    PARAMETER(reduce_idle_four, 80, -100, 400, 40, "... more for a four that builds nothing"),
    PARAMETER(reduce_behind, 0, -200, 300, 25, "... more for each unit of log-odds under alpha"),
    PARAMETER(reduce_floor, 4, -100, 200, 25, "depth that a reduction leaves at least"),
    PARAMETER(block_cost, 0, -60, 100, 15, "depth spent on blocking a four"),
    PARAMETER(defence_cost, 50, 0, 150, 15, "depth spent on answering a lesser threat"),
    PARAMETER(three_refund, 0, -100, 60, 12, "depth given back for making an open three"),
    PARAMETER(singular_depth, 600, 200, 10000, 100, "depth from which a lone good move is looked for"),
    PARAMETER(singular_margin, 8, 0, 60, 3, "... score by which it must lead, for each ply"),
    PARAMETER(singular_extension, 100, 0, 200, 20, "... depth that it gains"),
    PARAMETER(history_weight, 150, 0, 1000, 50, "rating of a move with the best possible history"),
    PARAMETER(counter_bonus, 150, 0, 1000, 50, "rating of the move that last refuted the opponent's"),
    PARAMETER(probe_budget, 24, 0, 200, 0, "moves that the VCF probe at a leaf may play"),
    PARAMETER(probe_depth, 0, 0, 10000, 0, "depth from which inner nodes are probed too"),
    PARAMETER(vct_share, 20, 0, 500, 0, "thousandths of a move's effort for the VCT solver"),
    PARAMETER(clock_horizon, 16, 4, 60, 0, "moves over which the match time is spread"),
    PARAMETER(clock_stretch, 400, 100, 1000, 0, "percent of its share that a hard move may take"),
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
    int64_t parsed = 0;
    if (!text_to_integer(value, &parsed)) {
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
