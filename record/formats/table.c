#include "record/formats/table.h"

#include "engine/notation.h"
#include "record/formats/main_line.h"
#include "record/formats/move_list.h"

#include <stdio.h>
#include <string.h>

enum { MAX_COLUMNS = 64, MAX_HEADER_LENGTH = 2048, MAX_TITLE_LINES = 8 };

typedef struct {
    char *cells[MAX_COLUMNS];
    int count;
} Row;

// Cuts the first cell from `*text`, without the quotes that a spreadsheet may add. `*text` ends as NULL.
static char *take_cell(char **text, char separator) {
    char *cell = *text + strspn(*text, " ");
    char *in = cell;
    char *out = cell;
    bool quoted = *in == '"' && strchr(in + 1, '"');
    for (in += quoted; *in && (quoted || *in != separator); in++) {
        if (quoted && *in == '"' && in[1] != '"') {
            quoted = false;
        } else {
            in += quoted && *in == '"';
            *out++ = *in;
        }
    }
    *text = *in ? in + 1 : NULL;
    *out = '\0';
    return text_trim(cell);
}

static Row split(char *line, char separator) {
    Row row = {0};
    while (line && row.count < MAX_COLUMNS) {
        row.cells[row.count++] = take_cell(&line, separator);
    }
    return row;
}

// -1 if there is none.
static int column_named(const Row *header, const char *name) {
    int column = header->count - 1;
    while (column >= 0 && !text_equals(header->cells[column], name)) {
        column--;
    }
    return column;
}

// What parts the cells if the text's first line is a header of at least so many, and else 0.
static char separator_of(const char *text, int least_columns) {
    for (const char *separator = "\t;,"; *separator; separator++) {
        char line[MAX_HEADER_LENGTH];
        size_t length = strcspn(text, "\n");
        snprintf(line, sizeof line, "%.*s", (int)(length < sizeof line ? length : sizeof line), text);
        Row header = split(line, *separator);
        if (*text != '#' && header.count >= least_columns && column_named(&header, "moves") >= 0) {
            return *separator;
        }
    }
    return 0;
}

bool table_resembles(const char *text) {
    for (int line = 0; line < MAX_TITLE_LINES && text; line++, text = strchr(text, '\n')) {
        text += line > 0;
        if (separator_of(text, 2)) {
            return true;
        }
    }
    return false;
}

// A puzzle that was cut short would be another puzzle, so a bad move is an error here.
static bool read_moves(const char *moves, MainLine *line, Error *error) {
    bool taken[POINT_COUNT] = {false};
    for (;;) {
        Point move = NO_POINT;
        if (!move_list_take(&moves, reading_game(line->reading), &move, error)) {
            return false;
        }
        if (move == NO_POINT) {
            return true;
        }
        if (taken[move]) {
            return error_set(error, "%s is occupied", point_name(move).text);
        }
        taken[move] = move != PASS;
        if (!main_line_add(line, move, error)) {
            return false;
        }
    }
}

// Data frames write 15 as 15.0.
static const char *without_fraction(char *cell) {
    char *point = cell + strspn(cell, "0123456789");
    if (point > cell && *point == '.' && !point[1 + strspn(point + 1, "0")]) {
        *point = '\0';
    }
    return cell;
}

static bool read_row(const Row *row, const Row *header, Reading *reading, Error *error) {
    int moves = column_named(header, "moves");
    if (moves >= row->count) {
        return error_set(error, "the row ends before its moves");
    }
    MainLine line = main_line_start(reading);
    Node *root = line.last;
    bool ok = reading_count(reading, 0, error);
    for (int i = 0; ok && i < row->count; i++) {
        const char *name = i < header->count ? header->cells[i] : "";
        char *cell = row->cells[i];
        if (!*cell || i == moves) {
            continue;
        }
        if (text_equals(name, "id")) {
            node_set_text(root, "GN", cell);
        } else if (text_equals(name, "rule")) {
            reading_take_rule(reading, without_fraction(cell));
        } else if (text_equals(name, "size")) {
            ok = reading_take_size(reading, without_fraction(cell), error);
        } else {
            reading_add_fact(reading, name, cell);
        }
    }
    return ok && read_moves(row->cells[moves], &line, error);
}

// A cell in quotes may hold line feeds.
static char *take_row(char **text, char separator, int *number) {
    const char *closer = *text;
    for (char *at = *text; separator && *at && (*at != '\n' || at < closer); at++) {
        if (*at == '"' && at >= closer && (at == *text || at[-1] == separator)) {
            closer = strchr(at + 1, '"');
            while (closer && closer[1] == '"') {
                closer = strchr(closer + 2, '"');
            }
            closer = closer && (closer[1] == separator || closer[1] == '\n' || !closer[1]) ? closer + 1 : at;
        } else if (*at == '\n') {
            *at = ' ';
            ++*number;
        }
    }
    return take_line(text);
}

bool table_read(char *text, Reading *reading, Error *error) {
    Row header = {0};
    char separator = 0;
    for (int number = 1; *text; number++) {
        char *line = take_row(&text, separator, &number);
        Error cause;
        if (!line[strspn(line, " \t;,\"")] || *line == '#') {
            continue;
        }
        if (!separator) {
            separator = separator_of(line, 1);
            if (separator) {
                header = split(line, separator);
            } else {
                reading_note_line(reading, number, line);
            }
            continue;
        }
        Row row = split(line, separator);
        if (!read_row(&row, &header, reading, &cause)) {
            return error_set(error, "line %d: %s", number, cause.text);
        }
    }
    return reading->collection.count > 0 ||
           error_set(error, separator ? "it holds no positions" : "the header has no column named moves");
}
