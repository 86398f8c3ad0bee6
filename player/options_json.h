// Options from JSON: {"format": "sente-options", "version": 1, "level": 4, "evaluation": "classic"}.
// Both functions leave the options as they were on an error, which names the line.
#pragma once

#include "base/json.h"
#include "player/options.h"

// Each member is an option; null leaves it as it is.
bool options_read_json(Options *options, const Json *object, Error *error);

// Reads a settings file. The files that it names are found from its own folder.
bool options_load(Options *options, const char *path, Error *error);
