#include "record/formats/game_json.h"

#include "base/heap.h"
#include "base/json.h"
#include "engine/notation.h"

#include <string.h>

enum { GAME_DEPTH = 3 };

static const struct {
    const char *property;
    const char *key;
} KEYS[] = {{"PB", "black"},        {"PW", "white"},        {"GN", "title"},   {"DT", "date"},
            {"EV", "event"},        {"GC", "summary"},      {"C", "comment"},  {"PL", "side"},
            {"AB", "black_stones"}, {"AW", "white_stones"}, {"AE", "cleared"}, {"LB", "labels"}};

const char *game_json_key(const char *property) {
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        if (strcmp(property, KEYS[i].property) == 0) {
            return KEYS[i].key;
        }
    }
    return property;
}

const char *game_json_property(const char *key) {
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        if (text_equals(key, KEYS[i].key)) {
            return KEYS[i].property;
        }
    }
    size_t capitals = strspn(key, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    bool is_move = strcmp(key, "B") == 0 || strcmp(key, "W") == 0;
    bool is_name = capitals > 0 && capitals < PROPERTY_NAME_CAPACITY && !key[capitals];
    return is_name && !is_move && !property_describes_file(key) ? key : NULL;
}

Colour game_json_next_colour(const Node *parent) {
    Colour stated = node_stated_side(parent);
    return stated != EMPTY ? stated : parent->move != NO_POINT ? opponent(parent->colour) : BLACK;
}

static void write_value(const char *key, const Value *value, JsonWriter *writer) {
    Buffer text = {0};
    if (value->point != NO_POINT) {
        buffer_print(&text, "%s%s", point_name(value->point).text, value->text ? ":" : "");
    }
    buffer_add(&text, value->text ? value->text : "");
    json_write_string(writer, key, buffer_text(&text));
    buffer_free(&text);
}

static void write_property(const Node *node, const Property *property, JsonWriter *writer) {
    const char *key = game_json_key(property->name);
    if (strcmp(property->name, "PL") == 0 && node_stated_side(node) != EMPTY) {
        json_write_string(writer, key, colour_word(node_stated_side(node)));
    } else if (property->count == 1 && !property_takes_points(property->name)) {
        write_value(key, &property->values[0], writer);
    } else {
        json_begin_array(writer, key);
        for (int i = 0; i < property->count; i++) {
            write_value(NULL, &property->values[i], writer);
        }
        json_end_array(writer);
    }
}

static bool is_out_of_turn(const Node *node) {
    return node->move != NO_POINT && node->colour != game_json_next_colour(node->parent);
}

static void write_times(const Node *first, JsonWriter *writer) {
    json_begin_array(writer, "times_ms");
    for (const Node *node = first; node; node = node->first_child) {
        if (node->time_ms == NO_TIME) {
            json_write_string(writer, NULL, NULL);
        } else {
            json_write_integer(writer, NULL, node->time_ms);
        }
    }
    json_end_array(writer);
}

static void write_details(const Node *first, JsonWriter *writer) {
    json_begin_array(writer, "details");
    int at = 0;
    for (const Node *node = first; node; node = node->first_child, at++) {
        if (node->properties || is_out_of_turn(node)) {
            json_begin_object(writer, NULL);
            json_write_integer(writer, "at", at);
            if (is_out_of_turn(node)) {
                json_write_string(writer, "colour", colour_word(node->colour));
            }
            for (const Property *property = node->properties; property; property = property->next) {
                write_property(node, property, writer);
            }
            json_end_object(writer);
        }
    }
    json_end_array(writer);
}

static void write_line(const Node *first, JsonWriter *writer) {
    bool has_times = false;
    bool has_details = false;
    json_begin_array(writer, "moves");
    for (const Node *node = first; node; node = node->first_child) {
        json_write_string(writer, NULL, node->move == NO_POINT ? NULL : point_name(node->move).text);
        has_times |= node->time_ms != NO_TIME;
        has_details |= node->properties || is_out_of_turn(node);
    }
    json_end_array(writer);
    if (has_times) {
        write_times(first, writer);
    }
    if (has_details) {
        write_details(first, writer);
    }
}

// A flat list in which each variation names the line that it leaves, since JSON readers limit nesting.
static void write_variations(const GameTree *tree, size_t count, JsonWriter *writer) {
    const Node **lines = heap_allocate(count + 1, sizeof(const Node *));
    size_t found = 0;
    lines[found++] = tree->root->first_child;
    json_begin_array(writer, "variations");
    for (size_t line = 0; line < found; line++) {
        int at = 0;
        for (const Node *node = lines[line]; node; node = node->first_child, at++) {
            for (const Node *other = line == 0 || at > 0 ? node->next_sibling : NULL; other;
                 other = other->next_sibling) {
                lines[found++] = other;
                json_begin_object(writer, NULL);
                json_write_integer(writer, "line", (int64_t)line);
                json_write_integer(writer, "at", at);
                write_line(other, writer);
                json_end_object(writer);
            }
        }
    }
    json_end_array(writer);
    heap_free(lines);
}

static void write_game(const GameTree *tree, JsonWriter *writer) {
    json_begin_object(writer, NULL);
    json_write_string(writer, "rule", tree->rule_known ? rule_name(tree->rule) : NULL);
    json_write_integer(writer, "width", tree->width);
    json_write_integer(writer, "height", tree->height);
    Result result = tree_result(tree);
    json_write_string(writer, "result", result_word(result));
    for (const Property *property = tree->root->properties; property; property = property->next) {
        if (strcmp(property->name, "RE") != 0 || tree_result_has_detail(tree)) {
            write_property(tree->root, property, writer);
        }
    }
    write_line(tree->root->first_child, writer);
    int variations = tree_variation_count(tree);
    if (variations > 0) {
        write_variations(tree, (size_t)variations, writer);
    }
    json_end_object(writer);
}

void game_json_write(const GameTree *games, int count, Buffer *out) {
    JsonWriter writer = {.out = out, .indented_depth = GAME_DEPTH};
    json_begin_format(&writer, NULL, GAME_JSON_FORMAT, GAME_JSON_VERSION);
    json_begin_array(&writer, "games");
    for (int i = 0; i < count; i++) {
        write_game(&games[i], &writer);
    }
    json_end_array(&writer);
    json_end_object(&writer);
    buffer_add_char(out, '\n');
}
