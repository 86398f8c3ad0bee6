#pragma once

#include "tools/command.h"

extern const Command OPENINGS_COMMAND;
