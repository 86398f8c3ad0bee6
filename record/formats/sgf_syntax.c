#include "record/formats/sgf_syntax.h"

#include "base/text.h"
#include "record/formats/sgf.h"

#include <ctype.h>
#include <string.h>

// Bounds on looking ahead, which keep reading linear.
enum { MAX_GROUPS_AHEAD = 16, MAX_PROPERTIES_AHEAD = 32 };

static const char CAPITALS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

static const char *after_letters(const char *at) {
    while (isalpha((unsigned char)*at)) {
        at++;
    }
    return at;
}

static const char *next_bracket(const char *at) {
    while (*at && *at != '[' && *at != ']') {
        at += *at == '\\' && at[1] ? 2 : 1;
    }
    return at;
}

bool sgf_starts_tree(const char *at) {
    if (*at != '(') {
        return false;
    }
    at = sgf_after_blanks(at + 1);
    const char *end = after_letters(at);
    return *at == ';' || (end > at && end <= at + 2 && *end == '[');
}

bool sgf_starts_root(const char *at) {
    if (!sgf_starts_tree(at)) {
        return false;
    }
    at = sgf_after_blanks(at + 1);
    at += *at == ';';
    for (int i = 0; i < MAX_PROPERTIES_AHEAD; i++) {
        at = sgf_after_blanks(at);
        if (text_begins_with(at, "ff[") || text_begins_with(at, "gm[") || text_begins_with(at, "sz[")) {
            return true;
        }
        const char *value = sgf_after_blanks(after_letters(at));
        if (*value != '[' || text_begins_with(at, "b[") || text_begins_with(at, "w[")) {
            return false;
        }
        at = next_bracket(value + 1);
        at += *at == ']';
    }
    return false;
}

bool sgf_ends_text(const char *at, int unmatched, int open) {
    at = sgf_after_blanks(at + 1);
    // In "[a][b]]" the groups are text if the last of them is.
    for (int i = 0; unmatched > 0 && *at == '[' && i < MAX_GROUPS_AHEAD; i++) {
        const char *end = next_bracket(at + 1);
        if (*end != ']') {
            return true;
        }
        at = sgf_after_blanks(end + 1);
    }
    const char *next = next_bracket(at);
    const char *start = at;
    for (; open > 0 && *at && strchr(";()", *at); at = sgf_after_blanks(at + 1)) {
        open += (*at == '(') - (*at == ')');
    }
    if (open == 0) {
        // Any text may follow a game.
        return unmatched == 0 || *next != ']' || memchr(start, '\n', (size_t)(next - start));
    }
    if (*next != '[') {
        return !*next;
    }
    if (sgf_after_blanks(after_letters(at)) == next) {
        return unmatched == 0 || at + strspn(at, CAPITALS) == next || after_letters(at) == next;
    }
    // A move after the stray characters shows them to be damage between nodes.
    return next - start >= 2 && next[-2] == ';' && strchr("BW", next[-1]);
}

bool sgf_recognises(const char *text) {
    return sgf_starts_tree(text);
}

bool sgf_resembles(const char *text) {
    text = strchr(text, '(');
    while (text && text[1] != ';' && !sgf_starts_root(text)) {
        text = strchr(text + 1, '(');
    }
    return text != NULL;
}

static bool is_charset_property(const char *bytes, const char *at) {
    if (!text_begins_with(at, "ca") || *sgf_after_blanks(at + 2) != '[') {
        return false;
    }
    while (at > bytes && isspace((unsigned char)at[-1])) {
        at--;
    }
    return at > bytes && strchr("];(", at[-1]);
}

// Each game of a collection has a CA of its own, or none.
bool sgf_find_declaration(const char *bytes, size_t from, Declaration *found) {
    const char *game = bytes + from;
    while (*game && !(from == 0 ? sgf_starts_tree(game) : *game == '(' && sgf_starts_root(game))) {
        game++;
    }
    if (!*game) {
        return false;
    }
    *found = (Declaration){.start = (size_t)(game - bytes), .end = (size_t)(game + 1 - bytes)};
    for (const char *at = game + 1; *at && !(*at == '(' && sgf_starts_root(at)); at++) {
        if (is_charset_property(bytes, at)) {
            declaration_take_name(found, sgf_after_blanks(strchr(at, '[') + 1));
            break;
        }
    }
    return true;
}
