#include "base/checksum.h"
#include "book/files.h"
#include "book/trees.h"
#include "book/yixin_db.h"
#include "record/formats/encoding.h"
#include "record/formats/format.h"
#include "record/formats/renlib.h"
#include "record/formats/sgf.h"
#include "record/move_tree_game.h"

#include <string.h>

typedef struct {
    Batch *batch;
    const MoveTree *tree;
    BookPosition position;
    BookEntry entry;
    bool moves_only;
    int64_t occupied; // moves onto a stone, which real libraries have
} Walk;

static bool add_branch(Walk *walk, MoveIndex node, Error *error) {
    const MoveTree *tree = walk->tree;
    tree_describe(tree, node, &walk->position, &walk->entry);
    if (walk->moves_only) {
        book_entry_set_comment(&walk->entry, NULL);
    }
    bool ok = batch_add(walk->batch, &walk->position, &walk->entry, error);
    book_entry_free(&walk->entry);
    for (MoveIndex child = tree->nodes[node].first_child; ok && child;
         child = tree->nodes[child].next_sibling) {
        if (tree_move_leads_on(tree, child, &walk->position)) {
            book_position_play(&walk->position, tree->nodes[child].move);
            ok = add_branch(walk, child, error);
            book_position_undo(&walk->position, tree->nodes[child].move);
        } else {
            walk->occupied += !(tree->nodes[child].flags & MOVE_UNPLAYED);
        }
    }
    return ok;
}

static bool add_positions(Walk *walk, Rule rule, Error *error) {
    book_position_reset(&walk->position, rule, walk->tree->width, walk->tree->height);
    return add_branch(walk, ROOT_MOVE, error);
}

static void count_tree(const MoveTree *tree, BookImport *counts) {
    for (MoveIndex node = 0; node < tree->count; node++) {
        bool is_move = node != ROOT_MOVE && !(tree->nodes[node].flags & MOVE_UNPLAYED);
        bool is_leaf = is_move;
        for (MoveIndex at = tree->nodes[node].first_child; is_leaf && at; at = tree->nodes[at].next_sibling) {
            is_leaf = tree->nodes[at].flags & MOVE_UNPLAYED;
        }
        counts->moves += is_move;
        counts->lines += is_leaf;
        counts->comments += *move_tree_comment(tree, node) != '\0';
        counts->labels += *move_tree_label(tree, node) != '\0';
    }
}

// A replacement character in the book would stand for good where the text should be.
static bool require_encoding(const Reading *reading, Error *error) {
    bool is_named = reading->encoding && *reading->encoding;
    return !reading->undecoded || (is_named && !reading->encoding_unknown) ||
           error_set(error, "%s; %s names the one that it has, such as gb2312, gb18030, big5 or windows-1252",
                     reading->encoding_unknown
                         ? "this system does not know the encoding that is named for its text"
                         : "its text is in another encoding than UTF-8",
                     reading->encoding_setting ? reading->encoding_setting : "--encoding");
}

static bool has_wide_text(const MoveTree *tree) {
    for (size_t i = 0; i < tree->texts.length; i++) {
        if (tree->texts.bytes[i] & 0x80) {
            return true;
        }
    }
    return false;
}

static bool add_library(Batch *batch, const Buffer *content, Reading *reading, Error *error) {
    MoveTree tree;
    Walk walk = {.batch = batch, .tree = &tree};
    Rule rule = reading->rule_given ? reading->rule : RULE_RENJU;
    bool ok = renlib_read_tree(content, reading, &tree, error) && require_encoding(reading, error);
    batch->expected = tree.count;
    ok = ok && add_positions(&walk, rule, error) &&
         trees_keep(batch, &tree, rule, has_wide_text(&tree) ? encoding_usual(reading) : NULL, error);
    if (ok && !reading->rule_given) {
        notes_add(&reading->notes, "a library states no rule, so renju is assumed");
    }
    if (ok && walk.occupied) {
        notes_add(&reading->notes,
                  "moves onto a stone are kept only for export, with all that follows them: %.0f",
                  (double)walk.occupied);
    }
    count_tree(&tree, batch->counts);
    move_tree_free(&tree);
    return ok;
}

static bool add_record(void *context, const BookPosition *position, const BookEntry *entry, Error *error) {
    Batch *batch = context;
    batch->counts->records++;
    batch->counts->comments += entry->comment != NULL;
    batch->counts->labels += entry->mark_count;
    return batch_add(batch, position, entry, error);
}

static bool add_database(Batch *batch, const Buffer *content, Reading *reading, Error *error) {
    return yixin_db_read(content, reading, add_record, batch, &batch->expected, error) &&
           require_encoding(reading, error);
}

static bool add_visit(Book *book, const BookPosition *position, int64_t game, Result result, Error *error) {
    BookKey key;
    sqlite3_stmt *insert =
        store_prepare_for(book, "INSERT INTO new_visits VALUES (?, ?, ?)", position, &key, error);
    if (insert) {
        sqlite3_bind_int64(insert, 2, game);
        sqlite3_bind_int(insert, 3, (int)result);
    }
    return store_run(book, insert, error);
}

// `tree` is that of the game alone, so its first moves are the main line.
static bool add_played_game(Book *book, const GameTree *game, const MoveTree *tree, Error *error) {
    Buffer sgf = {0};
    sgf_write_tree(game, &sgf);
    int64_t checksum = (int64_t)checksum_add(CHECKSUM_START, sgf.bytes, sgf.length);
    sqlite3_stmt *insert = store_prepare(book, "INSERT INTO new_games VALUES (?, ?)", error);
    if (insert) {
        sqlite3_bind_int64(insert, 1, checksum);
        sqlite3_bind_text(insert, 2, sgf.bytes, -1, SQLITE_STATIC);
    }
    BookPosition position;
    book_position_reset(&position, game->rule, game->width, game->height);
    Result result = tree_result(game);
    bool ok = store_run(book, insert, error) && add_visit(book, &position, checksum, result, error);
    for (MoveIndex node = tree->nodes[ROOT_MOVE].first_child;
         ok && node && tree_move_leads_on(tree, node, &position); node = tree->nodes[node].first_child) {
        book_position_play(&position, tree->nodes[node].move);
        ok = add_visit(book, &position, checksum, result, error);
    }
    buffer_free(&sgf);
    return ok;
}

// Such a record is a game, and its comments are an engine's remarks on each move, which belong to it alone.
static bool is_timed(const GameTree *game) {
    return tree_end(game)->time_ms != NO_TIME;
}

static bool add_game(Batch *batch, GameTree *game, Reading *reading, Error *error) {
    MoveTree tree = move_tree_create(game->width, game->height);
    if (move_tree_add_game(&tree, game) > 0) {
        reading_note(reading, "a line is kept only up to where it removes a stone, or to %d moves",
                     MAX_TREE_DEPTH - 1);
    }
    Walk walk = {.batch = batch, .tree = &tree, .moves_only = is_timed(game)};
    BookImport own = {0};
    count_tree(&tree, &own);
    bool is_annotated = own.lines > 1 || own.labels > 0 || (own.comments > 0 && !walk.moves_only);
    bool was_played = !is_annotated || walk.moves_only || tree_result(game) != RESULT_UNKNOWN ||
                      *node_text(game->root, "PB") || *node_text(game->root, "PW");
    // The game is filed under the rule that was assumed, and must come back with it.
    tree_set_rule(game, game->rule);
    bool ok = add_positions(&walk, game->rule, error) &&
              (!is_annotated || trees_keep(batch, &tree, game->rule, NULL, error)) &&
              (!was_played || add_played_game(batch->book, game, &tree, error));
    if (is_annotated) {
        count_tree(&tree, batch->counts);
    }
    batch->counts->games += was_played;
    move_tree_free(&tree);
    return ok;
}

static bool add_games(Batch *batch, Reading *reading, Error *error) {
    bool ok = require_encoding(reading, error);
    if (reading->overridden) {
        notes_add(&reading->notes, "its text is read as %.40s, though it fits the encoding that it declares",
                  encoding_usual(reading));
    }
    int assumed = 0;
    Rule rule = reading->rule;
    for (int i = 0; ok && i < reading->collection.count; i++) {
        GameTree *game = &reading->collection.games[i];
        reading->current = i;
        assumed += !game->rule_known;
        rule = game->rule_known ? rule : game->rule;
        ok = tree_require_rule(game, error) && add_game(batch, game, reading, error);
    }
    if (ok && assumed) {
        notes_add(&reading->notes, "%s is assumed where it states no rule", rule_name(rule));
    }
    return ok;
}

bool book_import_games(Book *book, Reading *reading, const BookProgress *progress, BookImport *counts,
                       Error *error) {
    Batch batch = {.book = book, .progress = progress, .counts = counts};
    return batch_begin(&batch, error) && batch_end(&batch, add_games(&batch, reading, error), error);
}

static bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && text_equals(dot, extension);
}

static bool add_file(Batch *batch, Buffer *content, const char *name, Reading *reading, Error *error) {
    if (book_has_magic(content->bytes, content->length)) {
        return error_set(error, "it is a book or another SQLite database; `sente book merge` adds a book");
    }
    // The content decides, and the name only where the content does not.
    bool is_database = yixin_db_recognises(content);
    if (!is_database && renlib_claims(content, has_extension(name, ".lib"))) {
        return add_library(batch, content, reading, error);
    }
    if (is_database || has_extension(name, ".db")) {
        return add_database(batch, content, reading, error);
    }
    return format_read(content, name, reading, error) && add_games(batch, reading, error);
}

bool book_import(Book *book, Buffer *content, const char *name, Reading *reading,
                 const BookProgress *progress, BookImport *counts, Error *error) {
    Batch batch = {.book = book, .progress = progress, .counts = counts};
    return batch_begin(&batch, error) &&
           batch_end(&batch, add_file(&batch, content, name, reading, error), error);
}
