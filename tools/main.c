// The workbench: finds the subcommand, and answers --help and --version.
#include "base/version.h"
#include "tools/cli/system.h"
#include "tools/commands.h"

#include <string.h>

static const Command *const COMMANDS[] = {
    &BENCH_COMMAND,    &PLAY_COMMAND,  &ANALYSE_COMMAND, &EXPLAIN_COMMAND,
    &REVIEW_COMMAND,   &SOLVE_COMMAND, &VERIFY_COMMAND,  &CONVERT_COMMAND,
    &REPLAY_COMMAND,   &MATCH_COMMAND, &REPORT_COMMAND,  &OPENINGS_COMMAND,
    &SELFPLAY_COMMAND, &TRAIN_COMMAND, &TUNE_COMMAND,    NULL,
};

static const Command *find_command(const char *name) {
    const Command *const *command = COMMANDS;
    while (*command && !text_equals((*command)->name, name)) {
        command++;
    }
    return *command;
}

static void print_overview(FILE *stream) {
    fputs("Usage: sente COMMAND [FLAG]...\n\n"
          "The workbench of Sente, an engine for Gomoku, Renju and Caro.\n\n"
          "Commands:\n",
          stream);
    for (const Command *const *command = COMMANDS; *command; command++) {
        fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
    }
    fputs("\n`sente COMMAND --help` shows its flags and examples; `sente --version` the version.\n", stream);
}

static void print_help(const Command *command) {
    Buffer help = {0};
    buffer_print(&help, "sente %s: %s\n\n", command->name, command->summary);
    buffer_print(&help, "Usage: sente %s %s\n\nFlags:\n", command->name, command->usage);
    flags_print_help(command->flags, &help);
    if (command->add_help) {
        command->add_help(&help);
    }
    printf("%s\nExamples:\n%s", buffer_text(&help), command->examples);
    buffer_free(&help);
}

static bool asks_for_help(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            return true;
        }
    }
    return strcmp(argv[1], "help") == 0;
}

static Status run(const Command *command, int argc, char **argv) {
    Error error = {""};
    Status status = command->run(argc, argv, &error);
    if (status != STATUS_ERROR && (fflush(stdout) != 0 || ferror(stdout))) {
        error_set(&error, "cannot write to standard output");
        status = STATUS_ERROR;
    }
    if (status == STATUS_ERROR) {
        fprintf(stderr, "sente %s: %s\n", command->name, error.text);
    }
    return status;
}

int main(int argc, char **argv) {
    argv = system_start(&argc, argv);
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_ERROR;
    }
    bool help_first = asks_for_help(2, argv);
    const char *name = argv[help_first && argc > 2 ? 2 : 1];
    const Command *command = find_command(name);
    if (command && !asks_for_help(argc, argv)) {
        return run(command, argc - 2, argv + 2);
    }
    if (command) {
        print_help(command);
    } else if (help_first && argc == 2) {
        print_overview(stdout);
    } else if (strcmp(name, "--version") == 0) {
        puts("sente " SENTE_VERSION);
    } else {
        fprintf(stderr, "sente: unknown command '%s'; `sente --help` lists the commands\n", name);
        return STATUS_ERROR;
    }
    return STATUS_OK;
}
