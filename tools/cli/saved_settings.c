#include "tools/cli/saved_settings.h"

#include "base/heap.h"

#include <stdlib.h>

void settings_save(const Flag *flags, const void *settings, JsonWriter *writer, const char *key) {
    json_begin_object(writer, key);
    flags_write_json(flags, settings, NULL, writer);
    json_end_object(writer);
}

bool settings_match_saved(const Flag *flags, const void *settings, size_t size, const Json *saved,
                          const char *path, Error *error) {
    Error cause;
    void *there = heap_allocate(1, size);
    bool same = true;
    flags_set_defaults(flags, there);
    for (const Flag *flag = flags; flag->name && same; flag++) {
        const Json *value = json_member(saved, flag->name);
        same = !value || flag_set_json(flag, there, value, &cause);
    }
    same = same && flags_agree(flags, there, settings, &cause);
    free(there);
    return same || error_set(error, "%s was begun with other settings: %s", path, cause.text);
}
