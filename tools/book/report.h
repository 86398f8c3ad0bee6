// Progress and results of the commands that fill or read a whole book.
#pragma once

#include "book/files.h"
#include "tools/cli/command.h"
#include "tools/cli/progress.h"

typedef struct {
    BookProgress hook; // for the job; Ctrl-C stops it
    Progress line;
} BookWatch;

void book_watch_start(BookWatch *watch);
void book_watch_end(BookWatch *watch);

// Says that the file is saved: a sentence, or a line of JSON. `notes` may be NULL.
void book_print_saved(const char *path, const BookImport *counts, const Notes *notes, bool json);

Status book_status(bool ok, const Error *error);
