#include "protocol/brain.h"

#include "base/platform.h"
#include "protocol/book.h"

#include <stdlib.h>

enum {
    // Pondering ends by itself after this many times the length of a move.
    PONDER_STRETCH = 8,
    CONFINED_MEMORY = 20 << 20,

    // Yixin-Board's words for Renju, and for no limit on time.
    YIXIN_RENJU = 2,
    YIXIN_UNLIMITED_TURN = 2000000,
    YIXIN_UNLIMITED_MATCH = 100000000,
};

Brain *brain_create(const Options *options, const Channel *channel, Error *error) {
    Brain *brain = calloc(1, sizeof *brain);
    if (!brain) {
        error_set(error, "out of memory");
        return NULL;
    }
    brain->options = *options;
    brain->random.state = (uint64_t)platform_now_us();
    brain->output.channel = *channel;
    brain->player = player_create(options, error);
    if (brain->player) {
        error_set(error, "out of memory or threads");
        brain->board = board_create(rule_from_bits((int)options->rule), MIN_SIDE, MIN_SIDE);
        brain->input = brain->board ? input_open(channel) : NULL;
    }
    if (!brain->input) {
        brain_destroy(brain);
        return NULL;
    }
    brain_open_book(brain);
    return brain;
}

void brain_destroy(Brain *brain) {
    if (brain->input) {
        input_close(brain->input);
    }
    brain_close_book(brain);
    board_destroy(brain->board);
    player_destroy(brain->player);
    free(brain);
}

void brain_new_game(Brain *brain, int width, int height) {
    // Yixin-Board sends START before every position, and clears the table and the blocks when it wants to.
    if (!brain->output.yixin || width != brain->position.width || height != brain->position.height) {
        player_new_game(brain->player);
        brain->weights_unused = false;
        blocklist_clear_points(&brain->blocklist);
        blocklist_clear_paths(&brain->blocklist);
    }
    brain->position.width = brain->output.width = width;
    brain->position.height = height;
    position_clear(&brain->position);
    // A clock reading that a move has drawn on belongs to the game that is over.
    if (brain->spent_us) {
        brain->options.limits.time_left = NOT_SET;
        brain->spent_us = 0;
    }
}

void brain_complain(Brain *brain, const char *subject, const Error *cause) {
    if (brain->complaint_count < MAX_COMPLAINTS) {
        error_set(&brain->complaints[brain->complaint_count++], "ignored %s: %s", subject, cause->text);
    }
}

void brain_report_complaints(Brain *brain) {
    for (int i = 0; i < brain->complaint_count; i++) {
        output_line(&brain->output, "MESSAGE %s", brain->complaints[i].text);
    }
    brain->complaint_count = 0;
}

void brain_check_weights(Brain *brain) {
    Error cause;
    bool unused = !player_check_weights(brain->player, &brain->options,
                                        rule_from_bits((int)brain->options.rule), &cause);
    if (unused && !brain->weights_unused) {
        brain_complain(brain, "the weights", &cause);
    }
    brain->weights_unused = unused;
}

static bool read_amount(const char *name, const char *value, int64_t *setting, Error *error) {
    int64_t amount = 0;
    if (!text_to_integer(value, &amount) || amount < 0) {
        return error_set(error, "%s must be a whole number from 0 up, not \"%.40s\"", name, value);
    }
    *setting = amount;
    return true;
}

// Whether a manager sends this key unasked. Any other that is unknown may be a misspelt option.
static bool is_routine_key(const Brain *brain, const char *name) {
    return brain->output.yixin || !*name || text_equals(name, "folder") || text_equals(name, "evaluate");
}

// The keys that only Yixin-Board sends.
static bool set_yixin_key(Brain *brain, const char *name, const char *value, Error *error) {
    const struct {
        const char *name;
        int64_t *setting;
    } keys[] = {
        {"show_detail", &brain->output.detail},
        {"hash_size", &brain->hash_kilobytes},
        {"nbestsym", &brain->lists_offers},
        {"usedatabase", &brain->uses_database},
        {"database_readonly", &brain->only_reads_database},
    };
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (text_equals(name, keys[i].name)) {
            return read_amount(name, value, keys[i].setting, error);
        }
    }
    return is_routine_key(brain, name) || error_set(error, "unknown key \"%.40s\"", name);
}

static bool set_option(Brain *brain, const Option *option, const char *value, Error *error) {
    Options *options = &brain->options;
    if (option->type == OPTION_FILE) {
        return error_set(error,
                         "%s names a file, and can only be set on the command line or in the settings file",
                         option->name);
    }
    if (!option_set(option, options, value, error)) {
        return false;
    }
    if (option->offset == offsetof(Options, limits.time_left)) {
        brain->spent_us = 0;
    }
    if (option->type == OPTION_RULE && brain->output.yixin && options->rule == YIXIN_RENJU) {
        options->rule = RULE_RENJU;
    }
    return true;
}

void brain_set_option(Brain *brain, const char *name, const char *value) {
    const Option *option = option_find(name);
    Error error;
    if (!(option ? set_option(brain, option, value, &error) : set_yixin_key(brain, name, value, &error))) {
        brain_complain(brain, "INFO", &error);
    }
}

const Board *brain_board(Brain *brain) {
    position_to_board(&brain->position, rule_from_bits((int)brain->options.rule), brain->board);
    return brain->board;
}

// Takes the time that the brain has used itself off a clock that the manager has not updated.
static void settle_clock(const Brain *brain, SearchLimits *limits) {
    if (brain->output.yixin && limits->timeout_turn == YIXIN_UNLIMITED_TURN &&
        limits->timeout_match == YIXIN_UNLIMITED_MATCH) {
        limits->timeout_turn = limits->time_left = UNLIMITED_TIME;
    }
    if (brain->shares_turn && limits->timeout_turn > 0 && limits->timeout_turn < UNLIMITED_TIME) {
        limits->timeout_turn /= 2;
    }
    if (limits->time_left == NOT_SET && limits->timeout_match) {
        limits->time_left = limits->timeout_match;
    }
    if (limits->time_left > 0 && limits->time_left < UNLIMITED_TIME) {
        limits->time_left -= brain->spent_us / 1000;
    }
}

// A limit of 0 or less is none.
static int64_t tighter(int64_t limit, int64_t other) {
    return limit > 0 && limit < other ? limit : other;
}

Options brain_options(const Brain *brain) {
    Options options = brain->options;
    SearchOptions *search = &options.search;
    settle_clock(brain, &options.limits);
    if (brain->hash_kilobytes) {
        search->table_bytes = 1024 * tighter(brain->hash_kilobytes, 1 << MAX_HASH_BITS);
    }
    if (brain->confined_nodes) {
        options.limits.max_node = tighter(options.limits.max_node, brain->confined_nodes);
        search->max_memory = CONFINED_MEMORY;
        search->thread_num = 1;
    }
    return options;
}

SearchLimits brain_prepare(Brain *brain) {
    Options options = brain_options(brain);
    player_configure(brain->player, &options);
    return options.limits;
}

uint64_t brain_draw_seed(Brain *brain) {
    return brain->options.search.seed ? (uint64_t)brain->options.search.seed : random_next(&brain->random);
}

static bool input_has_come(void *input) {
    return input_is_ready(input);
}

// Searching the opponent's move fills the table with its best replies and our answers to them.
void brain_ponder(Brain *brain) {
    if (!brain->options.pondering || brain->confined_nodes || !brain->may_ponder ||
        input_is_ready(brain->input)) {
        return;
    }
    SearchLimits limits = brain_prepare(brain);
    const Board *board = brain_board(brain);
    int64_t move_ms = player_time_plan(brain->player, board, &limits).limit_us / 1000;
    limits.timeout_turn = move_ms < UNLIMITED_TIME ? PONDER_STRETCH * move_ms : UNLIMITED_TIME;
    limits.time_left = UNLIMITED_TIME;
    SearchHooks hooks = {.should_stop = input_has_come, .context = brain->input};
    player_search(brain->player, board, &limits, &hooks);
}
