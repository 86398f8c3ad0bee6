// Boards and notes on the terminal.
#pragma once

#include "record/diagram/diagram.h"
#include "record/notes.h"

#include <stdio.h>

// Whether the stream obeys escape sequences, and NO_COLOR is not set.
bool screen_has_colour(FILE *stream);

// To standard output, in colour if it has that.
void screen_print_diagram(const Diagram *diagram);

// To standard error, each as "subject: note". `subject` may be NULL.
void screen_print_notes(const char *subject, const Notes *notes);
