#pragma once

#include "tools/command.h"

extern const Command SOLVE_COMMAND;
extern const Command VERIFY_COMMAND;

// Each entry ends with its comma.
#define SOLVE_COMMANDS &SOLVE_COMMAND, &VERIFY_COMMAND,
