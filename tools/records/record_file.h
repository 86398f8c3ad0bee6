// Records on disk.
#pragma once

#include "study/format.h"

// Reads a record of any format; "-" is standard input. The error names the file.
bool record_file_read(const char *path, Reading *reading, Error *error);
