// The calls beneath base/file.h that differ between systems. Each leaves the cause of a failure in errno.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef _WIN32
#define PATH_SEPARATORS "/\\:"
#else
#define PATH_SEPARATORS "/"
#endif

typedef enum { ENTRY_NONE, ENTRY_FILE, ENTRY_FOLDER, ENTRY_OTHER } EntryKind;

// What a path leads to. Two paths with one volume and number lead to one file.
typedef struct {
    EntryKind kind;
    uint64_t volume;
    uint64_t number;
} Entry;

// NULL stands for standard input.
Entry native_entry(const char *path);

// Fails if the name is taken. The file is no more open to others than `model`, if that exists.
FILE *native_create(const char *path, const char *model);

// Without `replace`, fails with EEXIST if the name is taken.
bool native_rename(const char *from, const char *to, bool replace);

// Gives `visit` the folder and each name in it.
void native_list(const char *folder, void (*visit)(const char *folder, const char *name));

bool native_remove(const char *path);
bool native_make_folder(const char *path);
void native_make_binary(FILE *file);
bool native_truncate(FILE *file, int64_t length);
bool native_lock(FILE *file);
