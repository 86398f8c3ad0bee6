// What a line of an engine's output means.
#pragma once

#include "record/record.h"

typedef enum {
    REPLY_BLANK,
    REPLY_OK,
    REPLY_MOVE,
    REPLY_SWAP2, // SWAP, or several stones
    REPLY_SUGGESTION,
    REPLY_MESSAGE,
    REPLY_CHATTER, // DEBUG, and the INFO lines of the Yixin dialect
    REPLY_ERROR,
    REPLY_UNKNOWN,
    REPLY_STRAY,
} ReplyKind;

enum { MAX_REPLY_STONES = 3 };

// As the engine wrote them, so possibly off the board. SWAP has none.
typedef struct {
    int count;
    struct {
        long x;
        long y;
    } at[MAX_REPLY_STONES];
} ReplyStones;

typedef struct {
    ReplyKind kind;
    const char *text; // the line, trimmed; of a message, without its keyword
    ReplyStones stones;
    Assessment evaluation; // if the line has a number after "eval", "ev" or "score"
} Reply;

// Trims `line` in place.
Reply reply_parse(char *line);
