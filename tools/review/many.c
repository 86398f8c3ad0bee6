// `sente review` of several games: a line for each, and the totals of each player.
#include "base/file_system.h"
#include "base/heap.h"
#include "record/escape.h"
#include "record/formats/sgf.h"
#include "study/review_record.h"
#include "study/review_totals.h"
#include "tools/cli/progress.h"
#include "tools/cli/system.h"
#include "tools/match/archive.h"
#include "tools/review/review.h"

#include <stdlib.h>

typedef struct {
    const ReviewSettings *settings;
    const Options *options;
    StudyBook *book;
    SourceSettings source;
    Progress progress;
    int done;
    ReviewTotals totals;
    Buffer json;
    JsonWriter writer;
    Buffer sgf;
} Batch;

static bool is_folder(const char *path) {
    return native_entry(path).kind == ENTRY_FOLDER;
}

bool review_takes_many(const ReviewSettings *settings, const TextList *operands) {
    return settings->all || (operands->count > 0 && is_folder(operands->items[0])) ||
           (operands->count > 1 && source_names_a_file(operands->items[0]) &&
            source_names_a_file(operands->items[1]));
}

static bool check_flags(const ReviewSettings *settings, const TextList *operands, Error *error) {
    const SourceSettings *source = &settings->study.source;
    if (settings->html || source->game || source->move || source->black || source->white || source->side) {
        return error_set(error,
                         "--html, --game, --move, --black, --white and --side are for one game of one file");
    }
    return operands->count > 0 || error_set(error, "--all needs a file");
}

static bool read_games(const Batch *batch, const char *operand, Reading *reading, Error *error) {
    const StudySettings *study = &batch->settings->study;
    const Paths *engine = &batch->options->paths;
    if (is_folder(operand) && !archive_exists(operand)) {
        return error_set(error, "%s is not the --out folder of a match; name the records in it", operand);
    }
    Path path = is_folder(operand) ? archive_collection_path(operand) : path_join("", operand);
    return file_check_outputs(PATHS(batch->settings->sgf),
                              PATHS(path.text, study->options_file, engine->weights, engine->library),
                              study->force, error) &&
           source_start_reading(&batch->source, reading, error) &&
           source_read_file(&batch->source, path.text, reading, error) &&
           source_require_rules(path.text, reading->collection.games, reading->collection.count, error);
}

static void write_game(JsonWriter *writer, const char *file, int number, const char *title,
                       const ReviewReport *report) {
    const Review *review = report->review;
    json_begin_object(writer, NULL);
    json_write_string(writer, "file", file);
    json_write_integer(writer, "game", number);
    json_write_string(writer, "title", *title ? title : NULL);
    json_write_string(writer, "black_player", report->players[BLACK]);
    json_write_string(writer, "white_player", report->players[WHITE]);
    review_write_verdict(writer, review);
    json_end_object(writer);
}

// `number` is what --game would choose it by.
static void report_game(Batch *batch, const char *file, int number, const char *title,
                        const ReviewReport *report) {
    review_totals_add(&batch->totals, report);
    if (batch->settings->study.json) {
        write_game(&batch->writer, file, number, title, report);
        return;
    }
    Buffer line = {0};
    escape_line(file, &line);
    buffer_print(&line, " #%d, ", number);
    escape_line(title, &line);
    buffer_add(&line, *title ? ", " : "");
    review_add_players(&line, report);
    buffer_add(&line, ": ");
    review_add_summary(&line, report->review);
    buffer_add_char(&line, '\n');
    progress_clear(&batch->progress);
    print_buffer(&line);
}

// Each game has an analyst of its own, so that its verdict is the one that it would get alone.
static bool review_one(Batch *batch, const char *file, int number, GameTree *tree, Error *error) {
    Options options = *batch->options;
    options.rule = tree->rule;
    StudyState study = {.analyst = analyst_create(&options, error)};
    if (!study.analyst) {
        return false;
    }
    study_book_attach(batch->book, study.analyst);
    study_catch_interrupts(&study);
    Board *board = heap_require(board_create(tree->rule, tree->width, tree->height));
    MovePath move_path;
    Review review = {0};
    if (!review_find_path(&move_path, tree, tree_end(tree), board)) {
        progress_clear(&batch->progress);
        fprintf(stderr, "%s: game %d has no moves to review\n", file, number);
    } else if (review_run(&review, study.analyst, board, move_path.moves, move_path.length,
                          review_opening(batch->settings, tree, &move_path), NULL)) {
        // Only the annotated games show the opening's grades.
        OpeningReview decisions = {0};
        if (batch->settings->sgf) {
            review_judge_opening(batch->settings, study.analyst, tree, &move_path, &decisions);
        }
        ReviewReport report = review_report_of(&review, &decisions, board, tree);
        report_game(batch, file, number, node_text(tree->root, "GN"), &report);
        study_book_add_review(batch->book, study.analyst, &review, board);
        study_book_add_game(batch->book, tree);
        review_annotate(&review, report.decisions, &move_path);
    }
    if (batch->settings->sgf) {
        sgf_write_tree(tree, &batch->sgf);
    }
    review_free(&review);
    board_destroy(board);
    study_close(&study);
    return true;
}

static bool review_all(Batch *batch, const TextList *operands, Reading *readings, Error *error) {
    bool ok = true;
    for (int file = 0; file < operands->count; file++) {
        for (int i = 0; ok && i < readings[file].collection.count && !system_interrupted(); i++) {
            ok = review_one(batch, operands->items[file], i + 1, &readings[file].collection.games[i], error);
            batch->done++;
            if (progress_due(&batch->progress)) {
                progress_show(&batch->progress, batch->done, "");
            }
        }
    }
    progress_clear(&batch->progress);
    return ok;
}

static void print_totals(Batch *batch) {
    if (batch->settings->study.json) {
        json_end_array(&batch->writer);
        review_totals_write(&batch->writer, "players", &batch->totals);
        json_end_object(&batch->writer);
        buffer_add_char(&batch->json, '\n');
        fputs(batch->json.bytes, stdout);
    } else {
        Buffer text = {0};
        buffer_add_char(&text, '\n');
        review_totals_add_text(&text, &batch->totals);
        print_buffer(&text);
    }
}

Status review_many(const ReviewSettings *settings, const TextList *operands, const Options *options,
                   Error *error) {
    Batch batch = {.settings = settings,
                   .options = options,
                   .source = settings->study.source,
                   .writer = {.out = &batch.json, .indented_depth = 2}};
    json_begin_format(&batch.writer, NULL, "sente-reviews", 1);
    json_begin_array(&batch.writer, "games");
    // All are read first, so that a bad file does not end the work halfway.
    Reading *readings = heap_allocate((size_t)operands->count + 1, sizeof *readings);
    bool ok = check_flags(settings, operands, error) &&
              study_book_check_outputs(options, PATHS(settings->sgf), error) &&
              study_book_open(&batch.book, options, error) &&
              study_book_choose_defaults(batch.book, &batch.source, error);
    int games = 0;
    for (int i = 0; ok && i < operands->count; i++) {
        ok = read_games(&batch, operands->items[i], &readings[i], error);
        games += readings[i].collection.count;
    }
    batch.progress = progress_start("games", 0, games);
    ok = ok && review_all(&batch, operands, readings, error);
    if (ok) {
        print_totals(&batch);
        ok = !settings->sgf || system_interrupted() ||
             file_save(settings->sgf, &batch.sgf, settings->study.force, error);
    }
    ok = ok && study_book_check(batch.book, error);
    study_book_close(batch.book);
    for (int i = 0; i < operands->count; i++) {
        reading_free(&readings[i]);
    }
    free(readings);
    review_totals_free(&batch.totals);
    buffer_free(&batch.json);
    buffer_free(&batch.sgf);
    return !ok ? STATUS_ERROR : system_interrupted() ? STATUS_INTERRUPTED : STATUS_OK;
}
