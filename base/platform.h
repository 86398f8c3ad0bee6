// All that the brain asks of the operating system: a clock, threads, memory, its two pipes and files.
// Paths and arguments are UTF-8 on every system.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// Microseconds on a clock that never goes back.
int64_t platform_now_us(void);

int platform_core_count(void);

typedef struct Thread Thread;

// NULL if the system refuses.
Thread *thread_start(void (*run)(void *argument), void *argument);
void thread_join(Thread *thread);

// A lock with one condition to wait for.
typedef struct Monitor Monitor;

Monitor *monitor_create(void);
void monitor_destroy(Monitor *monitor);
void monitor_enter(Monitor *monitor);
void monitor_leave(Monitor *monitor);
void monitor_wait(Monitor *monitor);
void monitor_wake_all(Monitor *monitor);

// Starts zeroed, as a static does.
typedef struct {
    _Atomic int state;
} Once;

// Only the first call with this `once` runs `build`; calls on other threads return when that has finished.
// `build` may run another Once.
void once_run(Once *once, void (*build)(void *argument), void *argument);

// Zeroed, page-aligned memory that costs nothing until it is touched. NULL if the system refuses.
void *platform_reserve(size_t bytes);
void platform_release(void *memory, size_t bytes);

// Waits for standard input and returns how many bytes came: 0 at its end.
size_t platform_read_input(char *buffer, size_t capacity);

// Writes to standard output at once, unbuffered and untranslated.
void platform_write_output(const char *bytes, size_t length);

// Makes a write to a closed pipe fail instead of ending the process.
void platform_ignore_broken_pipes(void);

// Takes what main() got, and returns the same arguments in UTF-8. They last as long as the program.
char **platform_arguments(char **argv);

// The absolute path of the running program. False if the system does not tell, or the path does not fit.
bool platform_executable_path(char *path, size_t capacity);

// As fopen, which on Windows cannot open a name outside the user's code page.
FILE *platform_open_file(const char *path, const char *mode);

#ifdef _WIN32
// UTF-8 as the system's calls want it. The caller frees the result.
wchar_t *platform_widen(const char *text);

// The reverse.
char *platform_narrow(const wchar_t *wide);
#endif
