// Related processes, as /proc shows them.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { PROCESS_TREE_CAPACITY = 256 };

typedef struct {
    pid_t members[PROCESS_TREE_CAPACITY];
    int count;
    bool visible; // false where there is no /proc
    bool working; // some thread has work; known only `with_state`
} ProcessTree;

// A process and its descendants.
ProcessTree process_tree_read(pid_t ancestor, bool with_state);

// Safe after a fork.
ProcessTree process_tree_of_children(void);

// As process_memory.
int64_t process_tree_memory(pid_t ancestor);
