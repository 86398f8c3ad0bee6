// For the affinity mask.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "base/platform.h"

#include <stdatomic.h>
#include <stdlib.h>

// Systems differ in their default, and some give less than a deep search needs.
enum { STACK_BYTES = 8 << 20 };

#ifdef _WIN32

#include "base/heap.h"

#include <windows.h>

enum { MAX_WIDE_PATH = 1 << 15 };

// The C runtime exports this, but no header declares it. CommandLineToArgvW would load the whole shell.
int __wgetmainargs(int *argc, wchar_t ***argv, wchar_t ***environment, int expand_wildcards, int *new_mode);

struct Thread {
    HANDLE handle;
    void (*run)(void *);
    void *argument;
};

struct Monitor {
    CRITICAL_SECTION lock;
    CONDITION_VARIABLE condition;
};

int64_t platform_now_us(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks.QuadPart / rate.QuadPart * 1000000 +
           ticks.QuadPart % rate.QuadPart * 1000000 / rate.QuadPart;
}

int platform_core_count(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed) {
        return __builtin_popcountll(allowed);
    }
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

static void thread_nap(void) {
    Sleep(0);
}

static DWORD WINAPI thread_main(void *argument) {
    Thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

static bool thread_launch(Thread *thread) {
    thread->handle =
        CreateThread(NULL, STACK_BYTES, thread_main, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

void thread_join(Thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

Monitor *monitor_create(void) {
    Monitor *monitor = malloc(sizeof *monitor);
    if (monitor) {
        InitializeCriticalSection(&monitor->lock);
        InitializeConditionVariable(&monitor->condition);
    }
    return monitor;
}

void monitor_destroy(Monitor *monitor) {
    if (monitor) {
        DeleteCriticalSection(&monitor->lock);
        free(monitor);
    }
}

void monitor_enter(Monitor *monitor) {
    EnterCriticalSection(&monitor->lock);
}

void monitor_leave(Monitor *monitor) {
    LeaveCriticalSection(&monitor->lock);
}

void monitor_wait(Monitor *monitor) {
    SleepConditionVariableCS(&monitor->condition, &monitor->lock, INFINITE);
}

void monitor_wake_all(Monitor *monitor) {
    WakeAllConditionVariable(&monitor->condition);
}

void *platform_reserve(size_t bytes) {
    return VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void platform_release(void *memory, size_t bytes) {
    (void)bytes;
    if (memory) {
        VirtualFree(memory, 0, MEM_RELEASE);
    }
}

// A console's bytes are in its code page, so it is read as UTF-16.
static size_t read_console(HANDLE console, char *buffer, size_t capacity) {
    enum { MAX_UNITS = 1024, BYTES_PER_UNIT = 3, END_OF_INPUT = 0x1A };
    wchar_t wide[MAX_UNITS + 1];
    size_t units = capacity / BYTES_PER_UNIT - 1;
    DWORD count = 0;
    DWORD more = 0;
    if (!ReadConsoleW(console, wide, units < MAX_UNITS ? (DWORD)units : MAX_UNITS, &count, NULL) ||
        count == 0 || wide[0] == END_OF_INPUT) {
        return 0;
    }
    if (IS_HIGH_SURROGATE(wide[count - 1])) {
        ReadConsoleW(console, wide + count, 1, &more, NULL);
    }
    return (size_t)WideCharToMultiByte(CP_UTF8, 0, wide, (int)(count + more), buffer, (int)capacity, NULL,
                                       NULL);
}

size_t platform_read_input(char *buffer, size_t capacity) {
    enum { TWO_CHARACTERS = 6 };
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD count = 0;
    if (capacity >= TWO_CHARACTERS && GetConsoleMode(input, &count)) {
        return read_console(input, buffer, capacity);
    }
    return ReadFile(input, buffer, (DWORD)capacity, &count, NULL) ? count : 0;
}

void platform_write_output(const char *bytes, size_t length) {
    DWORD count = 0;
    while (length > 0 && WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), bytes, (DWORD)length, &count, NULL)) {
        bytes += count;
        length -= count;
    }
}

void platform_ignore_broken_pipes(void) {
    // Windows raises no signal for them.
}

wchar_t *platform_widen(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = heap_allocate((size_t)count, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

// Returns the bytes needed if `capacity` is 0, and otherwise the bytes written: 0 if they do not fit.
static size_t narrow(const wchar_t *wide, char *text, size_t capacity) {
    return (size_t)WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)capacity, NULL, NULL);
}

char *platform_narrow(const wchar_t *wide) {
    size_t size = narrow(wide, NULL, 0);
    char *text = heap_allocate(size + 1, 1);
    narrow(wide, text, size);
    return text;
}

char **platform_arguments(char **argv) {
    int count = 0;
    int new_mode = 0;
    wchar_t **wide = NULL;
    wchar_t **environment = NULL;
    if (__wgetmainargs(&count, &wide, &environment, 0, &new_mode) < 0 || !wide) {
        return argv;
    }
    char **arguments = heap_allocate((size_t)count + 1, sizeof *arguments);
    for (int i = 0; i < count; i++) {
        arguments[i] = platform_narrow(wide[i]);
    }
    return arguments;
}

bool platform_executable_path(char *path, size_t capacity) {
    wchar_t *wide = heap_allocate(MAX_WIDE_PATH, sizeof *wide);
    DWORD length = GetModuleFileNameW(NULL, wide, MAX_WIDE_PATH);
    bool ok = length > 0 && length < MAX_WIDE_PATH && capacity > 0 && narrow(wide, path, capacity) > 0;
    heap_free(wide);
    return ok;
}

FILE *platform_open_file(const char *path, const char *mode) {
    wchar_t *wide_path = platform_widen(path);
    wchar_t *wide_mode = platform_widen(mode);
    FILE *file = _wfopen(wide_path, wide_mode);
    heap_free(wide_path);
    heap_free(wide_mode);
    return file;
}

#else

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#elif defined(__linux__)
#include <sched.h>
#include <sys/auxv.h>
#endif

struct Thread {
    pthread_t handle;
    void (*run)(void *);
    void *argument;
};

struct Monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
};

int64_t platform_now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int platform_core_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

static void thread_nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
}

static void *thread_main(void *argument) {
    Thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

static bool thread_launch(Thread *thread) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = pthread_create(&thread->handle, &attributes, thread_main, thread) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

Monitor *monitor_create(void) {
    Monitor *monitor = malloc(sizeof *monitor);
    if (monitor) {
        pthread_mutex_init(&monitor->lock, NULL);
        pthread_cond_init(&monitor->condition, NULL);
    }
    return monitor;
}

void monitor_destroy(Monitor *monitor) {
    if (monitor) {
        pthread_cond_destroy(&monitor->condition);
        pthread_mutex_destroy(&monitor->lock);
        free(monitor);
    }
}

void monitor_enter(Monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

void monitor_leave(Monitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

void monitor_wait(Monitor *monitor) {
    pthread_cond_wait(&monitor->condition, &monitor->lock);
}

void monitor_wake_all(Monitor *monitor) {
    pthread_cond_broadcast(&monitor->condition);
}

void *platform_reserve(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void platform_release(void *memory, size_t bytes) {
    if (memory) {
        munmap(memory, bytes);
    }
}

// After a failed call: a signal, or a pipe that the manager left non-blocking, is no reason to give up.
static bool worth_retrying(int descriptor, short event) {
    struct pollfd request = {.fd = descriptor, .events = event};
    return errno == EINTR || (errno == EAGAIN && (poll(&request, 1, -1) >= 0 || errno == EINTR));
}

size_t platform_read_input(char *buffer, size_t capacity) {
    ssize_t count = 0;
    do {
        count = read(STDIN_FILENO, buffer, capacity);
    } while (count < 0 && worth_retrying(STDIN_FILENO, POLLIN));
    return count > 0 ? (size_t)count : 0;
}

void platform_write_output(const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t count = write(STDOUT_FILENO, bytes, length);
        if (count >= 0) {
            bytes += count;
            length -= (size_t)count;
        } else if (!worth_retrying(STDOUT_FILENO, POLLOUT)) {
            return;
        }
    }
}

void platform_ignore_broken_pipes(void) {
    signal(SIGPIPE, SIG_IGN);
}

char **platform_arguments(char **argv) {
    return argv;
}

bool platform_executable_path(char *path, size_t capacity) {
#ifdef __APPLE__
    return _NSGetExecutablePath(path, &(uint32_t){(uint32_t)capacity}) == 0;
#elif defined(__linux__)
    // The name given to exec, since a judge's sandbox may have no /proc.
    const char *name = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    char *resolved = name ? realpath(name, NULL) : NULL;
    bool fits = resolved && (size_t)snprintf(path, capacity, "%s", resolved) < capacity;
    free(resolved);
    return fits;
#else
    (void)path;
    (void)capacity;
    return false;
#endif
}

FILE *platform_open_file(const char *path, const char *mode) {
    return fopen(path, mode);
}

#endif

Thread *thread_start(void (*run)(void *argument), void *argument) {
    Thread *thread = malloc(sizeof *thread);
    if (!thread) {
        return NULL;
    }
    *thread = (Thread){.run = run, .argument = argument};
    if (!thread_launch(thread)) {
        free(thread);
        return NULL;
    }
    return thread;
}

// pthread_once would pass no argument, and tables are built in a millisecond or so, so latecomers just poll.
void once_run(Once *once, void (*build)(void *argument), void *argument) {
    enum { NEW, RUNNING, DONE };
    int state = atomic_load(&once->state);
    if (state == NEW && atomic_compare_exchange_strong(&once->state, &state, RUNNING)) {
        build(argument);
        atomic_store(&once->state, DONE);
    }
    while (atomic_load(&once->state) != DONE) {
        thread_nap();
    }
}
