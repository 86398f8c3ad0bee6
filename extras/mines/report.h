// What every JSON report starts with.
#pragma once

#include "base/json.h"
#include "extras/mines/board.h"

// Goes up when a field is removed or changes its meaning.
enum { REPORT_VERSION = 1 };

// Opens the report's object, with the version and the board's shape.
static inline JsonWriter report_begin(const Shape *shape, Buffer *out) {
    JsonWriter writer = {.out = out, .indented_depth = 2};
    json_begin_object(&writer, NULL);
    json_write_integer(&writer, "version", REPORT_VERSION);
    json_write_integer(&writer, "width", shape->width);
    json_write_integer(&writer, "height", shape->height);
    if (shape->prior.kind == PRIOR_COUNT) {
        json_write_integer(&writer, "mines", shape->prior.mines);
    } else {
        json_write_real(&writer, "density", shape->prior.density);
    }
    return writer;
}

static inline void report_end(JsonWriter *writer) {
    json_end_object(writer);
    buffer_add_char(writer->out, '\n');
}
