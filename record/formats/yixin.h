// The games that Yixin-Board and RenLib save: .sav is text, and .pos one byte a move.
#pragma once

#include "record/formats/reading.h"

bool sav_resembles(const char *text);
bool sav_read(char *text, Reading *reading, Error *error);

// A .pos file has no signature, and some hold a move list instead.
bool pos_is_binary(const Buffer *content);
bool pos_read(const Buffer *content, Reading *reading, Error *error);
