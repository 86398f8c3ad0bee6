#include "tools/process/command_line.h"

#include "base/file.h"
#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

// Copies one word and moves past it. False if it leaves a quote open.
static bool copy_word(const char **line, char **out) {
    char quote = '\0';
    const char *at = *line;
    for (; *at && (quote || *at != ' '); at++) {
        if (*at == '\\' && at[1] && quote != '\'' && strchr(quote ? "\"" : " '\"", at[1])) {
            *(*out)++ = *++at;
        } else if (*at == quote) {
            quote = '\0';
        } else if (!quote && (*at == '\'' || *at == '"')) {
            quote = *at;
        } else {
            *(*out)++ = *at;
        }
    }
    *(*out)++ = '\0';
    *line = at;
    return !quote;
}

char **command_line_split(const char *line, Error *error) {
    size_t size = strlen(line) + 1;
    size_t slots = size / 2 + 2;
    char **words = heap_allocate(slots * sizeof(char *) + size, 1);
    char *out = (char *)(words + slots);
    if (file_exists(line)) {
        words[0] = memcpy(out, line, size);
        return words;
    }
    bool closed = true;
    for (char **word = words; *(line += strspn(line, " ")); word++) {
        *word = out;
        closed = copy_word(&line, &out);
    }
    if (closed && words[0]) {
        return words;
    }
    error_set(error, closed ? "the command is empty" : "a quote in the command is not closed");
    free(words);
    return NULL;
}

void command_line_add(Buffer *line, const char *word) {
    buffer_add(line, line->length ? " '" : "'");
    for (; *word; word++) {
        if (*word == '\'') {
            buffer_add(line, "'\"'\"'");
        } else {
            buffer_add_char(line, *word);
        }
    }
    buffer_add_char(line, '\'');
}
