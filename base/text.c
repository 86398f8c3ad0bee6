#include "base/text.h"

#include "base/utf8.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char BLANKS[] = " \t\r\n\v\f";

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    for (char *at = error->text; *at;) {
        int length = utf8_length(at);
        if (length == 0 || (*at != '\n' && utf8_is_control(at))) {
            memset(at, length ? ' ' : '?', length ? (size_t)length : 1);
        }
        at += length ? length : 1;
    }
    return false;
}

bool text_equals(const char *a, const char *b) {
    return strcasecmp(a, b) == 0;
}

bool text_begins_with(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

bool text_to_integer(const char *text, int64_t *value) {
    char *end = NULL;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (end == text || errno || end[strspn(end, BLANKS)]) {
        return false;
    }
    *value = number;
    return true;
}

char *text_trim(char *text) {
    text += strspn(text, BLANKS);
    size_t length = strlen(text);
    while (length > 0 && strchr(BLANKS, text[length - 1])) {
        text[--length] = '\0';
    }
    return text;
}

char *text_take_word(char **text) {
    char *word = *text + strspn(*text, BLANKS);
    char *end = word + strcspn(word, BLANKS);
    *text = end + strspn(end, BLANKS);
    *end = '\0';
    return word;
}
