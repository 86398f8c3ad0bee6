#include "tools/openings/list.h"

#include "base/file.h"
#include "base/heap.h"
#include "engine/foul.h"
#include "engine/notation.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char EMPTY_BOARD[] = "empty";

void opening_list_free(OpeningList *list) {
    free(list->ends);
    free(list->moves);
    *list = (OpeningList){0};
}

static int start_of(const OpeningList *list, int index) {
    return index > 0 ? list->ends[index - 1] : 0;
}

void opening_list_add(OpeningList *list, const Opening *opening) {
    int start = start_of(list, list->count);
    list->ends = heap_make_room(list->ends, list->count, sizeof *list->ends);
    if (start + opening->length >= list->move_capacity) {
        list->move_capacity = 2 * (start + opening->length) + 1;
        list->moves = heap_resize(list->moves, (size_t)list->move_capacity, sizeof *list->moves);
    }
    memcpy(list->moves + start, opening->moves, (size_t)opening->length * sizeof *list->moves);
    list->ends[list->count++] = start + opening->length;
}

void opening_list_get(const OpeningList *list, int index, Opening *opening) {
    int start = start_of(list, index);
    opening->length = list->ends[index] - start;
    memcpy(opening->moves, list->moves + start, (size_t)opening->length * sizeof *list->moves);
}

bool opening_list_equals(const OpeningList *a, const OpeningList *b) {
    if (a->count != b->count || a->count == 0) {
        return a->count == b->count;
    }
    return memcmp(a->ends, b->ends, (size_t)a->count * sizeof *a->ends) == 0 &&
           memcmp(a->moves, b->moves, (size_t)start_of(a, a->count) * sizeof *a->moves) == 0;
}

// Drops a comment, and turns what editors and spreadsheets put between and around moves into spaces.
// Round brackets stay, to be refused: a spreadsheet may mean -1 by (1).
static char *tidy(char *line) {
    static const struct {
        const char *typed;
        char plain;
    } lookalikes[] = {{"\u00A0", ' '}, {"\u3000", ' '}, {"\uFF0C", ' '}, {"\u2212", '-'}, {"\u2013", '-'}};
    line[strcspn(line, "#")] = '\0';
    char *out = line;
    for (const char *at = line; *at; at++) {
        char plain = strchr(",;|\"'[]\t", *at) ? ' ' : *at;
        for (size_t i = 0; i < sizeof lookalikes / sizeof *lookalikes && (unsigned char)*at >= 0x80; i++) {
            size_t length = strlen(lookalikes[i].typed);
            if (strncmp(at, lookalikes[i].typed, length) == 0) {
                plain = lookalikes[i].plain;
                at += length - 1;
            }
        }
        *out++ = plain;
    }
    *out = '\0';
    return text_trim(line);
}

static bool read_offset(const char **text, int size, int *coordinate) {
    char *end = NULL;
    // Spreadsheets and array libraries write 4 as 4.0 or 4e+00.
    double offset = strtod(*text, &end);
    if (end == *text || (*end && *end != ' ') || offset != floor(offset)) {
        return false;
    }
    *text = end + strspn(end, " ");
    *coordinate = fabs(offset) > MAX_SIDE ? -1 : (int)offset + size / 2;
    return true;
}

static bool read_move(const char **text, OpeningNotation notation, const Board *board, Point *point,
                      Error *error) {
    const char *start = *text;
    int x = 0;
    int y = 0;
    if (notation == NOTATION_LETTERS) {
        if (!notation_read_point(text, point)) {
            return error_set(error, "expected a point such as h8, not '%.12s' (a comment starts with #)",
                             start);
        }
        x = point_x(*point);
        y = point_y(*point);
    } else if (!read_offset(text, board->width, &x) || !read_offset(text, board->height, &y)) {
        return error_set(error, "expected two offsets from the centre such as -1,2, not '%.12s'", start);
    }
    if (!board_contains(board, x, y)) {
        int length = (int)(*text - start);
        return error_set(error, "'%.*s' is off the %d x %d board", length - (start[length - 1] == ' '), start,
                         board->width, board->height);
    }
    *point = point_at(x, y);
    return true;
}

static bool check_move(const Board *board, Point point, Error *error) {
    if (!board_is_empty(board, point)) {
        return error_set(error, "%s is occupied", point_name(point).text);
    }
    if (board_wins(board, point, board->side)) {
        return error_set(error, "%s makes five, so the game is over", point_name(point).text);
    }
    if (!board_is_legal(board, point)) {
        return error_set(error, "%s is forbidden to Black", point_name(point).text);
    }
    return board->empty_count > 1 || error_set(error, "the board is full, so the game is over");
}

static bool parse_opening(const char *text, Board *board, Opening *opening, Error *error) {
    board_undo_to(board, 0);
    opening->length = 0;
    if (text_equals(text, EMPTY_BOARD)) {
        return true;
    }
    OpeningNotation notation = isalpha((unsigned char)*text) ? NOTATION_LETTERS : NOTATION_OFFSETS;
    while (*text) {
        Point point = NO_POINT;
        if (!read_move(&text, notation, board, &point, error) || !check_move(board, point, error)) {
            return false;
        }
        board_play(board, point);
        opening->moves[opening->length++] = point;
    }
    return true;
}

bool opening_list_parse(OpeningList *list, char *text, Rule rule, int size, Error *error) {
    Board *board = heap_require(board_create(rule, size, size));
    bool ok = true;
    for (int number = 1; ok && *text; number++) {
        char *line = text;
        text += strcspn(text, "\n");
        if (*text) {
            *text++ = '\0';
        }
        line = tidy(line);
        if (!*line) {
            continue;
        }
        Opening opening;
        Error cause;
        if (parse_opening(line, board, &opening, &cause)) {
            opening_list_add(list, &opening);
        } else {
            ok = error_set(error, "line %d: move %d: %s", number, opening.length + 1, cause.text);
        }
    }
    board_destroy(board);
    return ok && (list->count > 0 || error_set(error, "no line holds an opening"));
}

bool opening_list_read(OpeningList *list, const char *path, Rule rule, int size, Error *error) {
    Buffer content = {0};
    Error cause;
    bool ok = file_read_text(path, MAX_OPENINGS_FILE_BYTES, &content, error) &&
              (opening_list_parse(list, buffer_text(&content), rule, size, &cause) ||
               error_set(error, "%s, %s", path, cause.text));
    buffer_free(&content);
    return ok;
}

void opening_list_format(const OpeningList *list, OpeningNotation notation, int size, Buffer *out) {
    for (int index = 0; index < list->count; index++) {
        int start = start_of(list, index);
        for (int i = start; i < list->ends[index]; i++) {
            Point point = list->moves[i];
            if (notation == NOTATION_LETTERS) {
                buffer_add(out, point_name(point).text);
            } else {
                buffer_print(out, "%s%d,%d", i > start ? ", " : "", point_x(point) - size / 2,
                             point_y(point) - size / 2);
            }
        }
        buffer_print(out, "%s\n", list->ends[index] == start ? EMPTY_BOARD : "");
    }
}
