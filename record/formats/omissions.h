// What a format cannot hold, found by comparing each game with what is left of it.
#pragma once

#include "record/notes.h"
#include "record/tree.h"

typedef enum {
    COUNT_MOVES,
    COUNT_VARIATIONS,
    COUNT_COMMENTS,
    COUNT_SET_UP,
    COUNT_MARKS,
    COUNT_TIMES,
    COUNT_KINDS,
} CountKind;

enum { MAX_LOST_PROPERTIES = 32 };

typedef struct {
    char name[PROPERTY_NAME_CAPACITY];
    bool reworded; // it is there, with another text
} LostProperty;

// A zeroed Omissions has none.
typedef struct {
    int counts[COUNT_KINDS];
    bool passes_give_turn; // set by the writer: a stated side to move survives, as a pass if need be
    int set_up_as_moves;   // stones that survive, but as moves
    bool rule;
    int property_count;
    LostProperty properties[MAX_LOST_PROPERTIES]; // those that are not counted
} Omissions;

// `set_up_as_moves` of the copy's first moves stand for set-up stones.
void omissions_add(Omissions *omissions, const GameTree *original, const GameTree *copy, int set_up_as_moves);

// `holder` is "a .psq file" or the like.
void omissions_note(const Omissions *omissions, const char *holder, Notes *notes);
