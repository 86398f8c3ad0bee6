#include "book/analysis.h"

#include "base/heap.h"
#include "book/children.h"
#include "engine/foul.h"

#include <limits.h>
#include <string.h>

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
    return entry->proof.outcome || entry->has_backed_up || book_search_is_own(&entry->search);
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

// Every line that is in question, with one for each move.
typedef struct {
    BookPosition position;
    int count;
    SearchResult *lines;
    int least_depth; // for a move that the search has not listed
} Candidates;

static void offer(Candidates *candidates, const SearchResult *kept) {
    for (SearchResult *line = candidates->lines; line < candidates->lines + candidates->count; line++) {
        if (book_position_mirrors(&candidates->position, line->move, kept->move)) {
            *line = knows_better(kept, line) ? *kept : *line;
            return;
        }
    }
    if (score_is_win(kept->score) ||
        (!score_is_loss(kept->score) && kept->depth >= candidates->least_depth)) {
        candidates->lines[candidates->count++] = *kept;
    }
}

static int score_of(const SearchResult *line) {
    return line->score;
}

static int trust_in(const SearchResult *line) {
    return score_is_decisive(line->score) ? line->score : line->depth;
}

// Keeps the order of equals.
static void sort_by(SearchResult *lines, int count, int (*worth)(const SearchResult *line)) {
    for (int next = 1; next < count; next++) {
        SearchResult line = lines[next];
        int at = next;
        for (; at > 0 && worth(&lines[at - 1]) < worth(&line); at--) {
            lines[at] = lines[at - 1];
        }
        lines[at] = line;
    }
}

// A deeper search has weighed all moves, so a shallower one that favours another has missed something.
static void defer_to(const BookSearch *deeper, Candidates *candidates) {
    for (SearchResult *line = candidates->lines; line < candidates->lines + candidates->count; line++) {
        if (!score_is_decisive(line->score) && line->depth < deeper->depth &&
            !book_position_mirrors(&candidates->position, line->move, deeper->move)) {
            line->score = min_int(line->score, deeper->score - 1);
        }
    }
    sort_by(candidates->lines, candidates->count, trust_in);
}

bool book_improve_lines(Book *book, const Board *board, const PointSet *excluded, int wanted, MultiPv *lines,
                        Error *error) {
    Candidates candidates = {.count = lines->count};
    if (lines->count == 0 || !book_position_from_board(&candidates.position, board)) {
        return true;
    }
    BookChildren children = {0};
    bool ok = book_children(book, &candidates.position, &children, error);
    const SearchResult *best = lines->lines;
    // An estimate says nothing against a search that has proven every move lost.
    candidates.least_depth = score_is_loss(best->score) ? INT_MAX : best->depth + 1;
    candidates.lines = heap_allocate((size_t)lines->count + (size_t)children.count, sizeof *best);
    memcpy(candidates.lines, best, (size_t)lines->count * sizeof *best);
    for (int i = 0; ok && i < children.count; i++) {
        const BookChild *child = &children.list[i];
        if (is_own(&child->entry) && child->move != PASS &&
            !(excluded && set_contains(excluded, child->move)) && board_is_legal(board, child->move)) {
            SearchResult kept;
            ok = find_line(book, candidates.position, child, &kept, error);
            offer(&candidates, &kept);
        }
    }
    sort_by(candidates.lines, candidates.count, score_of);
    const BookSearch *search = &children.entry.search;
    if (!excluded && search->move != NO_POINT && search->depth > best->depth) {
        defer_to(search, &candidates);
    }
    lines->count = min_int(candidates.count, min_int(wanted, MAX_LINES));
    sort_by(candidates.lines, lines->count, score_of);
    memcpy(lines->lines, candidates.lines, (size_t)lines->count * sizeof *best);
    heap_free(candidates.lines);
    book_children_free(&children);
    return ok;
}
