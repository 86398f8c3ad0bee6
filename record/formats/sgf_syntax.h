// Where SGF's games and values begin and end, in files that keep to the standard and in those that do not.
#pragma once

#include <stdbool.h>
#include <stddef.h>

static inline const char *sgf_after_blanks(const char *at) {
    while (*at == ' ' || (*at >= '\t' && *at <= '\r')) {
        at++;
    }
    return at;
}

// Whether a game or a variation starts here, with or without its first semicolon.
bool sgf_starts_tree(const char *at);

// The same for what can only be a game, since its first node describes the file.
bool sgf_starts_root(const char *at);

// Whether this unescaped ] ends a text. Many programs escape none, so it does only if SGF can follow it.
// `unmatched` counts the [ of the text so far, and `open` the trees around it.
bool sgf_ends_text(const char *at, int unmatched, int open);
