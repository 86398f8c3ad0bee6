#include "record/formats/omissions.h"

#include "record/move_tree_game.h"
#include "record/stones.h"

#include <stdio.h>
#include <string.h>

// COUNT_KINDS for a property that is told by its name.
static CountKind kind_of(const Property *property) {
    if (property_takes_points(property->name) || property_marks_move(property->name)) {
        return set_up_colour(property) == WALL ? COUNT_MARKS : COUNT_SET_UP;
    }
    return strcmp(property->name, "C") == 0 ? COUNT_COMMENTS : COUNT_KINDS;
}

static void count(const GameTree *tree, int sign, int counts[COUNT_KINDS]) {
    counts[COUNT_MOVES] += sign * node_move_number(tree_end(tree));
    counts[COUNT_VARIATIONS] += sign * tree_variation_count(tree);
    for (const Node *node = tree->root; node; node = node_next(node)) {
        counts[COUNT_TIMES] += sign * (node->time_ms != NO_TIME);
        for (const Property *property = node->properties; property; property = property->next) {
            CountKind kind = kind_of(property);
            if (kind != COUNT_KINDS) {
                counts[kind] += sign * property->count;
            }
        }
    }
}

static void add_name(Omissions *omissions, const char *name, bool reworded) {
    for (int i = 0; i < omissions->property_count; i++) {
        if (strcmp(omissions->properties[i].name, name) == 0) {
            omissions->properties[i].reworded &= reworded;
            return;
        }
    }
    if (omissions->property_count < MAX_LOST_PROPERTIES) {
        LostProperty *lost = &omissions->properties[omissions->property_count++];
        snprintf(lost->name, sizeof lost->name, "%s", name);
        lost->reworded = reworded;
    }
}

static bool survives(const Node *node, const Property *property, const GameTree *copy, int set_up_as_moves) {
    if (node->parent) {
        return false;
    }
    if (strcmp(property->name, "PL") == 0 && node_stated_side(node) == (Colour)(set_up_as_moves % 2)) {
        return true;
    }
    return property->count == 1 &&
           strcmp(node_text(node, property->name), node_text(copy->root, property->name)) == 0;
}

void omissions_add(Omissions *omissions, const GameTree *original, const GameTree *copy,
                   int set_up_as_moves) {
    int lost[COUNT_KINDS] = {[COUNT_MOVES] = set_up_as_moves, [COUNT_SET_UP] = -set_up_as_moves};
    count(original, 1, lost);
    count(copy, -1, lost);
    for (int kind = 0; kind < COUNT_KINDS; kind++) {
        omissions->counts[kind] += lost[kind] > 0 ? lost[kind] : 0;
    }
    omissions->set_up_as_moves += set_up_as_moves;
    omissions->rule |= original->rule_known && !copy->rule_known;
    for (const Node *node = original->root; node; node = node_next(node)) {
        for (const Property *property = node->properties; property; property = property->next) {
            bool is_pass = omissions->passes_give_turn && strcmp(property->name, "PL") == 0;
            if (kind_of(property) == COUNT_KINDS && !is_pass &&
                !survives(node, property, copy, set_up_as_moves)) {
                add_name(omissions, property->name,
                         !node->parent && node_property(copy->root, property->name));
            }
        }
    }
}

static void add_item(Buffer *list, const char *item) {
    buffer_print(list, "%s%s", list->length > 0 ? ", " : "", item);
}

static void add_names(const Omissions *omissions, Buffer *list) {
    static const struct {
        const char *name;
        const char *words;
    } known[] = {{"PB", "Black's name"},       {"PW", "White's name"}, {"RE", "the result"},
                 {"RU", "the rule's wording"}, {"GN", "the title"},    {"DT", "the date"},
                 {"EV", "the event"},          {"GC", "the summary"},  {"PL", "the side to move"}};
    Buffer others = {0};
    for (int i = 0; i < omissions->property_count; i++) {
        const LostProperty *lost = &omissions->properties[i];
        const char *words = NULL;
        for (size_t k = 0; k < sizeof known / sizeof *known; k++) {
            words = strcmp(lost->name, known[k].name) == 0 ? known[k].words : words;
        }
        if (words) {
            add_item(list, words);
            buffer_add(list, lost->reworded ? " as written" : "");
        } else {
            buffer_print(&others, "%s %s", others.length > 0 ? "" : "SGF's", lost->name);
        }
    }
    if (others.length > 0) {
        add_item(list, others.bytes);
    }
    buffer_free(&others);
}

void omissions_note(const Omissions *omissions, const char *holder, Notes *notes) {
    static const char *const nouns[COUNT_KINDS] = {
        [COUNT_MOVES] = "move",          [COUNT_VARIATIONS] = "variation", [COUNT_COMMENTS] = "comment",
        [COUNT_SET_UP] = "set-up stone", [COUNT_MARKS] = "label",          [COUNT_TIMES] = "move time"};
    Buffer list = {0};
    for (int kind = 0; kind < COUNT_KINDS; kind++) {
        int lost = omissions->counts[kind];
        if (lost > 0) {
            add_item(&list, "");
            buffer_print(&list, "%d %s%s", lost, nouns[kind], lost > 1 ? "s" : "");
            buffer_add(&list, kind != COUNT_MARKS ? "" : lost > 1 ? " or marks" : " or mark");
            buffer_add(&list, kind == COUNT_MOVES ? " (its colours alternate from Black, with no gap)" : "");
        }
    }
    if (omissions->rule) {
        add_item(&list, "the rule");
    }
    add_names(omissions, &list);
    if (list.length > 0) {
        notes_add(notes, "%s cannot hold %s", holder, list.bytes);
    }
    if (omissions->set_up_as_moves > 0) {
        notes_add(notes, "%s has no set-up stones, so the first moves stand for %d of them", holder,
                  omissions->set_up_as_moves);
    }
    buffer_free(&list);
}
