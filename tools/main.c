// `sente`, the workbench.
#include "tools/commands.h"

static const Command *const COMMANDS[] = {
    &BENCH_COMMAND,    &PLAY_COMMAND,  &ANALYSE_COMMAND, &EXPLAIN_COMMAND,
    &REVIEW_COMMAND,   &SOLVE_COMMAND, &VERIFY_COMMAND,  &CONVERT_COMMAND,
    &REPLAY_COMMAND,   &MATCH_COMMAND, &REPORT_COMMAND,  &OPENINGS_COMMAND,
    &SELFPLAY_COMMAND, &TRAIN_COMMAND, &TUNE_COMMAND,    NULL,
};

int main(int argc, char **argv) {
    const Program sente = {"sente", "The workbench of Sente, an engine for Gomoku, Renju and Caro.",
                           COMMANDS};
    return program_run(&sente, argc, argv);
}
