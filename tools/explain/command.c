// `sente explain`
#include "engine/notation.h"
#include "study/comparison.h"
#include "study/explanation.h"
#include "tools/commands.h"
#include "tools/position/screen.h"
#include "tools/position/study_state.h"

typedef struct {
    StudySettings study;
    const char *why;
} ExplainSettings;

static const Flag FLAGS[] = {
    {"why", "POINT", &FLAG_TEXT, offsetof(ExplainSettings, why),
     .help = "refute this move, or compare it with the best"},
    STUDY_FLAGS("time for each of the two searches of --why", "nodes for each of them (default 500000)"),
    {0},
};

// `asked` is the move to mark, or NO_POINT.
static void draw(const StudyState *study, Point asked) {
    const Board *board = study->source.board;
    Diagram diagram;
    study_draw(study, &diagram);
    diagram_set_label(&diagram, asked, "?");
    screen_print_diagram(&diagram);
    if (study->source.result == RESULT_UNKNOWN) {
        printf("%s to move, %s.\n\n", side_name(board->side), rule_name(board->rule));
    } else {
        printf("%s.\n\n", result_words(study->source.result));
    }
}

static void explain_position(StudyState *study, bool json) {
    Board *board = study->source.board;
    Explanation *explanation =
        explanation_create(study->analyst, board, study->source.result != RESULT_UNKNOWN);
    Buffer text = {0};
    if (json) {
        explanation_write(&(JsonWriter){.out = &text, .indented_depth = 2}, explanation, board);
        buffer_add_char(&text, '\n');
    } else {
        draw(study, NO_POINT);
        explanation_add_text(&text, explanation, board);
    }
    print_buffer(&text);
    explanation_destroy(explanation);
}

static bool explain_move(StudyState *study, const char *why, bool json, Error *error) {
    Board *board = study->source.board;
    Point move = NO_POINT;
    Error cause;
    if (!read_move(why, study->source.tree, &move, &cause)) {
        return error_set(error, "--why: %s", cause.text);
    }
    if (!board_is_empty(board, move)) {
        return error_set(error,
                         move == PASS ? "--why needs a point, not a %s"
                                      : "--why: %s is occupied; --move chooses an earlier position",
                         point_name(move).text);
    }
    Comparison comparison;
    Buffer text = {0};
    comparison_run(&comparison, study->analyst, board, move);
    if (json) {
        comparison_write(&(JsonWriter){.out = &text, .indented_depth = 2}, &comparison, board);
        buffer_add_char(&text, '\n');
    } else {
        draw(study, move);
        comparison_add_text(&text, &comparison, board);
    }
    print_buffer(&text);
    comparison_free(&comparison);
    return true;
}

static Status run(int argc, char **argv, Error *error) {
    ExplainSettings settings = {.study.source.one_game = true};
    StudyState study;
    bool ok = study_open(&study, FLAGS, &settings.study, "max_node=500000", argc, argv, error);
    if (ok && settings.why) {
        ok = source_require_unfinished(&study.source, error) &&
             explain_move(&study, settings.why, settings.study.json, error);
    } else if (ok) {
        explain_position(&study, settings.study.json);
    }
    study_close(&study);
    return ok ? STATUS_OK : STATUS_ERROR;
}

const Command EXPLAIN_COMMAND = {
    .name = "explain",
    .summary = "show a position's shapes, threats and forbidden points, or why a move fails",
    .usage = SOURCE_USAGE,
    .flags = FLAGS,
    .add_help = source_add_help,
    .examples = "  sente explain h8 h9 i8 i9 j8\n"
                "  sente explain game.psq --move 20 --why k9\n",
    .run = run,
};
