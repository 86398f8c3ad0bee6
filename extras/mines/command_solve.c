#include "base/file.h"
#include "extras/mines/commands.h"
#include "extras/mines/reader.h"
#include "extras/mines/view.h"

enum { NOT_GIVEN = -1 };

static const Flag FLAGS[] = {
    OPTION("mines", mines, FLAG_INTEGER, .placeholder = "N", .max = MAX_SIDE * MAX_SIDE,
           .help = "mines on the whole board, flagged ones included; overrides the file"),
    DENSITY_OPTION,
    OPTION("why", why, FLAG_TEXT, .placeholder = "CELL", .help = "show what a cell's probability depends on"),
    OPTION("json", json, FLAG_SWITCH, .help = "write JSON"),
    OPTION("svg", svg, FLAG_SWITCH, .help = "write an SVG picture"),
    COLOUR_OPTION,
    INFERENCE_OPTIONS,
    SEED_OPTION("1", "for the sampler"),
    THREADS_OPTION,
    {0},
};

static bool check_usage(const Options *options, const TextList *files, Error *error) {
    if (files->count != 1) {
        return error_set(error, "name one board file; --help shows its form");
    }
    if (options->mines != NOT_GIVEN && options->density > 0) {
        return error_set(error, "give --mines or --density, not both");
    }
    return !(options->json && options->svg) || error_set(error, "give --json or --svg, not both");
}

static bool load_board(const Options *options, const char *path, Board *board, Error *error) {
    Prior prior = {options->density > 0 ? PRIOR_DENSITY : PRIOR_COUNT, (int)options->mines, options->density};
    bool prior_given = options->density > 0 || options->mines != NOT_GIVEN;
    Buffer text = {0};
    Error cause;
    bool loaded = file_read_text(path, MAX_BOARD_BYTES, &text, error) &&
                  (board_parse(board, buffer_text(&text), prior_given ? &prior : NULL, &cause) ||
                   error_set(error, "%s: %s", path, cause.text));
    buffer_free(&text);
    return loaded;
}

static void show(const Options *options, const View *view) {
    Buffer out = {0};
    if (options->json) {
        view_write_json(view, &out);
    } else if (options->svg) {
        view_write_svg(view, &out);
    } else {
        view_write_grid(view, options_want_colour(options), &out);
    }
    print_buffer(&out);
}

static Status run(int argc, char **argv, Error *error) {
    Options options = {.mines = NOT_GIVEN};
    TextList files = {0};
    Board board = {0};
    int asked = NO_CELL;
    if (!flags_parse(FLAGS, &options, argc, argv, &files, error) || !check_usage(&options, &files, error) ||
        !load_board(&options, files.items[0], &board, error) ||
        (options.why && !cell_parse(&board.shape, options.why, &asked, error))) {
        return STATUS_ERROR;
    }

    Inference inference = options_inference(&options);
    Player *player = player_create(&board.shape, &inference);
    Move move;
    Error cause;
    bool solved = player_analyse(player, &board, &move, &cause) ||
                  error_set(error, "%s: %s", files.items[0], cause.text);
    if (solved) {
        Why why;
        View view = {.board = &board, .analysis = player_analysis(player), .move = &move};
        if (asked != NO_CELL) {
            why_explain(&why, &board, asked);
            view.why = &why;
        }
        show(&options, &view);
    }
    player_destroy(player);
    return solved ? STATUS_OK : STATUS_ERROR;
}

static void add_help(Buffer *out) {
    buffer_print(
        out,
        "\nFILE has a line such as `mines 10` or `density 0.15`, and a line for each row, up to %d x %d:\n"
        "0 to 8 for an open cell, . for a hidden one and F for a flag. The top left cell is a1.\n",
        MAX_SIDE, MAX_SIDE);
}

const Command SOLVE_COMMAND = {
    .name = "solve",
    .summary = "show each cell's probability and the best move",
    .usage = "FILE [FLAG]...",
    .flags = FLAGS,
    .add_help = add_help,
    .examples = "  mines solve board.txt --why c4\n"
                "  mines solve board.txt --svg > board.svg\n",
    .run = run,
};
