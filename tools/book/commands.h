// The subcommands of `sente book`, and what they share.
#pragma once

#include "book/book.h"
#include "tools/cli/command.h"
#include "tools/position/source.h"

extern const Command BOOK_IMPORT_COMMAND;
extern const Command BOOK_EXPORT_COMMAND;
extern const Command BOOK_SHOW_COMMAND;
extern const Command BOOK_MERGE_COMMAND;
extern const Command BOOK_EXPAND_COMMAND;

// Takes the first operand off the list.
bool book_take_path(TextList *operands, const char **path, Error *error);

// source_open, after source_follow_book.
bool book_open_source(Book *book, Source *source, SourceSettings settings, const TextList *operands,
                      Error *error);

// Fills `out` with the flags for each of the book's rules and sizes that is not the board's, and that the
// settings' own flags leave open.
bool book_name_other_sections(Book *book, const Board *board, const SourceSettings *settings, Buffer *out,
                              Error *error);
