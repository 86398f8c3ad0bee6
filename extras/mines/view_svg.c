#include "extras/mines/view.h"

#include <string.h>

// In pixels.
enum { CELL = 36, MARGIN = 32, LINE_HEIGHT = 19, TEXT_WIDTH = 560 };

static const char STYLE[] = "<style>\n"
                            "text { font: 13px sans-serif; fill: #1b1e23; white-space: pre }\n"
                            ".grid text { text-anchor: middle }\n"
                            ".axis { fill: #5b6169 }\n"
                            ".number { font-size: 18px; font-weight: bold }\n"
                            ".frame { fill: none; stroke: #7c3aed; stroke-width: 2 }\n"
                            ".subject { stroke-width: 5 }\n"
                            ".indirect { stroke-dasharray: 3 3; stroke-width: 1.5 }\n"
                            ".best { stroke: #047857; stroke-width: 4 }\n"
                            "</style>\n";

static int left_of(const Shape *shape, int cell) {
    return MARGIN + cell % shape->width * CELL;
}

static int top_of(const Shape *shape, int cell) {
    return MARGIN + cell / shape->width * CELL;
}

static void write_axes(const Shape *shape, Buffer *out) {
    for (int x = 0; x < shape->width; x++) {
        buffer_print(out, "<text class=\"axis\" x=\"%d\" y=\"%d\">%s</text>\n", MARGIN + x * CELL + CELL / 2,
                     MARGIN - 8, column_name(x).text);
    }
    for (int y = 0; y < shape->height; y++) {
        buffer_print(out, "<text class=\"axis\" x=\"%d\" y=\"%d\">%d</text>\n", MARGIN / 2,
                     MARGIN + y * CELL + CELL / 2 + 5, y + 1);
    }
}

static void write_cell(const View *view, int cell, Buffer *out) {
    int left = left_of(&view->board->shape, cell);
    int top = top_of(&view->board->shape, cell);
    Face face = view_face(view, cell);
    buffer_print(out,
                 "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\" stroke=\"#d5d9de\"/>",
                 left, top, CELL, CELL, face.background);
    if (face.text[0] == '*') {
        buffer_print(out, "<circle cx=\"%d\" cy=\"%d\" r=\"6\" fill=\"#%06x\"/>\n", left + CELL / 2,
                     top + CELL / 2, face.ink);
    } else if (view->board->cells[cell] != 0) {
        bool number = view->board->cells[cell] > 0;
        buffer_print(out, "<text%s x=\"%d\" y=\"%d\" style=\"fill:#%06x\">%s</text>\n",
                     number ? " class=\"number\"" : "", left + CELL / 2, top + CELL / 2 + 5 + number,
                     face.ink, face.text);
    }
}

static void write_frame(const Shape *shape, int cell, const char *kind, int inset, Buffer *out) {
    buffer_print(out, "<rect class=\"frame %s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n", kind,
                 left_of(shape, cell) + inset, top_of(shape, cell) + inset, CELL - 2 * inset,
                 CELL - 2 * inset);
}

static void write_grid(const View *view, Buffer *out) {
    static const char *const KINDS[] = {
        [ROLE_SUBJECT] = "subject", [ROLE_DIRECT] = "direct", [ROLE_INDIRECT] = "indirect"};
    const Shape *shape = &view->board->shape;
    buffer_add(out, "<g class=\"grid\">\n");
    write_axes(shape, out);
    for (int cell = 0; cell < shape_area(shape); cell++) {
        write_cell(view, cell, out);
    }
    for (int cell = 0; cell < shape_area(shape); cell++) {
        ClueRole role = view_role(view, cell);
        if (role != ROLE_NONE) {
            write_frame(shape, cell, KINDS[role], role == ROLE_SUBJECT ? 1 : 2, out);
        }
    }
    if (view->move->cell != NO_CELL && !view->why) {
        write_frame(shape, view->move->cell, "best", 1, out);
    }
    buffer_add(out, "</g>\n");
}

void view_write_svg(const View *view, Buffer *out) {
    const Shape *shape = &view->board->shape;
    Buffer caption = {0};
    buffer_add(&caption, view->why
                             ? "Thick frame: asked about. Solid: bears on it directly. Dashed: indirectly.\n"
                             : "Percentages: risk of a mine. ok: safe. Dot: mine. Green frame: best move.\n");
    view_describe(view, &caption);
    int line_count = 0;
    for (size_t i = 0; i < caption.length; i++) {
        line_count += caption.bytes[i] == '\n';
    }

    int width = 2 * MARGIN + (shape->width * CELL > TEXT_WIDTH ? shape->width * CELL : TEXT_WIDTH);
    int baseline = MARGIN + shape->height * CELL + LINE_HEIGHT / 2;
    int height = baseline + (line_count + 1) * LINE_HEIGHT;
    buffer_print(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n"
        "<title>Minesweeper probabilities</title>\n%s"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
        width, height, width, height, STYLE);
    write_grid(view, out);
    for (const char *line = caption.bytes; *line; line = strchr(line, '\n') + 1) {
        baseline += LINE_HEIGHT;
        buffer_print(out, "<text x=\"%d\" y=\"%d\">%.*s</text>\n", MARGIN, baseline, (int)strcspn(line, "\n"),
                     line);
    }
    buffer_add(out, "</svg>\n");
    buffer_free(&caption);
}
