// The workbench's console and signals. Paths and arguments are UTF-8 on every system.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Prepares the console and returns the program's arguments in UTF-8.
char **system_start(int *argc, char **argv);

// From now on, Ctrl-C or a request to terminate only makes system_interrupted() true.
void system_catch_interrupts(void);
bool system_interrupted(void);

// Columns, or 0 if the stream is no terminal.
int system_terminal_width(FILE *stream);

// Whether the stream is a terminal that obeys escape sequences.
bool system_obeys_escapes(FILE *stream);

// False at the end of standard input. What does not fit is dropped, so that it cannot pass for another line.
bool system_read_line(char *line, size_t capacity);

void system_sleep_ms(int milliseconds);

// For reading and writing, and gone once it is closed or the program ends. NULL, with errno, on failure.
FILE *system_open_temporary_file(void);

// As fseek from the start, which on Windows stops at 2 GiB.
bool system_seek(FILE *file, int64_t offset);
