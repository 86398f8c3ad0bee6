#include "tools/cli/command.h"

#include "base/version.h"
#include "tools/cli/system.h"

#include <ctype.h>
#include <string.h>

enum { ERROR_FORMAT_VERSION = 1 };

const char *command_word(const Command *command) {
    const char *blank = strrchr(command->name, ' ');
    return blank ? blank + 1 : command->name;
}

static const Command *find_command(const Program *program, const char *name) {
    const Command *const *command = program->commands;
    while (*command && !text_equals(command_word(*command), name)) {
        command++;
    }
    return *command;
}

static void print_overview(const Program *program, FILE *stream) {
    fprintf(stream, "Usage: %s COMMAND [FLAG]...\n\n%s\n\nCommands:\n", program->name, program->description);
    for (const Command *const *command = program->commands; *command; command++) {
        fprintf(stream, "  %-10s %s\n", command_word(*command), (*command)->summary);
    }
    fprintf(stream, "\n`%s COMMAND --help` shows its flags and examples; `%s --version` the version.\n",
            program->name, program->name);
    if (program->examples) {
        fprintf(stream, "\nExamples:\n%s", program->examples);
    }
}

static void print_help(const Program *program, const Command *command) {
    Buffer help = {0};
    buffer_print(&help, "%s %s: %s\n\n", program->name, command_word(command), command->summary);
    buffer_print(&help, "Usage: %s %s %s\n\nFlags:\n", program->name, command_word(command), command->usage);
    flags_print_help(command->flags, &help);
    for (int i = 0; i < MAX_FLAG_GROUPS && command->groups[i].flags; i++) {
        buffer_print(&help, "\n%s:\n", command->groups[i].heading);
        flags_print_help(command->groups[i].flags, &help);
    }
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
    return text_equals(argv[1], "help");
}

// The flags may be at fault themselves, so this looks at the words.
static bool asks_for_json(int argc, char **argv) {
    bool json = false;
    for (int i = 0; i < argc; i++) {
        FlagWord word = flags_split_word(argv[i]);
        json = text_equals(word.name, "json") ? !word.value || !text_equals(word.value, "false") : json;
    }
    return json;
}

static void print_json_error(const Error *error) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_begin_format(&writer, NULL, "sente-error", ERROR_FORMAT_VERSION);
    json_write_string(&writer, "error", error->text);
    json_end_object(&writer);
    buffer_add_char(&text, '\n');
    print_buffer(&text);
}

static Status run(const Program *program, const Command *command, int argc, char **argv) {
    Error error = {""};
    Status status = command->run(argc, argv, &error);
    if (status != STATUS_ERROR && (fflush(stdout) != 0 || ferror(stdout))) {
        error_set(&error, "cannot write to standard output");
        status = STATUS_ERROR;
    }
    if (status == STATUS_ERROR) {
        fprintf(stderr, "%s %s: %s\n", program->name, command_word(command), error.text);
        if (asks_for_json(argc, argv)) {
            print_json_error(&error);
        }
    }
    return status;
}

static Status dispatch(const Program *program, int argc, char **argv);

static Status run_subcommand(const Program *program, const Command *command, int argc, char **argv) {
    Buffer name = {0};
    Buffer description = {0};
    buffer_print(&name, "%s %s", program->name, command->name);
    buffer_print(&description, "%c%s.", toupper(*command->summary), command->summary + 1);
    Status status = dispatch(
        &(Program){name.bytes, description.bytes, command->subcommands, command->examples}, argc, argv);
    buffer_free(&name);
    buffer_free(&description);
    return status;
}

static Status dispatch(const Program *program, int argc, char **argv) {
    if (argc < 2) {
        print_overview(program, stderr);
        return STATUS_ERROR;
    }
    bool help_first = asks_for_help(2, argv);
    const char *name = argv[help_first && argc > 2 ? 2 : 1];
    const Command *command = find_command(program, name);
    if (command && command->subcommands) {
        // `help book show` becomes `book help show`.
        argv[help_first ? 2 : 1] = argv[1];
        return run_subcommand(program, command, argc - 1, argv + 1);
    }
    if (command && !asks_for_help(argc, argv)) {
        return run(program, command, argc - 2, argv + 2);
    }
    if (command) {
        print_help(program, command);
    } else if (help_first && argc == 2) {
        print_overview(program, stdout);
    } else if (strcmp(name, "--version") == 0) {
        printf("%s " SENTE_VERSION "\n", program->name);
    } else {
        Error error;
        error_set(&error, "unknown command '%s'; `%s --help` lists the commands", name, program->name);
        fprintf(stderr, "%s: %s\n", program->name, error.text);
        if (asks_for_json(argc, argv)) {
            print_json_error(&error);
        }
        return STATUS_ERROR;
    }
    return STATUS_OK;
}

Status program_run(const Program *program, int argc, char **argv) {
    argv = system_start(&argc, argv);
    return dispatch(program, argc, argv);
}

void print_buffer(Buffer *text) {
    fputs(buffer_text(text), stdout);
    fflush(stdout);
    buffer_free(text);
}
