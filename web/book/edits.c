// The user's texts, and the page's analyses, into the book.
#include "book/analysis.h"
#include "player/multi_pv.h"
#include "web/book/module.h"

#include <string.h>

// So that the position can be reached from where its game began.
static bool add_moves(Book *book, const Place *place, Error *error) {
    BookPosition position = place->position;
    bool ok = true;
    for (int i = place->length - 1; ok && i >= 0; i--) {
        BookEntry entry = {0};
        book_position_undo(&position, place->moves[i]);
        book_entry_add_move(&entry, &position, place->moves[i]);
        ok = book_add(book, &position, &entry, error);
    }
    return ok;
}

// Replaces only the text that the user saw. What another tab or an import has written since then stays, and
// the user's text goes after it.
static void replace_comment(BookEntry *entry, const char *seen, const char *text) {
    const char *comment = entry->comment ? entry->comment : "";
    size_t length = strlen(comment);
    size_t kept = length - strlen(seen);
    if (*seen && strlen(seen) <= length && strcmp(comment + kept, seen) == 0 &&
        (kept == 0 || comment[kept - 1] == '\n')) {
        Buffer joined = {0};
        buffer_add_bytes(&joined, comment, kept - (kept > 0 && !*text));
        buffer_add(&joined, text);
        book_entry_set_comment(entry, buffer_text(&joined));
        buffer_free(&joined);
    } else {
        book_entry_add_comment(entry, text);
    }
}

static bool set_comment(Book *book, const Place *place, const Json *edit, Error *error) {
    BookEntry entry = {0};
    bool ok = book_get(book, &place->position, &entry, error);
    if (ok) {
        replace_comment(&entry, member_text(edit, "was"), member_text(edit, "text"));
        ok = book_put(book, &place->position, &entry, error);
    }
    book_entry_free(&entry);
    return ok;
}

static bool set_label(Book *book, const Place *place, const char *text, Error *error) {
    if (place->length == 0 || place->moves[place->length - 1] == PASS) {
        return error_set(error, "there is no move to label");
    }
    Point move = place->moves[place->length - 1];
    BookPosition before = place->position;
    BookEntry entry = {0};
    book_position_undo(&before, move);
    bool ok = book_get(book, &before, &entry, error);
    if (ok) {
        book_entry_set_label(&entry, &before, move, text);
        ok = book_put(book, &before, &entry, error);
    }
    book_entry_free(&entry);
    return ok && book_add(book, &place->position, &(BookEntry){0}, error);
}

static bool add_lines(BookModule *module, const Place *place, const Json *edit, Error *error) {
    SearchResult lines[MAX_LINES];
    int count = 0;
    for (const Json *line = json_first(json_member(edit, "lines")); line && count < MAX_LINES;
         line = line->next) {
        if (!line_read(line, &place->setting, &lines[count++], error)) {
            return false;
        }
    }
    return book_add_lines(module->book, module->board, (LineList){.lines = lines, .count = count}, false,
                          member_text(edit, "weights"), error);
}

static bool apply(BookModule *module, const Json *edit, Error *error) {
    const char *kind = member_text(edit, "kind");
    Place place;
    if (!place_read(module, edit, &place, error) || !add_moves(module->book, &place, error)) {
        return false;
    }
    return text_equals(kind, "comment") ? set_comment(module->book, &place, edit, error)
           : text_equals(kind, "label") ? set_label(module->book, &place, member_text(edit, "text"), error)
                                        : add_lines(module, &place, edit, error);
}

// Saves all the "edits", or none.
bool module_edit(void *context, Call *call) {
    BookModule *module = context;
    if (!book_begin(module->book, &call->error)) {
        return false;
    }
    bool ok = true;
    for (const Json *edit = json_first(json_member(call->request, "edits")); ok && edit; edit = edit->next) {
        ok = apply(module, edit, &call->error);
    }
    return book_end(module->book, ok, &call->error);
}
