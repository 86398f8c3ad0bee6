#pragma once

#include "tools/command.h"

extern const Command BENCH_COMMAND;

// Each entry ends with its comma.
#define STRATEGY_COMMANDS &BENCH_COMMAND,
