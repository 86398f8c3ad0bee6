#include "tools/system.h"

#include "engine/heap.h"

#include <stdatomic.h>

enum { USUAL_WIDTH = 80 };

// A signal handler can reach nothing but a global.
static atomic_bool interrupted;

bool system_interrupted(void) {
    return interrupted;
}

#ifdef _WIN32

#include <io.h>
#include <windows.h>

char **system_start(int *argc, char **argv) {
    SetConsoleOutputCP(CP_UTF8);
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argc);
    if (!wide) {
        return argv;
    }
    char **narrow = heap_allocate((size_t)*argc + 1, sizeof *narrow);
    for (int i = 0; i < *argc; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        narrow[i] = heap_allocate((size_t)size, 1);
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, narrow[i], size, NULL, NULL);
    }
    LocalFree(wide);
    return narrow;
}

static BOOL WINAPI note_interrupt(DWORD event) {
    (void)event;
    interrupted = true;
    return TRUE;
}

void system_catch_interrupts(void) {
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

int system_terminal_width(FILE *stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo((HANDLE)_get_osfhandle(_fileno(stream)), &screen)) {
        return 0;
    }
    return screen.dwSize.X > 0 ? screen.dwSize.X : USUAL_WIDTH;
}

void system_sleep_ms(int milliseconds) {
    Sleep((DWORD)milliseconds);
}

wchar_t *system_widen(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = heap_allocate((size_t)count, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

#else

#include <signal.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

char **system_start(int *argc, char **argv) { // NOLINT(readability-non-const-parameter): Windows sets it
    (void)argc;
    return argv;
}

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = true;
}

void system_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);

    // Under nohup, a hang-up stays ignored.
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &action, NULL);
    }
}

int system_terminal_width(FILE *stream) {
    struct winsize size;
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0) {
        return 0;
    }
    return size.ws_col > 0 ? size.ws_col : USUAL_WIDTH;
}

void system_sleep_ms(int milliseconds) {
    struct timespec time = {.tv_sec = milliseconds / 1000, .tv_nsec = milliseconds % 1000 * 1000000L};
    nanosleep(&time, NULL);
}

#endif
