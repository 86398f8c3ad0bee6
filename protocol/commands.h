// The Gomocup protocol's commands.
#pragma once

#include "protocol/brain.h"

// Answers commands until END or the end of the input.
void commands_serve(Brain *brain);
