// Reading and writing records in memory, for tests.
#pragma once

#include "record/formats/format.h"
#include "tests/support/suite.h"

#include <string.h>

// The game, as SGF without the root's fixed properties or line feeds between nodes.
static inline void add_outline(const Reading *reading, Buffer *out) {
    Buffer sgf = {0};
    Notes losses = {0};
    format_write(FORMAT_SGF, reading->collection.games, reading->collection.count, &sgf, &losses);
    const char fixed[] = "FF[4]GM[4]CA[UTF-8]";
    for (const char *at = buffer_text(&sgf); *at; at++) {
        at += strncmp(at, fixed, strlen(fixed)) == 0 ? strlen(fixed) : 0;
        if (*at != '\n' || !strchr("(;", at[1])) {
            buffer_add_char(out, *at);
        }
    }
    buffer_free(&sgf);
}

typedef struct {
    const char *name;
    const char *content;
    const char *outline; // NULL if the file is refused
    const char *message; // part of the error or of the notes; NULL if there must be none
} Sample;

static inline void check_sample(const Sample *sample, size_t length) {
    Buffer content = {0};
    Buffer outline = {0};
    Reading reading = {0};
    Error error = {""};
    buffer_add_bytes(&content, sample->content, length);
    bool ok = format_read(&content, sample->name, &reading, &error);
    ck_assert_msg(ok == (sample->outline != NULL), "%.200s: %s", sample->content, ok ? "read" : error.text);
    const char *said = ok ? buffer_text(&reading.notes.lines) : error.text;
    ck_assert_msg(sample->message ? strstr(said, sample->message) != NULL : !*said, "%.200s: \"%s\"",
                  sample->content, said);
    if (ok) {
        add_outline(&reading, &outline);
        ck_assert_str_eq(buffer_text(&outline), sample->outline);
    }
    reading_free(&reading);
    buffer_free(&content);
    buffer_free(&outline);
}

#define check_samples(samples)                                                                               \
    for (size_t i = 0; i < sizeof(samples) / sizeof *(samples); i++) {                                       \
        check_sample(&(samples)[i], strlen((samples)[i].content));                                           \
    }
