// A game as one diagram.
#pragma once

#include "record/formats/omissions.h"

// "Alpha - Beta, renju, Black wins", with whichever parts the record has.
void picture_add_heading(const GameTree *tree, Buffer *out);

// Draws the end of the main line as SVG, with numbered stones and the heading, and adds what it leaves out.
void picture_write(const GameTree *tree, Buffer *out, Omissions *omissions);
