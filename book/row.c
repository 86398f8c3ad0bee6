#include "book/row.h"

#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// In the order of ROW_COLUMNS. What an entry lacks is NULL.
typedef enum {
    KEY,
    MOVES,
    SCORE,
    DEPTH,
    BOUND,
    BEST,
    WEIGHTS,
    BACKED_UP,
    PROOF,
    PROOF_MOVE,
    CLAIM,
    CLAIM_SCORE,
    CLAIM_DEPTH,
    FLAGS,
    COMMENT,
    MARKS,
} Column;

// A point is stored as 256 (x + 1) + y + 1, no point as 0, and a pass as 1.
enum { POINT_BYTES = 2, MARK_HEADER = POINT_BYTES + 1 };

// What a .db file has room for.
enum { MAX_KEPT_DEPTH = INT16_MAX / 4 };

typedef struct {
    sqlite3_stmt *statement;
    const BookPosition *position;
    Symmetry symmetry; // from the points that are given to those that are wanted
    bool ok;
} Row;

static int encode_point(const Row *row, Point point) {
    point = symmetry_apply(row->symmetry, point, row->position->width, row->position->height);
    return point == NO_POINT || point == PASS ? point : (point_x(point) + 1) << 8 | (point_y(point) + 1);
}

// Whatever an entry holds, its row must be one that can be read.
static int encode_move(const Row *row, Point move) {
    return encode_point(row, move != NO_POINT && book_position_allows(row->position, move) ? move : NO_POINT);
}

static Point decode_point(Row *row, int code) {
    int x = code / 256 - 1;
    int y = code % 256 - 1;
    if (x < 0 || x >= row->position->width || y < 0 || y >= row->position->height) {
        row->ok &= code == NO_POINT || code == PASS;
        return code == PASS ? PASS : NO_POINT;
    }
    return symmetry_apply(row->symmetry, point_at(x, y), row->position->width, row->position->height);
}

static Point decode_move(Row *row, int code) {
    Point move = decode_point(row, code);
    row->ok &= move == NO_POINT || book_position_allows(row->position, move);
    return move;
}

static void add_point(const Row *row, Point point, Buffer *out) {
    int code = encode_point(row, point);
    buffer_add_bytes(out, (const uint8_t[]){(uint8_t)(code >> 8), (uint8_t)code}, POINT_BYTES);
}

static void bind_number(const Row *row, Column column, int number) {
    sqlite3_bind_int(row->statement, (int)column + 1, number);
}

static void bind_text(const Row *row, Column column, const char *text) {
    sqlite3_bind_text(row->statement, (int)column + 1, text, -1, SQLITE_STATIC);
}

static void bind_lists(const Row *row, const BookEntry *entry) {
    Buffer bytes = {0};
    for (int i = 0; i < entry->moves.count; i++) {
        if (encode_move(row, entry->moves.points[i])) {
            add_point(row, entry->moves.points[i], &bytes);
        }
    }
    sqlite3_bind_blob(row->statement, MOVES + 1, bytes.bytes, (int)bytes.length, SQLITE_TRANSIENT);
    buffer_free(&bytes);
    for (int i = 0; i < entry->mark_count; i++) {
        const BookMark *mark = &entry->marks[i];
        add_point(row, mark->point, &bytes);
        buffer_add_char(&bytes, (char)mark->shape);
        buffer_add_bytes(&bytes, mark->text, strlen(mark->text) + 1);
    }
    sqlite3_bind_blob(row->statement, MARKS + 1, bytes.bytes, (int)bytes.length, SQLITE_TRANSIENT);
    buffer_free(&bytes);
}

void row_bind(sqlite3_stmt *statement, const BookPosition *position, Symmetry symmetry,
              const BookEntry *entry) {
    const Row row = {statement, position, symmetry, true};
    if (entry->search.known) {
        bind_number(&row, SCORE, clamp_int(entry->search.score, 1 - SCORE_DECISIVE, SCORE_DECISIVE - 1));
        bind_number(&row, DEPTH, clamp_int(entry->search.depth, -MAX_KEPT_DEPTH, MAX_KEPT_DEPTH));
        bind_number(&row, BOUND, (int)entry->search.bound);
        bind_number(&row, BEST, encode_move(&row, entry->search.move));
        bind_text(&row, WEIGHTS, entry->search.weights);
    }
    if (entry->has_backed_up) {
        bind_number(&row, BACKED_UP, clamp_int(entry->backed_up, -SCORE_WIN, SCORE_WIN));
    }
    if (entry->proof.outcome) {
        bind_number(&row, PROOF, book_entry_score(entry));
        bind_number(&row, PROOF_MOVE, encode_move(&row, entry->proof.move));
    }
    if (entry->claim.outcome) {
        bind_number(&row, CLAIM, (int)entry->claim.outcome);
        bind_number(&row, CLAIM_SCORE, clamp_int(entry->claim.score, -SCORE_WIN, SCORE_WIN));
        bind_number(&row, CLAIM_DEPTH, clamp_int(entry->claim.depth, -MAX_KEPT_DEPTH, MAX_KEPT_DEPTH));
    }
    bind_number(&row, FLAGS, (int)entry->flags);
    bind_text(&row, COMMENT, entry->comment);
    bind_lists(&row, entry);
}

static bool has(const Row *row, Column column) {
    return sqlite3_column_type(row->statement, (int)column) != SQLITE_NULL;
}

static int read_number(Row *row, Column column, int lowest, int highest) {
    int number = sqlite3_column_int(row->statement, (int)column);
    row->ok &= number >= lowest && number <= highest;
    return clamp_int(number, lowest, highest);
}

static const char *read_text(const Row *row, Column column) {
    const char *text = (const char *)sqlite3_column_text(row->statement, (int)column);
    return text ? text : "";
}

static Point read_move(Row *row, Column column) {
    return decode_move(row, read_number(row, column, 0, UINT16_MAX));
}

static void read_lists(Row *row, BookEntry *entry) {
    const uint8_t *bytes = sqlite3_column_blob(row->statement, MOVES);
    int length = sqlite3_column_bytes(row->statement, MOVES);
    row->ok &= length % POINT_BYTES == 0 && length <= POINT_BYTES * MAX_STONES;
    for (int at = 0; row->ok && at < length; at += POINT_BYTES) {
        Point move = decode_move(row, bytes[at] << 8 | bytes[at + 1]);
        row->ok &= move != NO_POINT;
        list_add(&entry->moves, move);
    }
    bytes = sqlite3_column_blob(row->statement, MARKS);
    length = sqlite3_column_bytes(row->statement, MARKS);
    for (int at = 0; row->ok && at < length;) {
        if (at + MARK_HEADER >= length || bytes[length - 1] || bytes[at + POINT_BYTES] >= MARK_SHAPES) {
            row->ok = false;
            return;
        }
        const char *text = (const char *)bytes + at + MARK_HEADER;
        Point point = decode_point(row, bytes[at] << 8 | bytes[at + 1]);
        row->ok &= point != NO_POINT && point != PASS;
        book_entry_add_mark(entry, point, (MarkShape)bytes[at + POINT_BYTES], text);
        at += MARK_HEADER + (int)strlen(text) + 1;
    }
}

bool row_read(sqlite3_stmt *statement, const BookPosition *position, Symmetry symmetry, BookEntry *entry) {
    Row row = {statement, position, symmetry_inverse(symmetry), true};
    entry->found = true;
    BookSearch *search = &entry->search;
    if (has(&row, SCORE)) {
        search->known = true;
        search->score = read_number(&row, SCORE, 1 - SCORE_DECISIVE, SCORE_DECISIVE - 1);
        search->depth = read_number(&row, DEPTH, -MAX_KEPT_DEPTH, MAX_KEPT_DEPTH);
        search->bound = (BookBound)read_number(&row, BOUND, BOOK_NO_BOUND, BOOK_EXACT);
        search->move = read_move(&row, BEST);
        snprintf(search->weights, sizeof search->weights, "%s", read_text(&row, WEIGHTS));
    }
    entry->has_backed_up = has(&row, BACKED_UP);
    entry->backed_up = read_number(&row, BACKED_UP, -SCORE_WIN, SCORE_WIN);
    if (has(&row, PROOF)) {
        int score = read_number(&row, PROOF, -SCORE_WIN, SCORE_WIN);
        row.ok &= score == 0 || score_is_decisive(score);
        entry->proof.outcome = score > 0 ? BOOK_WIN : score < 0 ? BOOK_LOSS : BOOK_DRAW;
        entry->proof.plies = score ? score_plies(score) : 0;
        entry->proof.move = read_move(&row, PROOF_MOVE);
    }
    if (has(&row, CLAIM)) {
        entry->claim.outcome = (BookOutcome)read_number(&row, CLAIM, BOOK_WIN, BOOK_DRAW);
        entry->claim.score = read_number(&row, CLAIM_SCORE, -SCORE_WIN, SCORE_WIN);
        entry->claim.depth = read_number(&row, CLAIM_DEPTH, -MAX_KEPT_DEPTH, MAX_KEPT_DEPTH);
    }
    entry->flags = (unsigned)read_number(&row, FLAGS, 0, INT16_MAX);
    book_entry_set_comment(entry, read_text(&row, COMMENT));
    read_lists(&row, entry);
    return row.ok;
}

bool row_read_position(sqlite3_stmt *statement, BookPosition *position) {
    const uint8_t *key = sqlite3_column_blob(statement, KEY);
    return book_position_from_key(position, key, sqlite3_column_bytes(statement, KEY));
}
