// `sente book`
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
