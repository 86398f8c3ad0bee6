#include "tools/manual/manual.h"

#include "base/file.h"
#include "player/options.h"

#include <string.h>

enum { MAX_OPTIONS = 64 };

// The brain's options as flags, with the texts that they point to.
typedef struct {
    Flag flags[MAX_OPTIONS + 1];
    Buffer help[MAX_OPTIONS];
} BrainOptions;

static const Flag BRAIN_FLAGS[] = {
    {"settings", "FILE", .help = "take options from this JSON file, not pbrain-sente.json beside the brain"},
    {"bench", .help = "measure the search, the board and the evaluation"},
    {"parameters", .help = "list the search's parameters, which are options too"},
    {"version", .help = "print the version"},
    {"help", .help = "list the flags and options"},
    {0},
};

static void add_brain_help(Buffer *out) {
    buffer_add(
        out, "The brain speaks the Gomocup protocol on standard input and output, so load it into a manager\n"
             "such as Piskvork or `sente match`. All options but files can also be sent as\n"
             "`INFO NAME VALUE`. Defaults stand in [brackets].\n");
}

static void list_options(BrainOptions *options) {
    int count = 0;
    for (const Option *option = OPTIONS; option->name && count < MAX_OPTIONS; option++) {
        if (!option_is_parameter(option)) {
            option_describe(option, &options->help[count]);
            options->flags[count] = (Flag){option->name, option->type == OPTION_FILE ? "FILE" : "VALUE",
                                           .help = buffer_text(&options->help[count])};
            count++;
        }
    }
}

// Empties `content`.
static bool save(const char *share, const char *folder, const char *name, Buffer *content, Error *error) {
    Path path = path_join(share, folder);
    bool saved =
        folder_create(path.text, error) && file_write(path_join(path.text, name).text, content, error);
    buffer_free(content);
    return saved;
}

// The page of `topic`, such as "sente book", and those of its commands, which may be NULL.
static bool write_pages(const char *share, const char *topic, const Command *page,
                        const Command *const *commands, Error *error) {
    Buffer name = {0};
    Buffer text = {0};
    buffer_print(&name, "%s.1", topic);
    for (char *blank = name.bytes; (blank = strchr(blank, ' '));) {
        *blank = '-';
    }
    manual_page(&text, topic, page, commands);
    bool ok = save(share, "man/man1", name.bytes, &text, error);
    for (; ok && commands && *commands; commands++) {
        buffer_clear(&name);
        buffer_print(&name, "%s %s", topic, command_word(*commands));
        ok = write_pages(share, name.bytes, *commands, (*commands)->subcommands, error);
    }
    buffer_free(&name);
    return ok;
}

static bool write_program(const char *share, const Command *page, const Command *const *commands,
                          Error *error) {
    static const struct {
        void (*add)(Buffer *out, const Command *page, const Command *const *commands);
        const char *folder, *prefix, *suffix;
    } SHELLS[] = {{completion_bash, "bash-completion/completions", "", ""},
                  {completion_zsh, "zsh/site-functions", "_", ""},
                  {completion_fish, "fish/vendor_completions.d", "", ".fish"}};
    char name[64];
    Buffer text = {0};
    bool ok = write_pages(share, page->name, page, commands, error);
    for (size_t i = 0; ok && i < sizeof SHELLS / sizeof *SHELLS; i++) {
        snprintf(name, sizeof name, "%s%s%s", SHELLS[i].prefix, page->name, SHELLS[i].suffix);
        SHELLS[i].add(&text, page, commands);
        ok = save(share, SHELLS[i].folder, name, &text, error);
    }
    return ok;
}

bool manual_write(const Program *workbench, const char *share, Error *error) {
    BrainOptions options = {0};
    list_options(&options);
    const Command brain = {
        .name = "pbrain-sente",
        .summary = "a Gomoku, Renju and Caro brain for the Gomocup protocol",
        .usage = "[--OPTION VALUE]...",
        .flags = BRAIN_FLAGS,
        .groups = {{"Options", options.flags}},
        .add_help = add_brain_help,
        .examples = "  printf 'START 15\\nINFO timeout_turn 500\\nTURN 7,7\\n' | pbrain-sente\n",
    };
    const Command overview = {.name = workbench->name,
                              .summary = "a workbench for Gomoku, Renju and Caro",
                              .usage = "COMMAND [FLAG]..."};
    bool ok = write_program(share, &brain, NULL, error) &&
              write_program(share, &overview, workbench->commands, error);
    for (int i = 0; i < MAX_OPTIONS; i++) {
        buffer_free(&options.help[i]);
    }
    return ok;
}
