#include "extras/mines/commands.h"

#include "extras/mines/reader.h"
#include "tools/cli/system.h"

#include <stdlib.h>

enum { CHOICES = 3 };

static int find_choice(const char *text, const char *const names[CHOICES], Error *error) {
    for (int i = 0; i < CHOICES; i++) {
        if (text_equals(text, names[i])) {
            return i;
        }
    }
    error_set(error, "%s, %s or %s", names[0], names[1], names[2]);
    return -1;
}

static bool parse_method(const Flag *flag, const char *text, void *field, Error *error) {
    (void)flag;
    static const char *const NAMES[] = {
        [METHOD_AUTO] = "auto", [METHOD_EXACT] = "exact", [METHOD_GIBBS] = "gibbs"};
    int choice = find_choice(text, NAMES, error);
    *(Method *)field = (Method)choice;
    return choice >= 0;
}

static bool parse_colour(const Flag *flag, const char *text, void *field, Error *error) {
    (void)flag;
    static const char *const NAMES[] = {
        [COLOUR_AUTO] = "auto", [COLOUR_ALWAYS] = "always", [COLOUR_NEVER] = "never"};
    int choice = find_choice(text, NAMES, error);
    *(ColourChoice *)field = (ColourChoice)choice;
    return choice >= 0;
}

static bool parse_density(const Flag *flag, const char *text, void *field, Error *error) {
    (void)flag;
    return density_parse(text, field) || error_set(error, "a number from %g to %g", MIN_DENSITY, MAX_DENSITY);
}

const FlagType FLAG_DENSITY = {.parse = parse_density};
const FlagType FLAG_METHOD = {.parse = parse_method};
const FlagType FLAG_COLOUR = {.parse = parse_colour};

Inference options_inference(const Options *options) {
    GibbsSettings gibbs = {(int)options->sweeps, jobs_count(options->threads), (uint64_t)options->seed};
    return (Inference){options->method, (int)options->budget, gibbs};
}

bool options_want_colour(const Options *options) {
    if (options->colour != COLOUR_AUTO) {
        return options->colour == COLOUR_ALWAYS;
    }
    const char *refusal = getenv("NO_COLOR");
    return system_terminal_width(stdout) > 0 && !(refusal && *refusal);
}

void command_print(Buffer *text) {
    fputs(buffer_text(text), stdout);
    fflush(stdout);
    buffer_free(text);
}
