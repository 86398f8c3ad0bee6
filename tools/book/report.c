#include "tools/book/report.h"

#include "tools/cli/system.h"

enum { REPORT_VERSION = 1 };

static bool show_progress(void *context, BookStage stage, int64_t done, int64_t total) {
    BookWatch *watch = context;
    if (done == 0) {
        progress_clear(&watch->line);
        watch->line = progress_start("positions", 0, total);
    } else if (progress_due(&watch->line)) {
        progress_show(&watch->line, done, stage == BOOK_READING ? "reading" : "saving");
    }
    return !system_interrupted();
}

void book_watch_start(BookWatch *watch) {
    *watch = (BookWatch){{show_progress, watch}, progress_start("positions", 0, 0)};
    system_catch_interrupts();
}

void book_watch_end(BookWatch *watch) {
    progress_clear(&watch->line);
}

void book_print_saved(const char *path, const BookImport *counts, const Notes *notes, bool json) {
    const struct {
        const char *key, *noun;
        int64_t count;
    } parts[] = {{"moves", "move", counts->moves},
                 {"lines", "line", counts->lines},
                 {"records", "position", counts->records},
                 {"games", "game", counts->games},
                 {"comments", "comment", counts->comments},
                 {"labels", "label", counts->labels},
                 {"new_games", "new game", counts->new_games},
                 {"new_positions", "new position", counts->new_positions}};
    const size_t part_count = sizeof parts / sizeof *parts;
    Buffer text = {0};
    if (json) {
        JsonWriter writer = {.out = &text};
        json_begin_format(&writer, NULL, "sente-book-saved", REPORT_VERSION);
        json_write_string(&writer, "file", path);
        for (size_t i = 0; i < part_count; i++) {
            json_write_integer(&writer, parts[i].key, parts[i].count);
        }
        notes_write_json(notes ? notes : &(Notes){0}, "notes", &writer);
        json_end_object(&writer);
    } else {
        buffer_print(&text, "Saved %s:", path);
        for (size_t i = 0; i < part_count; i++) {
            bool is_last = i + 1 == part_count;
            if (parts[i].count || is_last) {
                buffer_print(&text, " %.0f %s%s%s", (double)parts[i].count, parts[i].noun,
                             parts[i].count == 1 ? "" : "s", is_last ? "" : ",");
            }
        }
    }
    buffer_add_char(&text, '\n');
    print_buffer(&text);
}

Status book_status(bool ok, const Error *error) {
    if (!ok && system_interrupted()) {
        fprintf(stderr, "%s\n", error->text);
        return STATUS_INTERRUPTED;
    }
    return ok ? STATUS_OK : STATUS_ERROR;
}
