// What a line of an engine's output means.
#pragma once

#include "study/record.h"

typedef enum {
    REPLY_BLANK,
    REPLY_OK,
    REPLY_MOVE,
    REPLY_SUGGESTION,
    REPLY_MESSAGE,
    REPLY_CHATTER, // DEBUG, and the INFO lines of the Yixin dialect
    REPLY_ERROR,
    REPLY_STRAY,
} ReplyKind;

typedef struct {
    ReplyKind kind;
    const char *text; // the line, trimmed; of a message, without its keyword
    long x;
    long y;
    Evaluation evaluation; // if the line has a number after "eval", "ev" or "score"
} Reply;

// Trims `line` in place.
Reply reply_parse(char *line);
