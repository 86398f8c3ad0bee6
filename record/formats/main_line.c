#include "record/formats/main_line.h"

#include "engine/notation.h"

#include <stdarg.h>
#include <stdio.h>

MainLine main_line_start(Reading *reading) {
    return (MainLine){.reading = reading, .last = reading_add_game(reading)->root};
}

void main_line_cut(MainLine *line, const char *format, ...) {
    if (line->cut) {
        return;
    }
    Error fault;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault.text, sizeof fault.text, format, arguments);
    va_end(arguments);
    reading_note_cut(line->reading, line->last, fault.text);
    line->cut = true;
}

bool main_line_add(MainLine *line, Point move, Error *error) {
    const GameTree *tree = reading_game(line->reading);
    if (!line->cut && move != PASS && !tree_contains(tree, point_x(move), point_y(move))) {
        main_line_cut(line, "%s is off the %d x %d board", point_name(move).text, tree->width, tree->height);
    }
    if (line->cut) {
        return true;
    }
    line->last = node_add(line->last, move, (Colour)(line->moves % 2));
    return reading_count(line->reading, ++line->moves, error);
}

bool main_line_add_at(MainLine *line, int64_t x, int64_t y, const char *written, Error *error) {
    const GameTree *tree = reading_game(line->reading);
    if (x < 0 || x >= tree->width || y < 0 || y >= tree->height) {
        main_line_cut(line, "%.20s is off the %d x %d board", written, tree->width, tree->height);
        return true;
    }
    return main_line_add(line, point_at((int)x, (int)y), error);
}
