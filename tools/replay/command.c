// `sente replay`
#include "study/replay.h"
#include "tools/cli/system.h"
#include "tools/commands.h"
#include "tools/position/screen.h"
#include "tools/position/source.h"
#include "tools/replay/keyboard.h"

#include <ctype.h>
#include <string.h>

enum { NO_NUMBER = -1, MAX_NUMBER = 100000000 };

typedef struct {
    SourceSettings source;
    bool all;
    bool numbers;
    bool json;
} ReplaySettings;

static const Flag FLAGS[] = {
    SOURCE_FLAGS(ReplaySettings, source),
    {"all", NULL, &FLAG_SWITCH, offsetof(ReplaySettings, all), "false",
     .help = "print every position to the end of the line, and read no keys"},
    {"numbers", NULL, &FLAG_SWITCH, offsetof(ReplaySettings, numbers), "false", .help = "number the stones"},
    {"json", NULL, &FLAG_SWITCH, offsetof(ReplaySettings, json), "false",
     .help = "print each position as a line of JSON"},
    {0},
};

static const char KEY_HELP[] =
    "n or Right: next   p or Left: back   s: start   e: end   12 Enter: move 12\n"
    "2v: variation 2   j, k or Down, Up: other move here   2g: game 2   #: numbers   q: quit\n";

// A key, and the number typed with it.
typedef struct {
    int key;
    int number;
} Order;

static bool add_digit(Order *order, int key) {
    bool is_digit = key >= '0' && key <= '9';
    if (is_digit && order->number < MAX_NUMBER) {
        order->number = 10 * (order->number == NO_NUMBER ? 0 : order->number) + key - '0';
    }
    return is_digit;
}

static Order read_keys(void) {
    Order order = {keyboard_read(), NO_NUMBER};
    while (add_digit(&order, order.key)) {
        fputc(order.key, stderr);
        order.key = keyboard_read();
    }
    return order;
}

// A line is one order: its first character that is neither a blank nor a digit, and its number.
static Order read_line(void) {
    int character = getchar();
    Order order = {character == EOF ? KEY_NONE_LEFT : '\n', NO_NUMBER};
    for (; character != EOF && character != '\n'; character = getchar()) {
        if (!add_digit(&order, character) && order.key == '\n' && !isspace(character)) {
            order.key = character;
        }
    }
    return order;
}

static bool obey(Replay *replay, Order order, Error *error) {
    static const struct {
        const char *characters;
        int key;
        StepKind kind;
    } bindings[] = {{"nN \n\r", KEY_RIGHT, STEP_FORWARD},
                    {"pPbB\b\177", KEY_LEFT, STEP_BACK},
                    {"sS", KEY_HOME, STEP_START},
                    {"eE", KEY_END, STEP_END},
                    {"jJ", KEY_DOWN, STEP_NEXT_ALTERNATIVE},
                    {"kK", KEY_UP, STEP_PREVIOUS_ALTERNATIVE},
                    {"vV", 'v', STEP_VARIATION},
                    {"gG", 'g', STEP_TO_GAME}};
    if (order.key == '#') {
        replay->numbered = !replay->numbered;
        return true;
    }
    if ((order.key == '\n' || order.key == '\r') && order.number != NO_NUMBER) {
        return replay_step(replay, (Step){STEP_TO_MOVE, order.number}, error);
    }
    bool is_character = order.key > 0 && order.key < KEY_UP;
    for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++) {
        if (order.key == bindings[i].key || (is_character && strchr(bindings[i].characters, order.key))) {
            return replay_step(replay, (Step){bindings[i].kind, order.number == NO_NUMBER ? 1 : order.number},
                               error);
        }
    }
    return error_set(error, "the keys are n, p, s, e, v, j, k, g, # and q");
}

static void show(const Replay *replay, bool json) {
    Buffer text = {0};
    if (json) {
        replay_write_json(replay, &(JsonWriter){.out = &text});
    } else {
        replay_write_text(replay, screen_has_colour(stdout), &text);
    }
    buffer_add_char(&text, '\n');
    print_buffer(&text);
}

static void show_the_rest(Replay *replay, bool json) {
    Error end;
    while (replay_step(replay, (Step){STEP_FORWARD, 1}, &end)) {
        show(replay, json);
    }
}

static bool is_last(Order order) {
    return order.key == KEY_NONE_LEFT || order.key == 'q' || order.key == 'Q';
}

// The first position goes below the notes on the file; the later ones take the whole screen.
static void follow_keys(Replay *replay, bool json) {
    fputs(KEY_HELP, stderr);
    for (Order order = read_keys(); !is_last(order); order = read_keys()) {
        Error refusal = {""};
        bool moved = obey(replay, order, &refusal);
        if (!json && system_obeys_escapes(stdout)) {
            fputs("\033[H\033[J", stdout);
        }
        show(replay, json);
        fprintf(stderr, "%s%s%s", KEY_HELP, refusal.text, moved ? "" : "\n");
    }
}

static void follow_lines(Replay *replay, bool json) {
    Order order = read_line();
    if (order.key == KEY_NONE_LEFT) {
        show_the_rest(replay, json);
    }
    for (; !is_last(order); order = read_line()) {
        Error refusal;
        if (obey(replay, order, &refusal)) {
            show(replay, json);
        } else {
            fprintf(stderr, "%s\n", refusal.text);
        }
    }
}

static void replay_source(const Source *source, const ReplaySettings *settings) {
    // A bare game starts at its beginning, and a position picked from a record there.
    bool picked = settings->source.move || (source->path && source->typed_moves > 0);
    Replay replay = {&source->reading.collection, source->tree, picked ? source->node : source->tree->root,
                     source->board, settings->numbers};
    Keyboard *keyboard = settings->all ? NULL : keyboard_open();
    show(&replay, settings->json);
    if (settings->all) {
        show_the_rest(&replay, settings->json);
    } else if (keyboard) {
        follow_keys(&replay, settings->json);
    } else {
        follow_lines(&replay, settings->json);
    }
    keyboard_close(keyboard);
}

static Status run(int argc, char **argv, Error *error) {
    ReplaySettings settings = {.source.judges_nothing = true};
    TextList operands = {0};
    Source source = {0};
    bool ok = flags_parse(FLAGS, &settings, argc, argv, &operands, error) &&
              (operands.count > 0 || settings.source.black || settings.source.white ||
               error_set(error, "give a record or moves, as in: sente replay game.sgf")) &&
              source_open(&source, &settings.source, &operands, error);
    if (ok) {
        replay_source(&source, &settings);
    }
    source_close(&source);
    return ok ? STATUS_OK : STATUS_ERROR;
}

static void add_help(Buffer *out) {
    source_add_help(out);
    buffer_print(
        out, "\n%s\nFrom a pipe, each line is one key. With no input at all, every position is printed.\n",
        KEY_HELP);
}

const Command REPLAY_COMMAND = {
    .name = "replay",
    .summary = "step through a game record, with its variations and comments",
    .usage = SOURCE_USAGE,
    .flags = FLAGS,
    .add_help = add_help,
    .examples = "  sente replay game.psq\n"
                "  sente replay games.sgf --game 3 --move 20 --numbers\n"
                "  sente replay game.sgf --all --json\n",
    .run = run,
};
