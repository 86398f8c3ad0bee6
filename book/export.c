#include "base/heap.h"
#include "book/files.h"
#include "book/games.h"
#include "book/store.h"
#include "book/unfold.h"
#include "book/yixin_db.h"
#include "record/formats/renlib.h"
#include "record/formats/sgf.h"
#include "record/move_tree_game.h"

typedef struct {
    Book *book;
    const BookExport *export;
    Buffer *out;
    Notes *losses;
    int64_t positions;
    int64_t judged;
    YixinWriter writer;
} Exporting;

static bool add_record(void *context, const BookPosition *position, const BookEntry *entry, Error *error) {
    Exporting *work = context;
    yixin_db_add(&work->writer, position, entry);
    return book_report(work->export->progress, BOOK_READING, work->positions++, 0, error);
}

static bool write_database(Exporting *work, Error *error) {
    work->writer = yixin_db_start(work->out);
    if (!book_scan(work->book, work->export->within, add_record, work, error)) {
        return false;
    }
    yixin_db_finish(&work->writer, work->export->compress, work->losses);
    work->positions -= work->writer.lost_positions;
    return true;
}

static bool write_library(Exporting *work, Unfolded *unfolded, Error *error) {
    int shapes = 0;
    for (MoveIndex node = 0; node < unfolded->tree.count; node++) {
        shapes += unfolded->tree.nodes[node].shape != AS_LABEL;
    }
    if (shapes) {
        notes_add(work->losses, "a .lib file has no marks on points but labels: %d left out", shapes);
    }
    const char *encoding = work->export->encoding ? work->export->encoding : unfolded->encoding.bytes;
    return renlib_write_tree(&unfolded->tree, encoding, work->out, error);
}

static bool write_section(Exporting *work, const BookPosition *within, Error *error) {
    bool is_library = work->export->format == BOOK_AS_LIB;
    Unfolded unfolded = {0};
    bool ok = (!is_library || renlib_check_size(within->width, within->height, error)) &&
              book_unfold(work->book, within, work->export->progress, &unfolded, error);
    if (ok && is_library) {
        if (within->rule != RULE_RENJU) {
            notes_add(work->losses, "a .lib file states no rule, so it will be taken for renju and not %s",
                      rule_name(within->rule));
        }
        ok = write_library(work, &unfolded, error);
    } else if (ok) {
        GameTree game = tree_create(within->rule, within->width, within->height);
        move_tree_to_game(&unfolded.tree, &game);
        sgf_write_tree(&game, work->out);
        tree_free(&game);
    }
    work->positions += unfolded.positions;
    work->judged += unfolded.judged;
    unfolded_free(&unfolded);
    return ok;
}

static bool write_sections(Exporting *work, Error *error) {
    BookSection *sections = NULL;
    int count = 0;
    bool ok =
        book_sections(work->book, &sections, &count, error) &&
        (count > 0 || error_set(error, "the book is empty")) &&
        (count == 1 || work->export->format != BOOK_AS_LIB ||
         error_set(error, "the book has several rules or sizes, and a .lib file holds one; choose its rule"));
    for (int i = 0; ok && i < count; i++) {
        BookPosition empty;
        book_position_reset(&empty, sections[i].rule, sections[i].width, sections[i].height);
        ok = write_section(work, &empty, error);
    }
    heap_free(sections);
    return ok;
}

static bool note_games(Exporting *work, Error *error) {
    BookTally tally = {0};
    bool ok = true;
    if (work->export->within) {
        ok = book_count_games(work->book, work->export->within, &tally, error);
    } else {
        sqlite3_stmt *select = store_prepare(work->book, "SELECT count(*) FROM games", error);
        tally.games = select && sqlite3_step(select) == SQLITE_ROW ? sqlite3_column_int64(select, 0) : 0;
        ok = select && store_finish(work->book, select, error);
    }
    if (tally.games) {
        notes_add(work->losses, "games are left out, all but their positions: %.0f", (double)tally.games);
    }
    return ok;
}

static bool write_all(Exporting *work, Error *error) {
    const BookExport *export = work->export;
    bool ok = export->format == BOOK_AS_DB ? write_database(work, error)
              : export->within             ? write_section(work, export->within, error)
                                           : write_sections(work, error);
    if (ok && work->judged) {
        notes_add(work->losses,
                  "only a .db file holds scores and results: those of %.0f positions are left out",
                  (double)work->judged);
    }
    return ok && note_games(work, error);
}

bool book_export(Book *book, const BookExport *export, Buffer *out, int64_t *positions, Notes *losses,
                 Error *error) {
    Exporting work = {.book = book, .export = export, .out = out, .losses = losses};
    buffer_clear(out);
    bool ok = store_hold(book, error) && store_release(book, write_all(&work, error), error);
    if (positions) {
        *positions = work.positions;
    }
    return ok;
}
