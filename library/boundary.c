#include "library/boundary.h"

#include "base/heap.h"
#include "base/version.h"
#include "engine/notation.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)SENTE_MAX_SIDE == (int)MAX_SIDE, "the largest board is in sente.h");

bool report_success(SenteError *error) {
    if (error) {
        error->code = SENTE_OK;
        error->message[0] = '\0';
    }
    return true;
}

bool report(SenteError *error, SenteCode code, const char *format, ...) {
    if (error) {
        Error cause;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
        error_set(&cause, "%s", error->message);
        snprintf(error->message, sizeof error->message, "%s", cause.text);
        error->code = code;
    }
    return code == SENTE_OK;
}

bool report_notes(SenteError *error, const Notes *notes) {
    return report(error, SENTE_OK, "%.*s", notes->count ? (int)notes->lines.length - 1 : 0,
                  notes->count ? notes->lines.bytes : "");
}

bool report_no_memory(SenteError *error) {
    return report(error, SENTE_NO_MEMORY, "out of memory");
}

typedef struct {
    bool (*work)(void *context, SenteError *error);
    void *context;
    SenteError *error;
    bool succeeded;
} Guarded;

static void run_guarded(void *context) {
    Guarded *guarded = context;
    guarded->succeeded = guarded->work(guarded->context, guarded->error);
}

bool guard(bool (*work)(void *context, SenteError *error), void *context, SenteError *error) {
    // The program's own locale may have a decimal comma.
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        return report_no_memory(error);
    }
    locale_t own = uselocale(plain);
    Guarded guarded = {work, context, error, false};
    bool completed = heap_try(run_guarded, &guarded);
    uselocale(own);
    freelocale(plain);
    return completed ? guarded.succeeded : report_no_memory(error);
}

char *export_text(const char *text) {
    return heap_require(strdup(text));
}

const char *sente_version(void) {
    return SENTE_VERSION;
}

void sente_free(char *text) {
    free(text);
}

bool sente_point_parse(const char *name, SentePoint *point, SenteError *error) {
    if (!require(name, "the name", error) || !require(point, "the point", error)) {
        return false;
    }
    Point read = PASS;
    const char *rest = name;
    if (!text_equals(name, point_name(PASS).text) && (!notation_read_point(&rest, &read) || *rest)) {
        return report(error, SENTE_BAD_ARGUMENT, "expected a point such as h8, not \"%.40s\"", name);
    }
    *point = export_point(read);
    return report_success(error);
}

const char *sente_point_name(SentePoint point, char name[8]) {
    Point known = import_point(point, MAX_SIDE, MAX_SIDE);
    PointName found = known == NO_POINT ? (PointName){""} : point_name(known);
    return name ? memcpy(name, found.text, sizeof found.text) : "";
}
