#include "record/diagram/picture.h"

#include "record/diagram/diagram.h"
#include "record/stones.h"

static void add_part(const char *part, size_t start, Buffer *out) {
    buffer_add(out, *part && out->length > start ? ", " : "");
    buffer_add(out, part);
}

void picture_add_heading(const GameTree *tree, Buffer *out) {
    static const char *const results[] = {[RESULT_UNKNOWN] = "",
                                          [RESULT_BLACK_WINS] = "Black wins",
                                          [RESULT_WHITE_WINS] = "White wins",
                                          [RESULT_DRAW] = "drawn"};
    size_t start = out->length;
    const char *black = node_text(tree->root, "PB");
    const char *white = node_text(tree->root, "PW");
    buffer_add(out, node_text(tree->root, "GN"));
    if (*black || *white) {
        add_part(*black ? black : "?", start, out);
        buffer_print(out, " - %s", *white ? white : "?");
    }
    add_part(tree->rule_known ? rule_name(tree->rule) : "", start, out);
    add_part(results[tree_result(tree)], start, out);
}

// The part of a game that its picture shows.
static GameTree shown_part(const GameTree *tree) {
    static const char *const names[] = {"GN", "PB", "PW"};
    GameTree shown = tree_create(tree->rule, tree->width, tree->height);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        node_set_text(shown.root, names[i], node_text(tree->root, names[i]));
    }
    tree_set_result(&shown, tree_result(tree));
    Node *last = shown.root;
    for (const Node *node = tree->root; node; node = node->first_child) {
        last = node_add(last, node->move, node->colour);
        for (const Property *property = node->properties; property; property = property->next) {
            bool shows =
                node->first_child ? set_up_colour(property) != WALL : property_takes_points(property->name);
            for (int i = 0; shows && i < property->count; i++) {
                node_add_value(last, property->name, property->values[i].point, NULL);
            }
        }
    }
    return shown;
}

void picture_write(const GameTree *tree, Buffer *out, Omissions *omissions) {
    Buffer heading = {0};
    picture_add_heading(tree, &heading);
    Diagram diagram;
    diagram_from_node(&diagram, tree, tree_end(tree));
    diagram.numbered = true;
    diagram.caption = heading.length > 0 ? heading.bytes : NULL;
    diagram_write_svg(&diagram, out);
    buffer_free(&heading);

    GameTree shown = shown_part(tree);
    omissions_add(omissions, tree, &shown, 0);
    tree_free(&shown);
}
