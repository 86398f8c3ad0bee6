// Text or bytes that grow as needed. A zeroed Buffer is empty and ready for use.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *bytes; // NULL until something is added, then always followed by a zero byte
    size_t length;
    size_t capacity;
} Buffer;

void buffer_free(Buffer *buffer);

// Empties the buffer but keeps its memory.
void buffer_clear(Buffer *buffer);

void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t length);
void buffer_add(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char character);
void buffer_add_integer(Buffer *buffer, int64_t value);
__attribute__((format(printf, 2, 3))) void buffer_print(Buffer *buffer, const char *format, ...);

// Never NULL. Valid until the buffer changes.
char *buffer_text(Buffer *buffer);
