#include "protocol/brain.h"

#include "engine/platform.h"
#include "search/clock.h"

#include <stdlib.h>

enum {
    // Quick searches report once; in longer ones, someone is watching.
    PROGRESS_AFTER_US = 1000000,
    // Pondering ends by itself after this many times the length of a move.
    PONDER_STRETCH = 8,
    CONFINED_MEMORY = 20 << 20,
};

Brain *brain_create(const Options *options, const Channel *channel, Error *error) {
    Brain *brain = calloc(1, sizeof *brain);
    if (!brain) {
        error_set(error, "out of memory");
        return NULL;
    }
    brain->options = *options;
    brain->output.channel = *channel;
    brain->searcher = searcher_create(options, error);
    if (brain->searcher) {
        error_set(error, "out of memory or threads");
        brain->board = board_create(rule_from_bits((int)options->rule), MIN_SIDE, MIN_SIDE);
        brain->input = brain->board ? input_open(channel) : NULL;
    }
    if (!brain->input) {
        brain_destroy(brain);
        return NULL;
    }
    return brain;
}

void brain_destroy(Brain *brain) {
    if (brain->input) {
        input_close(brain->input);
    }
    board_destroy(brain->board);
    searcher_destroy(brain->searcher);
    free(brain);
}

void brain_new_game(Brain *brain, int width, int height) {
    brain->position.width = width;
    brain->position.height = height;
    position_clear(&brain->position);
    searcher_new_game(brain->searcher);
    // A clock reading that a move has drawn on belongs to the game that is over.
    if (brain->spent_us) {
        brain->options.time_left = NOT_SET;
        brain->spent_us = 0;
    }
}

void brain_complain(Brain *brain, const Error *complaint) {
    if (brain->complaint_count < MAX_COMPLAINTS) {
        brain->complaints[brain->complaint_count++] = *complaint;
    }
}

void brain_set_option(Brain *brain, const char *name, const char *value) {
    const Option *option = option_find(name);
    Error error;
    if (!option) {
        return;
    }
    if (option->type == OPTION_FILE) {
        error_set(&error, "%s names a file, and can only be set on the command line", option->name);
        brain_complain(brain, &error);
    } else if (!option_set(option, &brain->options, value, &error)) {
        brain_complain(brain, &error);
    } else if (option->offset == offsetof(Options, time_left)) {
        brain->spent_us = 0;
    }
}

const Board *brain_board(Brain *brain) {
    position_to_board(&brain->position, rule_from_bits((int)brain->options.rule), brain->board);
    return brain->board;
}

// The options, with the time that the brain has used itself taken off a clock that the manager has not
// updated.
static Options current_limits(const Brain *brain) {
    Options limits = brain->options;
    if (limits.time_left == NOT_SET && limits.timeout_match) {
        limits.time_left = limits.timeout_match;
    }
    if (limits.time_left > 0 && limits.time_left < UNLIMITED_TIME) {
        limits.time_left -= brain->spent_us / 1000;
    }
    if (brain->confined_nodes) {
        bool lower = limits.max_node > 0 && limits.max_node < brain->confined_nodes;
        limits.max_node = lower ? limits.max_node : brain->confined_nodes;
        limits.max_memory = CONFINED_MEMORY;
        limits.thread_num = 1;
    }
    return limits;
}

static bool move_is_due(void *context) {
    Brain *brain = context;
    return input_asks_to_stop(brain->input) ||
           (input_is_deaf(brain->input) && !clock_has_limit(&brain->options));
}

static void report_progress(void *context, const SearchResult *result) {
    Brain *brain = context;
    if (result->elapsed_us >= PROGRESS_AFTER_US) {
        output_report(&brain->output, result);
    }
}

void brain_move(Brain *brain, int64_t asked_us) {
    for (int i = 0; i < brain->complaint_count; i++) {
        output_line(&brain->output, "MESSAGE ignored INFO: %s", brain->complaints[i].text);
    }
    brain->complaint_count = 0;

    // A request that queued behind another gets its full time.
    int64_t start_us = asked_us > brain->last_move_us ? asked_us : brain->last_move_us;
    SearchHooks hooks = {start_us, move_is_due, report_progress, brain, NULL};
    Options limits = current_limits(brain);
    const Board *board = brain_board(brain);
    SearchResult result = searcher_run(brain->searcher, board, &limits, &hooks);
    output_report(&brain->output, &result);
    // The manager may freeze the process as soon as it has the move, so the clock is read first.
    brain->last_move_us = platform_now_us();
    output_line(&brain->output, "%d,%d", point_x(result.move), point_y(result.move));

    brain->spent_us += brain->last_move_us - start_us - 1000 * limits.time_increment;
    brain->may_ponder = !board_wins(board, result.move, board->side);
    position_put(&brain->position, result.move, OWNER_BRAIN);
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
    Options limits = current_limits(brain);
    const Board *board = brain_board(brain);
    int64_t move_ms = clock_plan(&limits, board->empty_count).limit_us / 1000;
    limits.timeout_turn = move_ms < UNLIMITED_TIME ? PONDER_STRETCH * move_ms : UNLIMITED_TIME;
    limits.time_left = UNLIMITED_TIME;
    SearchHooks hooks = {.should_stop = input_has_come, .context = brain->input};
    searcher_run(brain->searcher, board, &limits, &hooks);
}
