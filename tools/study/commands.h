#pragma once

#include "tools/command.h"

extern const Command PLAY_COMMAND;
extern const Command ANALYSE_COMMAND;
extern const Command EXPLAIN_COMMAND;
extern const Command REVIEW_COMMAND;

// Each entry ends with its comma.
#define STUDY_COMMANDS &PLAY_COMMAND, &ANALYSE_COMMAND, &EXPLAIN_COMMAND, &REVIEW_COMMAND,
