#include "protocol/dialogue.h"

#include <ctype.h>
#include <stdio.h>

// Yixin-Board sends no more.
enum { MAX_COMMENT_BYTES = 1 << 16 };

typedef struct {
    Call call;
    const ProtocolCommand *open; // the command whose block or file name is still to come, or NULL
    bool spoiled;                // it has had its ERROR, and the rest of it is swallowed
} Dialogue;

static bool is_named(const ProtocolCommand *command, const char *word) {
    const char *name = command->name;
    while (*name && *name == toupper((unsigned char)*word)) {
        name++;
        word++;
    }
    return !*name && (!*word || command->traits & IS_PREFIX);
}

static const ProtocolCommand *find_command(const char *word) {
    static const ProtocolCommand *const tables[] = {GOMOCUP_COMMANDS, YIXIN_COMMANDS, OPENING_COMMANDS,
                                                    DATABASE_COMMANDS, NULL};
    for (const ProtocolCommand *const *table = tables; *table; table++) {
        for (const ProtocolCommand *command = *table; command->name; command++) {
            if (is_named(command, word)) {
                return command;
            }
        }
    }
    return NULL;
}

static bool run(Dialogue *dialogue, const ProtocolCommand *command) {
    return !command->run || command->run(&dialogue->call);
}

static bool close_open_command(Dialogue *dialogue) {
    const ProtocolCommand *command = dialogue->open;
    dialogue->open = NULL;
    return dialogue->spoiled || run(dialogue, command);
}

static bool begin(Dialogue *dialogue, const ProtocolCommand *command) {
    Call *call = &dialogue->call;
    Brain *brain = call->brain;
    if (dialogue->open && !(command->traits & FITS_IN_BLOCK)) {
        if (dialogue->open->run && !dialogue->spoiled) {
            output_line(&brain->output, "ERROR %s came before DONE: the stones listed so far are discarded",
                        command->name);
        }
        dialogue->open = NULL;
    }
    if (!(command->traits & KEEPS_GAME)) {
        brain->may_ponder = false;
    }
    bool ready = !(command->traits & NEEDS_GAME) || brain->position.width ||
                 error_set(&call->error, "there is no game: send START first");
    if (!(command->traits & (HAS_BLOCK | HAS_FILE_NAME))) {
        return ready && run(dialogue, command);
    }
    snprintf(call->arguments, sizeof call->arguments, "%s", call->text);
    dialogue->open = command;
    dialogue->spoiled = !ready;
    call->stones = brain->position;
    position_clear(&call->stones);
    call->points.count = 0;
    buffer_clear(&call->comment);
    return ready;
}

static bool check_length(const Line *line, Error *error) {
    return !line->too_long ||
           error_set(error, "the line is too long: the limit is %d bytes", MAX_LINE_LENGTH);
}

// A line that belongs to the open command.
static bool read_more(Dialogue *dialogue, Line *line) {
    const ProtocolCommand *command = dialogue->open;
    Call *call = &dialogue->call;
    call->text = line->text;
    bool ok = dialogue->spoiled || !command->run ||
              (check_length(line, &call->error) && (!command->read || command->read(call)));
    dialogue->spoiled = dialogue->spoiled || !ok;
    return (!(command->traits & HAS_FILE_NAME) || close_open_command(dialogue)) && ok;
}

static bool read_comment(Dialogue *dialogue, const Line *line) {
    Call *call = &dialogue->call;
    if (!dialogue->open || dialogue->spoiled) {
        return true;
    }
    buffer_add(&call->comment, line->text);
    dialogue->spoiled = call->comment.length > MAX_COMMENT_BYTES;
    return !dialogue->spoiled || error_set(&call->error, "a comment has at most %d bytes", MAX_COMMENT_BYTES);
}

// Cuts `words`, a copy of the line, into pieces.
static bool handle_line(Dialogue *dialogue, Line *line, char *words) {
    Call *call = &dialogue->call;
    if (line->is_comment) {
        return read_comment(dialogue, line);
    }
    if (dialogue->open && dialogue->open->traits & HAS_FILE_NAME) {
        return read_more(dialogue, line);
    }
    const char *name = text_take_word(&words);
    const ProtocolCommand *command = find_command(name);
    call->text = words;
    if (text_equals(name, "INFO") && !check_length(line, &call->error)) {
        brain_complain(call->brain, "INFO", &call->error);
        return true;
    }
    if (text_equals(name, "DONE") && !line->too_long) {
        return dialogue->open ? close_open_command(dialogue) : error_set(&call->error, "DONE without BOARD");
    }
    if (dialogue->open && (!command || line->too_long)) {
        return read_more(dialogue, line);
    }
    if (!check_length(line, &call->error)) {
        return false;
    }
    if (!command || command->traits & UNSUPPORTED) {
        output_line(&call->brain->output, "UNKNOWN command \"%.40s\"", name);
    }
    return !command || begin(dialogue, command);
}

void dialogue_serve(Brain *brain) {
    Dialogue dialogue = {.call.brain = brain};
    Line line;
    while (input_take(brain->input, &line)) {
        Line copy = line;
        dialogue.call.arrival_us = line.arrival_us;
        if (!handle_line(&dialogue, &line, copy.text)) {
            output_line(&brain->output, "ERROR %s", dialogue.call.error.text);
        }
        brain_ponder(brain);
    }
    buffer_free(&dialogue.call.comment);
}
