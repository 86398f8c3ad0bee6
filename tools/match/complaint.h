// Which of an engine's lines say that something is wrong. The protocol has only ERROR and UNKNOWN for that,
// and forbids both after INFO, so most engines complain in a MESSAGE.
#pragma once

#include "tools/match/reply.h"
#include "tools/match/settings.h"

typedef enum {
    COMPLAINT_NONE,
    COMPLAINT_MINOR,
    COMPLAINT_REJECTION, // the engine does not play with what the user gave it
} Complaint;

Complaint complaint_in(const Reply *reply, const MatchSettings *settings, const EngineSettings *engine);
