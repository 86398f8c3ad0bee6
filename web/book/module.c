#include "web/book/module.h"

#include "base/heap.h"
#include "book/view.h"
#include "record/formats/reading.h"
#include "web/book/host.h"

bool place_read(BookModule *module, const Json *object, Place *place, Error *error) {
    Stones stones;
    if (!position_read(json_member(object, "position"), &place->setting, &stones, error)) {
        return false;
    }
    Board *board = module->board;
    stones_to_board(&stones, &place->setting, board);
    if (!moves_read(json_member(object, "moves"), board, place->moves, &place->length, error)) {
        return false;
    }
    for (int i = 0; i < place->length; i++) {
        board_play(board, place->moves[i]);
    }
    return book_position_from_board(&place->position, board);
}

static bool write_sections(Book *book, JsonWriter *writer, Error *error) {
    BookSection *sections = NULL;
    int count = 0;
    bool ok = book_sections(book, &sections, &count, error);
    json_begin_array(writer, "sections");
    for (int i = 0; i < count; i++) {
        json_begin_object(writer, NULL);
        json_write_string(writer, "rule", rule_name(sections[i].rule));
        json_write_integer(writer, "width", sections[i].width);
        json_write_integer(writer, "height", sections[i].height);
        json_end_object(writer);
    }
    json_end_array(writer);
    heap_free(sections);
    return ok;
}

// That of the last move, which the position before it holds. Null if there is no such move.
static bool write_label(Book *book, Place *place, JsonWriter *writer, Error *error) {
    Point move = place->length ? place->moves[place->length - 1] : PASS;
    BookPosition before = place->position;
    BookEntry entry = {0};
    bool ok = true;
    if (move != PASS) {
        book_position_undo(&before, move);
        ok = book_get(book, &before, &entry, error);
    }
    json_write_string(writer, "label", move == PASS ? NULL : book_entry_label(&entry, &before, move));
    book_entry_free(&entry);
    return ok;
}

static bool view(void *context, Call *call) {
    enum { LISTED_GAMES = 10 };
    BookModule *module = context;
    Place place;
    BookView seen = {0};
    Buffer entry = {0};
    JsonWriter *writer = &call->reply;
    json_begin_object(writer, NULL);
    bool ok = place_read(module, call->request, &place, &call->error) &&
              book_view(module->book, module->board, LISTED_GAMES, &seen, &call->error) &&
              write_label(module->book, &place, writer, &call->error) &&
              write_sections(module->book, writer, &call->error);
    if (ok) {
        book_view_write(&seen, &(JsonWriter){.out = &entry});
        json_write_raw(writer, "entry", entry.bytes);
        json_end_object(writer);
    }
    book_view_free(&seen);
    buffer_free(&entry);
    return ok;
}

static bool open_book(void *context, Call *call) {
    BookModule *module = context;
    module->book = book_open(STORED_BOOK, BOOK_WRITE, &call->error);
    return module->book != NULL;
}

static bool close_book(void *context, Call *call) {
    (void)call;
    BookModule *module = context;
    book_close(module->book);
    module->book = NULL;
    return true;
}

// The others come between "open" and "close".
static const Command COMMANDS[] = {
    {"open", open_book},
    {"close", close_book},
    {"view", view},
    {"edit", module_edit},
    {"import", module_import},
    {"export", module_export},
    {0},
};

void *module_create(void) {
    BookModule *module = heap_allocate(1, sizeof *module);
    module->board = heap_require(board_create(RULE_FREESTYLE, DEFAULT_SIDE, DEFAULT_SIDE));
    return module;
}

const char *module_call(void *module, const char *request, const char *file, size_t file_size) {
    return call_answer(
        COMMANDS, module, request,
        (Call){.file = file, .file_size = file_size, .reply = {.out = &((BookModule *)module)->reply}});
}
