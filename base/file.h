// Files and folders. Every error names the path and the cause.
#pragma once

#include "base/buffer.h"
#include "base/json.h"

#include <stdio.h>

enum { PATH_CAPACITY = 4096 };

// Passed by value, so that paths need no freeing.
typedef struct {
    char text[PATH_CAPACITY];
} Path;

// A path that does not fit comes back empty, which no file has.
Path path_join(const char *folder, const char *name);

// `mode` is fopen's, and should say "b". NULL on failure.
FILE *file_open(const char *path, const char *mode, Error *error);

bool file_exists(const char *path);
void file_remove(const char *path);

// Replaces what `content` held. A file longer than `limit` bytes is refused.
bool file_read(const char *path, size_t limit, Buffer *content, Error *error);

// The same for all of standard input.
bool file_read_input(size_t limit, Buffer *content, Error *error);

// Writes to standard output with no change to line endings.
bool file_write_output(const Buffer *content, Error *error);

// Like file_read, for a file that a person may have saved: see utf8_decode_file.
bool file_read_text(const char *path, size_t limit, Buffer *content, Error *error);

// NULL on failure.
Json *file_read_json(const char *path, Error *error);

// Writes all or nothing: the file appears under its name only when it is complete.
bool file_write(const char *path, const Buffer *content, Error *error);

// file_write in two steps, for content that is streamed. file_commit closes the draft, even on failure.
FILE *file_draft(const char *path, Error *error);
bool file_commit(FILE *draft, const char *path, Error *error);
void file_discard(FILE *draft, const char *path);

// Writes to an open file and flushes it, so that a kill afterwards loses nothing.
bool file_append(FILE *file, const char *path, const Buffer *content, Error *error);

bool file_truncate(FILE *file, const char *path, int64_t length, Error *error);

// False if another process holds the lock. It lasts until the file is closed or the process ends.
bool file_lock(FILE *file);

// Creates missing parents too. A folder that exists is no failure.
bool folder_create(const char *path, Error *error);
