#include "book/view.h"

#include "base/heap.h"
#include "base/utf8.h"
#include "study/wording.h"

#include <string.h>

enum { MAX_COMMENT_BYTES = 120 };

static const char *const OUTCOME_WORDS[] = {NULL, "win", "loss", "draw"};
static const char *const BOUND_WORDS[] = {NULL, "upper", "lower", "exact"};
static const char *const SHAPE_WORDS[MARK_SHAPES] = {"label", "triangle", "square", "circle", "cross"};
static const char *const FLAG_WORDS[] = {"marked", "start", "forced", "excluded", NULL};

bool book_view(Book *book, const Board *board, int game_limit, BookView *view, Error *error) {
    *view = (BookView){.board = board};
    BookPosition *position = &view->position;
    bool ok = (book_position_from_board(position, board) ||
               error_set(error, "a book holds no position with dead stones")) &&
              book_children(book, position, &view->children, error) &&
              book_count_games(book, position, &view->tally, error) &&
              book_list_games(book, position, game_limit, &view->games, error);
    view->tallies = heap_allocate((size_t)view->children.count + 1, sizeof *view->tallies);
    for (int i = 0; ok && i < view->children.count; i++) {
        book_position_play(position, view->children.list[i].move);
        ok = book_count_games(book, position, &view->tallies[i], error);
        book_position_undo(position, view->children.list[i].move);
    }
    return ok;
}

void book_view_free(BookView *view) {
    book_children_free(&view->children);
    collection_free(&view->games);
    heap_free(view->tallies);
    view->tallies = NULL;
}

// An entry's results, for the side to move or for the side whose move led to it.
typedef struct {
    int score; // or NO_SCORE
    BookOutcome proven;
    BookOutcome claimed;
    int claimed_plies; // or 0
} Verdict;

static BookOutcome reversed(BookOutcome outcome) {
    return outcome == BOOK_WIN ? BOOK_LOSS : outcome == BOOK_LOSS ? BOOK_WIN : outcome;
}

static Verdict verdict_of_position(const BookEntry *entry) {
    return (Verdict){book_entry_score(entry), entry->proof.outcome, entry->claim.outcome,
                     entry->claim.score ? score_plies(entry->claim.score) : 0};
}

static Verdict verdict_of_move(const BookChild *child) {
    Verdict after = verdict_of_position(&child->entry);
    return (Verdict){book_child_score(child), reversed(after.proven), reversed(after.claimed),
                     child->entry.claim.score ? after.claimed_plies + 1 : 0};
}

static bool has_length(Verdict verdict) {
    return verdict.proven != BOOK_DRAW && score_plies(verdict.score) < BOOK_MANY_PLIES;
}

// "62%", "win in 5", "win", or "win in 5?" for a claim.
static void add_verdict(Buffer *out, Verdict verdict) {
    if (verdict.proven && !has_length(verdict)) {
        buffer_add(out, OUTCOME_WORDS[verdict.proven]);
    } else if (verdict.claimed && !verdict.proven) {
        buffer_add(out, OUTCOME_WORDS[verdict.claimed]);
        if (verdict.claimed_plies) {
            buffer_print(out, " in %d", verdict.claimed_plies);
        }
        buffer_add_char(out, '?');
    } else if (verdict.score != NO_SCORE) {
        buffer_add(out, score_name(verdict.score).text);
    }
}

// A file's text must not steer the terminal.
static void add_safely(Buffer *out, const char *text, const char *line_break) {
    while (*text) {
        int length = utf8_length(text);
        if (length && !utf8_is_control(text) && *text != '\n') {
            buffer_add_bytes(out, text, (size_t)length);
        } else {
            buffer_add(out, *text == '\n' ? line_break : length ? " " : "?");
        }
        text += max_int(length, 1);
    }
}

static void add_tally(Buffer *out, const BookTally *tally, Colour side) {
    buffer_print(out, "+%.0f =%.0f -%.0f", (double)tally->results[result_win_for(side)],
                 (double)tally->results[RESULT_DRAW], (double)tally->results[result_win_for(opponent(side))]);
}

static void pad_to(Buffer *row, size_t width) {
    do {
        buffer_add_char(row, ' ');
    } while (row->length < width);
}

static void add_remarks(Buffer *row, const BookView *view, const BookChild *child) {
    const char *label = book_entry_label(&view->children.entry, &view->position, child->move);
    if (*label) {
        buffer_add_char(row, '[');
        add_safely(row, label, " ");
        buffer_add(row, "] ");
    }
    for (int i = 0; FLAG_WORDS[i]; i++) {
        if (child->entry.flags >> i & 1) {
            buffer_print(row, "(%s) ", FLAG_WORDS[i]);
        }
    }
    // The whole of a long comment shows at its own position.
    const char *comment = child->entry.comment ? child->entry.comment : "";
    char start[MAX_COMMENT_BYTES + 1];
    utf8_copy(start, sizeof start, comment);
    add_safely(row, start, " / ");
    buffer_add(row, strlen(comment) > MAX_COMMENT_BYTES ? "..." : "");
}

static void add_row(Buffer *out, const BookView *view, int index) {
    enum { SCORE_AT = 6, DEPTH_AT = 20, GAMES_AT = 27, RESULTS_AT = 34, REMARKS_AT = 50 };
    const BookChild *child = &view->children.list[index];
    const BookTally *tally = &view->tallies[index];
    Buffer row = {0};
    buffer_add(&row, point_name(child->move).text);
    pad_to(&row, SCORE_AT);
    add_verdict(&row, verdict_of_move(child));
    pad_to(&row, DEPTH_AT);
    if (child->entry.search.known && !child->entry.proof.outcome) {
        buffer_add_integer(&row, child->entry.search.depth + 1);
    }
    pad_to(&row, GAMES_AT);
    if (tally->games) {
        buffer_add_integer(&row, tally->games);
        pad_to(&row, RESULTS_AT);
        add_tally(&row, tally, view->position.side);
    }
    pad_to(&row, REMARKS_AT);
    add_remarks(&row, view, child);
    buffer_print(out, "%s\n", text_trim(row.bytes));
    buffer_free(&row);
}

// The move that goes with the position's score.
static Point best_move(const BookView *view) {
    const BookEntry *entry = &view->children.entry;
    for (int i = 0; i < view->children.count && entry->has_backed_up && !entry->proof.outcome; i++) {
        if (book_child_score(&view->children.list[i]) == entry->backed_up) {
            return view->children.list[i].move;
        }
    }
    return entry->proof.outcome ? entry->proof.move : entry->search.move;
}

static void add_summary(Buffer *out, const BookView *view) {
    const BookEntry *entry = &view->children.entry;
    Verdict verdict = verdict_of_position(entry);
    buffer_print(out, "%s to move", side_name(view->position.side));
    buffer_add(out, verdict.score != NO_SCORE || verdict.claimed ? ": " : "");
    add_verdict(out, verdict);
    if (best_move(view) != NO_POINT) {
        buffer_print(out, ", best %s", point_name(best_move(view)).text);
    }
    if (entry->has_backed_up && !verdict.proven) {
        buffer_add(out, " (backed up)");
    } else if (entry->search.known && !verdict.proven) {
        buffer_print(out, " (depth %d, ", entry->search.depth);
        add_safely(out, entry->search.weights, " ");
        buffer_add_char(out, ')');
    }
    buffer_add(out, entry->found ? ".\n" : ". The book does not have this position.\n");
    if (entry->comment) {
        add_safely(out, entry->comment, "\n");
        buffer_add_char(out, '\n');
    }
}

static void add_games(Buffer *out, const BookView *view) {
    static const char *const RESULTS[] = {"*", "1-0", "0-1", "1/2-1/2"};
    buffer_print(out, "\n%.0f game%s, ", (double)view->tally.games, view->tally.games == 1 ? "" : "s");
    add_tally(out, &view->tally, view->position.side);
    buffer_print(out, " for %s\n", side_name(view->position.side));
    for (int i = 0; i < view->games.count; i++) {
        const GameTree *game = &view->games.games[i];
        const char *black = node_text(game->root, "PB");
        const char *white = node_text(game->root, "PW");
        Buffer row = {0};
        buffer_print(&row, "%s - %s, %s, %d moves %s", *black ? black : "?", *white ? white : "?",
                     RESULTS[tree_result(game)], node_move_number(tree_end(game)),
                     node_text(game->root, "DT"));
        buffer_add(out, "  ");
        add_safely(out, text_trim(row.bytes), " ");
        buffer_add_char(out, '\n');
        buffer_free(&row);
    }
}

void book_view_add_text(const BookView *view, Buffer *out) {
    add_summary(out, view);
    if (view->children.count) {
        buffer_add(out, "\nMove  Score         Depth  Games  Results         Comment\n");
    }
    for (int i = 0; i < view->children.count; i++) {
        if (view->children.list[i].mirror_of == NO_POINT) {
            add_row(out, view, i);
        }
    }
    if (view->tally.games) {
        add_games(out, view);
    }
}

static void write_results(JsonWriter *writer, const BookEntry *entry, Verdict verdict) {
    if (verdict.score != NO_SCORE && (!verdict.proven || has_length(verdict))) {
        json_write_score(writer, verdict.score);
    }
    json_write_string(writer, "proven", OUTCOME_WORDS[verdict.proven]);
    json_write_string(writer, "claimed", OUTCOME_WORDS[verdict.claimed]);
    if (verdict.claimed_plies) {
        json_write_integer(writer, "claimed_in", verdict.claimed_plies);
    }
    json_write_string(writer, "comment", entry->comment);
    json_begin_array(writer, "flags");
    for (int i = 0; FLAG_WORDS[i]; i++) {
        if (entry->flags >> i & 1) {
            json_write_string(writer, NULL, FLAG_WORDS[i]);
        }
    }
    json_end_array(writer);
}

static void write_tally(JsonWriter *writer, const BookTally *tally) {
    json_begin_object(writer, "games");
    json_write_integer(writer, "count", tally->games);
    for (Result result = RESULT_BLACK_WINS; result <= RESULT_DRAW; result++) {
        json_write_integer(writer, result_word(result), tally->results[result]);
    }
    json_end_object(writer);
}

static void write_position(JsonWriter *writer, const BookView *view) {
    const BookEntry *entry = &view->children.entry;
    json_write_boolean(writer, "found", entry->found);
    write_results(writer, entry, verdict_of_position(entry));
    json_write_point(writer, "best", best_move(view));
    if (entry->search.known) {
        json_begin_object(writer, "search");
        json_write_integer(writer, "score", entry->search.score);
        json_write_integer(writer, "depth", entry->search.depth);
        json_write_string(writer, "bound", BOUND_WORDS[entry->search.bound]);
        json_write_string(writer, "weights", entry->search.weights);
        json_end_object(writer);
    }
    json_begin_array(writer, "marks");
    for (int i = 0; i < entry->mark_count; i++) {
        const BookMark *mark = &entry->marks[i];
        json_begin_object(writer, NULL);
        json_write_point(writer, "point", mark->point);
        json_write_string(writer, "shape", SHAPE_WORDS[mark->shape]);
        json_write_string(writer, "text", *mark->text ? mark->text : NULL);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_move(JsonWriter *writer, const BookView *view, int index) {
    const BookChild *child = &view->children.list[index];
    const char *label = book_entry_label(&view->children.entry, &view->position, child->move);
    json_begin_object(writer, NULL);
    json_write_point(writer, "move", child->move);
    json_write_point(writer, "mirror_of", child->mirror_of);
    json_write_string(writer, "label", *label ? label : NULL);
    json_write_boolean(writer, "found", child->entry.found);
    write_results(writer, &child->entry, verdict_of_move(child));
    if (child->entry.search.known) {
        json_write_integer(writer, "depth", child->entry.search.depth + 1);
    }
    write_tally(writer, &view->tallies[index]);
    json_end_object(writer);
}

void book_view_write(const BookView *view, JsonWriter *writer) {
    json_begin_study(writer, "sente-book-position", view->board);
    write_position(writer, view);
    write_tally(writer, &view->tally);
    json_begin_array(writer, "moves");
    for (int i = 0; i < view->children.count; i++) {
        write_move(writer, view, i);
    }
    json_end_array(writer);
    json_begin_array(writer, "records");
    for (int i = 0; i < view->games.count; i++) {
        const GameTree *game = &view->games.games[i];
        json_begin_object(writer, NULL);
        json_write_string(writer, "black", node_text(game->root, "PB"));
        json_write_string(writer, "white", node_text(game->root, "PW"));
        json_write_string(writer, "date", node_text(game->root, "DT"));
        json_write_string(writer, "result", result_word(tree_result(game)));
        json_write_integer(writer, "moves", node_move_number(tree_end(game)));
        json_end_object(writer);
    }
    json_end_array(writer);
    json_end_object(writer);
}
