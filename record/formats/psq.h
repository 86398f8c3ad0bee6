// The .psq records of Piskvork and Gomocup.
#pragma once

#include "record/formats/reading.h"

// Writes the main line in the form of Gomocup's judge, which Piskvork opens and which also holds the result.
// Colours alternate in this format: see plain_line.h.
void psq_write_tree(const GameTree *tree, Buffer *out);

// The same for a played game.
void psq_write(const Record *record, Buffer *out);

bool psq_recognises(const char *text);
bool psq_resembles(const char *text);

// Reads either form, and files that were joined. The judge puts the winner in the file's name.
// Changes the text.
bool psq_read(char *text, Reading *reading, Error *error);
