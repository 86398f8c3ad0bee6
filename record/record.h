// A played game: what every record format is written from.
#pragma once

#include "base/buffer.h"
#include "engine/rule.h"

enum { NAME_CAPACITY = 64, COMMENT_CAPACITY = 128, REASON_CAPACITY = 320 };

typedef enum { RESULT_UNKNOWN, RESULT_BLACK_WINS, RESULT_WHITE_WINS, RESULT_DRAW } Result;

// A player's own view of its move, in its own units.
typedef struct {
    enum { ASSESSMENT_NONE, ASSESSMENT_SCORE, ASSESSMENT_WIN, ASSESSMENT_LOSS } kind;
    int value; // the score, or the distance to the win or loss
} Assessment;

typedef struct {
    Point point;
    int time_ms;
    Assessment evaluation;
    char comment[COMMENT_CAPACITY];
} RecordedMove;

// Colours alternate from Black. A game lost by a foul ends with that move. All text is UTF-8.
typedef struct {
    Rule rule;
    int width;
    int height;
    char names[2][NAME_CAPACITY]; // by colour
    char date[24];                // ISO 8601, or empty
    Result result;
    char reason[REASON_CAPACITY];
    int opening_length; // moves that were given, not chosen
    int move_count;
    RecordedMove moves[MAX_STONES];
} Record;

// Makes it a game with no moves, names or result.
void record_reset(Record *record, Rule rule, int width, int height);

static inline Result result_win_for(Colour colour) {
    return colour == BLACK ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
}

// "black" or "white".
const char *colour_word(Colour colour);

// Takes that word in either letter case, its first letter, X or O, or 1 or 2.
bool colour_parse(const char *text, Colour *colour);

// "black", "white", "draw" or "unknown".
const char *result_word(Result result);

// Reads "-35", "+M7" or "-M6" from the start of `text`.
Assessment assessment_parse(const char *text);

// Adds nothing for ASSESSMENT_NONE.
void assessment_format(Assessment evaluation, Buffer *out);
