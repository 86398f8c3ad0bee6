// What every public function does on its way in and out: errors, points and texts in the caller's terms.
#pragma once

#include "base/text.h"
#include "engine/point.h"
#include "include/sente.h"
#include "record/notes.h"

// These take a NULL `error`, and return whether they report a success.
bool report_success(SenteError *error);
bool report_notes(SenteError *error, const Notes *notes);
bool report_no_memory(SenteError *error);
__attribute__((format(printf, 3, 4))) bool report(SenteError *error, SenteCode code, const char *format, ...);

// For a pointer that the caller must give.
static inline bool require(const void *argument, const char *name, SenteError *error) {
    if (!argument) {
        report(error, SENTE_BAD_ARGUMENT, "%s is NULL", name);
    }
    return argument;
}

// Runs code that uses base/heap.h, with the terms of heap_try, and in the C locale. `work` reports its own
// success or failure.
bool guard(bool (*work)(void *context, SenteError *error), void *context, SenteError *error);

// Within guard(): a copy that outlives it.
char *export_text(const char *text);

static inline SentePoint export_point(Point point) {
    return point <= PASS ? (SentePoint){SENTE_PASS, SENTE_PASS}
                         : (SentePoint){point_x(point), point_y(point)};
}

// NO_POINT if it is neither on such a board nor a pass.
static inline Point import_point(SentePoint point, int width, int height) {
    if (point.x == SENTE_PASS && point.y == SENTE_PASS) {
        return PASS;
    }
    return point.x >= 0 && point.x < width && point.y >= 0 && point.y < height ? point_at(point.x, point.y)
                                                                               : NO_POINT;
}
