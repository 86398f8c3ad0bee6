// The files that ../src/book/mount.ts lends the book's module. Sizes are doubles, as JavaScript has them.
#pragma once

#include "bindings/javascript/core/host.h"

// Their names, which errors show.
#define STORED_BOOK "the book"
#define CHOSEN_FILE "the file"

typedef enum { FILE_DONE, FILE_FAILED, FILE_FULL } FileResult;

// A handle, or -1 if there is no such file. Without a name, an empty file that lasts until it is closed.
IMPORT("file_open") int host_file_open(const char *name);
IMPORT("file_close") void host_file_close(int file);

// These two are negative on failure.
IMPORT("file_size") double host_file_size(int file);
IMPORT("file_read") int host_file_read(int file, void *bytes, int length, double at);

IMPORT("file_write") FileResult host_file_write(int file, const void *bytes, int length, double at);
IMPORT("file_truncate") FileResult host_file_truncate(int file, double size);
IMPORT("file_flush") FileResult host_file_flush(int file);

// Hands over the content of an export.
IMPORT("deliver") void host_deliver(const void *bytes, size_t length);
