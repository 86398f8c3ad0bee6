#include "base/heap.h"
#include "record/formats/sgf.h"
#include "record/formats/sgf_syntax.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TIME_DIGITS = 9, OLD_PASS_SIDE = 19, MOVE_LENGTH = sizeof ";B[hh" - 1 };

// A place in the tree. `node` is NULL after a move that was left out.
typedef struct {
    Node *node;
    int depth;
} Cursor;

typedef struct {
    const char *at;
    Reading *reading;
    Error *error;
    const char *damage;  // why reading stopped early, or NULL
    const char *doubt;   // about the latest value, or NULL
    const char *counted; // up to where `line` counts
    int line;
    char name[PROPERTY_NAME_CAPACITY];
    Buffer value;
    Cursor cursor;
    Cursor *forks; // one for each open bracket
    int open;
} Parser;

static char peek(Parser *parser) {
    parser->at = sgf_after_blanks(parser->at);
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

static int line_number(Parser *parser) {
    for (; parser->counted < parser->at && parser->counted[1]; parser->counted++) {
        parser->line += *parser->counted == '\n';
    }
    return parser->line;
}

static bool is_move(const char *name) {
    return strcmp(name, "B") == 0 || strcmp(name, "W") == 0;
}

// In text that did not decode, what looks like a backslash may be the second half of a character.
static bool is_escape(const Parser *parser, const char *at) {
    bool follows_damage = at - parser->at > 3 && strncmp(at - 3, "\uFFFD", 3) == 0;
    return *at == '\\' && at[1] &&
           !(follows_damage && parser->reading->undecoded && at[1] == ']' &&
             sgf_ends_text(at + 1, 0, parser->open));
}

// A name that was cut within a character takes its ] along, and runs on to the end of the next move.
static bool ends_with_move(const Parser *parser, const char *end) {
    if (parser->value.length < MOVE_LENGTH) {
        return false;
    }
    const char *tail = end - MOVE_LENGTH;
    return tail[0] == ';' && strchr("BW", tail[1]) && tail[2] == '[' && islower((unsigned char)tail[3]) &&
           islower((unsigned char)tail[4]);
}

static const char *give_back_move(Parser *parser, const char *end) {
    parser->value.length -= MOVE_LENGTH;
    parser->value.bytes[parser->value.length] = '\0';
    parser->doubt = "a text lacks its ], and is taken to end before the next move";
    return end - MOVE_LENGTH;
}

// Unescapes the value that starts at the parser's bracket.
static bool scan_value(Parser *parser) {
    bool is_text = !is_move(parser->name) && !property_takes_points(parser->name) &&
                   !property_describes_file(parser->name);
    int unmatched = 0;
    buffer_clear(&parser->value);
    parser->doubt = NULL;
    for (const char *at = parser->at + 1; *at; at++) {
        if (*at == ']' && (!is_text || sgf_ends_text(at, unmatched, parser->open))) {
            parser->at = ends_with_move(parser, at) ? give_back_move(parser, at) : at + 1;
            return true;
        }
        if (*at == ']' && unmatched == 0 && !parser->reading->undecoded) {
            parser->doubt = "a ] without a backslash is read as part of a text";
        }
        unmatched += (*at == '[') - (*at == ']' && unmatched > 0);
        bool escaped = is_escape(parser, at);
        at += escaped;
        unmatched -= escaped && *at == ']' && unmatched > 0;
        buffer_add_bytes(&parser->value, at, !(escaped && *at == '\n'));
    }
    return damaged(parser, "a [ is never closed");
}

// The size governs every point, wherever it stands before the first move.
static bool preview_size(Parser *parser) {
    const char *start = parser->at;
    bool ok = true;
    for (bool has_move = false; ok && !parser->damage;) {
        if (peek(parser) == ';' && !has_move) {
            parser->at++;
            continue;
        }
        if (!scan_name(parser)) {
            break;
        }
        has_move |= is_move(parser->name);
        while (ok && peek(parser) == '[' && scan_value(parser)) {
            const char *value = buffer_text(&parser->value);
            int64_t width = 0;
            int64_t height = 0;
            if (strcmp(parser->name, "SZ") == 0) {
                ok = size_parse(value, &width, &height)
                         ? reading_set_size(parser->reading, width, height, parser->error)
                         : error_set(parser->error, "SZ[%.20s] is not a board size", value);
            }
        }
    }
    parser->at = ok ? start : parser->at;
    parser->damage = NULL;
    return ok;
}

// Reads two letters and moves past them.
static bool take_point(const GameTree *tree, const char **text, Point *point) {
    const char *at = sgf_after_blanks(*text);
    if (!isalpha((unsigned char)at[0]) || !isalpha((unsigned char)at[1])) {
        return false;
    }
    int x = tolower((unsigned char)at[0]) - 'a';
    int y = tree->height - 1 - (tolower((unsigned char)at[1]) - 'a');
    *point = point_at(x, y);
    *text = sgf_after_blanks(at + 2);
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
        if (*sgf_after_blanks(value)) {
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
    if (is_move(name)) {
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
    return (!parser->cursor.node->parent && !*sgf_after_blanks(value)) || store(parser, NO_POINT, value);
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
            if (ok && parser->doubt) {
                reading_note(parser->reading, "line %d: %s", line_number(parser), parser->doubt);
            }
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
        if (sgf_starts_root(parser->at)) {
            return damaged(parser, "the next game starts before the last )");
        }
        parser->at++;
        if (parser->open == MAX_LINE_NODES) {
            return error_set(parser->error, "variations are nested deeper than the limit of %d",
                             MAX_LINE_NODES);
        }
        parser->forks[parser->open++] = parser->cursor;
        return !isalpha((unsigned char)peek(parser)) || (start_node(parser) && parse_properties(parser));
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

// The standard lets it stand in any node. Past a fork it is about one of several games, and stays there.
static void raise_game_information(Node *root) {
    static const char *const names[] = {"PB", "PW", "BR", "WR", "RE", "GN", "GC", "DT", "EV", "RO", "PC"};
    for (Node *node = root->first_child; node && !node->next_sibling; node = node->first_child) {
        for (size_t i = 0; node->properties && i < sizeof names / sizeof *names; i++) {
            const Property *property = node_property(node, names[i]);
            if (property && property->count == 1 && !node_property(root, names[i])) {
                node_set_text(root, names[i], node_text(node, names[i]));
                node_set_text(node, names[i], NULL);
            }
        }
    }
}

// A tree has one rule, so words that disagree make one that is not recognised.
static void take_rule(Reading *reading, Node *root) {
    Buffer words = {0};
    Rule rule = RULE_FREESTYLE;
    RuleStatus status = RULE_UNSTATED;
    for (Node *node = root; node; node = node_next(node)) {
        const char *text = node_text(node, "RU");
        Rule other = rule;
        RuleStatus others = *text ? rule_from_words(text, &other) : RULE_UNSTATED;
        if (*text && status == RULE_UNSTATED) {
            buffer_clear(&words);
            buffer_add(&words, text);
            status = others;
            rule = other;
        } else if (status == RULE_STATED && (others == RULE_UNRECOGNISED || other != rule)) {
            buffer_print(&words, ", and also %s", text);
            status = RULE_UNRECOGNISED;
        }
        if (node != root) {
            node_set_text(node, "RU", NULL);
        }
    }
    if (words.length > 0) {
        reading_take_rule(reading, buffer_text(&words));
    }
    buffer_free(&words);
}

// Drops the nodes at the start that have become empty.
static void close_up(Node *root) {
    for (Node *node = root->first_child;
         node && !node->next_sibling && node->move == NO_POINT && !node->properties && node->first_child;
         node = root->first_child) {
        root->first_child = node->first_child;
        root->last_child = node->last_child;
        for (Node *child = node->first_child; child; child = child->next_sibling) {
            child->parent = root;
        }
        heap_free(node);
    }
}

static bool parse_game(Parser *parser) {
    Node *root = reading_add_game(parser->reading)->root;
    parser->cursor = parser->forks[0] = (Cursor){root, 0};
    parser->open = 1;
    bool ok =
        reading_count(parser->reading, 0, parser->error) && preview_size(parser) && parse_properties(parser);
    while (ok && parser->open > 0) {
        ok = parse_step(parser);
    }
    bool had_properties = root->first_child && root->first_child->properties;
    raise_game_information(root);
    take_rule(parser->reading, root);
    if (had_properties) {
        close_up(root);
    }
    for (Node *node = root; node; node = node_next(node)) {
        node_delete_children(node, is_void, NULL);
    }
    return ok;
}

// Text around the games, as in an e-mail, is allowed; moves there mean that a bracket closed too early.
// After damage, the next game is a root, or else the first tree after the damaged game's brackets have
// closed.
static bool find_game(Parser *parser) {
    bool stray_moves = false;
    int open = parser->damage ? parser->open : 0;
    for (; *parser->at && !(open > 0 ? sgf_starts_root : sgf_starts_tree)(parser->at); parser->at++) {
        const char *at = parser->at;
        stray_moves |= *at == ';' && (at[1] == 'B' || at[1] == 'W') && at[2] == '[';
        open += open > 0 ? (*at == '(') - (*at == ')') : 0;
    }
    if (stray_moves && !parser->damage) {
        reading_note(parser->reading, "moves outside the brackets of any game are left out");
    }
    if (!*parser->at) {
        return false;
    }
    parser->at = sgf_after_blanks(parser->at + 1);
    parser->at += *parser->at == ';';
    parser->damage = NULL;
    return true;
}

// NOLINTNEXTLINE(readability-non-const-parameter): all readers share one signature.
bool sgf_read(char *text, Reading *reading, Error *error) {
    Error cause;
    Parser parser = {.at = text, .counted = text, .line = 1, .reading = reading, .error = &cause};
    parser.forks = heap_allocate(MAX_LINE_NODES, sizeof *parser.forks);
    bool ok = true;
    while (ok && find_game(&parser)) {
        ok = parse_game(&parser);
        if (parser.damage) {
            const Node *root = reading_game(reading)->root;
            ok = root->first_child || root->properties || reading->collection.count > 1;
            error_set(&cause, "%s", parser.damage);
            reading_note(reading, "line %d: %s; the game is kept up to there", line_number(&parser),
                         parser.damage);
        }
    }
    heap_free(parser.forks);
    buffer_free(&parser.value);
    if (!ok) {
        return error_set(error, "line %d: %s", line_number(&parser), cause.text);
    }
    return reading->collection.count > 0 || error_set(error, "it holds no SGF game, which starts with (;");
}
