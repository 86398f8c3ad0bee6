// `sente book`
#include "base/heap.h"
#include "tools/book/commands.h"
#include "tools/commands.h"
#include "tools/position/study_book.h"

#include <string.h>

bool book_take_path(TextList *operands, const char **path, Error *error) {
    if (operands->count == 0) {
        return error_set(error, "name the book first, such as my.book");
    }
    *path = operands->items[0];
    memmove(operands->items, operands->items + 1, (size_t)--operands->count * sizeof *operands->items);
    return true;
}

bool book_open_source(Book *book, Source *source, SourceSettings settings, const TextList *operands,
                      Error *error) {
    *source = (Source){0};
    return source_follow_book(&settings, book, error) && source_open(source, &settings, operands, error);
}

bool book_name_other_sections(Book *book, const Board *board, const SourceSettings *settings, Buffer *out,
                              Error *error) {
    BookSection *sections = NULL;
    int count = 0;
    bool ok = book_sections(book, &sections, &count, error);
    for (int i = 0; i < count; i++) {
        const BookSection *section = &sections[i];
        bool same_rule = section->rule == board->rule;
        bool same_size = section->width == board->width && section->height == board->height;
        if (!(same_rule && same_size) && (same_rule || !settings->rule) && (same_size || !settings->size)) {
            buffer_print(out, "%s--rule %s --size %d", out->length ? ", or " : "", rule_name(section->rule),
                         section->width);
            if (section->width != section->height) {
                buffer_print(out, "x%d", section->height);
            }
        }
    }
    heap_free(sections);
    return ok;
}

static const Command *const SUBCOMMANDS[] = {
    &BOOK_IMPORT_COMMAND, &BOOK_EXPORT_COMMAND, &BOOK_SHOW_COMMAND,
    &BOOK_MERGE_COMMAND,  &BOOK_EXPAND_COMMAND, NULL,
};

const Command BOOK_COMMAND = {
    .name = "book",
    .summary = "keep analysis, libraries and games in a database of positions",
    .usage = "COMMAND [FLAG]...",
    .examples = "  sente book import my.book openings.lib games/*.psq\n"
                "  sente book show my.book h8 i9 i7\n",
    .subcommands = SUBCOMMANDS,
};
