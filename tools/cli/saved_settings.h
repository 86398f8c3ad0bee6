// The settings that a resumable run stores with its work, so that it never goes on with other ones.
#pragma once

#include "tools/cli/flags.h"

// As one JSON object.
void settings_save(const Flag *flags, const void *settings, JsonWriter *writer, const char *key);

// Compares `settings`, a struct of `size` bytes, with what `path` stored. The error names the difference.
bool settings_match_saved(const Flag *flags, const void *settings, size_t size, const Json *saved,
                          const char *path, Error *error);
