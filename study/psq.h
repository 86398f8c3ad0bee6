// The .psq records of Piskvork and Gomocup.
#pragma once

#include "study/record.h"

// Writes the form of Gomocup's judge, which Piskvork opens and which also holds the result.
void psq_write(const Record *record, Buffer *out);
