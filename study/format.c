#include "study/format.h"

#include "engine/utf8.h"
#include "study/legality.h"
#include "study/move_list.h"
#include "study/psq.h"
#include "study/sgf.h"

#include <string.h>

Format format_of(const char *name) {
    static const struct {
        const char *extension;
        Format format;
    } known[] = {{".psq", FORMAT_PSQ},     {".sgf", FORMAT_SGF},   {".txt", FORMAT_MOVES},
                 {".moves", FORMAT_MOVES}, {".json", FORMAT_JSON}, {".npy", FORMAT_NPY},
                 {".svg", FORMAT_SVG}};
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < sizeof known / sizeof *known; i++) {
        if (text_equals(extension, known[i].extension)) {
            return known[i].format;
        }
    }
    return FORMAT_UNKNOWN;
}

bool format_read(Buffer *content, const char *name, Reading *reading, Error *error) {
    if (!utf8_decode_file(content, error)) {
        return false;
    }
    char *text = buffer_text(content);
    Format format = format_of(name);
    bool ok = format == FORMAT_PSQ   ? psq_read(text, name, reading, error)
              : format == FORMAT_SGF ? sgf_read(text, reading, error)
                                     : move_list_read(text, reading, error);
    if (ok) {
        legality_check(reading);
    }
    return ok;
}
