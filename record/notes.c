#include "record/notes.h"

#include "base/text.h"
#include "record/escape.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void notes_add(Notes *notes, const char *format, ...) {
    if (++notes->count > MAX_NOTES_KEPT) {
        return;
    }
    Error note;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    escape_line(note.text, &notes->lines);
    buffer_add_char(&notes->lines, '\n');
}

void notes_add_all(Notes *notes, const char *subject, const Notes *others) {
    for (const char *line = others->lines.bytes; line && *line; line = strchr(line, '\n') + 1) {
        notes_add(notes, "%s: %.*s", subject, (int)strcspn(line, "\n"), line);
    }
    notes->count += others->count > MAX_NOTES_KEPT ? others->count - MAX_NOTES_KEPT : 0;
}

void notes_write_text(const Notes *notes, const char *subject, Buffer *out) {
    Notes titled = {0};
    if (subject) {
        notes_add_all(&titled, subject, notes);
        notes = &titled;
    }
    buffer_add_bytes(out, notes->lines.bytes, notes->lines.length);
    if (notes->count > MAX_NOTES_KEPT) {
        buffer_print(out, "and %d more\n", notes->count - MAX_NOTES_KEPT);
    }
    notes_free(&titled);
}

void notes_write_json(const Notes *notes, const char *key, JsonWriter *writer) {
    Buffer text = {0};
    notes_write_text(notes, NULL, &text);
    json_begin_array(writer, key);
    for (char *line = buffer_text(&text); *line; line += strlen(line) + 1) {
        line[strcspn(line, "\n")] = '\0';
        json_write_string(writer, NULL, line);
    }
    json_end_array(writer);
    buffer_free(&text);
}

void notes_free(Notes *notes) {
    buffer_free(&notes->lines);
    notes->count = 0;
}
