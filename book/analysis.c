#include "book/analysis.h"

#include "book/children.h"
#include "engine/foul.h"

#include <string.h>

// For the side that then moves.
static int score_after_move(int score) {
    return score_is_win(score) ? -score - 1 : score_is_loss(score) ? 1 - score : -score;
}

static bool add_line(Book *book, BookPosition *position, const SearchResult *line, const char *weights,
                     Error *error) {
    BookEntry entry = {0};
    Point reply = line->line_length > 1 ? line->line[1] : NO_POINT;
    book_entry_set_search(&entry, score_after_move(line->score), line->depth - 1, reply, weights);
    book_position_play(position, line->move);
    bool ok = book_add(book, position, &entry, error);
    book_position_undo(position, line->move);
    return ok;
}

// A move that is played at once, with no search, has no score.
static bool is_searched(const Board *board, const SearchResult *line) {
    return line->move != NO_POINT && board_is_legal(board, line->move) && line->score != NO_SCORE &&
           (line->depth > 0 || score_is_decisive(line->score));
}

static bool add_lines(Book *book, const Board *board, BookPosition *position, LineList lines, bool restricted,
                      const char *weights, Error *error) {
    BookEntry entry = {0};
    const SearchResult *best = lines.lines;
    // One move that wins is enough, whichever others were left out.
    if (!restricted || score_is_win(best->score)) {
        book_entry_set_search(&entry, best->score, best->depth, best->move, weights);
    }
    bool ok = true;
    for (const SearchResult *line = best; ok && line < best + lines.count; line++) {
        if (is_searched(board, line)) {
            book_entry_add_move(&entry, position, line->move);
            ok = add_line(book, position, line, weights, error);
        }
    }
    return ok && book_add(book, position, &entry, error);
}

bool book_add_lines(Book *book, const Board *board, LineList lines, bool restricted, const char *weights,
                    Error *error) {
    BookPosition position;
    if (lines.count == 0 || !is_searched(board, lines.lines) || !book_position_from_board(&position, board)) {
        return true;
    }
    return book_begin(book, error) &&
           book_end(book, add_lines(book, board, &position, lines, restricted, weights, error), error);
}

static bool is_own(const BookEntry *entry) {
    return entry->proof.outcome || entry->has_backed_up ||
           (entry->search.known && entry->search.bound == BOOK_EXACT &&
            strcmp(entry->search.weights, BOOK_IMPORTED) != 0);
}

// Follows the best moves as far as the book has them.
static bool find_line(Book *book, BookPosition position, const BookChild *child, SearchResult *line,
                      Error *error) {
    int depth = child->entry.search.depth + 1;
    *line = (SearchResult){child->move, book_child_score(child), depth, depth, .line_length = 0};
    BookEntry entry = {0};
    bool ok = true;
    for (Point move = child->move; ok && move != NO_POINT && line->line_length < MAX_PLY;) {
        line->line[line->line_length++] = (int16_t)move;
        book_position_play(&position, move);
        ok = book_get(book, &position, &entry, error);
        move = entry.proof.outcome ? entry.proof.move : entry.search.move;
    }
    book_entry_free(&entry);
    return ok;
}

static bool knows_better(const SearchResult *kept, const SearchResult *found) {
    if (score_is_decisive(found->score)) {
        return score_is_win(found->score) && kept->score > found->score;
    }
    return score_is_decisive(kept->score) || kept->depth > found->depth;
}

// After the lines with a score as good, within the `wanted` best.
static void insert_line(MultiPv *lines, int wanted, const SearchResult *line) {
    int at = lines->count;
    while (at > 0 && lines->lines[at - 1].score < line->score) {
        at--;
    }
    if (at < wanted) {
        lines->count = min_int(lines->count + 1, wanted);
        memmove(lines->lines + at + 1, lines->lines + at, (size_t)(lines->count - 1 - at) * sizeof *line);
        lines->lines[at] = *line;
    }
}

static int find_move(const MultiPv *lines, const BookPosition *position, Point move) {
    int at = 0;
    while (at < lines->count && !book_position_mirrors(position, lines->lines[at].move, move)) {
        at++;
    }
    return at;
}

// Whether the book's line should stand among the lines, whose own for that move it then removes.
static bool make_way(MultiPv *lines, const BookPosition *position, const SearchResult *kept, int depth) {
    int at = find_move(lines, position, kept->move);
    if (at == lines->count) {
        return score_is_win(kept->score) || kept->depth > depth;
    }
    if (!knows_better(kept, &lines->lines[at])) {
        return false;
    }
    memmove(lines->lines + at, lines->lines + at + 1, (size_t)(--lines->count - at) * sizeof *kept);
    return true;
}

bool book_improve_lines(Book *book, const Board *board, const PointSet *excluded, int wanted, MultiPv *lines,
                        Error *error) {
    BookPosition position;
    if (lines->count == 0 || !book_position_from_board(&position, board)) {
        return true;
    }
    // An estimate says nothing against a search that has proven every move lost.
    int depth = score_is_loss(lines->lines[0].score) ? INT16_MAX : lines->lines[0].depth;
    BookChildren children = {0};
    bool ok = book_children(book, &position, &children, error);
    for (int i = 0; ok && i < children.count; i++) {
        const BookChild *child = &children.list[i];
        if (!is_own(&child->entry) || child->move == PASS ||
            (excluded && set_contains(excluded, child->move)) || !board_is_legal(board, child->move)) {
            continue;
        }
        SearchResult kept;
        ok = find_line(book, position, child, &kept, error);
        if (ok && make_way(lines, &position, &kept, depth)) {
            insert_line(lines, min_int(wanted, MAX_LINES), &kept);
        }
    }
    book_children_free(&children);
    return ok;
}
