// `sente book expand`
#include "base/heap.h"
#include "book/analysis.h"
#include "engine/notation.h"
#include "player/multi_pv.h"
#include "study/wording.h"
#include "tools/book/commands.h"
#include "tools/book/expand/deepen.h"
#include "tools/book/expand/export.h"
#include "tools/book/expand/prove.h"
#include "tools/cli/jobs.h"
#include "tools/cli/system.h"

#define AT(field) offsetof(ExpandSettings, field)
static const Flag FLAGS[] = {
    STUDY_FLAGS("for each search", "for each search (default 1000000, and with --prove 2500 or more)"),
    {"seconds", "N", &FLAG_INTEGER, AT(seconds), "0", .help = "stop after so long; 0 is no limit", 0, 1e9},
    {"positions", "N", &FLAG_INTEGER, AT(positions), "0", .help = "stop after so many; 0 is no limit", 0,
     1e15},
    {"jobs", "N", &FLAG_INTEGER, AT(jobs), "0", .help = "positions at a time; 0 is one for each core", 0,
     MAX_JOBS},
    {"shard", "K/N", &FLAG_SHARD, AT(shard), "1/1",
     .help = "do only this part of the work, in a book of its own"},
    {"lines", "N", &FLAG_INTEGER, AT(lines), "3", .help = "moves that each search adds, without --prove", 1,
     MAX_LINES},
    {"breadth", "N", &FLAG_INTEGER, AT(breadth), "40",
     .help = "the score that a ply counts as, without --prove; more gives a wider book", 0, 10000},
    {"prove", NULL, &FLAG_SWITCH, AT(prove), "false", .help = "go on until every defence ends in a VCT"},
    {"proof", "FILE", &FLAG_TEXT, AT(proof), .help = "prove, and write the proof for `sente verify`"},
    {"winner", "SIDE", &FLAG_CHOICE("favourite", "black", "white"), AT(winner), "favourite",
     .help = "whose win to prove: black, white, or the search's favourite"},
    {"memory", "MB", &FLAG_INTEGER, AT(megabytes), SIZE_MAX > UINT32_MAX ? "4096" : "1024",
     .help = "for a proof's lemmas", 1, SIZE_MAX > UINT32_MAX ? 1 << 20 : 1024},
    FORCE_FLAG,
    {0},
};
#undef AT

typedef struct {
    ExpandSettings settings;
    Options options;
    const char *path;
    Source source;
    Journal journal;
    int player_count;
    Player *players[MAX_JOBS];
    int64_t start_us;
} Expansion;

static void begin_summary(const Expansion *expansion, JsonWriter *writer, const char *result) {
    json_begin_study(writer, "sente-book-expand", expansion->source.board);
    json_write_string(writer, "result", result);
    json_write_integer(writer, "positions", expansion->journal.saved_positions);
    json_write_integer(writer, "lemmas", expansion->journal.saved_lemmas);
    json_write_integer(writer, "time_ms", (platform_now_us() - expansion->start_us) / 1000);
}

static void print_summary(const Expansion *expansion, JsonWriter *writer) {
    const Journal *journal = &expansion->journal;
    Buffer *text = writer->out;
    if (journal->json) {
        json_end_object(writer);
    } else {
        buffer_print(text, "\nSaved %.0f position%s", (double)journal->saved_positions,
                     journal->saved_positions == 1 ? "" : "s");
        if (expansion->settings.prove) {
            buffer_print(text, " and %.0f lemma%s", (double)journal->saved_lemmas,
                         journal->saved_lemmas == 1 ? "" : "s");
        }
        buffer_print(text, " in %.1f s, under the %s rule on %d x %d.",
                     (double)(platform_now_us() - expansion->start_us) / 1e6,
                     rule_name(journal->kind.section.rule), journal->kind.section.width,
                     journal->kind.section.height);
    }
    buffer_add_char(text, '\n');
    print_buffer(text);
}

static Status deepen(Expansion *expansion, Error *error) {
    Journal *journal = &expansion->journal;
    const Board *board = expansion->source.board;
    bool is_done = deepen_run(&expansion->settings, &expansion->options, expansion->players,
                              expansion->player_count, board, journal);
    progress_clear(&journal->progress);
    int score = NO_SCORE;
    PointList line;
    if (journal->failed || !deepen_best_line(journal->book, board, &score, &line, error)) {
        return STATUS_ERROR;
    }
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    const char *result = is_done ? "done" : "stopped";
    if (journal->json) {
        begin_summary(expansion, &writer, result);
        if (score != NO_SCORE) {
            json_write_score(&writer, score);
        }
        json_write_points(&writer, "line", line.points, line.count);
    } else {
        buffer_print(&text, "%s: %s for %s%s", result,
                     score == NO_SCORE ? "no score" : score_name(score).text, side_name(board->side),
                     line.count ? ", by " : "");
        words_add_points(&text, line.points, line.count, line.count);
    }
    print_summary(expansion, &writer);
    return STATUS_OK;
}

static Colour choose_winner(const Expansion *expansion) {
    const Board *board = expansion->source.board;
    if (expansion->settings.winner != WINNER_FAVOURITE) {
        return expansion->settings.winner == WINNER_BLACK ? BLACK : WHITE;
    }
    MultiPv lines;
    SearchHooks hooks = {.should_stop = journal_should_stop, .context = (void *)&expansion->journal};
    multi_pv_search(expansion->players[0], board, &expansion->options.limits, 1, &hooks, &lines);
    player_new_game(expansion->players[0]);
    return lines.count && lines.lines[0].score >= 0 ? board->side : opponent(board->side);
}

static void print_proven(const Expansion *expansion, const ProveResult *result) {
    static const char *const NAMES[] = {[PROVE_PROVEN] = "proven",
                                        [PROVE_SHARD_PROVEN] = "shard",
                                        [PROVE_FAILED] = "failed",
                                        [PROVE_STOPPED] = "stopped"};
    Colour winner = expansion->journal.kind.winner;
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    if (expansion->journal.json) {
        begin_summary(expansion, &writer, NAMES[result->outcome]);
        json_write_side(&writer, "winner", winner);
        if (result->outcome == PROVE_PROVEN) {
            json_write_integer(&writer, "plies", result->plies);
        }
    } else if (result->outcome == PROVE_PROVEN) {
        buffer_print(&text, "proven: %s wins within %d %s", side_name(winner), result->plies,
                     result->plies == 1 ? "ply" : "plies");
    } else if (result->outcome == PROVE_SHARD_PROVEN) {
        buffer_print(
            &text,
            "shard: %s beats this shard's defences; merge all shards, and prove once more without --shard",
            side_name(winner));
    } else if (result->outcome == PROVE_FAILED) {
        buffer_print(&text, "failed: the search has no attack left for %s", side_name(winner));
    } else {
        buffer_print(&text, "stopped: %s's win is not proven yet; the same command goes on",
                     side_name(winner));
    }
    print_summary(expansion, &writer);
}

static Status prove(Expansion *expansion, Error *error) {
    const ExpandSettings *settings = &expansion->settings;
    Journal *journal = &expansion->journal;
    journal->kind.winner = choose_winner(expansion);
    ProveResult result = prove_run(settings, &expansion->options, expansion->players, expansion->player_count,
                                   expansion->source.board, journal);
    progress_clear(&journal->progress);
    bool ok = !journal->failed && (result.outcome != PROVE_PROVEN || !settings->proof ||
                                   export_proof(journal->book, journal->kind, result.theorem.bytes,
                                                settings->proof, settings->study.force, error));
    if (ok) {
        print_proven(expansion, &result);
    }
    buffer_free(&result.theorem);
    return !ok                               ? STATUS_ERROR
           : result.outcome == PROVE_FAILED  ? STATUS_REJECTED
           : result.outcome == PROVE_STOPPED ? STATUS_UNDECIDED
                                             : STATUS_OK;
}

static bool create_players(Expansion *expansion, Error *error) {
    Rule rule = expansion->source.board->rule;
    expansion->options.rule = rule;
    while (expansion->player_count < jobs_count(expansion->settings.jobs)) {
        Player *player = expansion->players[expansion->player_count++] =
            player_create(&expansion->options, error);
        if (!player || !player_check_weights(player, &expansion->options, rule, error)) {
            return false;
        }
    }
    return true;
}

static Status expand(Expansion *expansion, Book *book, Error *error) {
    const ExpandSettings *settings = &expansion->settings;
    const Board *board = expansion->source.board;
    Journal *journal = &expansion->journal;
    journal_open(journal, book);
    journal->deadline_us = settings->seconds ? expansion->start_us + settings->seconds * 1000000 : 0;
    journal->max_positions = settings->positions;
    journal->json = settings->study.json;
    journal->kind.section = (BookSection){board->rule, board->width, board->height};
    journal->weights = player_weights_name(expansion->players[0], board->rule);
    system_catch_interrupts();
    Status status = (settings->prove ? prove : deepen)(expansion, error);
    if (journal->failed) {
        *error = journal->error;
    }
    journal_close(journal);
    return status != STATUS_ERROR && system_interrupted() ? STATUS_INTERRUPTED : status;
}

// The usual limit of a search depends on the flags, so they are read twice.
static bool read_settings(Expansion *expansion, int argc, char **argv, TextList *operands, Error *error) {
    ExpandSettings *settings = &expansion->settings;
    ExpandSettings first = {0};
    if (!flags_parse(FLAGS, &first, argc, argv, operands, error)) {
        return false;
    }
    bool proves = first.prove || first.proof;
    operands->count = 0;
    bool ok = study_parse(FLAGS, &settings->study, proves ? "max_node=2500" : "max_node=1000000", argc, argv,
                          operands, &expansion->options, error) &&
              book_take_path(operands, &expansion->path, error);
    settings->prove = proves;
    return ok &&
           (book_takes_searches(&expansion->options.search) ||
            error_set(error, "a book keeps only searches with level=%d and strategy=alphabeta", MAX_LEVEL)) &&
           (proves || settings->winner == WINNER_FAVOURITE || error_set(error, "--winner needs --prove")) &&
           (!settings->proof || settings->shard.parts == 1 ||
            error_set(error, "a shard has only part of a proof; merge the shards, and give --proof then"));
}

// A new book is made last, so that a mistake leaves none behind.
static bool open_inputs(Expansion *expansion, const TextList *operands, Book **book, Error *error) {
    const StudySettings *study = &expansion->settings.study;
    const Paths *paths = &expansion->options.paths;
    const char *path = expansion->path;
    Source *source = &expansion->source;
    bool exists = file_exists(path);
    Point point = NO_POINT;
    const char *rest = path;
    if (!exists && notation_read_point(&rest, &point) && !source_names_a_file(path)) {
        return error_set(error, "name the book first, such as my.book; %s is a move", path);
    }
    return (exists ? (*book = book_open(path, BOOK_WRITE, error)) &&
                         book_open_source(*book, source, study->source, operands, error)
                   : source_open(source, &study->source, operands, error)) &&
           source_require_unfinished(source, error) &&
           file_check_outputs(PATHS(expansion->settings.proof),
                              PATHS(path, source->path, study->options_file, paths->weights, paths->library),
                              study->force, error) &&
           (!expansion->settings.proof || !file_is_same(expansion->settings.proof, path) ||
            error_set(error, "%s cannot be both the book and the proof", path)) &&
           create_players(expansion, error) && (exists || (*book = book_open(path, BOOK_WRITE, error)));
}

static Status run(int argc, char **argv, Error *error) {
    Expansion expansion = {.settings.study.source.one_game = true, .start_us = platform_now_us()};
    TextList operands = {0};
    Book *book = NULL;
    bool ok = read_settings(&expansion, argc, argv, &operands, error) &&
              open_inputs(&expansion, &operands, &book, error);
    Status status = ok ? expand(&expansion, book, error) : STATUS_ERROR;
    for (int i = 0; i < expansion.player_count; i++) {
        player_destroy(expansion.players[i]);
    }
    source_close(&expansion.source);
    book_close(book);
    return status;
}

static void add_help(Buffer *out) {
    source_add_help(out);
    buffer_add(
        out,
        "\nIt runs until a limit or Ctrl-C, saves as it goes, and resumes from the book. With --prove the\n"
        "status is 0 for a proof, 1 if no attack is left, and 3 if a limit came first.\n");
}

const Command BOOK_EXPAND_COMMAND = {
    .name = "book expand",
    .summary = "deepen a position unattended, or prove that it is won",
    .usage = "BOOK " SOURCE_USAGE,
    .flags = FLAGS,
    .add_help = add_help,
    .examples = "  sente book expand my.book --rule renju --seconds 3600 h8 h9 j10\n"
                "  sente book expand my.book --rule freestyle --proof opening.proof h8 h9 i9\n",
    .run = run,
};
