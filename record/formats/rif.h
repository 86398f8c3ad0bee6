// RenjuNet's database, which is XML. A build without Expat refuses it.
#pragma once

#include "record/formats/encoding.h"

bool rif_recognises(const char *text);
bool rif_find_declaration(const char *bytes, size_t from, Declaration *found);
bool rif_read(char *text, Reading *reading, Error *error);
