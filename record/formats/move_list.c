#include "record/formats/move_list.h"

#include "base/heap.h"
#include "engine/notation.h"
#include "record/formats/plain_line.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char EMPTY_BOARD[] = "empty";
static const char DIGITS[] = "0123456789";

void move_list_write(const GameTree *tree, const GameTree *previous, Buffer *out) {
    if (!previous || previous->rule != tree->rule || previous->rule_known != tree->rule_known ||
        previous->width != tree->width || previous->height != tree->height) {
        buffer_print(out, "# size=%dx%d", tree->width, tree->height);
        buffer_print(out, "%s%s\n", tree->rule_known ? " rule=" : "",
                     tree->rule_known ? rule_name(tree->rule) : "");
    } else {
        // Keeps games of one or two moves apart.
        buffer_add_char(out, '\n');
    }
    PlainLine line;
    plain_line_from_tree(&line, tree, true);
    for (int i = 0; i < line.count; i++) {
        buffer_add(out, i > 0 ? " " : "");
        buffer_add(out, point_name(line.moves[i].point).text);
    }
    buffer_print(out, "%s\n", line.count == 0 ? EMPTY_BOARD : "");
}

// The length of the separator or move number that the text starts with, or 0.
static size_t filler_length(const char *text) {
    static const char *const wide[] = {"\u00A0", "\u3000", "\uFF0C", "\u3001", "\uFF1B", "\u2013", "\u2192"};
    static const char *const results[] = {"1-0", "0-1", "1/2-1/2"};
    for (size_t i = 0; i < sizeof wide / sizeof *wide && (unsigned char)*text >= 0x80; i++) {
        if (strncmp(text, wide[i], strlen(wide[i])) == 0) {
            return strlen(wide[i]);
        }
    }
    size_t digits = strspn(text, DIGITS);
    for (size_t i = 0; i < sizeof results / sizeof *results && digits == 1; i++) {
        if (text_begins_with(text, results[i])) {
            return strlen(results[i]);
        }
    }
    if (digits > 0) {
        return text[digits] && strchr(".):", text[digits]) ? digits + 1 : 0;
    }
    return *text && strchr(" \t\r\n,;.|\"'[]->", *text);
}

static const char *after_filler(const char *text) {
    for (size_t length = filler_length(text); length > 0; length = filler_length(text)) {
        text += length;
    }
    return text;
}

static bool take_move(const char **text, Point *move, Error *error) {
    const char *start = after_filler(*text);
    *text = start;
    *move = NO_POINT;
    if (text_begins_with(start, "pass")) {
        *move = PASS;
        *text += strlen("pass");
        return true;
    }
    int length = (int)strcspn(start, " \t\r\n");
    return !*start || notation_read_point(text, move) ||
           error_set(error, "expected a point such as h8, not '%.*s'", length < 12 ? length : 12, start);
}

bool move_list_take(const char **text, const GameTree *tree, Point *move, Error *error) {
    return take_move(text, move, error) &&
           (*move == NO_POINT || *move == PASS || tree_contains(tree, point_x(*move), point_y(*move)) ||
            error_set(error, "%s is off the %d x %d board", point_name(*move).text, tree->width,
                      tree->height));
}

static bool is_score_sheet(const char *text) {
    char *copy = heap_copy_text(text);
    bool all_short = true;
    bool all_numbered = true;
    for (char *rest = copy; *rest && (all_short || all_numbered);) {
        char *line = take_line(&rest);
        line[strcspn(line, "#")] = '\0';
        const char *at = text_trim(line);
        all_numbered &= !*at || isdigit((unsigned char)*at);
        Point move = NO_POINT;
        Error ignored;
        for (int count = 1; all_short && take_move(&at, &move, &ignored) && move != NO_POINT; count++) {
            all_short = count <= 2;
        }
    }
    free(copy);
    return all_short || all_numbered;
}

typedef struct {
    Reading *reading;
    const char *size; // from the latest comment that stated either, or NULL
    const char *rule;
    Node *last; // NULL between games
    int moves;
    bool cut;
} Parser;

static void parse_comment(Parser *parser, char *comment) {
    const char *size = NULL;
    const char *rule = NULL;
    while (*comment) {
        const char *word = text_take_word(&comment);
        size = text_begins_with(word, "size=") ? word + strlen("size=") : size;
        rule = text_begins_with(word, "rule=") ? word + strlen("rule=") : rule;
    }
    if (size || rule) {
        *parser = (Parser){.reading = parser->reading, .size = size, .rule = rule};
    }
}

static bool start_game(Parser *parser, Error *error) {
    parser->last = reading_add_game(parser->reading)->root;
    parser->moves = 0;
    parser->cut = false;
    int64_t width = 0;
    int64_t height = 0;
    Rule rule = RULE_FREESTYLE;
    if (parser->rule && !rule_from_words(parser->rule, &rule)) {
        return error_set(error, "'%.20s' is not a rule", parser->rule);
    }
    if (parser->size && !size_parse(parser->size, &width, &height)) {
        return error_set(error, "'%.20s' is not a board size", parser->size);
    }
    reading_take_rule(parser->reading, parser->rule ? parser->rule : "");
    return reading_count(parser->reading, 0, error) &&
           (!parser->size || reading_set_size(parser->reading, width, height, error));
}

static bool parse_moves(Parser *parser, const char *line, Error *error) {
    while (!parser->cut) {
        Point move = NO_POINT;
        Error fault;
        if (!move_list_take(&line, reading_game(parser->reading), &move, &fault)) {
            reading_note_cut(parser->reading, parser->last, fault.text);
            parser->cut = true;
        } else if (move == NO_POINT) {
            break;
        } else {
            parser->last = node_add(parser->last, move, (Colour)(parser->moves % 2));
            if (!reading_count(parser->reading, ++parser->moves, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool parse_line(Parser *parser, char *line, int number, bool is_sheet, Error *error) {
    char *comment = strchr(line, '#');
    if (comment) {
        *comment = '\0';
        parse_comment(parser, comment + 1);
    }
    line = text_trim(line);
    const char *rest = line;
    Point first = NO_POINT;
    Error fault;
    bool is_empty_board = text_equals(line, EMPTY_BOARD);
    bool readable = is_empty_board || take_move(&rest, &first, &fault);
    if (!is_sheet || is_empty_board || (!*line && !comment)) {
        parser->last = NULL;
    }
    if (!readable && !parser->last) {
        notes_add(&parser->reading->notes, "line %d is left out: %s", number, fault.text);
        return true;
    }
    if (readable && first == NO_POINT) {
        return !is_empty_board || start_game(parser, error);
    }
    return (parser->last || start_game(parser, error)) && parse_moves(parser, line, error);
}

bool move_list_read(char *text, Reading *reading, Error *error) {
    Parser parser = {.reading = reading};
    bool is_sheet = is_score_sheet(text);
    for (int number = 1; *text; number++) {
        Error cause;
        if (!parse_line(&parser, take_line(&text), number, is_sheet, &cause)) {
            return error_set(error, "line %d: %s", number, cause.text);
        }
    }
    return reading->collection.count > 0 || error_set(error, "no line starts with a move such as h8");
}
