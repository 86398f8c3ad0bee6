// Games as people type them, "h8 i9 j10", and as PlayOK and other sites number and tag them.
#pragma once

#include "record/formats/main_line.h"

#define MOVE_LIST_EMPTY "empty"
#define MOVE_LIST_NO_RULE "none"
#define MOVE_LIST_FAULT "expected a point such as h8, not '%.*s'"

// Writes the main line as one line of text, after a comment with the rule and size unless `previous`, the
// game written before it or NULL, has the same.
void move_list_write(const GameTree *tree, const GameTree *previous, Buffer *out);

// docs/players/records.md says where a game ends. Changes the text.
bool move_list_read(char *text, Reading *reading, Error *error);

typedef enum {
    TOKEN_END,
    TOKEN_MOVE,    // the value is a point of the largest board, or PASS
    TOKEN_NUMBER,  // "12."
    TOKEN_RESULT,  // "0-1"; the value is a Result
    TOKEN_COLOUR,  // "white", as chosen in a swap; the value is a Colour
    TOKEN_SKIP,    // "--", a turn without a stone
    TOKEN_COMMENT, // the text is what is within { }
    TOKEN_OTHER,
} TokenKind;

typedef struct {
    TokenKind kind;
    int value;
    const char *text;
    int length;
} Token;

// Skips punctuation, and moves `*text` past the token.
Token move_list_token(const char **text);

// Reads the next point or "pass", skipping move numbers and punctuation, and moves `*text` past it. The move
// is NO_POINT at the end of the text. The error is "z9 is off the 15 x 15 board" or the like.
bool move_list_take(const char **text, const GameTree *tree, Point *move, Error *error);

// Adds the moves of the text up to any fault. Fails only at a limit.
bool move_list_add_all(const char *text, MainLine *line, Error *error);
