// `sente verify`
#include "record/escape.h"
#include "record/proof/verify.h"
#include "study/wording.h"
#include "tools/commands.h"
#include "tools/position/source.h"

#include <stdio.h>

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

static const char *const VERDICT_NAMES[] = {
    [VERDICT_WHOLE] = "verified", [VERDICT_HOLE] = "hole", [VERDICT_TOO_COSTLY] = "undecided"};

static void write_text(Buffer *out, Verdict *verdict, const GameTree *tree) {
    buffer_add(out, VERDICT_NAMES[verdict->kind]);
    if (verdict->kind == VERDICT_WHOLE) {
        buffer_print(out, ": %s wins under the %s rule on %d x %d; %.0f moves in the file, %.0f played",
                     side_name(verdict->attacker), rule_name(tree->rule), tree->width, tree->height,
                     (double)verdict->moves, (double)verdict->played);
    } else if (verdict->kind == VERDICT_HOLE) {
        buffer_print(out, " %s%s: %s", verdict->line.length ? "after " : "at the start",
                     buffer_text(&verdict->line), verdict->cause);
    } else {
        buffer_add(out, ": passes within the branches of passes make this proof too costly to check");
    }
}

static void write_json(Buffer *out, Verdict *verdict, const GameTree *tree, const char *path, int game) {
    JsonWriter writer = {.out = out};
    json_begin_format(&writer, NULL, "sente-verify", STUDY_FORMAT_VERSION);
    json_write_string(&writer, "file", path);
    json_write_integer(&writer, "game", game);
    json_write_string(&writer, "result", VERDICT_NAMES[verdict->kind]);
    json_write_string(&writer, "rule", rule_name(tree->rule));
    json_write_side(&writer, "attacker", verdict->attacker);
    json_write_integer(&writer, "moves", verdict->moves);
    json_write_integer(&writer, "played", verdict->played);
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

static Status verify_file(const VerifySettings *settings, const char *path, bool named, Status status,
                          Error *error) {
    Reading reading;
    if (!source_start_reading(&settings->source, &reading, error) ||
        !source_read_file(&settings->source, path, &reading, error) ||
        !source_require_rules(path, reading.collection.games, reading.collection.count, error)) {
        reading_free(&reading);
        return STATUS_ERROR;
    }
    for (int i = 0; i < reading.collection.count; i++) {
        const GameTree *tree = &reading.collection.games[i];
        Verdict verdict = verify_proof(tree);
        Buffer text = {0};
        if (settings->json) {
            write_json(&text, &verdict, tree, path, i + 1);
        } else {
            escape_line(named ? path : "", &text);
            buffer_add(&text, named ? ": " : "");
            if (reading.collection.count > 1) {
                buffer_print(&text, "game %d: ", i + 1);
            }
            write_text(&text, &verdict, tree);
        }
        puts(buffer_text(&text));
        status = worse(status, verdict.kind);
        buffer_free(&text);
        buffer_free(&verdict.line);
    }
    reading_free(&reading);
    return status;
}

static Status run(int argc, char **argv, Error *error) {
    VerifySettings settings = {0};
    TextList paths = {0};
    if (!flags_parse(FLAGS, &settings, argc, argv, &paths, error) ||
        (!paths.count && !error_set(error, "name the file of a proof"))) {
        return STATUS_ERROR;
    }
    Status status = STATUS_OK;
    for (int i = 0; i < paths.count && status != STATUS_ERROR; i++) {
        status = verify_file(&settings, paths.items[i], paths.count > 1, status, error);
    }
    return status;
}

static void add_help(Buffer *out) {
    buffer_add(
        out,
        "\nThe side to move at the root must win. Every legal defence that the file leaves out must lose\n"
        "to the branch of the pass. The status is 0 if every proof is whole, 1 for a hole, 2 for a file\n"
        "that cannot be read, and 3 for a proof that is too costly to check.\n");
}

const Command VERIFY_COMMAND = {
    .name = "verify",
    .summary = "check a proof of a forced win by the rules alone",
    .usage = "[FLAG]... FILE...",
    .flags = FLAGS,
    .add_help = add_help,
    .examples = "  sente verify win.sgf\n"
                "  sente verify --json proofs/*.sgf\n",
    .run = run,
};
