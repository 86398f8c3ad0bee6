#include "study/sgf.h"

#include <string.h>

enum { DAY_LENGTH = sizeof "2000-01-01" - 1 };

static void add_escaped(const char *text, Buffer *out) {
    for (; *text; text++) {
        if (*text == ']' || *text == '\\') {
            buffer_add_char(out, '\\');
        }
        buffer_add_char(out, *text);
    }
}

static void add_property(const char *name, const char *value, Buffer *out) {
    if (value && *value) {
        buffer_add(out, name);
        buffer_add_char(out, '[');
        add_escaped(value, out);
        buffer_add_char(out, ']');
    }
}

static void add_root(const Record *record, const char *title, Buffer *out) {
    static const char *const results[] = {
        [RESULT_UNKNOWN] = "", [RESULT_BLACK_WINS] = "B+", [RESULT_WHITE_WINS] = "W+", [RESULT_DRAW] = "0"};
    buffer_print(out, ";FF[4]GM[4]CA[UTF-8]SZ[%d", record->width);
    if (record->height != record->width) {
        buffer_print(out, ":%d", record->height);
    }
    buffer_add_char(out, ']');
    char day[DAY_LENGTH + 1] = {0};
    memcpy(day, record->date, DAY_LENGTH);
    add_property("RU", rule_name(record->rule), out);
    add_property("GN", title, out);
    add_property("DT", day, out);
    add_property("PB", record->names[BLACK], out);
    add_property("PW", record->names[WHITE], out);
    add_property("RE", results[record->result], out);
    add_property("GC", record->reason, out);
}

static void add_comment(const RecordedMove *move, Buffer *out) {
    buffer_add_integer(out, move->time_ms);
    buffer_add(out, " ms");
    if (move->evaluation.kind != EVALUATION_NONE) {
        buffer_add(out, ", eval ");
        evaluation_format(move->evaluation, out);
    }
    if (*move->comment) {
        buffer_add_char(out, '\n');
        add_escaped(move->comment, out);
    }
}

void sgf_write(const Record *record, const char *title, Buffer *out) {
    buffer_add_char(out, '(');
    add_root(record, title, out);
    for (int i = 0; i < record->move_count; i++) {
        const RecordedMove *move = &record->moves[i];
        buffer_add(out, i % 2 == BLACK ? "\n;B[" : "\n;W[");
        // SGF counts rows from the top, and row 1 is drawn at the bottom.
        buffer_add_char(out, (char)('a' + point_x(move->point)));
        buffer_add_char(out, (char)('a' + record->height - 1 - point_y(move->point)));
        buffer_add(out, "]C[");
        if (i < record->opening_length) {
            buffer_add(out, "opening");
        } else {
            add_comment(move, out);
        }
        buffer_add_char(out, ']');
    }
    buffer_add(out, ")\n");
}
