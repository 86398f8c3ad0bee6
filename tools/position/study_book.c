#include "tools/position/study_book.h"

#include "base/heap.h"
#include "base/platform.h"
#include "book/analysis.h"
#include "book/choice.h"
#include "book/files.h"
#include "book/view.h"
#include "record/formats/sgf.h"

// A kill during a long analysis loses no more than this.
enum { SAVE_INTERVAL_US = 10000000 };

struct StudyBook {
    AnalystBook hook; // comes first
    Book *book;
    int64_t saved_us;
    bool failed;
    Error error;
};

static bool is_usable(const StudyBook *book) {
    return book && !book->failed;
}

static void add_lines(StudyBook *book, const Analyst *analyst, const Board *board, LineList lines,
                      bool restricted) {
    if (is_usable(book) && book_takes_searches(&analyst->options.search)) {
        WeightsName weights = player_weights_name(analyst->player, board->rule);
        book->failed = !book_add_lines(book->book, board, lines, restricted, weights.text, &book->error);
        book->saved_us = platform_now_us();
    }
}

static void consult(const Analyst *analyst, const LinesQuestion *question, bool final, MultiPv *lines) {
    StudyBook *book = (StudyBook *)analyst->book;
    if (final || platform_now_us() - book->saved_us >= SAVE_INTERVAL_US) {
        add_lines(book, analyst, question->board, multi_pv_list(lines), question->excluded != NULL);
    }
    book->failed = book->failed || !book_improve_lines(book->book, question->board, question->excluded,
                                                       question->wanted, lines, &book->error);
}

Book *book_open_to_add(const char *path, Error *error) {
    if (file_exists(path)) {
        return book_open(path, BOOK_WRITE, error);
    }
    return file_check_outputs(PATHS(path), PATHS(NULL), true, error)
               ? book_open(path, BOOK_WRITE_LATER, error)
               : NULL;
}

bool study_book_open(StudyBook **book, const Options *options, Error *error) {
    *book = NULL;
    Book *opened = *options->paths.book ? book_open_to_add(options->paths.book, error) : NULL;
    if (opened) {
        *book = heap_allocate(1, sizeof **book);
        **book = (StudyBook){{consult}, opened, platform_now_us(), .failed = false};
    }
    return opened || !*options->paths.book;
}

void study_book_close(StudyBook *book) {
    if (book) {
        book_close(book->book);
        heap_free(book);
    }
}

bool study_book_check(const StudyBook *book, Error *error) {
    return !book || !book->failed || error_set(error, "%s", book->error.text);
}

bool study_book_check_outputs(const Options *options, PathList outputs, Error *error) {
    const char *book = options->paths.book;
    for (int i = 0; *book && i < outputs.count; i++) {
        if (outputs.paths[i] && file_is_same(outputs.paths[i], book)) {
            return error_set(error, "%s is the book, which is never replaced; name another file", book);
        }
    }
    return true;
}

void study_book_attach(StudyBook *book, Analyst *analyst) {
    analyst->book = book ? &book->hook : NULL;
}

// Whether it is one that the flags allow.
static bool fits(const BookSection *section, const SourceSettings *settings, const Reading *given) {
    return (!settings->rule || section->rule == given->rule) &&
           (!settings->size || (section->width == given->width && section->height == given->height));
}

bool source_follow_book(SourceSettings *settings, Book *book, Error *error) {
    Reading given;
    BookSection *sections = NULL;
    int count = 0;
    bool ok = source_start_reading(settings, &given, error) && book_sections(book, &sections, &count, error);
    const BookSection *usual = NULL;
    bool one_rule = true;
    bool one_size = true;
    for (int i = 0; ok && i < count; i++) {
        if (fits(&sections[i], settings, &given)) {
            usual = usual ? usual : &sections[i];
            one_rule &= sections[i].rule == usual->rule;
            one_size &= sections[i].width == usual->width && sections[i].height == usual->height;
        }
    }
    if (usual) {
        settings->usual_rule = one_rule ? usual->rule : RULE_FREESTYLE;
        settings->usual_width = one_size ? usual->width : 0;
        settings->usual_height = one_size ? usual->height : 0;
    }
    heap_free(sections);
    return ok;
}

bool study_book_choose_defaults(StudyBook *book, SourceSettings *settings, Error *error) {
    return !book || source_follow_book(settings, book->book, error);
}

void study_book_describe(StudyBook *book, const Board *board, Buffer *out) {
    if (!is_usable(book)) {
        return;
    }
    BookView view;
    book->failed = !book_view(book->book, board, 0, &view, &book->error);
    if (!book->failed && (view.children.entry.found || view.children.count)) {
        buffer_add(out, "In the book: ");
        book_view_add_text(&view, out);
        buffer_add_char(out, '\n');
    }
    book_view_free(&view);
}

Point study_book_choose(StudyBook *book, const Board *board) {
    SearchResult choice = {.move = NO_POINT};
    if (is_usable(book)) {
        book->failed = !book_choose(book->book, board, NULL, &choice, &book->error);
    }
    return choice.move;
}

void study_book_add_game(StudyBook *book, const GameTree *game) {
    if (!is_usable(book)) {
        return;
    }
    Buffer sgf = {0};
    Reading reading = {.rule_given = true, .rule = game->rule};
    sgf_write_tree(game, &sgf);
    book->failed = !book_import(book->book, &sgf, ".sgf", &reading, NULL, &(BookImport){0}, &book->error);
    reading_free(&reading);
    buffer_free(&sgf);
}

void study_book_add_review(StudyBook *book, const Analyst *analyst, const Review *review, Board *board) {
    const int start = board->ply;
    for (int index = 0; book && index < review->count; index++) {
        const ReviewedMove *move = &review->moves[index];
        SearchResult best = *reviewed_best(move);
        // The position is searched as deeply as the moves that were not played are.
        if (move->other.move != NO_POINT && !score_is_decisive(move->other.score)) {
            best.depth = min_int(best.depth, move->other.depth);
        }
        if (index >= review->opening) {
            add_lines(book, analyst, board, (LineList){.lines = &best, .count = 1}, false);
        }
        board_play(board, move->played.move);
    }
    board_undo_to(board, start);
}
