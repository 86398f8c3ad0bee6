#include "extras/mines/view.h"

#include <string.h>

// An explanation marks cells side by side, and needs a gap between them.
static int column_width(const View *view) {
    return view->why ? 5 : 4;
}

// Marks carry the meaning, so that nothing is lost without colour.
static char mark_of(const View *view, int cell) {
    static const char ROLE_MARKS[] = {[ROLE_SUBJECT] = '?', [ROLE_DIRECT] = '+', [ROLE_INDIRECT] = '~'};
    if (view_role(view, cell) != ROLE_NONE) {
        return ROLE_MARKS[view_role(view, cell)];
    }
    return view->move && view->move->cell == cell && !view->why ? '>' : ' ';
}

static void set_colour(int layer, uint32_t colour, Buffer *out) {
    buffer_print(out, "\x1B[%d;2;%u;%u;%um", layer, colour >> 16, colour >> 8 & 0xFF, colour & 0xFF);
}

static void write_cell(const View *view, int cell, bool colour, Buffer *out) {
    enum { INK = 38, BACKGROUND = 48 };
    Face face = view_face(view, cell);
    char mark = mark_of(view, cell);
    if (colour) {
        set_colour(INK, face.ink, out);
        set_colour(BACKGROUND, face.background, out);
        buffer_add(out, mark == '>' || mark == '?' ? "\x1B[1;7m" : "");
    }
    int padding = column_width(view) - 1 - (int)strlen(face.text);
    buffer_print(out, "%*s%c%s%s", padding, "", mark, face.text, colour ? "\x1B[0m" : "");
}

void view_write_grid(const View *view, bool colour, Buffer *out) {
    const Shape *shape = &view->board->shape;
    buffer_add(out, "    ");
    for (int x = 0; x < shape->width; x++) {
        buffer_print(out, "%*s", column_width(view), column_name(x).text);
    }
    for (int y = 0; y < shape->height; y++) {
        buffer_print(out, "\n%3d ", y + 1);
        for (int x = 0; x < shape->width; x++) {
            write_cell(view, y * shape->width + x, colour, out);
        }
    }
    buffer_add_char(out, '\n');
    if (view->analysis) {
        buffer_add(out, view->why
                            ? "\nok safe   * mine   ? asked about   + bears on it directly   ~ indirectly\n"
                            : "\nok safe   * mine   > best move\n");
    }
    view_describe(view, out);
}
