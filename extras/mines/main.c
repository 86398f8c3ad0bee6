// `mines`, a Minesweeper solver: finds the command, and answers --help and --version.
#include "base/version.h"
#include "extras/mines/commands.h"
#include "tools/cli/system.h"

#include <string.h>

enum { COMMAND_COUNT = 3 };

static const Command *const COMMANDS[COMMAND_COUNT] = {&SOLVE_COMMAND, &PLAY_COMMAND, &BENCH_COMMAND};

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static void list_commands(FILE *stream) {
    fputs("Usage: mines COMMAND [FLAG]...\n\nA Minesweeper solver by exact Bayesian inference.\n\n", stream);
    for (int i = 0; i < COMMAND_COUNT; i++) {
        fprintf(stream, "  %-7s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    }
    fputs("\n`mines COMMAND --help` shows its flags and examples.\n", stream);
}

static Status dispatch(const Command *command, int argc, char **argv, Error *error) {
    bool help = false;
    for (int i = 0; i < argc; i++) {
        help |= is_help(argv[i]);
    }
    if (!help) {
        return command->run(argc, argv, error);
    }
    Buffer text = {0};
    buffer_print(&text, "Usage: mines %s %s\n\nFlags:\n", command->name, command->usage);
    flags_print_help(command->flags, &text);
    if (command->add_help) {
        command->add_help(&text);
    }
    buffer_print(&text, "\nExamples:\n%s", command->examples);
    command_print(&text);
    return STATUS_OK;
}

static Status run(int argc, char **argv, Error *error) {
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (text_equals(argv[1], COMMANDS[i]->name)) {
            return dispatch(COMMANDS[i], argc - 2, argv + 2, error);
        }
    }
    if (is_help(argv[1]) || text_equals(argv[1], "help")) {
        list_commands(stdout);
    } else if (strcmp(argv[1], "--version") == 0) {
        puts("mines " SENTE_VERSION);
    } else {
        error_set(error, "unknown command '%s'; the commands are solve, play and bench", argv[1]);
        return STATUS_ERROR;
    }
    return STATUS_OK;
}

int main(int argc, char **argv) {
    argv = system_start(&argc, argv);
    if (argc < 2) {
        list_commands(stderr);
        return STATUS_ERROR;
    }
    Error error = {"cannot write to standard output"};
    if (run(argc, argv, &error) == STATUS_ERROR || fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "mines: %s\n", error.text);
        return STATUS_ERROR;
    }
    return STATUS_OK;
}
