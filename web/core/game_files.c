// Starting, opening and saving the record.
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

// A file that states no rule or size gets those of the game that was open. With "flawless", whatever would be
// a note is an error.
bool game_open(void *module, Call *call) {
    Game *game = module;
    Buffer content = {0};
    buffer_add_bytes(&content, call->file, call->file_size);
    Reading reading = {.width = game->tree->width, .height = game->tree->height};
    bool ok = format_read(&content, call_text(call, "name"), &reading, &call->error);
    if (ok && reading.notes.count > 0 && call_flag(call, "flawless")) {
        char *notes = buffer_text(&reading.notes.lines);
        ok = error_set(&call->error, "%s", take_line(&notes));
    }
    if (ok) {
        for (int i = 0; i < reading.collection.count; i++) {
            if (!reading.collection.games[i].rule_known) {
                tree_set_rule(&reading.collection.games[i], game->tree->rule);
            }
        }
        replace(game, &reading.collection);
        json_begin_object(&call->reply, NULL);
        notes_write_json(&reading.notes, "notes", &call->reply);
        json_end_object(&call->reply);
    }
    reading_free(&reading);
    buffer_free(&content);
    return ok;
}

static void draw_position(const Game *game, bool numbered, Buffer *out) {
    Buffer heading = {0};
    picture_add_heading(game->tree, &heading);
    Diagram diagram;
    diagram_from_node(&diagram, game->tree, game->node);
    diagram.numbered = numbered;
    diagram.caption = heading.bytes;
    diagram_write_svg(&diagram, out);
    buffer_free(&heading);
}

bool game_save(void *module, Call *call) {
    const Game *game = module;
    Format format = format_named(call_text(call, "format"));
    if (format == FORMAT_UNKNOWN || format == FORMAT_NPY) {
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
