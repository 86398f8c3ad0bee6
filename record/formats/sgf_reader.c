#include "base/heap.h"
#include "record/formats/charset.h"
#include "record/formats/sgf.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TIME_DIGITS = 9, OLD_PASS_SIDE = 19 };

static const char BLANKS[] = " \t\r\n\v\f";

// A place in the tree. `node` is NULL after a move that was left out.
typedef struct {
    Node *node;
    int depth;
} Cursor;

typedef struct {
    const char *text;
    const char *at;
    Reading *reading;
    Error *error;
    const char *damage; // why reading stopped early, or NULL
    const Charset *charset;
    bool lost_text;
    char name[PROPERTY_NAME_CAPACITY];
    Buffer raw;
    Buffer value;
    Cursor cursor;
    Cursor *forks; // one for each open bracket
    int open;
} Parser;

static const char *after_blanks(const char *at) {
    return at + strspn(at, BLANKS);
}

static char peek(Parser *parser) {
    parser->at = after_blanks(parser->at);
    return *parser->at;
}

static bool damaged(Parser *parser, const char *cause) {
    parser->damage = cause;
    return false;
}

// Early versions spell AB as AddBlack, where only the capitals count.
static bool scan_name(Parser *parser) {
    const char *start = parser->at;
    bool has_capital = false;
    for (; isalpha((unsigned char)*parser->at); parser->at++) {
        has_capital |= isupper((unsigned char)*parser->at) != 0;
    }
    size_t length = 0;
    for (const char *at = start; at < parser->at && length + 1 < sizeof parser->name; at++) {
        if (!has_capital || isupper((unsigned char)*at)) {
            parser->name[length++] = (char)toupper((unsigned char)*at);
        }
    }
    parser->name[length] = '\0';
    return length > 0 && peek(parser) == '[';
}

// Whether the bracket ends a value, even after half a character: programs cut long names by bytes.
static bool closes_value(const char *at) {
    if (*at != ']') {
        return false;
    }
    const char *next = after_blanks(at + 1);
    return strchr(";()", *next) || next[strspn(next, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")] == '[';
}

// Unescapes the value that starts at the parser's bracket. Returns its end, or NULL if it has none.
static const char *scan_raw(Parser *parser, const Charset *charset) {
    buffer_clear(&parser->raw);
    for (const char *at = parser->at + 1; *at; at++) {
        if (*at == ']') {
            return at + 1;
        }
        bool escaped = *at == '\\' && at[1];
        at += escaped;
        size_t length = charset_starts_pair(charset, *at) && at[1] && !closes_value(at + 1) ? 2 : 1;
        buffer_add_bytes(&parser->raw, at, escaped && *at == '\n' ? 0 : length);
        at += length - 1;
    }
    return NULL;
}

static bool scan_value(Parser *parser) {
    const char *end = scan_raw(parser, NULL);
    if (parser->charset && !charset_is_utf8(parser->charset, buffer_text(&parser->raw))) {
        end = scan_raw(parser, parser->charset);
    }
    if (!end) {
        return damaged(parser, "a [ is never closed");
    }
    parser->at = end;
    buffer_clear(&parser->value);
    charset_decode(parser->charset, buffer_text(&parser->raw), &parser->value);
    parser->lost_text |= strstr(buffer_text(&parser->value), "\uFFFD") != NULL;
    return true;
}

// The size and the encoding govern the other properties of the root, wherever they stand in it.
static bool preview_root(Parser *parser) {
    const char *start = parser->at;
    bool lost_text = parser->lost_text;
    bool ok = true;
    parser->charset = NULL;
    while (ok && !parser->damage && peek(parser) && scan_name(parser)) {
        while (ok && peek(parser) == '[' && scan_value(parser)) {
            const char *value = buffer_text(&parser->value);
            int64_t width = 0;
            int64_t height = 0;
            if (strcmp(parser->name, "CA") == 0) {
                parser->charset = charset_find(value);
            } else if (strcmp(parser->name, "SZ") == 0) {
                ok = size_parse(value, &width, &height)
                         ? reading_set_size(parser->reading, width, height, parser->error)
                         : error_set(parser->error, "SZ[%.20s] is not a board size", value);
            }
        }
    }
    parser->at = ok ? start : parser->at;
    parser->lost_text = lost_text;
    parser->damage = NULL;
    return ok;
}

// Reads two letters and moves past them.
static bool take_point(const GameTree *tree, const char **text, Point *point) {
    const char *at = after_blanks(*text);
    if (!isalpha((unsigned char)at[0]) || !isalpha((unsigned char)at[1])) {
        return false;
    }
    int x = tolower((unsigned char)at[0]) - 'a';
    int y = tree->height - 1 - (tolower((unsigned char)at[1]) - 'a');
    *point = point_at(x, y);
    *text = after_blanks(at + 2);
    return tree_contains(tree, x, y);
}

static bool start_node(Parser *parser) {
    Cursor *cursor = &parser->cursor;
    if (cursor->node) {
        cursor->node = node_add(cursor->node, NO_POINT, BLACK);
    }
    return reading_count(parser->reading, ++cursor->depth, parser->error);
}

static bool store_move(Parser *parser, Colour colour) {
    const GameTree *tree = reading_game(parser->reading);
    Cursor *cursor = &parser->cursor;
    if ((cursor->node == tree->root || cursor->node->move != NO_POINT) && !start_node(parser)) {
        return false;
    }
    const char *value = text_trim(buffer_text(&parser->value));
    const char *rest = value;
    bool small = tree->width <= OLD_PASS_SIDE && tree->height <= OLD_PASS_SIDE;
    Point point = PASS;
    if (!*value || (small && text_equals(value, "tt")) || (take_point(tree, &rest, &point) && !*rest)) {
        cursor->node->move = point;
        cursor->node->colour = colour;
        return true;
    }
    Error fault;
    error_set(&fault, "%s[%.12s] is not a point of the %d x %d board", parser->name, value, tree->width,
              tree->height);
    reading_note_cut(parser->reading, cursor->node, fault.text);
    // Marked for is_void: unlinking it now would walk all its siblings.
    cursor->node->colour = EMPTY;
    cursor->node = NULL;
    return true;
}

static bool store(Parser *parser, Point point, const char *text) {
    Value value = {point, (char *)text};
    return reading_add_value(parser->reading, parser->cursor.node, parser->name, value, parser->error);
}

// "aa:cc" is a rectangle, but in a label the colon leads the text.
static bool store_points(Parser *parser) {
    const GameTree *tree = reading_game(parser->reading);
    const char *value = buffer_text(&parser->value);
    const char *rest = value;
    Point from = NO_POINT;
    bool valid = take_point(tree, &rest, &from);
    if (valid && *rest == ':' && strcmp(parser->name, "LB") == 0) {
        return store(parser, from, rest + 1);
    }
    Point to = from;
    if (valid && *rest == ':') {
        rest++;
        valid = take_point(tree, &rest, &to);
    }
    if (!valid || *rest) {
        if (*after_blanks(value)) {
            reading_note(parser->reading, "%s[%.12s] is not on the %d x %d board and is left out",
                         parser->name, value, tree->width, tree->height);
        }
        return true;
    }
    int left = point_x(from) < point_x(to) ? point_x(from) : point_x(to);
    int top = point_y(from) > point_y(to) ? point_y(from) : point_y(to);
    int columns = abs(point_x(from) - point_x(to)) + 1;
    int count = columns * (abs(point_y(from) - point_y(to)) + 1);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        ok = store(parser, point_at(left + i % columns, top - i / columns), NULL);
    }
    return ok;
}

// Takes "120 ms" from the start of a comment, or c-gomoku-cli's "120ms", and returns the rest.
static const char *take_time(Node *node, const char *comment) {
    size_t digits = strspn(comment, "0123456789");
    const char *unit = comment + digits + (comment[digits] == ' ');
    if (digits == 0 || digits > MAX_TIME_DIGITS || strncmp(unit, "ms", 2) != 0) {
        return comment;
    }
    const char *rest = unit + 2;
    bool has_evaluation = strncmp(rest, ", eval ", strlen(", eval ")) == 0;
    if (*rest && *rest != '\n' && !has_evaluation) {
        return comment;
    }
    node->time_ms = (int)strtol(comment, NULL, 10);
    return rest + (has_evaluation ? 2 : *rest == '\n');
}

static bool store_value(Parser *parser) {
    const char *name = parser->name;
    if (strcmp(name, "B") == 0 || strcmp(name, "W") == 0) {
        return store_move(parser, *name == 'B' ? BLACK : WHITE);
    }
    if (property_describes_file(name)) {
        return true;
    }
    if (property_takes_points(name)) {
        return store_points(parser);
    }
    const char *value = buffer_text(&parser->value);
    // Editors fill the root with empty names and titles.
    return (!parser->cursor.node->parent && !*after_blanks(value)) || store(parser, NO_POINT, value);
}

static void finish_node(Node *node) {
    if (node && node_property(node, "C")) {
        node_join_comments(node);
        if (node->move != NO_POINT) {
            node_set_text(node, "C", take_time(node, node_text(node, "C")));
        }
    }
}

static bool parse_properties(Parser *parser) {
    bool ok = true;
    while (ok && isalpha((unsigned char)peek(parser))) {
        ok = scan_name(parser) || damaged(parser, "a property has no [value]");
        while (ok && peek(parser) == '[') {
            ok = scan_value(parser) && (!parser->cursor.node || store_value(parser));
        }
    }
    finish_node(parser->cursor.node);
    return ok;
}

static bool parse_step(Parser *parser) {
    switch (peek(parser)) {
    case ';':
        parser->at++;
        return start_node(parser) && parse_properties(parser);
    case '(':
        parser->at++;
        if (parser->open == MAX_LINE_NODES) {
            return error_set(parser->error, "variations are nested deeper than the limit of %d",
                             MAX_LINE_NODES);
        }
        parser->forks[parser->open++] = parser->cursor;
        return true;
    case ')':
        parser->at++;
        parser->cursor = parser->forks[--parser->open];
        return true;
    case '\0':
        return damaged(parser, "the file ends before its last )");
    default:
        return damaged(parser, "expected a property, ; or a bracket");
    }
}

// A move that was left out, or an empty node at the end of a line.
static bool is_void(const Node *node, void *unused) {
    (void)unused;
    return node->colour == EMPTY || (node->move == NO_POINT && !node->properties && !node->first_child);
}

static bool parse_game(Parser *parser) {
    Node *root = reading_add_game(parser->reading)->root;
    parser->cursor = parser->forks[0] = (Cursor){root, 0};
    parser->open = 1;
    bool ok =
        reading_count(parser->reading, 0, parser->error) && preview_root(parser) && parse_properties(parser);
    reading_take_rule_property(parser->reading);
    while (ok && parser->open > 0) {
        ok = parse_step(parser);
    }
    for (Node *node = root; node; node = node_next(node)) {
        node_delete_children(node, is_void, NULL);
    }
    return ok;
}

// Text around the games, as in an e-mail, is allowed; moves there mean that a bracket closed too early.
static bool find_game(Parser *parser) {
    bool stray_moves = false;
    for (; *parser->at; parser->at++) {
        const char *at = parser->at;
        if (*at == '(' && *after_blanks(at + 1) == ';') {
            break;
        }
        stray_moves |= *at == ';' && (at[1] == 'B' || at[1] == 'W') && at[2] == '[';
    }
    if (stray_moves) {
        reading_note(parser->reading, "moves outside the brackets of any game are left out");
    }
    if (!*parser->at) {
        return false;
    }
    parser->at = after_blanks(parser->at + 1) + 1;
    return true;
}

static int line_number(const Parser *parser) {
    int line = 1;
    for (const char *at = parser->text; at < parser->at && at[1]; at++) {
        line += *at == '\n';
    }
    return line;
}

bool sgf_read(const char *text, Reading *reading, Error *error) {
    Error cause;
    Parser parser = {.text = text, .at = text, .reading = reading, .error = &cause};
    parser.forks = heap_allocate(MAX_LINE_NODES, sizeof *parser.forks);
    bool ok = true;
    while (ok && find_game(&parser)) {
        ok = parse_game(&parser);
    }
    if (parser.damage) {
        const Node *root = reading->collection.games[0].root;
        ok = root->first_child || root->properties || reading->collection.count > 1;
        error_set(&cause, "%s", parser.damage);
        reading_note(reading, "line %d: %s; the file is kept up to there", line_number(&parser),
                     parser.damage);
    }
    if (parser.lost_text) {
        reading_note_damaged_text(reading);
    }
    free(parser.forks);
    buffer_free(&parser.raw);
    buffer_free(&parser.value);
    if (!ok) {
        return error_set(error, "line %d: %s", line_number(&parser), cause.text);
    }
    return reading->collection.count > 0 || error_set(error, "it holds no SGF game, which starts with (;");
}
