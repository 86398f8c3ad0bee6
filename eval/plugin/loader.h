// Loading a user's shared library, on each system.
#pragma once

#include "base/text.h"
#include "include/sente_evaluator.h"

typedef struct {
    void *handle;
    const SenteEvaluator *calls; // NULL while no library is loaded
} Plugin;

// The path is a file's, never looked up among the system's libraries. The error starts with it.
bool plugin_load(Plugin *plugin, const char *path, Error *error);

// Takes a zeroed plugin too.
void plugin_unload(Plugin *plugin);
