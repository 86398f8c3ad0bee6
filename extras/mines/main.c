// `mines`, a Minesweeper solver.
#include "extras/mines/commands.h"

static const Command *const COMMANDS[] = {&SOLVE_COMMAND, &PLAY_COMMAND, &BENCH_COMMAND, NULL};

int main(int argc, char **argv) {
    const Program mines = {"mines", "A Minesweeper solver by exact Bayesian inference.",
                           .commands = COMMANDS};
    return program_run(&mines, argc, argv);
}
