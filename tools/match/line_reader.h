// Cuts a process's output into lines, in fixed memory whatever it prints.
#pragma once

#include "tools/process/process.h"

enum { MAX_LINE_BYTES = 1024 };

// A zeroed reader is ready for use.
typedef struct {
    char input[4096];
    int taken;
    int filled;
    char line[MAX_LINE_BYTES + 1];
    int length;
    bool overflowing;
    bool cut_short; // the line last returned was longer than MAX_LINE_BYTES
} LineReader;

// Call it when line_reader_next has returned NULL. False if the output has ended.
bool line_reader_fill(LineReader *reader, Process *process, int timeout_ms);

// The next whole line, or NULL. Tabs become spaces; other control bytes are left out and counted.
char *line_reader_next(LineReader *reader, int64_t *control_bytes);
