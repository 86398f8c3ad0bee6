// Between requests and the library.
#pragma once

#include "bindings/javascript/core/call.h"
#include "library/game.h"

// Makes the library's error that of the call, and returns false.
bool call_refuse(Call *call, const SenteError *error);

// The request's "position", as a game with no moves. NULL on failure.
SenteGame *call_position(Call *call);
