#include "tools/openings/header.h"

#include "base/file.h"
#include "record/formats/list_header.h"
#include "record/formats/reading.h"
#include "tools/openings/list.h"

#include <string.h>

static bool take_rule(OpeningHeader *header, const char *text, Error *error) {
    Rule rule = RULE_FREESTYLE;
    if (rule_from_words(text, &rule) != RULE_STATED) {
        return error_set(error, "'%.20s' is not a rule", text);
    }
    if (header->has_rule && header->rule != rule) {
        return error_set(error, "openings for %s follow ones for %s", rule_name(rule),
                         rule_name(header->rule));
    }
    header->has_rule = true;
    header->rule = rule;
    return true;
}

static bool take_size(OpeningHeader *header, const char *text, Error *error) {
    int64_t width = 0;
    int64_t height = 0;
    if (!size_parse(text, &width, &height) || width != height || width < MIN_SIDE || width > MAX_SIDE) {
        return error_set(error, "'%.20s' is not the size of a square board from %d to %d", text, MIN_SIDE,
                         MAX_SIDE);
    }
    if (header->size && header->size != width) {
        return error_set(error, "openings for size %d follow ones for %d", (int)width, header->size);
    }
    header->size = (int)width;
    return true;
}

static bool take_comment(OpeningHeader *header, const char *comment, Error *error) {
    ListHeader stated = list_header_parse(comment, NULL);
    return (!*stated.rule || take_rule(header, stated.rule, error)) &&
           (!*stated.size || take_size(header, stated.size, error));
}

bool opening_header_read(const char *path, OpeningHeader *header, Error *error) {
    Buffer content = {0};
    *header = (OpeningHeader){0};
    bool ok = file_read_text(path, MAX_OPENINGS_FILE_BYTES, &content, error);
    char *text = buffer_text(&content);
    for (int number = 1; ok && *text; number++) {
        char *comment = text + strcspn(text, "#\n");
        text = comment + strcspn(comment, "\n");
        if (*text) {
            *text++ = '\0';
        }
        Error cause;
        ok = *comment != '#' || take_comment(header, comment + 1, &cause) ||
             error_set(error, "%s, line %d: %s", path, number, cause.text);
    }
    buffer_free(&content);
    return ok;
}

bool opening_header_check(const char *path, Rule rule, int size, Error *error) {
    static const char way_out[] = "or delete that comment to use them all the same";
    OpeningHeader header;
    if (!opening_header_read(path, &header, error)) {
        return false;
    }
    if (header.has_rule && header.rule != rule) {
        return error_set(error, "%s says rule=%s, not %s: give that --rule, %s", path, rule_name(header.rule),
                         rule_name(rule), way_out);
    }
    return !header.size || header.size == size ||
           error_set(error, "%s says size=%d, not %d: give that --size, %s", path, header.size, size,
                     way_out);
}
