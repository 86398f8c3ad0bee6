#include "tools/replay/keyboard.h"

#include "base/heap.h"
#include "tools/cli/system.h"

#include <stdlib.h>
#include <string.h>

enum { CONTROL_C = 3, CONTROL_D = 4 };

// `codes` are the system's for the keys from KEY_UP on.
static int special_key(const char *codes, int code) {
    const char *found = code > 0 ? strchr(codes, code) : NULL;
    return found ? KEY_UP + (int)(found - codes) : KEY_OTHER;
}

#ifdef _WIN32

#include <conio.h>
#include <io.h>
#include <windows.h>

struct Keyboard {
    char unused; // _getch needs no change of mode
};

Keyboard *keyboard_open(void) {
    DWORD mode = 0;
    bool is_console = GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stdin)), &mode);
    return is_console ? heap_allocate(1, sizeof(Keyboard)) : NULL;
}

void keyboard_close(Keyboard *keyboard) {
    free(keyboard);
}

static int read_key(void) {
    int key = _getch();
    return key == 0 || key == 0xE0 ? special_key("HPMKGO", _getch()) : key;
}

#else

#include <poll.h>
#include <termios.h>
#include <unistd.h>

enum { ESCAPE = 27, WAIT_MS = 100, TIMED_OUT = -2 };

struct Keyboard {
    struct termios saved;
};

Keyboard *keyboard_open(void) {
    struct termios mode;
    if (tcgetattr(STDIN_FILENO, &mode) != 0) {
        return NULL;
    }
    Keyboard *keyboard = heap_allocate(1, sizeof *keyboard);
    keyboard->saved = mode;
    system_catch_interrupts();
    mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    return keyboard;
}

void keyboard_close(Keyboard *keyboard) {
    if (keyboard) {
        tcsetattr(STDIN_FILENO, TCSANOW, &keyboard->saved);
    }
    free(keyboard);
}

static int read_byte(void) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, WAIT_MS) <= 0) {
        return system_interrupted() ? KEY_NONE_LEFT : TIMED_OUT;
    }
    unsigned char byte = 0;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : KEY_NONE_LEFT;
}

// A special key arrives as ESC, [ or O, any numbers, and a letter or ~.
static int read_key(void) {
    int key = TIMED_OUT;
    while (key == TIMED_OUT) {
        key = read_byte();
    }
    if (key != ESCAPE || read_byte() < 0) {
        return key;
    }
    int first = read_byte();
    int last = first;
    while (last >= '0' && last <= ';') {
        last = read_byte();
    }
    if (last == '~') {
        return first == '1' ? KEY_HOME : first == '4' ? KEY_END : KEY_OTHER;
    }
    return special_key("ABCDHF", last);
}

#endif

int keyboard_read(void) {
    int key = read_key();
    return key == CONTROL_C || key == CONTROL_D ? KEY_NONE_LEFT : key;
}
