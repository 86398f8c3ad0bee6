#include "record/formats/rif.h"

#include <string.h>

bool rif_recognises(const char *text) {
    return text_begins_with(text, "<?xml") || text_begins_with(text, "<database");
}

bool rif_find_declaration(const char *bytes, size_t from, Declaration *found) {
    if (from > 0) {
        return false;
    }
    *found = (Declaration){.end = 1, .name = "UTF-8"};
    const char *key = strstr(bytes, "encoding");
    if (key && key < bytes + strcspn(bytes, ">")) {
        key += strlen("encoding");
        declaration_take_name(found, key + strspn(key, " =\"'"));
    }
    return true;
}

#ifdef SENTE_NO_EXPAT

bool rif_read(char *text, Reading *reading, Error *error) {
    (void)text;
    (void)reading;
    return error_set(error, "this build has no XML parser, and cannot read RenjuNet's .rif; convert the file "
                            "to .sgf with a `sente` that was built with Expat");
}

#else

#include "base/heap.h"
#include "record/formats/move_list.h"

#include <expat.h>
#include <stdlib.h>

enum { SIDE = 15, MAX_DEPTH = 16, BLOCK_BYTES = 1 << 16 };

typedef enum { LIST_PLAYERS, LIST_TOURNAMENTS, LIST_RULES, LIST_OPENINGS, LIST_COUNT } ListKind;

static const char *const ITEM_ELEMENTS[LIST_COUNT] = {"player", "tournament", "rule", "opening"};

// What games refer to by its id.
typedef struct {
    ListKind kind;
    int64_t id;
    char *name;
    char *detail; // a tournament's first day, or a rule's category
} Item;

typedef struct {
    XML_Parser xml;
    Reading *reading;
    Error *error;
    bool failed;
    int depth;
    Item *items; // sorted, once the first pass is over
    size_t count;
    MainLine line; // its reading is NULL outside a game
    Buffer text;
} Parser;

static const char *attribute(const char **attributes, const char *name) {
    while (*attributes && !text_equals(*attributes, name)) {
        attributes += 2;
    }
    return *attributes ? attributes[1] : "";
}

static int compare_items(const void *first, const void *second) {
    const Item *a = first;
    const Item *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : (a->id > b->id) - (a->id < b->id);
}

static const Item *find_item(const Parser *parser, ListKind kind, const char *id) {
    static const Item NONE = {.name = "", .detail = ""};
    Item key = {.kind = kind};
    const Item *item = parser->count > 0 && text_to_integer(id, &key.id)
                           ? bsearch(&key, parser->items, parser->count, sizeof key, compare_items)
                           : NULL;
    return item ? item : &NONE;
}

static void check(Parser *parser, bool ok) {
    if (!ok) {
        parser->failed = true;
        XML_StopParser(parser->xml, XML_FALSE);
    }
}

static void add_item(Parser *parser, ListKind kind, const char **attributes) {
    Item item = {.kind = kind};
    if (!text_to_integer(attribute(attributes, "id"), &item.id)) {
        return;
    }
    buffer_clear(&parser->text);
    buffer_print(&parser->text, "%s %s", attribute(attributes, "name"), attribute(attributes, "surname"));
    item.name = heap_copy_text(text_trim(parser->text.bytes));
    item.detail = heap_copy_text(attribute(attributes, kind == LIST_RULES ? "category" : "start"));
    parser->items = heap_make_room(parser->items, parser->count, sizeof item);
    parser->items[parser->count++] = item;
}

static void start_item(void *context, const char *name, const char **attributes) {
    Parser *parser = context;
    check(parser,
          parser->depth > 0 || text_equals(name, "database") ||
              error_set(parser->error, "it is XML, but of <%.20s> and not RenjuNet's <database>", name));
    check(parser, ++parser->depth <= MAX_DEPTH ||
                      error_set(parser->error, "elements are nested deeper than the limit of %d", MAX_DEPTH));
    for (ListKind kind = 0; kind < LIST_COUNT; kind++) {
        if (text_equals(name, ITEM_ELEMENTS[kind])) {
            add_item(parser, kind, attributes);
        }
    }
}

static void end_item(void *context, const char *name) {
    (void)name;
    ((Parser *)context)->depth--;
}

// The name is mostly that of an opening rule. Category 1 says that the game is Renju whatever the opening,
// while Gomoku's leaves open whether an overline wins.
static void take_rule(Parser *parser, const char *id) {
    const Item *item = find_item(parser, LIST_RULES, id);
    Rule rule = RULE_FREESTYLE;
    bool is_renju = strcmp(item->detail, "1") == 0;
    bool says_renju = rule_from_words(item->name, &rule) == RULE_STATED && rule == RULE_RENJU;
    if (is_renju && !says_renju) {
        reading_add_fact(parser->reading, "rule", item->name);
    }
    reading_take_rule(parser->reading, is_renju && !says_renju ? rule_name(RULE_RENJU) : item->name);
}

static void start_game(Parser *parser, const char **attributes) {
    static const char *const facts[] = {"alt", "swap", "btime", "wtime"};
    Reading *reading = parser->reading;
    parser->line = main_line_start(reading);
    Node *root = parser->line.last;
    const Item *tournament = find_item(parser, LIST_TOURNAMENTS, attribute(attributes, "tournament"));
    const char *const properties[][2] = {
        {"GN", attribute(attributes, "id")},
        {"PB", find_item(parser, LIST_PLAYERS, attribute(attributes, "black"))->name},
        {"PW", find_item(parser, LIST_PLAYERS, attribute(attributes, "white"))->name},
        {"EV", tournament->name},
        {"DT", tournament->detail},
        {"RO", attribute(attributes, "round")},
        {"ON", find_item(parser, LIST_OPENINGS, attribute(attributes, "opening"))->name},
    };
    bool ok =
        reading_set_size(reading, SIDE, SIDE, parser->error) && reading_count(reading, 0, parser->error);
    for (size_t i = 0; ok && i < sizeof properties / sizeof *properties; i++) {
        Value value = {NO_POINT, (char *)properties[i][1]};
        ok = !*value.text || reading_add_value(reading, root, properties[i][0], value, parser->error);
    }
    take_rule(parser, attribute(attributes, "rule"));
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) {
        reading_add_fact(reading, facts[i], attribute(attributes, facts[i]));
    }
    const char *stated = attribute(attributes, "bresult");
    char *end = NULL;
    double score = strtod(stated, &end);
    if (end != stated && !*end && (score == 0 || score == 0.5 || score == 1)) {
        tree_set_result(reading_game(reading), score == 1   ? RESULT_BLACK_WINS
                                               : score == 0 ? RESULT_WHITE_WINS
                                                            : RESULT_DRAW);
    } else {
        reading_add_fact(reading, "bresult", stated);
    }
    check(parser, ok);
}

static void start_element(void *context, const char *name, const char **attributes) {
    Parser *parser = context;
    if (text_equals(name, "game")) {
        start_game(parser, attributes);
    }
    if (text_equals(name, "move") || text_equals(name, "info") || text_equals(name, "game")) {
        buffer_clear(&parser->text);
    }
}

static void add_characters(void *context, const char *text, int length) {
    Parser *parser = context;
    if (parser->line.reading) {
        buffer_add_bytes(&parser->text, text, (size_t)length);
    }
}

static void end_element(void *context, const char *name) {
    Parser *parser = context;
    if (!parser->line.reading || parser->failed) {
        return;
    }
    if (text_equals(name, "move")) {
        check(parser, move_list_add_all(buffer_text(&parser->text), &parser->line, parser->error));
    } else if (text_equals(name, "info")) {
        Value comment = {NO_POINT, text_trim(buffer_text(&parser->text))};
        check(parser, reading_add_value(parser->reading, reading_game(parser->reading)->root, "C", comment,
                                        parser->error));
    } else if (text_equals(name, "game")) {
        node_join_comments(reading_game(parser->reading)->root);
        parser->line.reading = NULL;
    }
}

// Entities could make a small file large, and RenjuNet declares none.
static void refuse_entities(void *context, const char *name, const char *system, const char *public,
                            int has_subset) {
    (void)name;
    (void)system;
    (void)public;
    Parser *parser = context;
    check(parser,
          !has_subset || error_set(parser->error, "a DOCTYPE with declarations of its own is not read"));
}

static void *resize(void *memory, size_t size) {
    return heap_resize(memory, size, 1);
}

static void *allocate(size_t size) {
    return resize(NULL, size);
}

// Expat refuses to free a parser whose handler has not returned, so heap_try must know its memory.
static const XML_Memory_Handling_Suite HEAP = {allocate, resize, heap_free};

// In blocks, so that Expat holds no copy of the file.
static bool parse(Parser *parser, const char *text, XML_StartElementHandler start,
                  XML_EndElementHandler end) {
    parser->xml = heap_require(XML_ParserCreate_MM("UTF-8", &HEAP, NULL));
    XML_SetUserData(parser->xml, parser);
    XML_SetElementHandler(parser->xml, start, end);
    XML_SetCharacterDataHandler(parser->xml, add_characters);
    XML_SetStartDoctypeDeclHandler(parser->xml, refuse_entities);
    bool ok = true;
    size_t left = strlen(text);
    for (size_t block = BLOCK_BYTES; ok && left > 0;) {
        size_t length = left < block ? left : block;
        left -= length;
        XML_Index before = XML_GetCurrentByteIndex(parser->xml);
        ok = XML_Parse(parser->xml, text, (int)length, left == 0) == XML_STATUS_OK;
        text += length;
        // Expat reads an unfinished tag anew with each block.
        block = XML_GetCurrentByteIndex(parser->xml) == before ? 2 * block : BLOCK_BYTES;
    }
    if (!ok) {
        Error cause = *parser->error;
        error_set(parser->error, "line %lu: %s", (unsigned long)XML_GetCurrentLineNumber(parser->xml),
                  parser->failed ? cause.text : XML_ErrorString(XML_GetErrorCode(parser->xml)));
    }
    XML_ParserFree(parser->xml);
    return ok;
}

// The lists get a pass of their own, since they may stand after the games.
bool rif_read(char *text, Reading *reading, Error *error) {
    Parser parser = {.reading = reading, .error = error};
    text += strspn(text, " \t\n");
    bool ok = parse(&parser, text, start_item, end_item);
    if (ok && parser.count > 0) {
        qsort(parser.items, parser.count, sizeof *parser.items, compare_items);
    }
    ok = ok && parse(&parser, text, start_element, end_element);
    for (size_t i = 0; i < parser.count; i++) {
        heap_free(parser.items[i].name);
        heap_free(parser.items[i].detail);
    }
    heap_free(parser.items);
    buffer_free(&parser.text);
    return ok && (reading->collection.count > 0 || error_set(error, "it holds no game"));
}

#endif
