// Starting, opening and saving the record.
#include "engine/notation.h"
#include "record/diagram/diagram.h"
#include "record/diagram/picture.h"
#include "record/formats/format.h"
#include "web/core/game.h"

// Takes the collection over, and shows the end of its first game.
static void replace(Game *game, Collection *collection) {
    collection_free(&game->collection);
    game->collection = *collection;
    *collection = (Collection){0};
    game->tree = game->collection.games;
    game->is_trying = false;
    game_show(game, tree_end(game->tree));
}

bool game_start(void *module, Call *call) {
    GameTree setting;
    if (!setting_read(call->request, &setting, &call->error)) {
        return false;
    }
    Collection collection = {0};
    collection_add(&collection, tree_create(setting.rule, setting.width, setting.height));
    replace(module, &collection);
    return true;
}

static bool read_file(Call *call, Reading *reading) {
    Buffer content = {0};
    buffer_add_bytes(&content, call->file, call->file_size);
    reading->width = reading->height = call_number(call, "size");
    // Without one, the bytes are of a text that the browser has decoded already.
    reading->encoding_given = !*call_text(call, "encoding");
    reading->encoding = reading->encoding_given ? "UTF-8" : call_text(call, "encoding");
    reading->encoding_setting = "Settings";
    bool ok = format_read(&content, call_text(call, "name"), reading, &call->error);
    buffer_free(&content);
    if (ok && reading->notes.count > 0 && call_flag(call, "flawless")) {
        char *notes = buffer_text(&reading->notes.lines);
        return error_set(&call->error, "%s", take_line(&notes));
    }
    return ok &&
           (!call_flag(call, "flawless") || tree_check_opening(reading->collection.games, &call->error));
}

// NULL if there is none.
static const GameTree *find_game(const Collection *collection, bool rule_known) {
    for (int i = 0; i < collection->count; i++) {
        if (collection->games[i].rule_known == rule_known) {
            return &collection->games[i];
        }
    }
    return NULL;
}

// Version 1 of the page's storage has any words that mention the rule, such as "Renju, club rules".
static void settle_stored_rules(Collection *collection) {
    for (GameTree *tree = collection->games; tree < collection->games + collection->count; tree++) {
        Rule rule = RULE_FREESTYLE;
        if (!tree->rule_known) {
            rule_from_title(tree_rule_words(tree), &rule);
            tree_set_rule(tree, rule);
        }
    }
}

// "rule", "size" and "encoding" are for a record that states none. If a rule is lacking, the reply has the
// record's words for it, and nothing changes. With "flawless", whatever would be a note is an error.
bool game_open(void *module, Call *call) {
    Rule rule = RULE_FREESTYLE;
    bool has_rule = rule_parse(call_text(call, "rule"), &rule);
    Reading reading = {0};
    Collection *collection = &reading.collection;
    bool ok = read_file(call, &reading);
    if (ok && has_rule && !find_game(collection, true)) {
        // The notes and the result depend on the rule.
        reading_free(&reading);
        reading = (Reading){.rule_given = true, .rule = rule};
        ok = read_file(call, &reading);
    }
    if (call_flag(call, "stored")) {
        settle_stored_rules(collection);
    }
    for (int i = 0; i < collection->count && has_rule; i++) {
        if (!collection->games[i].rule_known) {
            tree_set_rule(&collection->games[i], rule);
        }
    }
    if (ok) {
        const GameTree *lacking = find_game(collection, false);
        json_begin_object(&call->reply, NULL);
        json_write_string(&call->reply, "unknown_rule", lacking ? tree_rule_words(lacking) : NULL);
        notes_write_json(&reading.notes, "notes", &call->reply);
        json_end_object(&call->reply);
        if (!lacking) {
            replace(module, collection);
        }
    }
    reading_free(&reading);
    return ok;
}

static void draw_position(const Game *game, bool numbered, Buffer *out) {
    Buffer caption = {0};
    picture_add_heading(game->tree, &caption);
    if (tree_position(game->tree, game->node, game->board) == RESULT_UNKNOWN) {
        buffer_print(&caption, ". %s to move", side_name(game->board->side));
    }
    Diagram diagram;
    diagram_from_node(&diagram, game->tree, game->node);
    diagram.numbered = numbered;
    diagram.caption = caption.bytes;
    diagram_write_svg(&diagram, out);
    buffer_free(&caption);
}

bool game_save(void *module, Call *call) {
    const Game *game = module;
    Format format = format_named(call_text(call, "format"));
    if (!format_is_text(format)) {
        return error_set(&call->error, "the page cannot save as \"%.40s\"", call_text(call, "format"));
    }
    Buffer text = {0};
    Notes losses = {0};
    if (format == FORMAT_SVG) {
        draw_position(game, call_flag(call, "numbered"), &text);
    } else if (format == FORMAT_SGF) {
        format_write(format, game->collection.games, game->collection.count, &text, &losses);
    } else {
        format_write(format, game->tree, 1, &text, &losses);
    }
    json_begin_object(&call->reply, NULL);
    json_write_string(&call->reply, "text", buffer_text(&text));
    notes_write_json(&losses, "notes", &call->reply);
    json_end_object(&call->reply);
    notes_free(&losses);
    buffer_free(&text);
    return true;
}
