// `sente openings`
#include "tools/commands.h"

#include "base/file.h"
#include "tools/cli/jobs.h"
#include "tools/cli/system.h"
#include "tools/openings/generate_set.h"
#include "tools/openings/header.h"

typedef struct {
    OpeningRecipe recipe;
    int64_t count;
    int64_t seed;
    int64_t jobs;
    const char *from;
    bool offsets;
    const char *out;
    bool force;
    OpeningHeader header; // of `from`
} OpeningsSettings;

// The recipe's defaults come from opening_recipe.
#define AT(field) offsetof(OpeningsSettings, field)
static const Flag FLAGS[] = {
    {"rule", "RULE", &FLAG_RULE, AT(recipe.rule), "freestyle",
     .help = "freestyle, standard, renju, caro, caro-overline, or its number"},
    {"size", "N", &FLAG_INTEGER, AT(recipe.size), "15", .help = "side of the board", MIN_SIDE, MAX_SIDE},
    {"count", "N", &FLAG_INTEGER, AT(count), "100", .help = "openings to make", 1, 100000},
    {"min-stones", "N", &FLAG_INTEGER, AT(recipe.min_stones), .help = "fewest stones in an opening", 1,
     MAX_OPENING_STONES},
    {"max-stones", "N", &FLAG_INTEGER, AT(recipe.max_stones), .help = "most stones in an opening", 1,
     MAX_OPENING_STONES},
    {"nodes", "N", &FLAG_INTEGER, AT(recipe.nodes), .help = "effort of a search that judges balance", 1,
     1e10},
    {"margin", "SCORE", &FLAG_INTEGER, AT(recipe.margin), .help = "largest score that counts as level", 0,
     5000},
    {"seed", "N", &FLAG_INTEGER, AT(seed), "1", .help = "the same seed gives the same openings", 0, 1e15},
    {"jobs", "N", &FLAG_INTEGER, AT(jobs), "1", .help = "threads; 0 is one for each core", 0, MAX_JOBS},
    {"from", "FILE", &FLAG_TEXT, AT(from), .help = "check and rewrite this file's openings instead"},
    {"offsets", NULL, &FLAG_SWITCH, AT(offsets), "false",
     .help = "write offsets from the centre, as Piskvork and Gomocup want"},
    {"out", "FILE", &FLAG_TEXT, AT(out), .help = "write here and not to standard output"},
    {"force", NULL, &FLAG_SWITCH, AT(force), "false", .help = "replace that file if it exists"},
    {0},
};
#undef AT

static bool check(const OpeningsSettings *settings, Error *error) {
    if (settings->recipe.min_stones > settings->recipe.max_stones) {
        return error_set(error, "min-stones is %d, but max-stones only %d", (int)settings->recipe.min_stones,
                         (int)settings->recipe.max_stones);
    }
    return file_check_outputs(PATHS(settings->out), PATHS(settings->from), settings->force, error);
}

static bool obtain(const OpeningsSettings *settings, OpeningList *list, Error *error) {
    const OpeningRecipe *recipe = &settings->recipe;
    if (settings->from) {
        return opening_header_check(settings->from, recipe->rule, (int)recipe->size, error) &&
               opening_list_read(list, settings->from, recipe->rule, (int)recipe->size, error);
    }
    system_catch_interrupts();
    return openings_generate_set(recipe, (uint64_t)settings->seed, (int)settings->count,
                                 jobs_count(settings->jobs), list, error);
}

static bool deliver(const OpeningsSettings *settings, const OpeningList *list, Error *error) {
    // An interrupted set is worth keeping, but not in place of a whole one.
    if (system_interrupted() && settings->out && (list->count == 0 || file_exists(settings->out))) {
        return true;
    }
    Buffer text = {0};
    // Offsets are for managers, which read no comments.
    if ((settings->header.has_rule || settings->header.size) && !settings->offsets) {
        int size = (int)settings->recipe.size;
        buffer_print(&text, "# size=%dx%d rule=%s\n", size, size, rule_name(settings->recipe.rule));
    }
    opening_list_format(list, settings->offsets ? NOTATION_OFFSETS : NOTATION_LETTERS,
                        (int)settings->recipe.size, &text);
    bool ok = true;
    if (settings->out) {
        ok = file_save(settings->out, &text, settings->force, error);
    } else {
        fputs(buffer_text(&text), stdout);
    }
    buffer_free(&text);
    return ok;
}

// The rule and size that a file states are the defaults for it.
static bool parse(OpeningsSettings *settings, int argc, char **argv, Error *error) {
    if (!flags_parse(FLAGS, settings, argc, argv, NULL, error) ||
        (settings->from && !opening_header_read(settings->from, &settings->header, error))) {
        return false;
    }
    settings->recipe.rule = settings->header.has_rule ? settings->header.rule : settings->recipe.rule;
    settings->recipe.size = settings->header.size ? settings->header.size : settings->recipe.size;
    return flags_read(FLAGS, settings, argc, argv, NULL, error);
}

static Status run(int argc, char **argv, Error *error) {
    OpeningsSettings settings = {.recipe = opening_recipe(RULE_FREESTYLE, MIN_SIDE)};
    OpeningList list = {0};
    bool ok = parse(&settings, argc, argv, error) && check(&settings, error) &&
              obtain(&settings, &list, error) && deliver(&settings, &list, error);
    opening_list_free(&list);
    if (!ok) {
        return STATUS_ERROR;
    }
    return system_interrupted() ? STATUS_INTERRUPTED : STATUS_OK;
}

static void add_help(Buffer *out) {
    OpeningRecipe usual = opening_recipe(RULE_FREESTYLE, MIN_SIDE);
    buffer_print(out, "\nBy default, openings have %d to %d stones, and %d nodes score them within %d.\n",
                 (int)usual.min_stones, (int)usual.max_stones, (int)usual.nodes, (int)usual.margin);
}

const Command OPENINGS_COMMAND = {
    .name = "openings",
    .summary = "generate varied, near-balanced openings",
    .usage = "[FLAG]...",
    .flags = FLAGS,
    .add_help = add_help,
    .examples = "  sente openings --rule renju --count 500 --jobs 2 --out renju15.txt\n"
                "  sente openings --size 20 --min-stones 5 --max-stones 5 --offsets\n"
                "  sente openings --from gomocup.txt --size 20\n",
    .run = run,
};
