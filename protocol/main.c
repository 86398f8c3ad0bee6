#include "engine/platform.h"
#include "engine/version.h"
#include "protocol/bench.h"
#include "protocol/dialogue.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

typedef enum { ACTION_PLAY, ACTION_HELP, ACTION_PARAMETERS, ACTION_VERSION, ACTION_BENCH } Action;

static void print_options(bool parameters) {
    for (const Option *option = OPTIONS; option->name; option++) {
        if (option_is_parameter(option) != parameters) {
            continue;
        }
        printf("  --%-20s %s", option->name, option->help);
        if (option->type == OPTION_CHOICE) {
            for (int i = 0; option->choices[i]; i++) {
                printf("%s%s", i ? ", " : ": ", option->choices[i]);
            }
            printf(" [%s]", option->choices[option->initial]);
        } else if (option->type != OPTION_FILE && option->initial != NOT_SET) {
            printf(" [%" PRId64 "]", option->initial);
        }
        printf("\n");
    }
}

static void print_help(void) {
    printf("Usage: pbrain-sente [--OPTION VALUE]...\n\n"
           "A Gomoku, Renju and Caro brain. It speaks the Gomocup protocol on standard input and output,\n"
           "so load it into a manager such as Piskvork or `sente match`, or try:\n\n"
           "  printf 'START 15\\nINFO timeout_turn 500\\nTURN 7,7\\n' | pbrain-sente\n\n"
           "  --bench                measure the search and the board\n"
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

static bool read_flags(char **flags, Action *action, Options *options, Error *error) {
    for (const char *flag; (flag = *flags++);) {
        const Option *option = strncmp(flag, "--", 2) ? NULL : option_find(flag + 2);
        if (action_named(flag) != ACTION_PLAY) {
            *action = action_named(flag);
        } else if (option) {
            const char *value = *flags++;
            if (!(value ? option_set(option, options, value, error)
                        : error_set(error, "%s needs a value", flag))) {
                return false;
            }
        } else if (strncmp(flag, "--", 2) != 0) {
            return error_set(error, "unexpected argument \"%.40s\"", flag);
        } else if (strcmp(flag, "--force-utf8") != 0 && !options_assign(options, flag + 2, error)) {
            // Yixin-Board passes that flag to every engine.
            return false;
        }
    }
    return true;
}

static bool play(const Options *options, Error *error) {
    platform_ignore_broken_pipes();
    Brain *brain = brain_create(options, &STANDARD_CHANNEL, error);
    if (!brain) {
        return false;
    }
    dialogue_serve(brain);
    brain_destroy(brain);
    return true;
}

int main(int argc, char **argv) {
    Action action = ACTION_PLAY;
    Options options;
    Error error;
    options_init(&options);
    if (argc > 1 && !read_flags(argv + 1, &action, &options, &error)) {
        fprintf(stderr, "pbrain-sente: %s; see --help\n", error.text);
        return EXIT_USAGE;
    }
    if (action == ACTION_HELP) {
        print_help();
    } else if (action == ACTION_PARAMETERS) {
        print_options(true);
    } else if (action == ACTION_VERSION) {
        printf("pbrain-sente " SENTE_VERSION "\n");
    } else if (!(action == ACTION_BENCH ? bench_run(&options, &error) : play(&options, &error))) {
        fprintf(stderr, "pbrain-sente: %s\n", error.text);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
