// Reads commands on a thread of its own, so that a search can hear "stop" and no line is lost.
#pragma once

#include "protocol/channel.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAX_LINE_LENGTH = 4096 };

typedef struct {
    char text[MAX_LINE_LENGTH + 1]; // without its ending; never blank; control bytes turned into '?'
    bool
        is_comment; // a piece of the comment that the line before opened, as it was typed: none of that holds
    bool too_long;  // `text` is only its start
    int64_t arrival_us;
} Line;

typedef struct Input Input;

// NULL if the system refuses.
Input *input_open(const Channel *channel);

// Only once input_take has returned false.
void input_close(Input *input);

// Waits for the next line. False at END, or at the end of the input.
bool input_take(Input *input, Line *line);

// Waits until input_is_deaf.
void input_await_deafness(Input *input);

// The next three never block.

// Whether END, YXSTOP or `INFO timeout_turn 0` is waiting.
bool input_asks_to_stop(Input *input);

// Whether no request to stop can arrive any more: the input has ended, or too many lines are waiting.
bool input_is_deaf(Input *input);

// Whether input_take would return at once.
bool input_is_ready(Input *input);
