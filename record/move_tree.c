#include "record/move_tree.h"

#include "base/heap.h"

#include <string.h>

static MoveIndex append(MoveTree *tree, Point move) {
    tree->nodes = heap_make_room(tree->nodes, tree->count, sizeof *tree->nodes);
    tree->nodes[tree->count] = (MoveNode){.move = (int16_t)move};
    return tree->count++;
}

MoveTree move_tree_create(int width, int height) {
    MoveTree tree = {.width = width, .height = height};
    append(&tree, NO_POINT);
    buffer_add_bytes(&tree.texts, "\0", 2);
    return tree;
}

void move_tree_free(MoveTree *tree) {
    heap_free(tree->nodes);
    buffer_free(&tree->texts);
    *tree = (MoveTree){0};
}

MoveIndex move_tree_add(MoveTree *tree, MoveIndex parent, Point move) {
    MoveIndex node = append(tree, move);
    MoveIndex *link = &tree->nodes[parent].first_child;
    while (*link) {
        link = &tree->nodes[*link].next_sibling;
    }
    return *link = node;
}

MoveIndex move_tree_add_mark(MoveTree *tree, MoveIndex parent, Point point, MarkShape shape) {
    MoveIndex node = move_tree_add(tree, parent, point);
    tree->nodes[node].flags = MOVE_UNPLAYED;
    tree->nodes[node].shape = (uint8_t)shape;
    return node;
}

MoveIndex move_tree_find(const MoveTree *tree, MoveIndex parent, Point point, MarkShape shape) {
    MoveIndex child = tree->nodes[parent].first_child;
    while (child && (tree->nodes[child].move != point || tree->nodes[child].shape != shape)) {
        child = tree->nodes[child].next_sibling;
    }
    return child;
}

const char *move_tree_comment(const MoveTree *tree, MoveIndex node) {
    return tree->texts.bytes + tree->nodes[node].text;
}

const char *move_tree_label(const MoveTree *tree, MoveIndex node) {
    const char *comment = move_tree_comment(tree, node);
    return comment + strlen(comment) + 1;
}

void move_tree_set_texts(MoveTree *tree, MoveIndex node, const char *comment, const char *label) {
    tree->nodes[node].text = 0;
    if (*comment || *label) {
        Buffer pair = {0};
        buffer_add_bytes(&pair, comment, strlen(comment) + 1);
        buffer_add_bytes(&pair, label, strlen(label) + 1);
        tree->nodes[node].text = (uint32_t)tree->texts.length;
        buffer_add_bytes(&tree->texts, pair.bytes, pair.length);
        buffer_free(&pair);
    }
}

void move_tree_add_plain_comment(const MoveTree *tree, MoveIndex node, Buffer *out) {
    const char *comment = move_tree_comment(tree, node);
    for (const char *at = comment; *at; at++) {
        if (*at != HEADLINE_END) {
            buffer_add_char(out, *at);
        } else if (at > comment && at[1]) {
            buffer_add_char(out, '\n');
        }
    }
}

void move_tree_set_plain_comment(MoveTree *tree, MoveIndex node, const char *text) {
    Buffer comment = {0};
    size_t headline = strcspn(text, "\n");
    // A line feed at either end must stay one, so such a comment is all body.
    if (text[headline] && (headline == 0 || !text[headline + 1])) {
        buffer_print(&comment, "%c%s", HEADLINE_END, text);
    } else if (text[headline]) {
        buffer_print(&comment, "%.*s%c%s", (int)headline, text, HEADLINE_END, text + headline + 1);
    } else {
        buffer_add(&comment, text);
    }
    move_tree_set_texts(tree, node, buffer_text(&comment), move_tree_label(tree, node));
    buffer_free(&comment);
}
