// The settings file beside the executable, for managers that cannot pass options.
#pragma once

#include "player/options.h"

// Finds PROGRAM.json, named after the executable without its ".exe", or else pbrain-sente.json.
bool settings_find(char path[MAX_PATH_LENGTH]);
