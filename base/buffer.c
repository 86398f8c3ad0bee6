#include "base/buffer.h"

#include "base/heap.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_CAPACITY = 32 };

// Lengthens the buffer and returns the new part, for the caller to fill.
static char *extend(Buffer *buffer, size_t count) {
    size_t needed = buffer->length + count + 1;
    if (!buffer->bytes || needed > buffer->capacity) {
        buffer->capacity = needed + needed / 2 + FIRST_CAPACITY;
        buffer->bytes = heap_resize(buffer->bytes, buffer->capacity, 1);
    }
    buffer->length += count;
    buffer->bytes[buffer->length] = '\0';
    return buffer->bytes + buffer->length - count;
}

void buffer_free(Buffer *buffer) {
    heap_free(buffer->bytes);
    *buffer = (Buffer){0};
}

void buffer_clear(Buffer *buffer) {
    buffer->length = 0;
    extend(buffer, 0);
}

void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t length) {
    if (length > 0) {
        memcpy(extend(buffer, length), bytes, length);
    }
}

void buffer_add(Buffer *buffer, const char *text) {
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char character) {
    *extend(buffer, 1) = character;
}

// Records are mostly small numbers, for which printf is several times slower.
void buffer_add_integer(Buffer *buffer, int64_t value) {
    char digits[20];
    size_t start = sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (value < 0) {
        digits[--start] = '-';
    }
    buffer_add_bytes(buffer, digits + start, sizeof digits - start);
}

void buffer_print(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length > 0) {
        va_start(arguments, format);
        vsnprintf(extend(buffer, (size_t)length), (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
}

char *buffer_text(Buffer *buffer) {
    extend(buffer, 0);
    return buffer->bytes;
}
