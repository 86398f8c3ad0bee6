// What the user should be told about something that worked nevertheless.
#pragma once

#include "base/json.h"

enum { MAX_NOTES_KEPT = 20 };

// A zeroed Notes is empty.
typedef struct {
    Buffer lines; // the first MAX_NOTES_KEPT, each ending in a line feed and safe to print
    int count;
} Notes;

__attribute__((format(printf, 2, 3))) void notes_add(Notes *notes, const char *format, ...);

// Adds each of the `others` as "subject: note".
void notes_add_all(Notes *notes, const char *subject, const Notes *others);

// Adds each as a line, and one more for those that were not kept. `subject` leads each, and may be NULL.
void notes_write_text(const Notes *notes, const char *subject, Buffer *out);

// The same lines as a list.
void notes_write_json(const Notes *notes, const char *key, JsonWriter *writer);

void notes_free(Notes *notes);
