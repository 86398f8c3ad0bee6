// `sente review`
#include "base/file.h"
#include "record/formats/sgf.h"
#include "study/review_record.h"
#include "study/review_report.h"
#include "tools/cli/progress.h"
#include "tools/commands.h"
#include "tools/position/screen.h"
#include "tools/review/review.h"

static const Flag FLAGS[] = {
    {"sgf", "FILE", &FLAG_TEXT, offsetof(ReviewSettings, sgf),
     .help = "write the game with comments and better lines"},
    {"html", "FILE", &FLAG_TEXT, offsetof(ReviewSettings, html),
     .help = "write a page that steps through the review"},
    {"given", "N", &FLAG_INTEGER, offsetof(ReviewSettings, given), .min = 0, .max = MAX_STONES,
     .help = "the first N moves were given, and are not judged (default: as the record shows)"},
    {"all", NULL, &FLAG_SWITCH, offsetof(ReviewSettings, all), "false",
     .help = "sum up all the games of the file"},
    OPENING_FLAG("judge the opening by this rule, not the record's"),
    BOOK_FLAG("keep the games and the lines in this book, and take deeper lines from it"),
    FORCE_FLAG,
    STUDY_FLAGS("time for each position", "nodes for each position (default 200000)"),
    {0},
};

static void show_progress(void *progress, int done) {
    if (progress_due(progress)) {
        progress_show(progress, done, "");
    }
}

static void print_review(const ReviewReport *report, const GameTree *tree, const MovePath *move_path,
                         bool json) {
    Buffer text = {0};
    if (json) {
        review_write(&(JsonWriter){.out = &text, .indented_depth = 2}, report);
        buffer_add_char(&text, '\n');
    } else {
        Diagram diagram;
        diagram_from_node(&diagram, tree, move_path->nodes[report->review->count - 1]);
        diagram.numbered = true;
        screen_print_diagram(&diagram);
        review_add_players(&text, report);
        buffer_print(&text, ", %s.\n\n", rule_name(tree->rule));
        review_add_text(&text, report);
    }
    print_buffer(&text);
}

// The other games of a collection are written too, so that the file can take its source's place.
static bool write_files(const ReviewReport *report, const Source *source, const MovePath *move_path,
                        const ReviewSettings *settings, Error *error) {
    Buffer page = {0};
    Buffer sgf = {0};
    review_add_page(&page, report);
    review_annotate(report->review, report->decisions, move_path);
    for (int i = 0; i < source->reading.collection.count; i++) {
        sgf_write_tree(&source->reading.collection.games[i], &sgf);
    }
    bool ok = (!settings->html || file_save(settings->html, &page, settings->study.force, error)) &&
              (!settings->sgf || file_save(settings->sgf, &sgf, settings->study.force, error));
    buffer_free(&page);
    buffer_free(&sgf);
    return ok;
}

static bool find_path(MovePath *move_path, Source *source, Error *error) {
    if (!review_find_path(move_path, source->tree, source->node, source->board)) {
        return error_set(error, "there are no moves to review; name a record or list its moves");
    }
    if (node_move_number(move_path->start) > 0) {
        fprintf(stderr, "The game is set up anew at move %d; the review counts its moves from there.\n",
                node_move_number(move_path->start));
    }
    return true;
}

static Status review_game(StudyState *study, const MovePath *move_path, const ReviewSettings *settings,
                          Error *error) {
    const Source *source = &study->source;
    OpeningState opening;
    bool recorded = false;
    if (!review_find_opening(settings, source->tree, move_path, &opening, &recorded, error)) {
        return STATUS_ERROR;
    }
    Review review;
    Progress progress = progress_start("moves", 0, move_path->length);
    study->analyst->context = &progress;
    study_catch_interrupts(study);
    bool finished = review_run(&review, study->analyst, source->board, move_path->moves, move_path->length,
                               review_opening(settings, source->tree, move_path), show_progress);
    OpeningReview decisions;
    review_judge_opening(settings, study->analyst, source->tree, move_path, &decisions);
    finished = finished && !analyst_is_stopped(study->analyst);
    study->analyst->context = NULL;
    progress_clear(&progress);

    Status status = STATUS_INTERRUPTED;
    if (finished) {
        ReviewReport report = review_report_of(&review, &decisions, source->board, source->tree);
        print_review(&report, source->tree, move_path, settings->study.json);
        study_book_add_review(study->book, study->analyst, &review, source->board);
        if (source->path && source->typed_moves == 0) {
            study_book_add_game(study->book, source->tree);
        }
        bool ok =
            write_files(&report, source, move_path, settings, error) && study_book_check(study->book, error);
        status = ok ? STATUS_OK : STATUS_ERROR;
    }
    review_free(&review);
    return status;
}

static Status run(int argc, char **argv, Error *error) {
    ReviewSettings settings = {.given = -1};
    TextList operands = {0};
    Options options;
    if (!study_parse(FLAGS, &settings.study, "max_node=200000", argc, argv, &operands, &options, error)) {
        return STATUS_ERROR;
    }
    if (review_takes_many(&settings, &operands)) {
        return review_many(&settings, &operands, &options, error);
    }
    StudyState study;
    MovePath move_path;
    bool ok = study_start(&study, &settings.study, &operands, options, error) &&
              study_check_outputs(&study, &settings.study, PATHS(settings.sgf, settings.html), error) &&
              find_path(&move_path, &study.source, error);
    Status status = ok ? review_game(&study, &move_path, &settings, error) : STATUS_ERROR;
    study_close(&study);
    return status;
}

const Command REVIEW_COMMAND = {
    .name = "review",
    .summary = "find a game's mistakes, missed wins and losing move",
    .usage = SOURCE_USAGE,
    .flags = FLAGS,
    .add_help = source_add_help,
    .examples =
        "  sente review game.psq\n"
        "  sente review games.sgf --game 3 --html review.html --sgf annotated.sgf\n"
        "  sente review results --nodes 20000\n"
        "  sente review round-*.psq\n\n"
        "Several files, a match's folder or --all give a line for each game, and each player's totals.\n",
    .run = run,
};
