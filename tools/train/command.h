#pragma once

#include "tools/command.h"

extern const Command TRAIN_COMMAND;
