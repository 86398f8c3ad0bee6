// What the fuzz targets share. A target gives each input to a whole family of readers.
#pragma once

#include "base/file.h"

// libFuzzer's entry point, which each target defines.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Aborts unless a property holds.
#define require(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

// Returns `accepted`, after checking that a refusal came with a reason. Clears the error for the next call.
bool fuzz_verdict(bool accepted, Error *error);

// The input as the programs see a text file, in memory of the exact size; NULL if they refuse it. free() it.
char *fuzz_text(const uint8_t *data, size_t size);

// A folder of this process's own, which is removed at exit.
const char *fuzz_folder(void);

// Writes a file in that folder.
Path fuzz_file(const char *name, const void *bytes, size_t size);
