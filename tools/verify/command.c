// `sente verify`
#include "record/escape.h"
#include "record/proof/verify.h"
#include "study/wording.h"
#include "tools/commands.h"
#include "tools/position/record_file.h"
#include "tools/position/screen.h"
#include "tools/position/source.h"
#include "tools/verify/steps.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    SourceSettings source;
    bool json;
} VerifySettings;

static const Flag FLAGS[] = {
    SOURCE_FLAG(VerifySettings, source, rule, "RULE",
                "check under this rule (default: the file's, or freestyle)"),
    ENCODING_FLAG(VerifySettings, source),
    {"json", NULL, &FLAG_SWITCH, offsetof(VerifySettings, json), "false",
     .help = "print one line of JSON for each proof"},
    {0},
};

typedef struct {
    Rule rule;
    int width, height;
} BoardKind;

static const char *const VERDICT_NAMES[] = {
    [VERDICT_WHOLE] = "verified", [VERDICT_HOLE] = "hole", [VERDICT_TOO_COSTLY] = "undecided"};

// `steps` is NULL for a proof of version 1.
static void write_text(Buffer *out, Verdict *verdict, BoardKind board, StepsVerdict *steps) {
    buffer_add(out, VERDICT_NAMES[verdict->kind]);
    if (verdict->kind == VERDICT_WHOLE) {
        buffer_print(out, ": %s wins under the %s rule on %d x %d", side_name(verdict->attacker),
                     rule_name(board.rule), board.width, board.height);
        if (steps) {
            buffer_print(out, " from %s, %s to move, within %d %s; %.0f lemma%s and %.0f moves in the file",
                         buffer_text(&steps->position), side_name(steps->side), steps->plies,
                         steps->plies == 1 ? "ply" : "plies", (double)steps->lemmas,
                         steps->lemmas == 1 ? "" : "s", (double)verdict->moves);
        } else {
            buffer_print(out, "; %.0f moves in the file, %.0f played", (double)verdict->moves,
                         (double)verdict->played);
        }
    } else if (verdict->kind == VERDICT_HOLE) {
        if (steps) {
            buffer_print(out, " in line %.0f", (double)steps->line);
        }
        buffer_print(out, "%s%s: %s",
                     verdict->line.length ? " after "
                     : steps              ? ""
                                          : " at the start",
                     buffer_text(&verdict->line), verdict->cause);
    } else {
        buffer_add(out, ": passes within the branches of passes make this proof too costly to check");
    }
}

static void write_json(Buffer *out, Verdict *verdict, BoardKind board, StepsVerdict *steps, const char *path,
                       int game) {
    JsonWriter writer = {.out = out};
    json_begin_format(&writer, NULL, "sente-verify", STUDY_FORMAT_VERSION);
    json_write_string(&writer, "file", path);
    json_write_integer(&writer, "game", game);
    json_write_string(&writer, "result", VERDICT_NAMES[verdict->kind]);
    json_write_string(&writer, "rule", rule_name(board.rule));
    json_write_integer(&writer, "width", board.width);
    json_write_integer(&writer, "height", board.height);
    json_write_side(&writer, "attacker", verdict->attacker);
    json_write_integer(&writer, "moves", verdict->moves);
    json_write_integer(&writer, "played", verdict->played);
    if (steps) {
        json_write_integer(&writer, "lemmas", steps->lemmas);
    }
    if (steps && verdict->kind == VERDICT_WHOLE) {
        json_write_string(&writer, "stones", buffer_text(&steps->position));
        json_write_side(&writer, "side", steps->side);
        json_write_integer(&writer, "plies", steps->plies);
    }
    if (steps && verdict->kind == VERDICT_HOLE) {
        json_write_integer(&writer, "line", steps->line);
    }
    if (verdict->kind == VERDICT_HOLE) {
        json_write_string(&writer, "after", buffer_text(&verdict->line));
        json_write_string(&writer, "cause", verdict->cause);
    }
    json_end_object(&writer);
}

// A hole outweighs a proof that is too costly.
static Status worse(Status status, VerdictKind kind) {
    return kind == VERDICT_HOLE || status == STATUS_REJECTED ? STATUS_REJECTED
           : kind == VERDICT_WHOLE                           ? status
                                                             : STATUS_UNDECIDED;
}

// One of the files, and the status of all so far.
typedef struct {
    const VerifySettings *settings;
    const char *path;
    bool named;
    Status status;
} Checking;

static const char *name_of(const Checking *checking, FILE *file) {
    return file == stdin ? "standard input" : checking->path;
}

// `game` is 0 for the file's only proof.
static void report(Checking *checking, Verdict *verdict, BoardKind board, StepsVerdict *steps, int game) {
    Buffer text = {0};
    if (checking->settings->json) {
        write_json(&text, verdict, board, steps, checking->path, game ? game : 1);
    } else {
        escape_line(checking->named ? checking->path : "", &text);
        buffer_add(&text, checking->named ? ": " : "");
        if (game) {
            buffer_print(&text, "game %d: ", game);
        }
        write_text(&text, verdict, board, steps);
    }
    puts(buffer_text(&text));
    buffer_free(&text);
    checking->status = worse(checking->status, verdict->kind);
}

// `content` holds the file's start.
static bool verify_trees(Checking *checking, FILE *file, Buffer *content, Reading *reading, Error *error) {
    const Collection *games = &reading->collection;
    if (!file_read_rest(file, name_of(checking, file), MAX_RECORD_BYTES, content, error) ||
        !record_file_parse(checking->path, content, reading, error)) {
        return false;
    }
    screen_print_notes(checking->path, &reading->notes);
    if (!source_require_rules(checking->path, games->games, games->count, error)) {
        return false;
    }
    for (int i = 0; i < games->count; i++) {
        const GameTree *tree = &games->games[i];
        Verdict verdict = verify_proof(tree);
        report(checking, &verdict, (BoardKind){tree->rule, tree->width, tree->height}, NULL,
               games->count > 1 ? i + 1 : 0);
        buffer_free(&verdict.line);
    }
    return true;
}

static bool verify_steps(Checking *checking, FILE *file, const Buffer *start, const Reading *reading,
                         Error *error) {
    StepsVerdict steps;
    Error cause;
    bool ok =
        steps_verify(file, start, checking->settings->source.rule ? &reading->rule : NULL, &steps, &cause) ||
        error_set(error, "cannot check %s: %s", name_of(checking, file), cause.text);
    if (ok) {
        report(checking, &steps.verdict, (BoardKind){steps.rule, steps.width, steps.height}, &steps, 0);
    }
    steps_verdict_free(&steps);
    return ok;
}

static bool verify_file(Checking *checking, Error *error) {
    Reading reading;
    Buffer start = {0};
    FILE *file = NULL;
    bool ok =
        source_start_reading(&checking->settings->source, &reading, error) &&
        (file = strcmp(checking->path, "-") == 0 ? file_input() : file_open(checking->path, "rb", error)) &&
        (steps_recognise(file, &start) ? verify_steps(checking, file, &start, &reading, error)
                                       : verify_trees(checking, file, &start, &reading, error));
    buffer_free(&start);
    if (file && file != stdin) {
        fclose(file);
    }
    reading_free(&reading);
    return ok;
}

static Status run(int argc, char **argv, Error *error) {
    VerifySettings settings = {0};
    TextList paths = {0};
    if (!flags_parse(FLAGS, &settings, argc, argv, &paths, error) ||
        (!paths.count && !error_set(error, "name the file of a proof"))) {
        return STATUS_ERROR;
    }
    Checking checking = {&settings, .named = paths.count > 1, .status = STATUS_OK};
    for (int i = 0; i < paths.count; i++) {
        checking.path = paths.items[i];
        if (!verify_file(&checking, error)) {
            return STATUS_ERROR;
        }
    }
    return checking.status;
}

static void add_help(Buffer *out) {
    buffer_add(
        out,
        "\nIt takes the proofs of `sente solve` and of `sente book expand`. Every legal defence that a file\n"
        "leaves out must lose to one of its branches. The status is 0 if every proof is whole, 1 for a\n"
        "hole, 2 for a file that cannot be read, and 3 for a proof that is too costly to check.\n");
}

const Command VERIFY_COMMAND = {
    .name = "verify",
    .summary = "check a proof of a forced win by the rules alone",
    .usage = "[FLAG]... FILE...",
    .flags = FLAGS,
    .add_help = add_help,
    .examples = "  sente verify win.sgf\n"
                "  sente verify opening.proof\n"
                "  sente verify --json proofs/*.sgf\n",
    .run = run,
};
