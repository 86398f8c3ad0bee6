// Child processes that cannot block their parent or outlive it. tools/process/ has a version for each system.
#pragma once

#include "base/text.h"

#include <stddef.h>

// Owns every process started in it and all their descendants. They end when it is destroyed, or when
// this program ends in any way. Threads may share it; each Process belongs to one thread at a time.
typedef struct ProcessGroup ProcessGroup;
typedef struct Process Process;

ProcessGroup *process_group_create(Error *error);

// Stop its processes first.
void process_group_destroy(ProcessGroup *group);

// `words` ends with NULL. `folder` is the working folder, or NULL for ours; a program that exists relative
// to ours is found either way. NULL on failure.
Process *process_start(ProcessGroup *group, char *const *words, const char *folder, Error *error);

// Never waits. False if the process has closed its input or left a whole pipe unread.
bool process_write(Process *process, const char *bytes, size_t length);

enum { PROCESS_ENDED = -1 };

// Waits at most `timeout_ms` for standard output. Returns the bytes read, possibly 0, or PROCESS_ENDED.
int process_read(Process *process, char *buffer, int capacity, int timeout_ms);

// Resident bytes of the process and its descendants: their sum now, or the peak of any one if that is more.
// 0 where the system does not tell.
int64_t process_memory(Process *process);

// Stops it from running, with its descendants, or lets them go on.
void process_set_frozen(Process *process, bool frozen);

// The end of its standard error so far, as raw bytes.
const char *process_errors(const Process *process);

// Waits, for at most `timeout_ms`, until none of its threads has work.
void process_await_rest(Process *process, int timeout_ms);

typedef struct {
    char cause[48];       // such as "exit status 3"; empty if the process had to be killed
    char last_error[160]; // the end of its standard error, as raw bytes
} ExitStatus;

// Closes its input, gives it `grace_ms` to exit, kills it with its children, and frees `process`. A
// descendant that detached itself, such as the server that all Wine programs share, lasts as long as the
// group.
ExitStatus process_stop(Process *process, int grace_ms);
