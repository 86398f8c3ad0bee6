// Where the brain's commands come from, and where its replies go.
#pragma once

#include <stddef.h>

typedef struct {
    // Waits for input and returns how many bytes came: 0 at its end. Runs on a thread of its own.
    size_t (*read)(void *context, char *buffer, size_t capacity);
    // Gets one whole line, with its LF.
    void (*write)(void *context, const char *line, size_t length);
    void *context;
} Channel;

// Standard input and output.
extern const Channel STANDARD_CHANNEL;
