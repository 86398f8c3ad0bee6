// The module that runs in the book's worker. The book is open only during a request, so tabs can take turns.
#pragma once

#include "bindings/javascript/core/call.h"
#include "book/book.h"

typedef struct {
    Book *book;
    Board *board;
    Buffer reply;
} BookModule;

// A place in a game: where it began, and the moves since.
typedef struct {
    GameTree setting;
    BookPosition position; // after the moves, as is the module's board
    int length;
    Point moves[MAX_HISTORY];
} Place;

// From the object's "position" and "moves".
bool place_read(BookModule *module, const Json *object, Place *place, Error *error);

// These are commands on a BookModule.

// edits.c
bool module_edit(void *module, Call *call);

// exchange.c
bool module_import(void *module, Call *call);
bool module_export(void *module, Call *call);
