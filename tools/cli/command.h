// A program with subcommands. Each is defined beside its code and listed in the table in main.c.
#pragma once

#include "tools/cli/flags.h"

typedef enum {
    STATUS_OK = 0,
    STATUS_REJECTED = 1, // the command worked, and its answer is no
    STATUS_ERROR = 2,
    STATUS_UNDECIDED = 3,
    STATUS_INTERRUPTED = 130,
} Status;

enum { MAX_FLAG_GROUPS = 2 };

// Further flags, listed under a heading of their own.
typedef struct {
    const char *heading;
    const Flag *flags;
} FlagGroup;

typedef struct Command {
    const char *name;    // a subcommand's starts with its parent's, as in "book show"
    const char *summary; // one line, in lower case, for the list of commands
    const char *usage;   // what follows the name
    const Flag *flags;
    FlagGroup groups[MAX_FLAG_GROUPS];
    void (*add_help)(Buffer *out); // further text after the flags, or NULL
    const char *examples;          // indented lines

    // Gets the arguments after the name. The error is printed if the status is STATUS_ERROR.
    Status (*run)(int argc, char **argv, Error *error);

    // In place of `flags` and `run`; ends with NULL.
    const struct Command *const *subcommands;
} Command;

typedef struct {
    const char *name;
    const char *description;        // one sentence
    const Command *const *commands; // ends with NULL
    const char *examples;           // indented lines, or NULL
} Program;

// All of main(): runs the command that the arguments name, or answers --help or --version.
Status program_run(const Program *program, int argc, char **argv);

// The last word of its name.
const char *command_word(const Command *command);

// Prints and flushes the text, and frees it.
void print_buffer(Buffer *text);
