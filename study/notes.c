#include "study/notes.h"

#include "engine/text.h"
#include "study/escape.h"

#include <stdarg.h>
#include <stdio.h>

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

void notes_free(Notes *notes) {
    buffer_free(&notes->lines);
    notes->count = 0;
}
