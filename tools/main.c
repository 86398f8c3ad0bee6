// `sente`, the workbench.
#include "book/book.h"
#include "tools/cli/system.h"
#include "tools/commands.h"
#include "tools/manual/manual.h"

#include <stdio.h>

static const Command *const COMMANDS[] = {
    &BENCH_COMMAND,    &PLAY_COMMAND,     &ANALYSE_COMMAND,
    &EXPLAIN_COMMAND,  &REVIEW_COMMAND,   &SOLVE_COMMAND,
    &VERIFY_COMMAND,   &BOOK_COMMAND,     &CONVERT_COMMAND,
    &REPLAY_COMMAND,   &MATCH_COMMAND,    &REPORT_COMMAND,
    &OPENINGS_COMMAND, &SELFPLAY_COMMAND, &TRAIN_COMMAND,
    &LEARN_COMMAND,    &TUNE_COMMAND,     NULL,
};

int main(int argc, char **argv) {
    const Program sente = {"sente", "The workbench of Sente, an engine for Gomoku, Renju and Caro.",
                           .commands = COMMANDS};
    // For packaging/stage.
    if (argc == 3 && text_equals(argv[1], "--write-manual")) {
        Error error;
        if (manual_write(&sente, argv[2], &error)) {
            return STATUS_OK;
        }
        fprintf(stderr, "sente: %s\n", error.text);
        return STATUS_ERROR;
    }
    book_heed_interrupts(system_interrupted);
    return program_run(&sente, argc, argv);
}
