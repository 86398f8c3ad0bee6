#pragma once

#include "tools/command.h"

// Each entry ends with its comma.
#define STRATEGY_COMMANDS
