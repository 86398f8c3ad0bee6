// `sente solve`
#include "base/file.h"
#include "base/heap.h"
#include "record/formats/format.h"
#include "tools/cli/jobs.h"
#include "tools/cli/system.h"
#include "tools/commands.h"
#include "tools/solve/answer.h"
#include "tools/solve/batch.h"

#define AT(field) offsetof(SolveSettings, field)
static const Flag FLAGS[] = {
    SOURCE_FLAGS(SolveSettings, source),
    {"kind", "KIND", &FLAG_CHOICE("vcf", "vct"), AT(question.kind), "vct",
     .help = "vcf: by fours alone; vct: by any moves that threaten a VCF"},
    {"shortest", NULL, &FLAG_SWITCH, AT(question.shortest), "false", .help = "look for the shortest win"},
    {"all", NULL, &FLAG_SWITCH, AT(question.all), "false", .help = "list every winning first move"},
    {"defences", NULL, &FLAG_SWITCH, AT(question.defences), "false",
     .help = "list every defence against the opponent's threat"},
    {"time", "MS", &FLAG_INTEGER, AT(question.time_ms), "10000", .help = "for each position; 0 is no limit",
     0, 1e11},
    {"nodes", "N", &FLAG_INTEGER, AT(question.nodes), "0", .help = "for each position; 0 is no limit", 0,
     1e15},
    {"memory", "MB", &FLAG_INTEGER, AT(megabytes), "512", .help = "for the whole program", 16,
     SIZE_MAX > UINT32_MAX ? 65536 : 1024},
    {"proof", "FILE", &FLAG_TEXT, AT(proof), .help = "write the proof as SGF; for a batch, into this folder"},
    {"force", NULL, &FLAG_SWITCH, AT(force), "false", .help = "replace a proof that exists"},
    {"json", NULL, &FLAG_SWITCH, AT(json), "false", .help = "print one line of JSON for each position"},
    {"batch", NULL, &FLAG_SWITCH, AT(batch), "false",
     .help = "solve every position of the file, as for any .tsv"},
    {"jobs", "N", &FLAG_INTEGER, AT(jobs), "0", .help = "threads for a batch; 0 is one for each core", 0,
     MAX_JOBS},
    {0},
};
#undef AT

static bool check_question(const Question *question, Error *error) {
    return !question->all || !question->defences || error_set(error, "give either --all or --defences");
}

static bool solve_board(const SolveSettings *settings, const Source *source, Error *error) {
    Board *board = source->board;
    size_t share = solve_share(settings, 1);
    Prover *prover = heap_require(prover_create_sized(share));
    Answer answer;
    question_answer(&settings->question, prover, board, &answer);
    answer.rule_assumed = source_assumes_rule(source);
    if (settings->json) {
        Buffer text = {0};
        answer_write_json(&answer, &settings->question, board, NULL, &text);
        print_buffer(&text);
    } else {
        answer_print(&answer, &settings->question, board);
    }
    fflush(stdout);
    bool ok = !settings->proof || answer.proof.outcome != PROOF_WON ||
              question_save_proof(&settings->question, prover, board, &answer, share, settings->proof,
                                  settings->force, error);
    prover_destroy(prover);
    return ok;
}

static bool solve(const SolveSettings *settings, const TextList *operands, Error *error) {
    if (settings->batch || (operands->count > 0 && format_is_table(operands->items[0]))) {
        system_catch_interrupts();
        return operands->count == 1 ? batch_solve(settings, operands->items[0], error)
                                    : error_set(error, "a batch takes one file, and no moves");
    }
    Source source;
    bool ok = source_open(&source, &settings->source, operands, error) &&
              source_require_unfinished(&source, error) &&
              file_check_outputs(PATHS(settings->proof), PATHS(source.path), settings->force, error);
    system_catch_interrupts();
    ok = ok && solve_board(settings, &source, error);
    source_close(&source);
    return ok;
}

static Status run(int argc, char **argv, Error *error) {
    SolveSettings settings = {.source.one_game = true};
    TextList operands = {0};
    if (!flags_parse(FLAGS, &settings, argc, argv, &operands, error) ||
        !check_question(&settings.question, error) || !solve(&settings, &operands, error)) {
        return STATUS_ERROR;
    }
    return system_interrupted() ? STATUS_INTERRUPTED : STATUS_OK;
}

static void add_help(Buffer *out) {
    source_add_help(out);
    buffer_add(out,
               "\nThe answer starts with win, none (every attack of the kind fails) or unknown (a limit was\n"
               "reached). A batch prints a row for each position: that word, the id, plies, nodes,\n"
               "milliseconds and the line.\n");
}

const Command SOLVE_COMMAND = {
    .name = "solve",
    .summary = "find a forced win by fours or threats, with its proof",
    .usage = SOURCE_USAGE,
    .flags = FLAGS,
    .add_help = add_help,
    .examples = "  sente solve --rule renju --proof win.sgf h7 g7 h8 h9 i9 i7 i10 i11 j10 j7\n"
                "  sente solve --kind vcf --shortest --all game.psq --move 31\n"
                "  sente solve --defences --black h8,i8,j8 --white h9,a1\n"
                "  sente solve --batch puzzles.txt --time 1000 --proof proofs\n",
    .run = run,
};
