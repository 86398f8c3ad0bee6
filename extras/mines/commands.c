#include "extras/mines/commands.h"

#include "extras/mines/reader.h"
#include "tools/cli/system.h"

#include <stdlib.h>

static bool parse_density(const Flag *flag, const char *text, void *field, Error *error) {
    (void)flag;
    return density_parse(text, field) || error_set(error, "a number from %g to %g", MIN_DENSITY, MAX_DENSITY);
}

const FlagType FLAG_DENSITY = {.parse = parse_density};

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
