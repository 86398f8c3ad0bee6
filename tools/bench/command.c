// `sente bench`
#include "base/heap.h"
#include "engine/notation.h"
#include "eval/weights.h"
#include "player/options_json.h"
#include "tools/bench/trial.h"
#include "tools/commands.h"
#include "tools/position/screen.h"
#include "tools/position/source.h"

#include <stdlib.h>

enum {
    FORMAT_VERSION = 1,
    MAX_TRIALS = STRATEGY_COUNT,
    TOTALS_MS = 1000,
    DEPTHS_MS = 30000,
    MINIMAX_DEPTH = 4,
    OTHER_DEPTH = 12,
};

typedef struct {
    SourceSettings source;
    bool depths;
    const char *strategy, *evaluation;
    int64_t depth, time; // 0 where not given
    TextList options;
    const char *options_file;
    bool json;
} BenchSettings;

#define AT(field) offsetof(BenchSettings, field)
static const Flag FLAGS[] = {
    {"depths", NULL, &FLAG_SWITCH, AT(depths), "false", .help = "show one strategy depth by depth"},
    {"strategy", "NAME", &FLAG_TEXT, AT(strategy),
     .help = "alphabeta, minimax, mcts or random (default: all; minimax with --depths)"},
    {"evaluation", "NAME", &FLAG_TEXT, AT(evaluation),
     .help = "classic, pattern or network (default network; classic with --depths)"},
    {"depth", "N", &FLAG_INTEGER, AT(depth),
     .help = "a limit in plies (default with --depths: 4 for minimax, else 12)", 1, MAX_DEPTH},
    {"time", "MS", &FLAG_INTEGER, AT(time),
     .help = "a limit for each search (default 1000; 30000 with --depths)", 1, UNLIMITED_TIME - 1},
    {"option", "NAME=VALUE", &FLAG_LIST, AT(options),
     .help = "an option of pbrain-sente, such as library or weights"},
    {"settings", "FILE", &FLAG_TEXT, AT(options_file), .help = "such options as JSON"},
    SOURCE_FLAGS(BenchSettings, source),
    {"json", NULL, &FLAG_SWITCH, AT(json), "false", .help = "print JSON"},
    {0},
};
#undef AT

static bool set_if_given(Options *options, const char *name, const char *value, Error *error) {
    return !value || option_set(option_find(name), options, value, error);
}

// The strategy is STRATEGY_COUNT if all are to be compared.
static bool read_options(const BenchSettings *settings, Options *options, Error *error) {
    options_init(options);
    options->search.strategy = settings->depths ? STRATEGY_MINIMAX : STRATEGY_COUNT;
    options->limits.timeout_turn = settings->depths ? DEPTHS_MS : TOTALS_MS;
    options->limits.move_overhead = 0;
    options->search.seed = 1;
    bool ok = set_if_given(options, "evaluation", settings->depths ? "classic" : NULL, error) &&
              (!settings->options_file || options_load(options, settings->options_file, error));
    for (int i = 0; ok && i < settings->options.count; i++) {
        ok = options_assign(options, settings->options.items[i], error);
    }
    ok = ok && set_if_given(options, "strategy", settings->strategy, error) &&
         set_if_given(options, "evaluation", settings->evaluation, error);
    options->limits.timeout_turn = settings->time ? settings->time : options->limits.timeout_turn;
    options->limits.max_depth = settings->depth ? settings->depth : options->limits.max_depth;
    if (settings->depths && options->limits.max_depth <= 0) {
        options->limits.max_depth =
            options->search.strategy == STRATEGY_MINIMAX ? MINIMAX_DEPTH : OTHER_DEPTH;
    }
    return ok &&
           (options->search.level == MAX_LEVEL ||
            error_set(error, "a level chooses its own strategy and limits, so it cannot be measured here"));
}

// Returns their number.
static int plan_trials(const Options *options, bool depths, Trial *trials) {
    if (depths && options->search.strategy == STRATEGY_MINIMAX) {
        // Without pruning, the order of the moves makes no difference.
        static const char *const names[] = {"plain", "pruned", "pruned and ordered"};
        const int count = sizeof names / sizeof *names;
        for (int i = 0; i < count; i++) {
            trials[i] = (Trial){.name = names[i], .options = *options};
            trials[i].options.search.minimax_pruning = i >= 1;
            trials[i].options.search.minimax_ordering = i >= 2;
        }
        return count;
    }
    int count = 0;
    for (int strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
        if (options->search.strategy == strategy || options->search.strategy == STRATEGY_COUNT) {
            trials[count] = (Trial){.name = STRATEGY_NAMES[strategy], .options = *options};
            trials[count++].options.search.strategy = strategy;
        }
    }
    return count;
}

// An empty board needs no search, so it stands for a quiet opening around the centre.
static void fill_empty_board(Board *board) {
    static const int offsets[][2] = {{0, 0}, {0, 1}, {2, 2}, {-1, -1}, {-2, 1}, {2, -1}};
    if (board->empty_count < board->width * board->height) {
        return;
    }
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++) {
        board_play(board, point_at(board->width / 2 + offsets[i][0], board->height / 2 + offsets[i][1]));
    }
}

static void write_json(const Board *board, const Trial *trials, int count, Buffer *out) {
    const Options *options = &trials->options;
    JsonWriter writer = {.out = out, .indented_depth = 4};
    json_begin_format(&writer, NULL, "sente-bench", FORMAT_VERSION);
    json_write_string(&writer, "rule", rule_name(board->rule));
    json_write_string(&writer, "evaluation", EVALUATION_NAMES[options->search.evaluation]);
    json_write_string(&writer, "weights", *options->paths.weights ? options->paths.weights : NULL);
    json_write_string(&writer, "library", *options->paths.library ? options->paths.library : NULL);
    trials_write_json(trials, count, &writer, "searches");
    json_end_object(&writer);
    buffer_add_char(out, '\n');
}

static void write_text(const Board *board, const Trial *trials, int count, bool depths, Buffer *out) {
    const Options *options = &trials->options;
    Diagram diagram;
    diagram_from_board(&diagram, board);
    diagram_write_text(&diagram, screen_has_colour(stdout), out);
    buffer_print(out, "\n%s, %s to move; %s with %s\n\n", rule_name(board->rule), side_name(board->side),
                 depths || count == 1 ? STRATEGY_NAMES[options->search.strategy] : "each strategy",
                 *options->paths.library   ? options->paths.library
                 : *options->paths.weights ? options->paths.weights
                                           : EVALUATION_NAMES[options->search.evaluation]);
    (depths ? trials_write_depths : trials_write_totals)(trials, count, out);
}

static bool measure(const BenchSettings *settings, const Options *options, Board *board, Error *error) {
    Trial *trials = heap_allocate(MAX_TRIALS, sizeof *trials);
    int count = plan_trials(options, settings->depths, trials);
    bool ok = true;
    fill_empty_board(board);
    for (int i = 0; ok && i < count; i++) {
        ok = trial_run(&trials[i], board, error);
    }
    Buffer out = {0};
    if (ok && settings->json) {
        write_json(board, trials, count, &out);
    } else if (ok) {
        write_text(board, trials, count, settings->depths, &out);
    }
    print_buffer(&out);
    free(trials);
    return ok;
}

static Status run(int argc, char **argv, Error *error) {
    BenchSettings settings = {.source.one_game = true};
    TextList operands = {0};
    Options options;
    if (!flags_parse(FLAGS, &settings, argc, argv, &operands, error) ||
        !read_options(&settings, &options, error)) {
        return STATUS_ERROR;
    }
    Source source;
    bool ok = source_open(&source, &settings.source, &operands, error) &&
              source_require_unfinished(&source, error) && measure(&settings, &options, source.board, error);
    source_close(&source);
    return ok ? STATUS_OK : STATUS_ERROR;
}

static void add_help(Buffer *out) {
    source_add_help(out);
    buffer_add(
        out,
        "\nAn empty board stands for a quiet opening of six stones. With --depths, minimax runs plain, pruned,\n"
        "and pruned and ordered. Nodes and times include the depths before; - is a depth not reached.\n");
}

const Command BENCH_COMMAND = {
    .name = "bench",
    .summary = "measure the nodes and time of the strategies on a position",
    .usage = SOURCE_USAGE,
    .flags = FLAGS,
    .add_help = add_help,
    .examples = "  sente bench --depths\n"
                "  sente bench --depths --strategy alphabeta --evaluation network --depth 16 h8 h9 k10\n"
                "  sente bench --option library=threats.so --time 500\n",
    .run = run,
};
