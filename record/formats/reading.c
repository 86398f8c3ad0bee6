#include "record/formats/reading.h"

#include "base/heap.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void reading_free(Reading *reading) {
    collection_free(&reading->collection);
    notes_free(&reading->notes);
    reading->items = 0;
    reading->undecoded = reading->encoding_unknown = reading->overridden = reading->games_left_out = false;
}

GameTree *reading_add_game(Reading *reading) {
    int count = reading->collection.count;
    if (reading->only_game && count > 0 && count != reading->only_game) {
        GameTree *last = &reading->collection.games[count - 1];
        tree_free(last);
        *last = tree_create(last->rule, last->width, last->height);
    }
    GameTree tree = tree_create(reading->rule, reading->width ? reading->width : DEFAULT_SIDE,
                                reading->height ? reading->height : DEFAULT_SIDE);
    tree.rule_known = reading->rule_given;
    reading->current = reading->collection.count;
    return collection_add(&reading->collection, tree);
}

GameTree *reading_game(const Reading *reading) {
    return &reading->collection.games[reading->current];
}

void reading_take_rule(Reading *reading, const char *words) {
    GameTree *tree = reading_game(reading);
    Rule rule = reading->rule;
    bool known = reading->rule_given || rule_from_words(words, &rule) == RULE_STATED;
    node_set_text(tree->root, "RU", words);
    tree->rule_known = false;
    if (known) {
        tree_set_rule(tree, rule);
    }
}

bool reading_take_size(Reading *reading, const char *text, Error *error) {
    int64_t width = 0;
    int64_t height = 0;
    return size_parse(text, &width, &height) ? reading_set_size(reading, width, height, error)
                                             : error_set(error, "'%.20s' is not a board size", text);
}

static void release_board(void *board) {
    board_destroy(board);
}

Board *reading_borrow_board(void) {
    Board *board = heap_require(board_create(RULE_FREESTYLE, MIN_SIDE, MIN_SIDE));
    heap_push_cleanup(release_board, board);
    return board;
}

void reading_return_board(Board *board) {
    if (board) {
        heap_pop_cleanup();
        board_destroy(board);
    }
}

bool size_parse(const char *text, int64_t *width, int64_t *height) {
    char *end = NULL;
    *width = *height = strtoll(text, &end, 10);
    const char *rest = end + strspn(end, " \t\n");
    return end != text && (!*rest || (strchr("xX:", *rest) && text_to_integer(rest + 1, height)));
}

bool reading_set_size(Reading *reading, int64_t width, int64_t height, Error *error) {
    if (width < MIN_SIDE || width > MAX_SIDE || height < MIN_SIDE || height > MAX_SIDE) {
        return error_set(error, "the board is %.0f x %.0f, but its sides must be from %d to %d",
                         (double)width, (double)height, MIN_SIDE, MAX_SIDE);
    }
    reading_game(reading)->width = (int)width;
    reading_game(reading)->height = (int)height;
    return true;
}

bool reading_count(Reading *reading, int depth, Error *error) {
    if (depth > MAX_LINE_NODES) {
        return error_set(error, "a variation is longer than the limit of %d nodes", MAX_LINE_NODES);
    }
    return ++reading->items <= MAX_RECORD_ITEMS ||
           error_set(error, "it holds more than the limit of %d nodes and values", MAX_RECORD_ITEMS);
}

bool reading_add_value(Reading *reading, Node *node, const char *name, Value value, Error *error) {
    int others = 0;
    for (const Property *property = node->properties; property; property = property->next) {
        others += strcmp(property->name, name) != 0;
    }
    if (others >= MAX_NODE_PROPERTIES) {
        return error_set(error, "a node has more than the limit of %d properties", MAX_NODE_PROPERTIES);
    }
    node_add_value(node, name, value.point, value.text);
    return reading_count(reading, 0, error);
}

void reading_note(Reading *reading, const char *format, ...) {
    Error note;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    if (reading->collection.count > 1) {
        notes_add(&reading->notes, "game %d: %s", reading->current + 1, note.text);
    } else {
        notes_add(&reading->notes, "%s", note.text);
    }
}

void reading_note_line(Reading *reading, int number, const char *line) {
    notes_add(&reading->notes, "line %d is left out: '%.40s'", number, line);
}

void reading_add_fact(Reading *reading, const char *name, const char *value) {
    Node *root = reading_game(reading)->root;
    if (*value) {
        Buffer text = {0};
        const char *earlier = node_text(root, "GC");
        buffer_print(&text, "%s%s%s%s%s", earlier, *earlier ? "\n" : "", name, *name ? ": " : "", value);
        node_set_text(root, "GC", text.bytes);
        buffer_free(&text);
    }
}

void reading_note_cut(Reading *reading, const Node *parent, const char *fault) {
    if (reading->notes.count >= MAX_NOTES_KEPT) {
        reading->notes.count++;
        return;
    }
    bool main_line = !parent->first_child;
    for (const Node *node = parent; node->parent; node = node->parent) {
        main_line &= node == node->parent->first_child;
    }
    reading_note(reading, "move %d%s: %s; the %s is kept up to there", node_move_number(parent) + 1,
                 main_line ? "" : " of a variation", fault, main_line ? "game" : "variation");
}

int read_numbers(const char *row, const char *separators, int64_t numbers[MAX_ROW_NUMBERS]) {
    int count = 0;
    while (*row && count < MAX_ROW_NUMBERS) {
        char *end = NULL;
        long long number = strtoll(row, &end, 10);
        // Far beyond any board or time, and still safe to add to.
        numbers[count++] = number < INT64_MIN / 2 ? INT64_MIN / 2 : number;
        const char *next = end + strspn(end, " ");
        if (end == row || (*next && !strchr(separators, *next) && !strchr(separators, *end))) {
            return 0;
        }
        row = next + strspn(next, separators);
    }
    return *row ? 0 : count;
}

char *take_line(char **text) {
    char *line = *text;
    char *end = line + strcspn(line, "\n");
    *text = end + (*end != '\0');
    *end = '\0';
    return line;
}
