// A list of openings, and its text form: one a line, as "h8 i9 j10" or as offsets from the centre.
#pragma once

#include "base/buffer.h"
#include "base/text.h"
#include "engine/rule.h"

enum { MAX_OPENINGS_FILE_BYTES = 16 << 20 };

// Moves alternate from Black.
typedef struct {
    int length;
    Point moves[MAX_STONES];
} Opening;

// A zeroed list is empty.
typedef struct {
    int count;
    int *ends; // of each opening in `moves`
    int move_capacity;
    Point *moves;
} OpeningList;

void opening_list_free(OpeningList *list);
void opening_list_add(OpeningList *list, const Opening *opening);
void opening_list_get(const OpeningList *list, int index, Opening *opening);
bool opening_list_equals(const OpeningList *a, const OpeningList *b);

// Adds the openings in `text`, which it overwrites. Each must be legal and leave the game open.
// The error starts "line N: " if a line is at fault.
bool opening_list_parse(OpeningList *list, char *text, Rule rule, int size, Error *error);
bool opening_list_read(OpeningList *list, const char *path, Rule rule, int size, Error *error);

typedef enum { NOTATION_LETTERS, NOTATION_OFFSETS } OpeningNotation;

void opening_list_format(const OpeningList *list, OpeningNotation notation, int size, Buffer *out);
