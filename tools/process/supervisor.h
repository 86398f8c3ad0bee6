// Between us and each child stands a supervisor: a small fork that survives us, even if we are killed, and
// then clears up. It inherits the child's orphans, so none can slip away.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

enum { CHILD_INPUT, CHILD_OUTPUT, CHILD_ERRORS, LINK, LIFELINE, SUPERVISOR_DESCRIPTORS };

// The supervisor's first message on the link. Its second and last is the child's wait status.
typedef struct {
    pid_t id;
    int failure; // an errno, or 0
    bool in_folder;
} SpawnResult;

// Turns a fresh fork into the supervisor of a new child.
_Noreturn void supervisor_run(const int descriptors[SUPERVISOR_DESCRIPTORS], const char *program,
                              char *const *words, const char *folder);
