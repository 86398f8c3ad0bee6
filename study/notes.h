// What the user should be told about something that worked nevertheless.
#pragma once

#include "engine/buffer.h"

enum { MAX_NOTES_KEPT = 20 };

// A zeroed Notes is empty.
typedef struct {
    Buffer lines; // the first MAX_NOTES_KEPT, each ending in a line feed and safe to print
    int count;
} Notes;

__attribute__((format(printf, 2, 3))) void notes_add(Notes *notes, const char *format, ...);
void notes_free(Notes *notes);
