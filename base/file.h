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

// Standard input, with no change to line endings.
FILE *file_input(void);

// Adds the rest of an open file to `content`, which may hold its start.
bool file_read_rest(FILE *file, const char *name, size_t limit, Buffer *content, Error *error);

// Writes to standard output with no change to line endings.
bool file_write_output(const Buffer *content, Error *error);

// Like file_read, for a file that a person may have saved: see utf8_decode_file.
bool file_read_text(const char *path, size_t limit, Buffer *content, Error *error);

// NULL on failure.
Json *file_read_json(const char *path, Error *error);

// Whether two paths lead to one file, or would once it is written.
bool file_is_same(const char *a, const char *b);

// Every file is written as a draft with a name of its own, and renamed when it is whole.
//
// A result goes to a path that the user names. Check all of them before the work, and save them after it:
//
//     file_check_outputs(PATHS(out, plot), PATHS(games, weights), force, error) && work() &&
//         file_save(out, &content, force, error)
//
// State that a command owns, such as a checkpoint or what lies in a match folder, is rewritten by file_write,
// once the command has made sure that the place is new or its own.

// NULL and empty paths are skipped. As an input, "-" is standard input.
typedef struct {
    const char *const *paths;
    int count;
} PathList;

#define PATHS(...)                                                                                           \
    ((PathList){(const char *const[]){__VA_ARGS__},                                                          \
                sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *)})

// Fails if an output cannot be written, is an input or another output, or exists and `force` is false.
bool file_check_outputs(PathList outputs, PathList inputs, bool force, Error *error);

// Without `force`, a file that has appeared since the check stays, and the error names the draft, which is
// kept.
bool file_save(const char *path, const Buffer *content, bool force, Error *error);

bool file_write(const char *path, const Buffer *content, Error *error);

// The same in steps, for content that is streamed.
typedef struct {
    FILE *file; // NULL unless open
    Path path;
    Path temporary;
} Draft;

bool draft_open(Draft *draft, const char *path, Error *error);

// Closes the draft, even on failure.
bool draft_commit(Draft *draft, bool replace, Error *error);

// Does nothing to a draft that is not open.
void draft_discard(Draft *draft);

// Those that a killed process left. Only for a folder that the caller owns and has locked.
void folder_remove_drafts(const char *folder);

// Writes to an open file and flushes it, so that a kill afterwards loses nothing.
bool file_append(FILE *file, const char *path, const Buffer *content, Error *error);

bool file_truncate(FILE *file, const char *path, int64_t length, Error *error);

// False if another process holds the lock. It lasts until the file is closed or the process ends.
bool file_lock(FILE *file);

// Creates missing parents too. A folder that exists is no failure.
bool folder_create(const char *path, Error *error);
