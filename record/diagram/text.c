#include "base/utf8.h"
#include "record/diagram/diagram.h"
#include "record/escape.h"

#include <stdio.h>

enum { MAX_LABEL_COLUMNS = 3, HEAT_STEPS = 10 };

// Of the terminal's 256 colours.
enum { WOOD = 179, GRID = 94, INK_BLACK = 16, INK_WHITE = 231, INK_LABEL = 19, INK_ALERT = 160 };

typedef struct {
    char text[24];
    int columns;
    int ink;
    int paper;
} Cell;

// Chinese, Japanese and Korean characters, from U+3000 up, and emoji take two columns.
static int character_columns(const char *text) {
    unsigned char lead = (unsigned char)*text;
    return lead >= 0xE3 && lead != 0xEF ? 2 : 1;
}

static void set_text(Cell *cell, const char *text, int max_columns) {
    Buffer clean = {0};
    escape_line(text, &clean);
    const char *start = buffer_text(&clean);
    const char *end = start;
    for (; *end && cell->columns + character_columns(end) <= max_columns; end += utf8_length(end)) {
        cell->columns += character_columns(end);
    }
    snprintf(cell->text, sizeof cell->text, "%.*s", (int)(end - start), start);
    buffer_free(&clean);
}

// From 0 to 9.
static int heat_step(const Spot *spot) {
    return spot->heat >= 1 ? HEAT_STEPS - 1 : spot->heat > 0 ? (int)(spot->heat * HEAT_STEPS) : 0;
}

static Cell plain_cell(const Diagram *diagram, int x, int y) {
    const Spot *spot = &diagram->spots[point_at(x, y)];
    const char *stone = (const char *[]){"X", "O", "", "#"}[spot->stone];
    const char *mark = (const char *[]){"", "!", "@", "=", "^", "*"}[spot->mark];
    char text[sizeof spot->label + 1];
    if (*spot->label) {
        snprintf(text, sizeof text, "%s%s", stone, spot->label);
    } else if (!*mark && diagram->numbered && spot->number > 0) {
        snprintf(text, sizeof text, "%s%d", stone, spot->number);
    } else if (*stone || *mark) {
        snprintf(text, sizeof text, "%s%s", stone, mark);
    } else if (heat_step(spot) > 0) {
        snprintf(text, sizeof text, "%d", heat_step(spot));
    } else {
        snprintf(text, sizeof text, "%s", diagram_has_star(diagram, x, y) ? "+" : ".");
    }
    Cell cell = {0};
    set_text(&cell, text, *spot->label ? MAX_LABEL_COLUMNS + (*stone != '\0') : (int)sizeof text);
    return cell;
}

static Cell coloured_cell(const Diagram *diagram, int x, int y) {
    static const int heats[HEAT_STEPS] = {WOOD, 221, 220, 214, 214, 208, 208, 202, 202, 196};
    static const char *const marks[] = {"", "\u00D7", "\u25CB", "\u25A1", "\u25B3", "*"};
    const Spot *spot = &diagram->spots[point_at(x, y)];
    char number[16] = "";
    if (diagram->numbered && spot->number > 0) {
        snprintf(number, sizeof number, "%d", spot->number);
    }
    const char *text = *spot->label ? spot->label : spot->mark != MARK_NONE ? marks[spot->mark] : number;
    bool is_stone = spot->stone == BLACK || spot->stone == WHITE;
    int stone_ink = spot->stone == BLACK ? INK_BLACK : INK_WHITE;
    Cell cell = {.ink = GRID, .paper = heats[heat_step(spot)]};
    if (is_stone && *text) {
        cell.ink = INK_BLACK + INK_WHITE - stone_ink;
        cell.paper = stone_ink;
    } else if (is_stone) {
        cell.ink = stone_ink;
        text = "\u25CF";
    } else if (*text) {
        cell.ink = spot->mark == MARK_FORBIDDEN ? INK_ALERT : INK_LABEL;
    } else {
        text = spot->stone == WALL ? "#" : diagram_has_star(diagram, x, y) ? "+" : "\u00B7";
    }
    set_text(&cell, text, text == number ? (int)sizeof number : MAX_LABEL_COLUMNS);
    return cell;
}

static Cell cell_at(const Diagram *diagram, bool colour, int x, int y) {
    return colour ? coloured_cell(diagram, x, y) : plain_cell(diagram, x, y);
}

static void add_inked(const char *text, int ink, int paper, bool colour, Buffer *out) {
    if (colour) {
        buffer_print(out, "\033[38;5;%d;48;5;%dm", ink, paper);
    }
    buffer_add(out, text);
}

// A gap comes before each cell and after the last; those around the latest move hold its brackets.
static void add_row(const Diagram *diagram, bool colour, int columns, int y, Buffer *out) {
    buffer_print(out, "%2d%s", y + 1, colour ? " " : "");
    bool after_last = false;
    for (int x = 0; x < diagram->width; x++) {
        Cell cell = cell_at(diagram, colour, x, y);
        bool is_last = point_at(x, y) == diagram->last;
        char gap[24];
        snprintf(gap, sizeof gap, "%*s", columns - cell.columns + 1, is_last ? "(" : "");
        if (after_last) {
            gap[0] = ')';
        }
        add_inked(gap, INK_ALERT, WOOD, colour, out);
        add_inked(cell.text, cell.ink, cell.paper, colour, out);
        after_last = is_last;
    }
    add_inked(after_last ? ")" : colour ? " " : "", INK_ALERT, WOOD, colour, out);
    buffer_add(out, colour ? "\033[0m\n" : "\n");
}

void diagram_write_text(const Diagram *diagram, bool colour, Buffer *out) {
    int columns = 1;
    for (int i = 0; i < diagram->width * diagram->height; i++) {
        Cell cell = cell_at(diagram, colour, i % diagram->width, i / diagram->width);
        columns = cell.columns > columns ? cell.columns : columns;
    }
    for (int y = diagram->height - 1; y >= 0; y--) {
        add_row(diagram, colour, columns, y, out);
    }
    buffer_add(out, colour ? "   " : "  ");
    for (int x = 0; x < diagram->width; x++) {
        buffer_print(out, " %*c", columns, 'a' + x);
    }
    buffer_add_char(out, '\n');
    if (diagram->caption) {
        escape_line(diagram->caption, out);
        buffer_add_char(out, '\n');
    }
}
