// For tests that run `sente` as a user would, each in a scratch folder of its own.
#pragma once

#include "base/json.h"

#include <sys/types.h>

// Makes a scratch folder the working folder, with `sente`, `pbrain-sente` and `scripted_engine` on the PATH.
// The folder is removed when the test ends.
void workbench_enter(void);

// The texts last until the test ends.
typedef struct {
    int status; // 128 + the signal, if one ended it
    const char *out;
    const char *errors;
} Run;

// Runs a shell command.
__attribute__((format(printf, 1, 2))) Run workbench_run(const char *format, ...);

// Its output; the test fails unless its status is 0.
const char *succeed(const char *command);

// Its output, parsed; likewise.
const Json *json_of(Run run);
const Json *run_json(const char *command);

// A run in two steps. The command must be a single program, whose id this returns.
pid_t workbench_start(const char *command);
Run workbench_finish(pid_t id);

void workbench_write(const char *path, const char *text);

// These last until the test ends. A file that is missing reads as empty.
const char *workbench_read(const char *path);
const Json *workbench_parse(const char *json);

// Follows a path such as "engines.0.faults.time" and returns the scalar there as text.
const char *json_at(const Json *json, const char *path);

bool starts_with(const char *text, const char *start);
int count_occurrences(const char *text, const char *part);

// Polls until the file has that many lines.
void workbench_await_lines(const char *path, int lines);

// The text is often a command's output, and a failure must show the run that failed, not a second one.
#define assert_contains(text, part)                                                                          \
    do {                                                                                                     \
        const char *asserted_text = (text);                                                                  \
        ck_assert_msg(count_occurrences(asserted_text, part) > 0, "no \"%s\" in \"%.1500s\"", part,          \
                      asserted_text);                                                                        \
    } while (0)

// The command fails with status 2 and this in its message.
#define assert_refused(command, cause)                                                                       \
    do {                                                                                                     \
        Run refused = workbench_run("%s", command);                                                          \
        assert_contains(refused.errors, cause);                                                              \
        ck_assert_int_eq(refused.status, 2);                                                                 \
    } while (0)
