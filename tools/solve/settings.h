// The command line of `sente solve`.
#pragma once

#include "tools/position/source.h"
#include "tools/solve/question.h"

typedef struct {
    SourceSettings source;
    Question question;
    int64_t megabytes;
    const char *proof; // a file, or for a batch a folder
    bool force;
    bool json;
    bool batch;
    int64_t jobs;
} SolveSettings;

// What the program needs whatever it solves, and what each thread needs beside its tables and its proof.
enum { PROGRAM_MEGABYTES = 6, THREAD_MEGABYTES = 2 };

// The size of each thread's tables, and of its proof if one is wanted.
static inline size_t solve_share(const SolveSettings *settings, int threads) {
    size_t bytes =
        ((size_t)(settings->megabytes - PROGRAM_MEGABYTES) << 20) / threads - (THREAD_MEGABYTES << 20);
    return settings->proof ? bytes / 2 : bytes;
}
