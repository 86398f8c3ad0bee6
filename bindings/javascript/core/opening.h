// The state of an opening rule, in requests and replies.
#pragma once

#include "bindings/javascript/core/call.h"
#include "engine/opening.h"

// From the object's "rule" and "actions". Fails at the first action that the rule does not allow.
bool opening_state_read(const Json *object, int width, int height, OpeningState *state, Error *error);

// Members of an open object: those two, with who is to do what, and who has done what.
void opening_state_write(JsonWriter *writer, const OpeningState *state);
