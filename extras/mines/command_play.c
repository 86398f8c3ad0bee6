#include "base/platform.h"
#include "extras/mines/commands.h"
#include "extras/mines/game.h"
#include "extras/mines/reader.h"
#include "extras/mines/view.h"
#include "tools/cli/system.h"

enum { FRESH_SEEDS = 1000000, MAX_LINE = 256 };

static const Flag FLAGS[] = {
    BOARD_OPTION("9x9x10"),
    DENSITY_OPTION,
    OPTION("human", human, FLAG_SWITCH, .help = "play yourself, with hints on request"),
    SEED_OPTION(NULL, "picks the series of games (default a new one each time)"),
    OPTION("game", game, FLAG_INTEGER, .placeholder = "N", .fallback = "1", .min = 1, .max = 1e7,
           .help = "which game of the series, as bench counts them"),
    OPTION("delay", delay, FLAG_INTEGER, .placeholder = "MS", .fallback = "500", .max = 60000,
           .help = "pause between steps, on a terminal"),
    COLOUR_OPTION,
    INFERENCE_OPTIONS,
    THREADS_OPTION,
    {0},
};

static const char INSTRUCTIONS[] =
    "Type a cell such as c4 to open it, or: flag CELL, hint, why CELL, auto, quit.";

typedef struct {
    const Options *options;
    Game game;
    Player *player;
    bool flags[MAX_SIDE * MAX_SIDE]; // the person's own, which the hints do not trust
    bool quit;
} Table;

static void show(const Table *table, const View *view) {
    Buffer out = {0};
    buffer_add_char(&out, '\n');
    view_write_grid(view, options_want_colour(table->options), &out);
    print_buffer(&out);
}

static void show_plain_board(const Table *table) {
    Board board = table->game.board;
    for (int cell = 0; cell < shape_area(&board.shape); cell++) {
        if (table->flags[cell] && board.cells[cell] == CELL_HIDDEN) {
            board.cells[cell] = CELL_FLAGGED;
        }
    }
    show(table, &(View){.board = &board});
}

static bool show_hint(Table *table, const Why *why, Move *move, Error *error) {
    if (!player_analyse(table->player, &table->game.board, move, error)) {
        return false;
    }
    show(table, &(View){&table->game.board, player_analysis(table->player), move, why, NULL});
    return true;
}

static void open_cell(Table *table, int cell) {
    game_open(&table->game, cell);
    printf("Click %d: %s%s\n", table->game.clicks, cell_name(&table->game.board.shape, cell).text,
           table->game.status == GAME_LOST ? " is a mine" : "");
}

static bool watch(Table *table, Error *error) {
    while (table->game.status == GAME_ON) {
        Move move;
        if (!show_hint(table, NULL, &move, error)) {
            return false;
        }
        if (system_terminal_width(stdout)) {
            system_sleep_ms((int)table->options->delay);
        }
        open_cell(table, move.cell);
    }
    return true;
}

static bool parse_hidden_cell(const Table *table, const char *text, int *cell, Error *error) {
    const Board *board = &table->game.board;
    return cell_parse(&board->shape, text, cell, error) &&
           (board->cells[*cell] == CELL_HIDDEN ||
            error_set(error, "%s is open already", cell_name(&board->shape, *cell).text));
}

static bool obey_open(Table *table, const char *argument, Error *error) {
    int cell = NO_CELL;
    if (!parse_hidden_cell(table, argument, &cell, error)) {
        return false;
    }
    if (table->flags[cell]) {
        return error_set(error, "that cell has a flag; flag it again to take it off");
    }
    open_cell(table, cell);
    return true;
}

static bool obey_flag(Table *table, const char *argument, Error *error) {
    int cell = NO_CELL;
    if (!parse_hidden_cell(table, argument, &cell, error)) {
        return false;
    }
    table->flags[cell] = !table->flags[cell];
    show_plain_board(table);
    return true;
}

static bool obey_why(Table *table, const char *argument, Error *error) {
    int cell = NO_CELL;
    if (!parse_hidden_cell(table, argument, &cell, error)) {
        return false;
    }
    Why why;
    why_explain(&why, &table->game.board, cell);
    Move move;
    return show_hint(table, &why, &move, error);
}

static bool obey_auto(Table *table, Error *error) {
    Move move;
    if (!player_choose(table->player, &table->game.board, &move, error)) {
        return false;
    }
    open_cell(table, move.cell);
    return true;
}

static bool obey(Table *table, const char *line, Error *error) {
    char words[MAX_LINE];
    snprintf(words, sizeof words, "%s", line);
    char *rest = words;
    const char *first = text_take_word(&rest);
    table->quit = text_equals(first, "quit");
    if (table->quit || !*first) {
        return true;
    }
    return text_equals(first, "hint")   ? show_hint(table, NULL, &(Move){0}, error)
           : text_equals(first, "auto") ? obey_auto(table, error)
           : text_equals(first, "flag") ? obey_flag(table, rest, error)
           : text_equals(first, "why")  ? obey_why(table, rest, error)
                                        : obey_open(table, text_equals(first, "open") ? rest : line, error);
}

static void converse(Table *table) {
    puts(INSTRUCTIONS);
    int shown_clicks = -1;
    while (table->game.status == GAME_ON && !table->quit) {
        if (shown_clicks != table->game.clicks) {
            shown_clicks = table->game.clicks;
            show_plain_board(table);
        }
        fputs("> ", stdout);
        fflush(stdout);
        char line[MAX_LINE];
        Error error;
        if (!system_read_line(line, sizeof line)) {
            putchar('\n');
            table->quit = true;
        } else if (!obey(table, text_trim(line), &error)) {
            printf("Not done: %s.\n%s\n", error.text, INSTRUCTIONS);
        }
    }
}

static Status run(int argc, char **argv, Error *error) {
    Options options = {.seed = (int64_t)(random_mix(platform_now_us()) % FRESH_SEEDS)};
    Shape shape;
    if (!flags_parse(FLAGS, &options, argc, argv, NULL, error) ||
        !shape_parse(&shape, options.board, options.density, error)) {
        return STATUS_ERROR;
    }
    Inference inference = options_inference(&options);
    Table table = {.options = &options, .player = player_create(&shape, &inference)};
    game_start(&table.game, &shape, options.seed, (int)options.game);
    printf("Game %d of seed %.0f. The first click is safe.\n", (int)options.game, (double)options.seed);

    bool played = true;
    if (options.human) {
        converse(&table);
    } else {
        played = watch(&table, error);
    }
    if (table.game.status != GAME_ON) {
        show(&table, &(View){.board = &table.game.board, .mines = table.game.mines});
        printf("%s at click %d.\n", table.game.status == GAME_WON ? "Won" : "Lost", table.game.clicks);
    }
    player_destroy(table.player);
    return played ? STATUS_OK : STATUS_ERROR;
}

const Command PLAY_COMMAND = {
    .name = "play",
    .summary = "watch a game step by step, or play with hints",
    .usage = "[FLAG]...",
    .flags = FLAGS,
    .examples = "  mines play --board 16x16x40 --delay 100\n"
                "  mines play --human\n",
    .run = run,
};
