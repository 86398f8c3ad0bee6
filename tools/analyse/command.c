// `sente analyse`
#include "base/file.h"
#include "engine/notation.h"
#include "record/opening_record.h"
#include "record/stones.h"
#include "study/analysis.h"
#include "study/opening_advice.h"
#include "study/opening_words.h"
#include "tools/cli/system.h"
#include "tools/commands.h"
#include "tools/position/screen.h"
#include "tools/position/study_state.h"

// A table that is taller than the terminal could not be drawn over.
enum { MAX_LIVE_LINES = 10, HEADING_ROWS = 2 };

typedef struct {
    StudySettings study;
    int64_t lines;
    int64_t offers;
    bool infinite;
    bool live;
    const char *svg;
} AnalyseSettings;

static const Flag FLAGS[] = {
    {"lines", "N", &FLAG_INTEGER, offsetof(AnalyseSettings, lines), "5", .help = "how many moves to list", 1,
     MAX_LINES},
    {"infinite", NULL, &FLAG_SWITCH, offsetof(AnalyseSettings, infinite), "false",
     .help = "go on until Ctrl-C"},
    {"live", NULL, &FLAG_SWITCH, offsetof(AnalyseSettings, live), "false",
     .help = "print every update; with --json, one object a line"},
    {"svg", "FILE", &FLAG_TEXT, offsetof(AnalyseSettings, svg),
     .help = "draw the heat map and the win rates here"},
    OPENING_FLAG("advise on the opening under this rule"),
    {"offers", "N", &FLAG_INTEGER, offsetof(AnalyseSettings, offers),
     .help = "the number of fifth moves that has been declared", 1, MAX_OFFERS},
    BOOK_FLAG("keep the lines in this book, and take deeper ones from it"),
    FORCE_FLAG,
    STUDY_FLAGS("time for all lines together (default 5000)",
                "a limit in nodes, which gives the same result each time"),
    {0},
};

typedef struct {
    const AnalyseSettings *settings;
    const Board *board;
    Policy policy;
    int live_rows; // on the terminal now
} Display;

static void show(Display *display, LineList list, bool final) {
    const AnalyseSettings *settings = display->settings;
    Buffer text = {0};
    if (display->live_rows) {
        buffer_print(&text, "\r\033[%dA\033[J", display->live_rows);
    }
    if (settings->study.json && (final || settings->live)) {
        analysis_write(&(JsonWriter){.out = &text, .indented_depth = settings->live ? 0 : 2}, display->board,
                       list, &display->policy, final);
        buffer_add_char(&text, '\n');
    } else if (final || settings->live) {
        analysis_add_text(&text, display->board, list, &display->policy, 0);
    } else if (!settings->study.json && system_obeys_escapes(stdout)) {
        list.count = min_int(list.count, MAX_LIVE_LINES);
        analysis_add_text(&text, display->board, list, &display->policy, system_terminal_width(stdout) - 1);
        display->live_rows = HEADING_ROWS + list.count;
    }
    print_buffer(&text);
}

static void show_update(void *display, LineList list) {
    show(display, list, false);
}

static bool write_svg(const AnalyseSettings *settings, Diagram *diagram, const Board *board,
                      const MultiPv *lines, Error *error) {
    Buffer caption = {0};
    Buffer svg = {0};
    buffer_print(&caption, "%s to move. Numbers are win rates; red is the policy.", side_name(board->side));
    diagram->caption = caption.bytes;
    analysis_label(diagram, lines);
    diagram_write_svg(diagram, &svg);
    diagram->caption = NULL;
    bool ok = file_save(settings->svg, &svg, settings->study.force, error);
    buffer_free(&caption);
    buffer_free(&svg);
    return ok;
}

static bool analyse(StudyState *study, const AnalyseSettings *settings, Error *error) {
    Analyst *analyst = study->analyst;
    Board *board = study->source.board;
    Display display = {.settings = settings, .board = board};
    Diagram diagram;
    player_policy(analyst->player, board, &display.policy);
    study_draw(study, &diagram);
    policy_heat(&diagram, &display.policy);
    if (!settings->study.json) {
        diagram.caption =
            screen_has_colour(stdout) ? "The policy: red is likeliest." : "The policy: 9 is likeliest.";
        screen_print_diagram(&diagram);
        Buffer name = {0};
        opening_add_name(&name, board);
        study_book_describe(study->book, board, &name);
        print_buffer(&name);
    }

    MultiPv lines;
    analyst->options.limits.timeout_turn =
        settings->infinite ? UNLIMITED_TIME : analyst->options.limits.timeout_turn;
    analyst->context = &display;
    study_catch_interrupts(study);
    analyst_find_lines(analyst, board, (int)settings->lines, show_update, &lines);
    analyst->context = NULL;
    show(&display, multi_pv_list(&lines), true);
    return !settings->svg || write_svg(settings, &diagram, board, &lines, error);
}

// The advice is on all that comes after it.
static void rewind_to_last_stone(OpeningState *state) {
    for (OpeningState earlier = *state; earlier.stone_count == state->stone_count && state->action_count;) {
        *state = earlier;
        opening_rewind(&earlier, max_int(0, state->action_count - 1));
    }
}

// The state is over unless the position is within an opening.
static bool find_opening(const Source *source, const AnalyseSettings *settings, OpeningState *state,
                         Error *error) {
    const GameTree *tree = source->tree;
    const Board *board = source->board;
    OpeningRule rule;
    opening_start(state, (OpeningRule){OPENING_FREE, 0}, tree->width, tree->height, error);
    study_opening_rule(&settings->study, tree, &rule);
    // Advice has another output, so it comes only when it is asked for.
    rule = settings->study.opening ? rule : (OpeningRule){OPENING_FREE, 0};
    if (settings->offers && rule.kind != OPENING_YAMAGUCHI && rule.kind != OPENING_SOOSORV) {
        return error_set(error, "--offers needs --opening yamaguchi or soosorv-N");
    }
    if (settings->offers > rule.offers) {
        return error_set(error, "%s allows at most %d offers", opening_rule_name(rule).text, rule.offers);
    }
    if (rule.kind != OPENING_FREE && node_sets_up(tree->root)) {
        return error_set(error, "an opening rule needs a game from the empty board: list its moves in order");
    }
    Point moves[MAX_RULED_STONES];
    int count = min_int(board->ply, MAX_RULED_STONES);
    for (int i = 0; i < count; i++) {
        moves[i] = board->history[i].point;
    }
    OpeningState found;
    if (board->ply > opening_length(rule)) {
        return true;
    }
    if (!opening_start(&found, rule, tree->width, tree->height, error)) {
        return false;
    }
    if (!settings->offers && tree_replay_opening(tree, moves, count, &found)) {
        rewind_to_last_stone(&found);
    } else if (!opening_follow(&found, moves, count, (int)settings->offers, error)) {
        return false;
    }
    if (found.stone_count == count) {
        *state = found;
    } else if (count < MAX_RULED_STONES && !opening_is_over(&found)) {
        return error_set(error, "give --offers, the number of fifth moves that was declared");
    }
    return true;
}

static bool advise(StudyState *study, const AnalyseSettings *settings, const OpeningState *state,
                   Error *error) {
    if (settings->infinite || settings->live || settings->svg) {
        return error_set(error, "advice on an opening takes no --infinite, --live or --svg");
    }
    const Board *board = study->source.board;
    OpeningPlan plan;
    Buffer text = {0};
    study_catch_interrupts(study);
    opening_plan_find(&plan, study->analyst, board->rule, state, (int)settings->offers);
    if (settings->study.json) {
        opening_plan_write(&(JsonWriter){.out = &text, .indented_depth = 2}, &plan, board,
                           (int)settings->lines);
        buffer_add_char(&text, '\n');
    } else {
        Diagram diagram;
        study_draw(study, &diagram);
        screen_print_diagram(&diagram);
        opening_plan_add_text(&text, &plan, board, (int)settings->lines);
    }
    print_buffer(&text);
    return true;
}

static Status run(int argc, char **argv, Error *error) {
    AnalyseSettings settings = {.study.source.one_game = true};
    StudyState study;
    OpeningState opening;
    bool ok = study_open(&study, FLAGS, &settings.study, "timeout_turn=5000", argc, argv, error) &&
              (!settings.infinite || settings.study.time == NOT_SET ||
               error_set(error, "give either --time or --infinite")) &&
              source_require_unfinished(&study.source, error) &&
              study_check_outputs(&study, &settings.study, PATHS(settings.svg), error) &&
              find_opening(&study.source, &settings, &opening, error) &&
              (opening_is_over(&opening) ? analyse(&study, &settings, error)
                                         : advise(&study, &settings, &opening, error));
    ok = ok && study_book_check(study.book, error);
    study_close(&study);
    return ok ? STATUS_OK : STATUS_ERROR;
}

const Command ANALYSE_COMMAND = {
    .name = "analyse",
    .summary = "show the best moves of a position, with win rates and lines",
    .usage = SOURCE_USAGE,
    .flags = FLAGS,
    .add_help = source_add_help,
    .examples = "  sente analyse h8 h9 j10\n"
                "  sente analyse --opening soosorv-8 h8 h9 h6 i9\n"
                "  sente analyse game.sgf --move 12 --lines 3 --svg position.svg\n",
    .run = run,
};
