#include "tools/position/screen.h"

#include "tools/cli/system.h"

#include <stdlib.h>

bool screen_has_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    return (!refusal || !*refusal) && system_obeys_escapes(stream);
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
