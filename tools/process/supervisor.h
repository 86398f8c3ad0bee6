// Between us and each child stands a keeper: a small fork that survives us, even if we are killed, and then
// clears up. It inherits the child's orphans, so none can slip away.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

enum { CHILD_INPUT, CHILD_OUTPUT, CHILD_ERRORS, LINK, LIFELINE, KEEPER_DESCRIPTORS };

// The keeper's first message on the link. Its second and last is the child's wait status.
typedef struct {
    pid_t id;
    int failure; // an errno, or 0
    bool in_folder;
} Birth;

// Turns a fresh fork into the keeper of a new child.
_Noreturn void keeper_run(const int descriptors[KEEPER_DESCRIPTORS], const char *program, char *const *words,
                          const char *folder);
