#include "tools/cli/system.h"

#include "base/file.h"
#include "base/platform.h"

#include <stdatomic.h>

enum { USUAL_WIDTH = 80 };

// A signal handler can reach nothing but a global.
static atomic_bool interrupted;

bool system_interrupted(void) {
    return interrupted;
}

#ifdef _WIN32

#include <errno.h>
#include <io.h>
#include <windows.h>

// Older consoles show colours and cursor movements only on request.
bool system_obeys_escapes(FILE *stream) {
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode = 0;
    return system_terminal_width(stream) > 0 && GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static void prepare_console(void) {
    SetConsoleOutputCP(CP_UTF8);
    system_obeys_escapes(stdout);
    system_obeys_escapes(stderr);
}

// The C library would read a console in its code page.
static int read_byte(void) {
    static char bytes[256];
    static size_t count;
    static size_t taken;
    if (!_isatty(_fileno(stdin))) {
        return getchar();
    }
    if (taken == count) {
        count = platform_read_input(bytes, sizeof bytes);
        taken = 0;
    }
    return taken < count ? (unsigned char)bytes[taken++] : EOF;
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

// tmpfile() would try the drive's root.
FILE *system_open_temporary_file(void) {
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH + 1];
    errno = EACCES;
    return GetTempPathW(MAX_PATH + 1, folder) && GetTempFileNameW(folder, L"snt", 0, path)
               ? _wfopen(path, L"w+bD")
               : NULL;
}

bool system_seek(FILE *file, int64_t offset) {
    return fseeko64(file, offset, SEEK_SET) == 0;
}

#else

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

bool system_obeys_escapes(FILE *stream) {
    const char *terminal = getenv("TERM");
    return system_terminal_width(stream) > 0 && (!terminal || strcmp(terminal, "dumb") != 0);
}

static void prepare_console(void) {
    // A terminal needs nothing.
}

static int read_byte(void) {
    return getchar();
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

// tmpfile() would ignore TMPDIR.
FILE *system_open_temporary_file(void) {
    const char *folder = getenv("TMPDIR");
    Path path = path_join(folder && *folder ? folder : "/tmp", "sente-XXXXXX");
    int descriptor = mkstemp(path.text);
    return descriptor >= 0 && unlink(path.text) == 0 ? fdopen(descriptor, "w+b") : NULL;
}

bool system_seek(FILE *file, int64_t offset) {
    return fseeko(file, (off_t)offset, SEEK_SET) == 0;
}

#endif

char **system_start(int *argc, char **argv) {
    prepare_console();
    argv = platform_arguments(argv);
    for (*argc = 0; argv[*argc];) {
        ++*argc;
    }
    return argv;
}

bool system_read_line(char *line, size_t capacity) {
    size_t length = 0;
    int character = read_byte();
    for (; character != EOF && character != '\n'; character = read_byte()) {
        line[length] = (char)character;
        length += length + 1 < capacity;
    }
    line[length] = '\0';
    return character != EOF || length > 0;
}
