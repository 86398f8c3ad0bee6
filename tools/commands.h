// The subcommands of `sente`. Each is defined in the command.c of its folder.
#pragma once

#include "tools/cli/command.h"

extern const Command BENCH_COMMAND;
extern const Command PLAY_COMMAND;
extern const Command ANALYSE_COMMAND;
extern const Command EXPLAIN_COMMAND;
extern const Command REVIEW_COMMAND;
extern const Command SOLVE_COMMAND;
extern const Command VERIFY_COMMAND;
extern const Command BOOK_COMMAND;
extern const Command CONVERT_COMMAND;
extern const Command REPLAY_COMMAND;
extern const Command MATCH_COMMAND;
extern const Command REPORT_COMMAND;
extern const Command OPENINGS_COMMAND;
extern const Command SELFPLAY_COMMAND;
extern const Command TRAIN_COMMAND;
extern const Command LEARN_COMMAND;
extern const Command TUNE_COMMAND;
