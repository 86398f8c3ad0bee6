#include "base/platform.h"
#include "base/version.h"
#include "player/bench.h"
#include "player/options_json.h"
#include "protocol/dialogue.h"
#include "protocol/log.h"
#include "protocol/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

typedef enum { ACTION_PLAY, ACTION_HELP, ACTION_PARAMETERS, ACTION_VERSION, ACTION_BENCH } Action;

typedef struct {
    Action action;
    const char *settings; // the file, "" for none, or NULL for the one beside the executable
    Options options;
} Flags;

static void print_options(bool parameters) {
    for (const Option *option = OPTIONS; option->name; option++) {
        if (option_is_parameter(option) != parameters) {
            continue;
        }
        Buffer help = {0};
        option_describe(option, &help);
        printf("  --%-20s %s\n", option->name, buffer_text(&help));
        buffer_free(&help);
    }
}

static void print_help(void) {
    printf(
        "Usage: pbrain-sente [--OPTION VALUE]...\n\n"
        "A Gomoku, Renju and Caro brain. It speaks the Gomocup protocol on standard input and output,\n"
        "so load it into a manager such as Piskvork or `sente match`, or try:\n\n"
        "  printf 'START 15\\nINFO timeout_turn 500\\nTURN 7,7\\n' | pbrain-sente\n\n"
        "  --settings FILE        take options from this JSON file, not pbrain-sente.json beside the brain\n"
        "  --bench                measure the search, the board and the evaluation\n"
        "  --parameters           list the search's parameters, which are options too\n"
        "  --version\n"
        "  --help\n\n"
        "Options, with their [defaults]. All but files can also be sent as `INFO NAME VALUE`.\n\n");
    print_options(false);
}

static Action action_named(const char *flag) {
    return !strcmp(flag, "--help") || !strcmp(flag, "-h") ? ACTION_HELP
           : !strcmp(flag, "--parameters")                ? ACTION_PARAMETERS
           : !strcmp(flag, "--version")                   ? ACTION_VERSION
           : !strcmp(flag, "--bench")                     ? ACTION_BENCH
                                                          : ACTION_PLAY;
}

static bool read_flags(char **words, Flags *flags, Error *error) {
    static const char SETTINGS[] = "--settings=";
    for (const char *flag; (flag = *words++);) {
        const Option *option = strncmp(flag, "--", 2) ? NULL : option_find(flag + 2);
        if (action_named(flag) != ACTION_PLAY) {
            flags->action = action_named(flag);
        } else if (option || !strcmp(flag, "--settings")) {
            const char *value = *words++;
            if (!value) {
                return error_set(error, "%s needs a value", flag);
            }
            if (!option) {
                flags->settings = value;
            } else if (!option_set(option, &flags->options, value, error)) {
                return false;
            }
        } else if (!strncmp(flag, SETTINGS, strlen(SETTINGS))) {
            flags->settings = flag + strlen(SETTINGS);
        } else if (strncmp(flag, "--", 2) != 0) {
            return error_set(error, "unexpected argument \"%.40s\"", flag);
        } else if (strcmp(flag, "--force-utf8") != 0 && !options_assign(&flags->options, flag + 2, error)) {
            // Yixin-Board passes that flag to every engine.
            return false;
        }
    }
    return true;
}

// The settings file with the flags on top. False if there is no file to use, with the cause if it is at
// fault.
static bool read_settings(char **words, const Flags *flags, Options *options, Error *cause) {
    char beside[MAX_PATH_LENGTH];
    const char *path = flags->settings ? flags->settings : settings_find(beside) ? beside : "";
    Flags merged = {0};
    options_init(&merged.options);
    bool read = *path && options_load(&merged.options, path, cause) && read_flags(words, &merged, cause);
    *options = read ? merged.options : flags->options;
    return read;
}

// Nothing that is wrong with the settings file or the log keeps the brain from playing.
static bool play(char **words, const Flags *flags, Error *error) {
    platform_ignore_broken_pipes();
    Options options;
    Error settings_fault = {""};
    Error log_fault = {""};
    Channel channel = STANDARD_CHANNEL;
    bool has_settings = read_settings(words, flags, &options, &settings_fault);
    bool settings_failed = !has_settings && *settings_fault.text;
    Log *log = *options.paths.log ? log_open(options.paths.log, &channel, &log_fault) : NULL;
    Brain *brain = brain_create(&options, &channel, error);
    if (!brain && has_settings) {
        settings_failed = true;
        settings_fault = *error;
        brain = brain_create(&flags->options, &channel, error);
    }
    bool started = brain != NULL;
    if (started) {
        if (settings_failed) {
            brain_complain(brain, "the settings file", &settings_fault);
        }
        if (*options.paths.log && !log) {
            brain_complain(brain, "the log", &log_fault);
        }
        dialogue_serve(brain);
        brain_destroy(brain);
    }
    log_close(log);
    return started;
}

static bool bench(const Options *options, Error *error) {
    Buffer report = {0};
    bool done = bench_run(options, &report, error);
    fputs(buffer_text(&report), stdout);
    buffer_free(&report);
    return done;
}

int main(int argc, char **argv) {
    char **words = platform_arguments(argv) + (argc > 0);
    Flags flags = {.action = ACTION_PLAY};
    Error error;
    options_init(&flags.options);
    if (!read_flags(words, &flags, &error)) {
        fprintf(stderr, "pbrain-sente: %s; see --help\n", error.text);
        return EXIT_USAGE;
    }
    if (flags.action == ACTION_HELP) {
        print_help();
    } else if (flags.action == ACTION_PARAMETERS) {
        print_options(true);
    } else if (flags.action == ACTION_VERSION) {
        printf("pbrain-sente " SENTE_VERSION "\n");
    } else if (!(flags.action == ACTION_BENCH ? bench(&flags.options, &error)
                                              : play(words, &flags, &error))) {
        fprintf(stderr, "pbrain-sente: %s\n", error.text);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
