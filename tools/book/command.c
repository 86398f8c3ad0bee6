// `sente book`
#include "base/heap.h"
#include "tools/book/commands.h"
#include "tools/commands.h"

#include <string.h>

bool book_take_path(TextList *operands, const char **path, Error *error) {
    if (operands->count == 0) {
        return error_set(error, "name the book first, such as my.book");
    }
    *path = operands->items[0];
    memmove(operands->items, operands->items + 1, (size_t)--operands->count * sizeof *operands->items);
    return true;
}

// Whether it is one that the flags allow.
static bool fits(const BookSection *section, const SourceSettings *settings, const Reading *given) {
    return (!settings->rule || section->rule == given->rule) &&
           (!settings->size || (section->width == given->width && section->height == given->height));
}

bool book_open_source(Book *book, Source *source, SourceSettings settings, const TextList *operands,
                      Error *error) {
    *source = (Source){0};
    Reading given;
    BookSection *sections = NULL;
    int count = 0;
    bool ok = source_start_reading(&settings, &given, error) && book_sections(book, &sections, &count, error);
    const BookSection *usual = NULL;
    bool one_rule = true;
    bool one_size = true;
    for (int i = 0; ok && i < count; i++) {
        if (fits(&sections[i], &settings, &given)) {
            usual = usual ? usual : &sections[i];
            one_rule &= sections[i].rule == usual->rule;
            one_size &= sections[i].width == usual->width && sections[i].height == usual->height;
        }
    }
    if (usual) {
        settings.usual_rule = one_rule ? usual->rule : RULE_FREESTYLE;
        settings.usual_width = one_size ? usual->width : 0;
        settings.usual_height = one_size ? usual->height : 0;
    }
    heap_free(sections);
    return ok && source_open(source, &settings, operands, error);
}

static const Command *const SUBCOMMANDS[] = {
    &BOOK_IMPORT_COMMAND, &BOOK_EXPORT_COMMAND, &BOOK_SHOW_COMMAND, &BOOK_MERGE_COMMAND, NULL,
};

const Command BOOK_COMMAND = {
    .name = "book",
    .summary = "keep analysis, libraries and games in a database of positions",
    .usage = "COMMAND [FLAG]...",
    .subcommands = SUBCOMMANDS,
};
