#include "protocol/commands.h"

#include "engine/version.h"
#include "protocol/output.h"

#include <inttypes.h>

typedef enum { BLOCK_NONE, BLOCK_OPEN, BLOCK_SPOILED } BlockState;

typedef struct {
    Brain *brain;
    int64_t arrival_us; // of the line in hand
    bool ended;
    bool fresh_set_up; // nothing has been played since YXBOARD

    // The stones between BOARD and DONE replace the game only if all are sound.
    BlockState block_state;
    bool block_asks_move;
    Position block;
} Dialogue;

static bool start(Dialogue *dialogue, const char *text, int least, const char *form, Error *error) {
    int64_t sides[2];
    int count = parse_numbers(text, sides, least, 2, form, error);
    for (int i = 0; i < count; i++) {
        if (sides[i] < MIN_SIDE || sides[i] > MAX_SIDE) {
            return error_set(error, "size %" PRId64 " is out of range: a side has %d to %d points", sides[i],
                             MIN_SIDE, MAX_SIDE);
        }
    }
    if (count) {
        brain_new_game(dialogue->brain, (int)sides[0], (int)sides[count - 1]);
        output_line(&dialogue->brain->output, "OK");
    }
    return count;
}

static bool on_start(Dialogue *dialogue, char *text, Error *error) {
    return start(dialogue, text, 1, "a size", error);
}

static bool on_rectstart(Dialogue *dialogue, char *text, Error *error) {
    return start(dialogue, text, 2, "width,height", error);
}

static bool on_restart(Dialogue *dialogue, char *text, Error *error) {
    (void)text, (void)error;
    brain_new_game(dialogue->brain, dialogue->brain->position.width, dialogue->brain->position.height);
    output_line(&dialogue->brain->output, "OK");
    return true;
}

// Makes `position` the game, and moves in it.
static bool move_in(Dialogue *dialogue, const Position *position, Error *error) {
    if (position_is_full(position)) {
        return error_set(error, "the board is full: there is no move to make");
    }
    dialogue->brain->position = *position;
    dialogue->brain->position.to_move = OWNER_BRAIN;
    dialogue->fresh_set_up = false;
    brain_move(dialogue->brain, dialogue->arrival_us);
    return true;
}

static bool on_begin(Dialogue *dialogue, char *text, Error *error) {
    (void)text;
    Position position = dialogue->brain->position;
    return position.count ? error_set(error, "BEGIN needs an empty board: send RESTART first")
                          : move_in(dialogue, &position, error);
}

static bool on_turn(Dialogue *dialogue, char *text, Error *error) {
    Position position = dialogue->brain->position;
    // YXBOARD marks the side to move as the brain's, even when it is the human's.
    if (dialogue->fresh_set_up && position.count &&
        position.stones[position.count - 1].owner == OWNER_OPPONENT) {
        position_swap_sides(&position);
    }
    return position_add(&position, text, OWNER_OPPONENT, error) && move_in(dialogue, &position, error);
}

static bool on_play(Dialogue *dialogue, char *text, Error *error) {
    Position *position = &dialogue->brain->position;
    if (!position_add(position, text, OWNER_BRAIN, error)) {
        return false;
    }
    Point point = position->stones[position->count - 1].point;
    output_line(&dialogue->brain->output, "%d,%d", point_x(point), point_y(point));
    return true;
}

static bool on_takeback(Dialogue *dialogue, char *text, Error *error) {
    if (!position_remove(&dialogue->brain->position, text, error)) {
        return false;
    }
    output_line(&dialogue->brain->output, "OK");
    return true;
}

static bool need_game(const Dialogue *dialogue, Error *error) {
    return dialogue->brain->position.width || error_set(error, "there is no game: send START first");
}

static bool open_block(Dialogue *dialogue, bool asks_move, Error *error) {
    dialogue->block = dialogue->brain->position;
    position_clear(&dialogue->block);
    dialogue->block_asks_move = asks_move;
    dialogue->block_state = need_game(dialogue, error) ? BLOCK_OPEN : BLOCK_SPOILED;
    return dialogue->block_state == BLOCK_OPEN;
}

static bool on_board(Dialogue *dialogue, char *text, Error *error) {
    (void)text;
    return open_block(dialogue, true, error);
}

static bool on_yxboard(Dialogue *dialogue, char *text, Error *error) {
    (void)text;
    return open_block(dialogue, false, error);
}

static bool on_done(Dialogue *dialogue, char *text, Error *error) {
    (void)text;
    BlockState state = dialogue->block_state;
    dialogue->block_state = BLOCK_NONE;
    if (state != BLOCK_OPEN) {
        return state == BLOCK_SPOILED || error_set(error, "DONE without BOARD");
    }
    if (dialogue->block_asks_move) {
        return move_in(dialogue, &dialogue->block, error);
    }
    dialogue->brain->position = dialogue->block;
    dialogue->fresh_set_up = true;
    return true;
}

static bool on_info(Dialogue *dialogue, char *text, Error *error) {
    (void)error;
    const char *key = text_take_word(&text);
    brain_set_option(dialogue->brain, key, text);
    return true;
}

static bool on_about(Dialogue *dialogue, char *text, Error *error) {
    (void)text, (void)error;
    output_line(&dialogue->brain->output,
                "name=\"Sente\", version=\"" SENTE_VERSION "\", author=\"The Sente developers\"");
    return true;
}

static bool on_yxshowforbid(Dialogue *dialogue, char *text, Error *error) {
    (void)text, (void)error;
    output_forbidden(&dialogue->brain->output, brain_board(dialogue->brain));
    return true;
}

static bool on_end(Dialogue *dialogue, char *text, Error *error) {
    (void)text, (void)error;
    dialogue->ended = true;
    return true;
}

enum {
    NEEDS_GAME = 1,
    FITS_IN_BLOCK = 2, // may come between BOARD and DONE
    KEEPS_GAME = 4,    // pondering may go on after it
};

typedef struct {
    const char *name;
    bool (*handle)(Dialogue *dialogue, char *arguments, Error *error);
    unsigned traits;
} Command;

static const Command COMMANDS[] = {
    {"START", on_start, 0},
    {"RECTSTART", on_rectstart, 0},
    {"RESTART", on_restart, NEEDS_GAME},
    {"BEGIN", on_begin, NEEDS_GAME},
    {"TURN", on_turn, NEEDS_GAME},
    {"PLAY", on_play, NEEDS_GAME},
    {"TAKEBACK", on_takeback, NEEDS_GAME},
    {"BOARD", on_board, 0},
    {"YXBOARD", on_yxboard, 0},
    {"DONE", on_done, FITS_IN_BLOCK},
    {"INFO", on_info, FITS_IN_BLOCK | KEEPS_GAME},
    {"ABOUT", on_about, KEEPS_GAME},
    {"YXSHOWFORBID", on_yxshowforbid, NEEDS_GAME | KEEPS_GAME},
    {"YXSTOP", NULL, FITS_IN_BLOCK}, // has done its work by waiting in the queue
    {"END", on_end, FITS_IN_BLOCK},
};

static const Command *find_command(const char *name) {
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        if (text_equals(name, COMMANDS[i].name)) {
            return &COMMANDS[i];
        }
    }
    return NULL;
}

static bool run_command(Dialogue *dialogue, const Command *command, char *arguments, Error *error) {
    if (dialogue->block_state != BLOCK_NONE && !(command->traits & FITS_IN_BLOCK)) {
        if (dialogue->block_state == BLOCK_OPEN) {
            output_line(&dialogue->brain->output,
                        "ERROR %s came before DONE: the stones listed so far are discarded", command->name);
        }
        dialogue->block_state = BLOCK_NONE;
    }
    if (!(command->traits & KEEPS_GAME)) {
        dialogue->brain->may_ponder = false;
    }
    if ((command->traits & NEEDS_GAME) && !need_game(dialogue, error)) {
        return false;
    }
    return !command->handle || command->handle(dialogue, arguments, error);
}

static bool refuse_long_line(Error *error) {
    return error_set(error, "the line is too long: the limit is %d bytes", MAX_LINE_LENGTH);
}

// One bad stone spoils the block; the rest of it is swallowed, so that it gets one ERROR.
static bool read_stone(Dialogue *dialogue, const Line *line, Error *error) {
    if (dialogue->block_state == BLOCK_SPOILED ||
        (line->too_long ? refuse_long_line(error)
                        : position_add_listed(&dialogue->block, line->text, error))) {
        return true;
    }
    dialogue->block_state = BLOCK_SPOILED;
    return false;
}

static bool handle_line(Dialogue *dialogue, const Line *line, Error *error) {
    Line words = *line;
    char *arguments = words.text;
    const char *name = text_take_word(&arguments);
    const Command *command = find_command(name);
    if (line->too_long && command && command->handle == on_info) {
        refuse_long_line(error);
        brain_complain(dialogue->brain, error);
        return true;
    }
    if (dialogue->block_state != BLOCK_NONE && (!command || line->too_long)) {
        return read_stone(dialogue, line, error);
    }
    if (line->too_long) {
        return refuse_long_line(error);
    }
    if (!command) {
        output_line(&dialogue->brain->output, "UNKNOWN command \"%.40s\"", name);
        return true;
    }
    return run_command(dialogue, command, arguments, error);
}

void commands_serve(Brain *brain) {
    Dialogue dialogue = {.brain = brain};
    Line line;
    while (!dialogue.ended && input_take(brain->input, &line)) {
        Error error;
        dialogue.arrival_us = line.arrival_us;
        if (!handle_line(&dialogue, &line, &error)) {
            output_line(&brain->output, "ERROR %s", error.text);
        }
        brain_ponder(brain);
    }
}
