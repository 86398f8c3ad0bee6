// Reading words and numbers as people type them, and reporting what was wrong with them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The cause of a failure, as a sentence for the user.
typedef struct {
    char text[512];
} Error;

// Always returns false, so that a check can end with `return error_set(...)`. Errors quote their
// input, which must not steer a terminal: controls but the line feed become spaces, and stray bytes `?`.
__attribute__((format(printf, 2, 3))) bool error_set(Error *error, const char *format, ...);

// These compare without regard to ASCII letter case.
bool text_equals(const char *a, const char *b);
bool text_begins_with(const char *text, const char *start);

// A whole decimal number that fits 64 bits, with nothing but blanks around it.
bool text_to_integer(const char *text, int64_t *value);

// Cuts blanks from both ends, in place.
char *text_trim(char *text);

// Cuts the first word from `*text`, in place, and moves `*text` to the next one.
char *text_take_word(char **text);
