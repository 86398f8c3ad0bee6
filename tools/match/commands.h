#pragma once

#include "tools/command.h"

extern const Command MATCH_COMMAND;
extern const Command REPORT_COMMAND;
