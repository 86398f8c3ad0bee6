// Paths as a child process sees them.
#pragma once

#include "base/file.h"

// Where `path` leads for a process that works in `folder`, which is NULL for ours.
Path path_seen_from(const char *folder, const char *path);

// The file that process_start would run, or an empty path.
Path path_of_program(const char *program, const char *folder);

// Empty on failure. The path must exist.
Path path_absolute(const char *path);

// A number that changes when a file is written or replaced; 0 for anything but a plain file.
uint64_t path_stamp(const char *path);
