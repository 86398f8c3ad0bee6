#include "record/formats/list_header.h"

#include "record/formats/reading.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// A header is short, and the rest of a long comment is only text.
enum { MAX_HEADER_LENGTH = 1000 };

static const char BLANKS[] = " \t";
// Spreadsheets pad a short row with separators, and may quote it.
static const char AFTER_VALUE[] = " \t,;\"";

static bool is_size(const char *text) {
    int64_t width = 0;
    int64_t height = 0;
    return size_parse(text, &width, &height);
}

static bool is_rule(const char *text) {
    Rule rule = RULE_FREESTYLE;
    return rule_from_words(text, &rule) == RULE_STATED;
}

// A value in quotes is all that is in them. Any other is its first word, or as many as make sense together,
// as in "20 x 20". Returns its end.
static const char *take_value(const char *text, bool (*is_valid)(const char *), char *value,
                              size_t capacity) {
    bool quoted = *text == '"' && strchr(text + 1, '"');
    size_t length = strcspn(text + quoted, quoted ? "\"" : AFTER_VALUE);
    for (size_t end = length; !quoted && text[end] == ' ' && end < capacity;) {
        end += strspn(text + end, BLANKS);
        end += strcspn(text + end, AFTER_VALUE);
        snprintf(value, capacity, "%.*s", (int)end, text);
        bool is_key = strchr(value, '=') || text[end + strspn(text + end, BLANKS)] == '=';
        length = !is_key && is_valid(value) ? end : length;
    }
    snprintf(value, capacity, "%.*s", (int)length, text + quoted);
    return text + length + (quoted ? 2 : 0);
}

// Returns the end of "key = value", or NULL. Prose has colons too, so after one the value must make sense.
static const char *take_pair(const char *text, const char *key, bool (*is_valid)(const char *), char *value,
                             size_t capacity) {
    if (!text_begins_with(text, key)) {
        return NULL;
    }
    const char *sign = text + strlen(key);
    sign += strspn(sign, BLANKS);
    if (*sign != '=' && *sign != ':') {
        return NULL;
    }
    ListHeader found;
    const char *end = take_value(sign + 1 + strspn(sign + 1, BLANKS), is_valid, found.rule, capacity);
    if (*sign == ':' && !is_valid(found.rule)) {
        return NULL;
    }
    memcpy(value, found.rule, strlen(found.rule) + 1);
    return end + strspn(end, AFTER_VALUE);
}

ListHeader list_header_parse(const char *comment, Buffer *rest) {
    ListHeader header = {"", ""};
    for (const char *at = comment; *at;) {
        const char *end = NULL;
        bool starts_word =
            at == comment || (!isalnum((unsigned char)at[-1]) && at[-1] != '_' && at[-1] != '-');
        if (starts_word && at - comment < MAX_HEADER_LENGTH) {
            end = take_pair(at, "size", is_size, header.size, sizeof header.size);
            end = end ? end : take_pair(at, "rule", is_rule, header.rule, sizeof header.rule);
        }
        if (!end && rest) {
            buffer_add_char(rest, *at);
        }
        at = end ? end : at + 1;
    }
    return header;
}
