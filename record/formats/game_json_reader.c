#include "base/heap.h"
#include "base/json.h"
#include "engine/notation.h"
#include "record/formats/game_json.h"
#include "record/formats/move_list.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The main line or a variation.
typedef struct {
    Node *parent; // NULL if the move that it starts from was left out
    int depth;    // of the parent
    Node **nodes;
    int count;
    bool cut; // a move was left out, with those after it
} Line;

static bool expected(const Json *json, const char *what, Error *error) {
    return error_set(error, "line %d: %s must be %s", json->line, json->key ? json->key : "each item", what);
}

// NULL for a member that is missing or null.
static const Json *member(const Json *object, const char *key) {
    const Json *json = object->type == JSON_OBJECT ? object->first : NULL;
    while (json && !(json->key && text_equals(json->key, key))) {
        json = json->next;
    }
    return json && json->type != JSON_NULL ? json : NULL;
}

// Spreadsheets and data frames write 15 as 15.0 or "15".
static bool read_whole(const Json *json, int64_t *value) {
    if (!json || !json->text) {
        return false;
    }
    char *end = NULL;
    double number = strtod(json->text, &end);
    bool is_whole = end != json->text && !*end && fabs(number) <= INT_MAX && number == floor(number);
    *value = is_whole ? (int64_t)number : *value;
    return is_whole;
}

static bool read_list(const Json *object, const char *key, const Json **first, Error *error) {
    const Json *list = member(object, key);
    *first = json_first(list);
    return !list || list->type == JSON_ARRAY || expected(list, "a list", error);
}

static bool read_index(const Json *object, const char *key, int *index, Error *error) {
    int64_t value = 0;
    if (!read_whole(member(object, key), &value) || value < 0) {
        return error_set(error, "line %d: %s must be a whole number from 0", object->line, key);
    }
    *index = (int)value;
    return true;
}

static bool read_colour(const Json *json, Colour *colour, Error *error) {
    return (json->text && colour_parse(json->text, colour)) || expected(json, "black or white", error);
}

static bool read_value(Reading *reading, Node *node, const char *name, const Json *json, Error *error) {
    if (!json->text) {
        return expected(json, "a text or a list of texts", error);
    }
    if (!property_takes_points(name)) {
        return reading_add_value(reading, node, name, (Value){NO_POINT, json->text}, error);
    }
    for (const char *rest = json->text; *rest;) {
        Point point = NO_POINT;
        if (!notation_read_point(&rest, &point) ||
            !tree_contains(reading_game(reading), point_x(point), point_y(point))) {
            reading_note(reading, "%s: '%.12s' is not on the board and is left out", game_json_key(name),
                         json->text);
            break;
        }
        bool is_label = *rest == ':' && strcmp(name, "LB") == 0;
        if (!reading_add_value(reading, node, name, (Value){point, is_label ? (char *)rest + 1 : NULL},
                               error)) {
            return false;
        }
        rest = is_label ? "" : rest;
    }
    return true;
}

static bool read_property(Reading *reading, Node *node, const char *name, const Json *json, Error *error) {
    Colour side = BLACK;
    if (strcmp(name, "PL") == 0 && json->text && colour_parse(json->text, &side)) {
        node_state_side(node, side);
        return true;
    }
    if (json->type != JSON_ARRAY) {
        return read_value(reading, node, name, json, error);
    }
    const Json *item = json->first;
    while (item && read_value(reading, node, name, item, error)) {
        item = item->next;
    }
    return !item;
}

// `others` lists the keys that the caller reads, and ends with NULL. With no node, no key is a property.
static bool read_properties(Reading *reading, Node *node, const Json *object, const char *const *others,
                            Error *error) {
    for (const Json *json = object->first; json; json = json->next) {
        const char *const *other = others;
        while (*other && !text_equals(*other, json->key)) {
            other++;
        }
        if (*other || json->type == JSON_NULL) {
            continue;
        }
        const char *name = node ? game_json_property(json->key) : NULL;
        if (!name) {
            reading_note(reading, "line %d: the unknown key '%.30s' is left out", json->line, json->key);
        } else if (!read_property(reading, node, name, json, error)) {
            return false;
        }
    }
    return true;
}

static Node *line_end(const Line *line) {
    return line->count > 0 ? line->nodes[line->count - 1] : line->parent;
}

static bool add_node(Reading *reading, Line *line, Point move, Error *error) {
    Node *node = node_add(line_end(line), move, EMPTY);
    line->nodes = heap_make_room(line->nodes, line->count, sizeof(Node *));
    line->nodes[line->count++] = node;
    return reading_count(reading, line->depth + line->count, error);
}

static bool cut(Reading *reading, Line *line, const Error *fault) {
    reading_note_cut(reading, line_end(line), fault->text);
    line->cut = true;
    return true;
}

static bool read_named_moves(Reading *reading, Line *line, const char *text, Error *error) {
    for (;;) {
        Point move = NO_POINT;
        Error fault;
        if (!move_list_take(&text, reading_game(reading), &move, &fault)) {
            return cut(reading, line, &fault);
        }
        if (move == NO_POINT) {
            return true;
        }
        if (!add_node(reading, line, move, error)) {
            return false;
        }
    }
}

static bool read_move(Reading *reading, Line *line, const Json *json, Error *error) {
    if (json->type == JSON_NULL) {
        return add_node(reading, line, NO_POINT, error);
    }
    if (json->type == JSON_STRING) {
        return read_named_moves(reading, line, json->text, error);
    }
    const Json *first = json_first(json);
    int64_t x = 0;
    int64_t y = 0;
    if (!first || !read_whole(first, &x) || !read_whole(first->next, &y) || first->next->next) {
        return error_set(error, "line %d: a move must be a point such as \"h8\", or [x, y]", json->line);
    }
    const GameTree *tree = reading_game(reading);
    if (x < 0 || x >= tree->width || y < 0 || y >= tree->height) {
        Error fault;
        error_set(&fault, "[%s, %s] is off the %d x %d board", first->text, first->next->text, tree->width,
                  tree->height);
        return cut(reading, line, &fault);
    }
    return add_node(reading, line, point_at((int)x, (int)y), error);
}

static bool read_moves(Reading *reading, Line *line, const Json *moves, Error *error) {
    if (moves && moves->type != JSON_ARRAY) {
        return read_move(reading, line, moves, error);
    }
    bool ok = true;
    for (const Json *move = json_first(moves); ok && move && !line->cut; move = move->next) {
        ok = read_move(reading, line, move, error);
    }
    return ok;
}

static bool read_times(const Line *line, const Json *object, Error *error) {
    const Json *time = NULL;
    bool ok = read_list(object, "times_ms", &time, error);
    for (int at = 0; time && at < line->count; time = time->next, at++) {
        int64_t ms = NO_TIME;
        if (time->type != JSON_NULL && !(read_whole(time, &ms) && ms >= 0)) {
            return error_set(error, "line %d: a time must be whole milliseconds, or null", time->line);
        }
        line->nodes[at]->time_ms = line->nodes[at]->move == NO_POINT ? NO_TIME : (int)ms;
    }
    return ok;
}

static bool read_details(Reading *reading, const Line *line, const Json *object, Error *error) {
    static const char *const keys[] = {"at", "colour", NULL};
    const Json *detail = NULL;
    bool ok = read_list(object, "details", &detail, error);
    for (; ok && detail; detail = detail->next) {
        int at = 0;
        const Json *colour = member(detail, "colour");
        ok = read_index(detail, "at", &at, error);
        if (ok && at < line->count) {
            ok = (!colour || read_colour(colour, &line->nodes[at]->colour, error)) &&
                 read_properties(reading, line->nodes[at], detail, keys, error);
        } else if (ok && !line->cut) {
            ok = error_set(error, "line %d: at is %d, but there are only %d moves", detail->line, at,
                           line->count);
        }
    }
    return ok;
}

// `object` may be the list of moves itself.
static bool read_line(Reading *reading, Line *line, const Json *object, Error *error) {
    bool ok =
        read_moves(reading, line, object->type == JSON_ARRAY ? object : member(object, "moves"), error) &&
        read_times(line, object, error) && read_details(reading, line, object, error);
    for (int at = 0; at < line->count; at++) {
        Node *node = line->nodes[at];
        node->colour = node->colour == EMPTY ? game_json_next_colour(node->parent) : node->colour;
        node_join_comments(node);
    }
    return ok;
}

static bool read_variation(Reading *reading, Line *lines, int number, const Json *object, Error *error) {
    static const char *const keys[] = {"line", "at", "moves", "times_ms", "details", NULL};
    int from = 0;
    int at = 0;
    if (!read_index(object, "line", &from, error) || !read_index(object, "at", &at, error)) {
        return false;
    }
    if (from >= number || (at > lines[from].count && !lines[from].cut)) {
        return error_set(error, "line %d: variation %d starts from no earlier move", object->line, number);
    }
    const Line *source = &lines[from];
    if (at > source->count || !source->parent) {
        lines[number].cut = true;
        return true;
    }
    lines[number] =
        (Line){.parent = at > 0 ? source->nodes[at - 1] : source->parent, .depth = source->depth + at};
    return read_properties(reading, NULL, object, keys, error) &&
           read_line(reading, &lines[number], object, error);
}

static bool read_lines(Reading *reading, const Json *game, Error *error) {
    const Json *variation = NULL;
    bool ok = read_list(game, "variations", &variation, error);
    int count = 1;
    for (const Json *json = variation; json; json = json->next) {
        count++;
    }
    Line *lines = heap_allocate((size_t)count, sizeof *lines);
    lines[0].parent = reading_game(reading)->root;
    ok = ok && read_line(reading, &lines[0], game, error);
    for (int number = 1; ok && variation; variation = variation->next, number++) {
        ok = read_variation(reading, lines, number, variation, error);
    }
    for (int i = 0; i < count; i++) {
        heap_free(lines[i].nodes);
    }
    heap_free(lines);
    return ok;
}

static bool read_size(Reading *reading, const Json *game, Error *error) {
    int64_t width = reading_game(reading)->width;
    int64_t height = reading_game(reading)->height;
    const Json *size = member(game, "size");
    if (read_whole(size, &width)) {
        height = width;
    } else if (size && !(size->text && size_parse(size->text, &width, &height))) {
        return expected(size, "a number such as 15", error);
    }
    for (int i = 0; i < 2; i++) {
        const Json *side = member(game, i ? "height" : "width");
        if (side && !read_whole(side, i ? &height : &width)) {
            return expected(side, "a number such as 15", error);
        }
    }
    return reading_set_size(reading, width, height, error);
}

// RU may say more, such as "Yamaguchi", and stays if it agrees. Words that are not recognised belong there.
static bool read_rule(Reading *reading, const Json *json, Error *error) {
    GameTree *tree = reading_game(reading);
    Rule rule = RULE_FREESTYLE;
    if (!json || reading->rule_given) {
        reading_take_rule(reading, tree_rule_words(tree));
    } else if (json->text && rule_from_words(json->text, &rule) == RULE_STATED) {
        tree_set_rule(tree, rule);
    } else {
        return error_set(
            error,
            "line %d: rule must be freestyle, standard, renju, caro or caro-overline, not '%.40s'; --rule overrides it",
            json->line, json->text ? json->text : "");
    }
    return true;
}

// RE may say more, such as "B+Time", and stays if it agrees.
static bool read_result(GameTree *tree, const Json *json, Error *error) {
    for (Result result = RESULT_UNKNOWN; json && result <= RESULT_DRAW; result++) {
        if (json->text && text_equals(json->text, result_word(result))) {
            if (tree_result(tree) != result) {
                tree_set_result(tree, result);
            }
            return true;
        }
    }
    return !json || expected(json, "black, white, draw or unknown", error);
}

static bool read_game(Reading *reading, const Json *game, Error *error) {
    static const char *const keys[] = {"format", "version", "rule",     "size",    "width",      "height",
                                       "result", "moves",   "times_ms", "details", "variations", NULL};
    GameTree *tree = reading_add_game(reading);
    if (game->type == JSON_ARRAY) {
        return read_lines(reading, game, error);
    }
    if (!member(game, "moves") && !member(game, "black_stones") && !member(game, "white_stones")) {
        return error_set(error, "line %d: a game must be an object with \"moves\"", game->line);
    }
    if (!read_size(reading, game, error) || !read_properties(reading, tree->root, game, keys, error) ||
        !read_rule(reading, member(game, "rule"), error)) {
        return false;
    }
    node_join_comments(tree->root);
    return read_result(tree, member(game, "result"), error) && read_lines(reading, game, error);
}

static bool check_header(const Json *json, Error *error) {
    const Json *format = member(json, "format");
    if (format && !(format->text && text_equals(format->text, GAME_JSON_FORMAT))) {
        return error_set(error, "its format is '%.40s', not " GAME_JSON_FORMAT,
                         format->text ? format->text : "");
    }
    const Json *stated = member(json, "version");
    int64_t version = 0;
    if (stated && !(read_whole(stated, &version) && version == GAME_JSON_VERSION)) {
        return error_set(error, "it is of version %.20s, and this Sente reads version %d",
                         stated->text ? stated->text : "?", GAME_JSON_VERSION);
    }
    return true;
}

static bool take_game(void *reading, const Json *root, const Json *game, Error *error) {
    return check_header(root, error) && reading_count(reading, 0, error) && read_game(reading, game, error);
}

// What take_game has left: games that are bare lists of moves, or a root that is itself the game.
static bool read_rest(Reading *reading, const Json *json, Error *error) {
    if (reading->collection.count == 0 && !member(json, "games")) {
        return read_game(reading, json, error);
    }
    const Json *game = json_first(json);
    bool ok = game || read_list(json, "games", &game, error);
    if (ok && game && reading->collection.count > 0) {
        return error_set(error, "line %d: the games must all be objects, or all lists of moves", game->line);
    }
    for (; ok && game; game = game->next) {
        ok = read_game(reading, game, error);
    }
    return ok && (reading->collection.count > 0 || error_set(error, "its list of games is empty"));
}

bool game_json_recognises(const char *text) {
    const char *next = text + (*text != '\0');
    next += strspn(next, " \t\r\n");
    return *text == '{' ? *next != '[' && *next != '{' : *text == '[' && (*next == '[' || *next == '{');
}

bool game_json_find_declaration(const char *bytes, size_t from, Declaration *found) {
    (void)bytes;
    *found = (Declaration){.end = 1, .name = "UTF-8"};
    return from == 0;
}

bool game_json_read(char *text, Reading *reading, Error *error) {
    JsonStream games = {"games", MAX_JSON_GAME_BYTES, take_game, reading};
    Json *json = json_parse_stream(text, &games, error);
    bool ok = json && check_header(json, error) && read_rest(reading, json, error);
    json_free(json);
    return ok;
}
