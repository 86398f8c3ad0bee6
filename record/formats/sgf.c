#include "record/formats/sgf.h"

#include <string.h>

static void add_escaped(const char *text, Buffer *out) {
    for (const char *start = text; *text; text++) {
        // Unescaped, ";B[" could pass for a move that a damaged text has swallowed.
        bool looks_like_move = *text == '[' && text - start >= 2 && text[-2] == ';';
        if (*text == ']' || *text == '\\' || looks_like_move) {
            buffer_add_char(out, '\\');
        }
        buffer_add_char(out, *text);
    }
}

// SGF counts rows from the top, and row 1 is drawn at the bottom.
static void add_point(const GameTree *tree, Point point, Buffer *out) {
    if (point != NO_POINT && point != PASS) {
        buffer_add_char(out, (char)('a' + point_x(point)));
        buffer_add_char(out, (char)('a' + tree->height - 1 - point_y(point)));
    }
}

static void add_property(const GameTree *tree, const Property *property, Buffer *out) {
    buffer_add(out, property->name);
    for (int i = 0; i < property->count; i++) {
        const Value *value = &property->values[i];
        buffer_add_char(out, '[');
        add_point(tree, value->point, out);
        if (value->text) {
            buffer_add(out, value->point != NO_POINT ? ":" : "");
            add_escaped(value->text, out);
        }
        buffer_add_char(out, ']');
    }
}

// SGF has no property for the time that a move took, so it leads the comment.
static void add_timed_comment(const Node *node, Buffer *out) {
    const char *comment = node_text(node, "C");
    buffer_add(out, "C[");
    buffer_add_integer(out, node->time_ms);
    buffer_add(out, !*comment ? " ms" : strncmp(comment, "eval ", strlen("eval ")) == 0 ? " ms, " : " ms\n");
    add_escaped(comment, out);
    buffer_add_char(out, ']');
}

static void add_node(const GameTree *tree, const Node *node, Buffer *out) {
    if (node->move != NO_POINT) {
        buffer_add(out, node->colour == BLACK ? "B[" : "W[");
        add_point(tree, node->move, out);
        buffer_add_char(out, ']');
    }
    if (node->time_ms != NO_TIME) {
        add_timed_comment(node, out);
    }
    for (const Property *property = node->properties; property; property = property->next) {
        if (node->time_ms == NO_TIME || strcmp(property->name, "C") != 0) {
            add_property(tree, property, out);
        }
    }
}

static bool is_branch(const Node *node) {
    return node->parent && node->parent->first_child != node->parent->last_child;
}

void sgf_write_tree(const GameTree *tree, Buffer *out) {
    buffer_print(out, "(;FF[4]GM[4]CA[UTF-8]SZ[%d", tree->width);
    if (tree->height != tree->width) {
        buffer_print(out, ":%d", tree->height);
    }
    buffer_add_char(out, ']');
    if (tree->rule_known && !node_property(tree->root, "RU")) {
        buffer_print(out, "RU[%s]", rule_name(tree->rule));
    }
    for (const Node *node = tree->root; node;) {
        buffer_add(out, is_branch(node) ? "\n(;" : node->parent ? "\n;" : "");
        add_node(tree, node, out);
        const Node *next = node_next(node);
        for (; node != (next ? next->parent : tree->root); node = node->parent) {
            buffer_add(out, is_branch(node) ? ")" : "");
        }
        node = next;
    }
    buffer_add(out, ")\n");
}

void sgf_write(const Record *record, const char *title, Buffer *out) {
    GameTree tree = tree_from_record(record, title);
    sgf_write_tree(&tree, out);
    tree_free(&tree);
}
