// `sente play`
#include "record/formats/sgf.h"
#include "tools/commands.h"
#include "tools/play/dialogue.h"
#include "tools/position/study_state.h"

#include <string.h>

enum { USUAL_LEVEL = 3, MAX_SAVED_BYTES = 1 << 20 };

typedef struct {
    StudySettings study;
    int64_t level;
    int64_t seed;
    Colour colour; // EMPTY if not given
    const char *save;
} PlaySettings;

static const Flag FLAGS[] = {
    {"level", "N", &FLAG_INTEGER, offsetof(PlaySettings, level),
     .help = "Sente's strength, from 1 to 10 (default: the saved game's, or 3)", 1, MAX_LEVEL},
    {"as", "COLOUR", &FLAG_CHOICE("black", "white"), offsetof(PlaySettings, colour),
     .help = "your colour (default: the saved game's, or the side to move)"},
    {"save", "FILE", &FLAG_TEXT, offsetof(PlaySettings, save),
     .help = "save the game as SGF after every move"},
    OPENING_FLAG("the opening rule, if not the saved game's"),
    BOOK_FLAG("Sente plays from this book, and adds its hints and the finished game"),
    FORCE_FLAG,
    {"seed", "N", &FLAG_INTEGER, offsetof(PlaySettings, seed),
     .help = "for Sente's choices at the lower levels (default: new each time)", 1, 1e15},
    STUDY_FLAGS("the most time for a move or a hint (default 1000)", "a limit in nodes"),
    {0},
};

// Whether saving the game over its file would lose nothing: no comment, variation or later move.
static bool is_all_of_file(const HumanGame *game, const char *path) {
    Buffer ours = {0};
    Buffer theirs = {0};
    sgf_write_tree(&game->tree, &ours);
    bool same = file_read_text(path, MAX_SAVED_BYTES, &theirs, &(Error){""}) &&
                strcmp(ours.bytes, buffer_text(&theirs)) == 0;
    buffer_free(&ours);
    buffer_free(&theirs);
    return same;
}

static bool choose_file(Dialogue *dialogue, const char *source, const char *wanted, Error *error) {
    if (source && strcmp(source, "-") == 0) {
        return error_set(error, "standard input is for your moves; name the game's file");
    }
    if (source && (!wanted || file_is_same(wanted, source)) && is_all_of_file(&dialogue->game, source)) {
        snprintf(dialogue->path.text, sizeof dialogue->path.text, "%s", source);
        return true;
    }
    return !wanted || dialogue_save_to(dialogue, wanted, error);
}

static void choose_seats(HumanGame *game, const PlaySettings *settings, const Options *options) {
    Colour person = settings->colour == EMPTY ? game->person : settings->colour;
    int64_t level = settings->level                     ? settings->level
                    : options->search.level < MAX_LEVEL ? options->search.level
                                                        : game->level;
    human_game_seat(game, person, level ? (int)level : USUAL_LEVEL);
}

static bool play(StudyState *study, const PlaySettings *settings, Error *error) {
    Dialogue dialogue = {.options = study->analyst->options,
                         .adviser = study->analyst,
                         .book = study->book,
                         .json = settings->study.json,
                         .force = settings->study.force,
                         .source = study->source.path};
    Options *options = &dialogue.options;
    options->search.seed = settings->seed ? settings->seed : options->search.seed;
    dialogue.adviser->options.search.level = MAX_LEVEL;
    dialogue.adviser->options.search.strategy = STRATEGY_ALPHABETA;
    player_configure(dialogue.adviser->player, &dialogue.adviser->options);
    // With a table of its own, a weak level cannot learn from the hints.
    dialogue.opponent = player_create(options, error);
    human_game_start(&dialogue.game, study->source.tree, study->source.node);
    dialogue.game.tree.rule_known = !source_assumes_rule(&study->source);
    OpeningRule rule;
    bool has_rule = study_opening_rule(&settings->study, study->source.tree, &rule);
    // A game that breaks its record's own rule is played on freely.
    bool ok = dialogue.opponent &&
              (!has_rule || human_game_open(&dialogue.game, rule, study->source.tree, error) ||
               !settings->study.opening) &&
              choose_file(&dialogue, study->source.path, settings->save, error);
    choose_seats(&dialogue.game, settings, options);
    ok = ok && dialogue_run(&dialogue, error);
    if (ok && dialogue.game.result != RESULT_UNKNOWN) {
        study_book_add_game(study->book, &dialogue.game.tree);
    }
    ok = ok && study_book_check(study->book, error);
    human_game_free(&dialogue.game);
    player_destroy(dialogue.opponent);
    return ok;
}

static Status run(int argc, char **argv, Error *error) {
    PlaySettings settings = {.study.source.one_game = true, .colour = EMPTY};
    StudyState study;
    bool ok = study_open(&study, FLAGS, &settings.study, "timeout_turn=1000", argc, argv, error) &&
              play(&study, &settings, error);
    study_close(&study);
    return ok ? STATUS_OK : STATUS_ERROR;
}

static void add_help(Buffer *out) {
    buffer_add(out, "\nDuring the game, type:\n");
    dialogue_add_help(out);
    source_add_help(out);
}

const Command PLAY_COMMAND = {
    .name = "play",
    .summary = "play a game against Sente",
    .usage = SOURCE_USAGE,
    .flags = FLAGS,
    .add_help = add_help,
    .examples = "  sente play --level 1\n"
                "  sente play --rule renju --as white --save game.sgf\n"
                "  sente play --opening soosorv-8 --level 7\n"
                "  sente play game.sgf\n",
    .run = run,
};
