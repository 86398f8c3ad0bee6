#include "record/formats/move_list.h"

#include "engine/notation.h"
#include "record/formats/plain_line.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_QUOTED = 12, MAX_NUMBER_DIGITS = 8, MAX_RULE_WORDS = 100 };

static const char BLANKS[] = " \t\r\n";

// An unrecognised rule goes along in its own words, so that the copy is not played by another.
static const char *rule_text(const GameTree *tree) {
    RuleStatus status = tree ? tree_rule_status(tree) : RULE_UNSTATED;
    return status == RULE_STATED         ? rule_name(tree->rule)
           : status == RULE_UNRECOGNISED ? tree_rule_words(tree)
                                         : "";
}

static void write_header(const GameTree *tree, const GameTree *previous, Buffer *out) {
    buffer_print(out, "# size=%dx%d", tree->width, tree->height);
    const char *rule = rule_text(tree);
    if (tree->rule_known || (!*rule && *rule_text(previous))) {
        buffer_print(out, " rule=%s", *rule ? rule : MOVE_LIST_NO_RULE);
    } else if (*rule) {
        buffer_add(out, " rule=\"");
        for (int i = 0; rule[i] && (i < MAX_RULE_WORDS || (rule[i] & 0xC0) == 0x80); i++) {
            buffer_add_char(out, rule[i] == '"' || (unsigned char)rule[i] < ' ' ? ' ' : rule[i]);
        }
        buffer_add_char(out, '"');
    }
}

void move_list_write(const GameTree *tree, const GameTree *previous, Buffer *out) {
    if (!previous || strcmp(rule_text(previous), rule_text(tree)) != 0 || previous->width != tree->width ||
        previous->height != tree->height) {
        write_header(tree, previous, out);
    }
    // Without a header, this blank line keeps games of one or two moves apart.
    buffer_add_char(out, '\n');
    PlainLine line;
    plain_line_from_tree(&line, tree, true);
    for (int i = 0; i < line.count; i++) {
        buffer_add(out, i > 0 ? " " : "");
        buffer_add(out, point_name(line.moves[i].point).text);
    }
    buffer_print(out, "%s\n", line.count == 0 ? MOVE_LIST_EMPTY : "");
}

static bool is_skip(const char *text) {
    return text[0] == '-' && text[1] == '-' && strchr(BLANKS, text[2]);
}

// The length of the separator that the text starts with, or 0.
static size_t separator_length(const char *text) {
    static const char *const wide[] = {"\u00A0", "\u3000", "\uFF0C", "\u3001", "\uFF1B", "\u2013", "\u2192"};
    for (size_t i = 0; i < sizeof wide / sizeof *wide && (unsigned char)*text >= 0x80; i++) {
        if (strncmp(text, wide[i], strlen(wide[i])) == 0) {
            return strlen(wide[i]);
        }
    }
    return *text && strchr(" \t\r\n,;.|\"'[]->_", *text) && !is_skip(text);
}

static Token token_at(const char *text) {
    static const Token words[] = {
        {TOKEN_MOVE, PASS, "pass", 0},
        {TOKEN_COLOUR, BLACK, "black", 0},
        {TOKEN_COLOUR, WHITE, "white", 0},
        {TOKEN_SKIP, 0, "--", 0},
        {TOKEN_RESULT, RESULT_BLACK_WINS, "1-0", 0},
        {TOKEN_RESULT, RESULT_WHITE_WINS, "0-1", 0},
        {TOKEN_RESULT, RESULT_BLACK_WINS, "1\u20130", 0},
        {TOKEN_RESULT, RESULT_WHITE_WINS, "0\u20131", 0},
        {TOKEN_RESULT, RESULT_BLACK_WINS, "1:0", 0},
        {TOKEN_RESULT, RESULT_WHITE_WINS, "0:1", 0},
        {TOKEN_RESULT, RESULT_DRAW, "1/2-1/2", 0},
        {TOKEN_RESULT, RESULT_DRAW, "0.5-0.5", 0},
        {TOKEN_RESULT, RESULT_DRAW, "\u00BD-\u00BD", 0},
    };
    Point point = NO_POINT;
    const char *end = text;
    if (isalpha((unsigned char)*text) && notation_read_point(&end, &point)) {
        return (Token){TOKEN_MOVE, point, text, (int)(end - text)};
    }
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (text_begins_with(text, words[i].text)) {
            return (Token){words[i].kind, words[i].value, text, (int)strlen(words[i].text)};
        }
    }
    size_t digits = strspn(text, "0123456789");
    if (digits > 0 && digits <= MAX_NUMBER_DIGITS && text[digits] && strchr(".):", text[digits])) {
        return (Token){TOKEN_NUMBER, (int)strtol(text, NULL, 10), text, (int)digits + 1};
    }
    // PGN's mark for an unfinished game.
    if (*text == '*' && !text[1]) {
        return (Token){TOKEN_RESULT, RESULT_UNKNOWN, text, 1};
    }
    end = *text == '{' ? strpbrk(text + 1, "{}") : NULL;
    if (end && *end == '}') {
        return (Token){TOKEN_COMMENT, 0, text, (int)(end + 1 - text)};
    }
    return (Token){*text ? TOKEN_OTHER : TOKEN_END, 0, text, (int)strcspn(text, BLANKS)};
}

Token move_list_token(const char **text) {
    for (size_t length = separator_length(*text); length > 0; length = separator_length(*text)) {
        *text += length;
    }
    Token token = token_at(*text);
    *text += token.length;
    if (token.kind == TOKEN_COMMENT) {
        token.text++;
        token.length -= 2;
    } else if (token.length > MAX_QUOTED) {
        token.length = MAX_QUOTED;
    }
    return token;
}

bool move_list_take(const char **text, const GameTree *tree, Point *move, Error *error) {
    Token token = move_list_token(text);
    while (token.kind == TOKEN_NUMBER || token.kind == TOKEN_RESULT || token.kind == TOKEN_SKIP) {
        token = move_list_token(text);
    }
    *move = token.kind == TOKEN_MOVE ? token.value : NO_POINT;
    if (token.kind != TOKEN_MOVE) {
        return token.kind == TOKEN_END ||
               error_set(error, MOVE_LIST_FAULT, token.length < MAX_QUOTED ? token.length : MAX_QUOTED,
                         token.text);
    }
    return *move == PASS || tree_contains(tree, point_x(*move), point_y(*move)) ||
           error_set(error, "%s is off the %d x %d board", point_name(*move).text, tree->width, tree->height);
}

bool move_list_add_all(const char *text, MainLine *line, Error *error) {
    for (;;) {
        Point move = NO_POINT;
        Error fault;
        if (!move_list_take(&text, reading_game(line->reading), &move, &fault)) {
            main_line_cut(line, "%s", fault.text);
        }
        if (line->cut || move == NO_POINT) {
            return true;
        }
        if (!main_line_add(line, move, error)) {
            return false;
        }
    }
}
