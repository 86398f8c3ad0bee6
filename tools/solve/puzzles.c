#include "tools/solve/puzzles.h"

#include "base/file.h"
#include "engine/notation.h"
#include "record/formats/move_list.h"
#include "tools/position/record_file.h"

#include <string.h>

typedef enum { COLUMN_ID, COLUMN_RULE, COLUMN_SIZE, COLUMN_MOVES, COLUMN_OTHER } Column;

enum { MAX_COLUMNS = 64 };

bool puzzles_are_a_table(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && text_equals(extension, ".tsv");
}

// Cuts the first cell from `*row`, without the quotes that a spreadsheet may add. NULL after the last.
static const char *take_cell(char **row) {
    char *cell = *row;
    if (!cell) {
        return NULL;
    }
    *row = strchr(cell, '\t');
    if (*row) {
        *(*row)++ = '\0';
    }
    cell = text_trim(cell);
    size_t length = strlen(cell);
    if (length >= 2 && cell[0] == '"' && cell[length - 1] == '"') {
        cell++ [length - 1] = '\0';
    }
    return cell;
}

static bool read_header(char *row, Column columns[MAX_COLUMNS], Error *error) {
    static const char *const names[COLUMN_OTHER] = {"id", "rule", "size", "moves"};
    bool has_moves = false;
    for (int i = 0; i < MAX_COLUMNS; i++) {
        const char *cell = take_cell(&row);
        columns[i] = cell ? 0 : COLUMN_OTHER;
        while (columns[i] < COLUMN_OTHER && !text_equals(cell, names[columns[i]])) {
            columns[i]++;
        }
        has_moves |= columns[i] == COLUMN_MOVES;
    }
    return has_moves || error_set(error, "the header has no column named moves");
}

static bool read_moves(const char *moves, Reading *reading, Error *error) {
    GameTree *tree = reading_game(reading);
    bool taken[POINT_COUNT] = {false};
    Node *node = tree->root;
    for (int count = 0;; count++) {
        Point move = NO_POINT;
        if (!move_list_take(&moves, tree, &move, error) || !reading_count(reading, count + 1, error)) {
            return false;
        }
        if (move == NO_POINT) {
            return true;
        }
        if (taken[move]) {
            return error_set(error, "%s is occupied", point_name(move).text);
        }
        taken[move] = move != PASS;
        node = node_add(node, move, (Colour)(count % 2));
    }
}

static bool read_row(char *row, const Column columns[MAX_COLUMNS], Reading *reading, Error *error) {
    const char *cells[COLUMN_OTHER + 1] = {"", "", "", NULL, NULL};
    for (int i = 0; i < MAX_COLUMNS && row; i++) {
        cells[columns[i]] = take_cell(&row);
    }
    Rule rule = RULE_FREESTYLE;
    int64_t width = 0;
    int64_t height = 0;
    if (!cells[COLUMN_MOVES]) {
        return error_set(error, "the row ends before its moves");
    }
    if (*cells[COLUMN_RULE] && !rule_from_words(cells[COLUMN_RULE], &rule)) {
        return error_set(error, "'%.20s' is not a rule", cells[COLUMN_RULE]);
    }
    if (*cells[COLUMN_SIZE] && !size_parse(cells[COLUMN_SIZE], &width, &height)) {
        return error_set(error, "'%.20s' is not a board size", cells[COLUMN_SIZE]);
    }
    node_set_text(reading_add_game(reading)->root, "GN", cells[COLUMN_ID]);
    reading_take_rule(reading, cells[COLUMN_RULE]);
    return (!*cells[COLUMN_SIZE] || reading_set_size(reading, width, height, error)) &&
           read_moves(cells[COLUMN_MOVES], reading, error);
}

static bool read_table(char *text, const char *path, Reading *reading, Error *error) {
    Column columns[MAX_COLUMNS];
    bool has_header = false;
    for (int number = 1; *text; number++) {
        char *row = take_line(&text);
        Error cause;
        if (!row[strspn(row, " \t\r")] || *row == '#') {
            continue;
        }
        if (!(has_header ? read_row(row, columns, reading, &cause) : read_header(row, columns, &cause))) {
            return error_set(error, "%s: line %d: %s", path, number, cause.text);
        }
        has_header = true;
    }
    return reading->collection.count > 0 || error_set(error, "%s holds no positions", path);
}

bool puzzles_read(const char *path, Reading *reading, Error *error) {
    if (!puzzles_are_a_table(path)) {
        return record_file_read(path, reading, error);
    }
    Buffer text = {0};
    bool ok = file_read_text(path, MAX_RECORD_BYTES, &text, error) &&
              read_table(buffer_text(&text), path, reading, error);
    buffer_free(&text);
    return ok;
}
