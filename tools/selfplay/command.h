#pragma once

#include "tools/command.h"

extern const Command SELFPLAY_COMMAND;
