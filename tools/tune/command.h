#pragma once

#include "tools/command.h"

extern const Command TUNE_COMMAND;
