#include "base/utf8.h"
#include "record/diagram/diagram.h"
#include "record/escape.h"

#include <stdio.h>

// In pixels.
enum { PITCH = 32, MARGIN = 44, RADIUS = 15, CAPTION_HEIGHT = 24, FONT = 15, SMALL_FONT = 12 };

static const char WOOD[] = "#e8c47c";
static const char DARK[] = "#1a1a1a";
static const char LIGHT[] = "#fafafa";
static const char GRID[] = "#5c4420";
static const char ALERT[] = "#d11a1a";
static const char ALERT_ON_DARK[] = "#ff8a75";
static const char NOTE[] = "#123c9c";

static int left_of(int x) {
    return MARGIN + x * PITCH;
}

static int top_of(const Diagram *diagram, int y) {
    return MARGIN + (diagram->height - 1 - y) * PITCH;
}

// Centred on the place, and smaller than `size` if it would be wider than `room`.
static void add_text(const char *text, int left, int top, int size, int room, const char *ink, Buffer *out) {
    int tenths = 0; // of the font's size, roughly
    for (const char *at = text; *at; at += utf8_length(at) ? utf8_length(at) : 1) {
        tenths += utf8_length(at) > 2 ? 10 : 6;
    }
    size = tenths * size > 10 * room ? 10 * room / tenths : size;
    buffer_print(out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" fill=\"%s\">", left, top + (size + 1) / 3,
                 size, ink);
    escape_markup(text, out);
    buffer_add(out, "</text>\n");
}

static void add_disc(int left, int top, int radius, const char *fill, const char *stroke, Buffer *out) {
    buffer_print(out, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" fill=\"%s\" stroke=\"%s\"/>\n", left, top, radius,
                 fill, stroke);
}

static void add_grid(const Diagram *diagram, Buffer *out) {
    int right = left_of(diagram->width - 1);
    int bottom = top_of(diagram, 0);
    buffer_print(out, "<path stroke=\"%s\" stroke-linecap=\"square\" d=\"", GRID);
    for (int x = 0; x < diagram->width; x++) {
        buffer_print(out, "M%d %dV%d", left_of(x), MARGIN, bottom);
    }
    for (int y = 0; y < diagram->height; y++) {
        buffer_print(out, "M%d %dH%d", MARGIN, top_of(diagram, y), right);
    }
    buffer_add(out, "\"/>\n");
    for (int x = 0; x < diagram->width; x++) {
        add_text((char[]){(char)('a' + x), '\0'}, left_of(x), bottom + RADIUS + SMALL_FONT, SMALL_FONT, PITCH,
                 GRID, out);
    }
    for (int y = 0; y < diagram->height; y++) {
        char number[16];
        snprintf(number, sizeof number, "%d", y + 1);
        add_text(number, MARGIN - RADIUS - SMALL_FONT, top_of(diagram, y), SMALL_FONT, PITCH, GRID, out);
    }
}

static void add_mark(Mark mark, int left, int top, const char *ink, Buffer *out) {
    static const char *const paths[] = {[MARK_FORBIDDEN] = "m-7-7l14 14m0-14l-14 14",
                                        [MARK_CIRCLE] = "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
                                        [MARK_SQUARE] = "m-7-7h14v14h-14z",
                                        [MARK_TRIANGLE] = "m0-9l8 14h-16z",
                                        [MARK_CROSS] = "m-6-6l12 12m0-12l-12 12"};
    bool forbidden = mark == MARK_FORBIDDEN;
    buffer_print(out, "<path d=\"M%d %d%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"%d\"/>\n", left, top,
                 paths[mark], forbidden ? ALERT : ink, forbidden ? 3 : 2);
}

static void add_ground(const Diagram *diagram, int x, int y, Buffer *out) {
    const Spot *spot = &diagram->spots[point_at(x, y)];
    int left = left_of(x);
    int top = top_of(diagram, y);
    if (spot->stone == EMPTY && *spot->label) {
        add_disc(left, top, RADIUS - 3, WOOD, "none", out);
    } else if (diagram_has_star(diagram, x, y)) {
        add_disc(left, top, 3, GRID, "none", out);
    }
    if (spot->heat > 0) {
        buffer_print(
            out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#f03000\" opacity=\"%.2f\"/>\n",
            left - PITCH / 2, top - PITCH / 2, PITCH, PITCH, 0.8 * (spot->heat < 1 ? spot->heat : 1));
    }
    if (spot->stone != EMPTY) {
        add_disc(left, top, RADIUS,
                 spot->stone == BLACK   ? DARK
                 : spot->stone == WHITE ? LIGHT
                                        : "#999",
                 DARK, out);
    }
}

static void add_sign(const Diagram *diagram, int x, int y, Buffer *out) {
    const Spot *spot = &diagram->spots[point_at(x, y)];
    int left = left_of(x);
    int top = top_of(diagram, y);
    bool is_last = point_at(x, y) == diagram->last;
    const char *ink = spot->stone == BLACK   ? is_last ? ALERT_ON_DARK : LIGHT
                      : spot->stone == EMPTY ? NOTE
                      : is_last              ? ALERT
                                             : DARK;
    if (*spot->label) {
        add_text(spot->label, left, top, FONT, PITCH - 4, ink, out);
    } else if (spot->mark != MARK_NONE) {
        add_mark(spot->mark, left, top, ink, out);
    } else if (diagram->numbered && spot->number > 0) {
        char number[16];
        snprintf(number, sizeof number, "%d", spot->number);
        add_text(number, left, top, FONT, PITCH - 8, ink, out);
    } else if (is_last) {
        add_disc(left, top, 4, ink, "none", out);
    }
}

void diagram_write_svg(const Diagram *diagram, Buffer *out) {
    int width = left_of(diagram->width - 1) + MARGIN;
    int height = top_of(diagram, 0) + MARGIN + (diagram->caption ? CAPTION_HEIGHT : 0);
    buffer_print(out,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
                 "role=\"img\" font-family=\"sans-serif\" text-anchor=\"middle\">\n<title>",
                 width, height, width, height);
    escape_markup(diagram->caption ? diagram->caption : "Board", out);
    buffer_print(out, "</title>\n<rect width=\"%d\" height=\"%d\" rx=\"6\" fill=\"%s\"/>\n", width, height,
                 WOOD);
    add_grid(diagram, out);
    for (int y = 0; y < diagram->height; y++) {
        for (int x = 0; x < diagram->width; x++) {
            add_ground(diagram, x, y, out);
            add_sign(diagram, x, y, out);
        }
    }
    if (diagram->caption) {
        add_text(diagram->caption, width / 2, height - CAPTION_HEIGHT + 4, FONT - 1, width - PITCH, DARK,
                 out);
    }
    buffer_add(out, "</svg>\n");
}
