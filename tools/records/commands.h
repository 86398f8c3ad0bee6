#pragma once

#include "tools/command.h"

extern const Command CONVERT_COMMAND;
extern const Command REPLAY_COMMAND;

// Each entry ends with its comma.
#define RECORD_COMMANDS &CONVERT_COMMAND, &REPLAY_COMMAND,
