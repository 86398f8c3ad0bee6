#include "tools/position/screen.h"

#include "tools/cli/system.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

#include <io.h>
#include <windows.h>

static bool obeys_escapes(FILE *stream) {
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

#else

static bool obeys_escapes(FILE *stream) {
    (void)stream;
    const char *terminal = getenv("TERM");
    return !terminal || strcmp(terminal, "dumb") != 0;
}

#endif

bool screen_is_terminal(FILE *stream) {
    return system_terminal_width(stream) > 0 && obeys_escapes(stream);
}

bool screen_has_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    return (!refusal || !*refusal) && screen_is_terminal(stream);
}

void screen_print_diagram(const Diagram *diagram) {
    Buffer text = {0};
    diagram_write_text(diagram, screen_has_colour(stdout), &text);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
}

void screen_print_notes(const char *subject, const Notes *notes) {
    Buffer text = {0};
    notes_write_text(notes, subject, &text);
    fputs(buffer_text(&text), stderr);
    buffer_free(&text);
}
