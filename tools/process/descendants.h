// Related processes, as /proc shows them.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { FAMILY_CAPACITY = 256 };

typedef struct {
    pid_t members[FAMILY_CAPACITY];
    int count;
    bool visible; // false where there is no /proc
    bool working; // some thread has work; known only `with_state`
} Family;

// A process and its descendants.
Family family_survey(pid_t ancestor, bool with_state);

// Safe after a fork.
Family family_of_own_children(void);

// As process_memory.
int64_t family_memory(pid_t ancestor);
