#include "tools/tune/state.h"

#include "base/file.h"
#include "base/json_file.h"
#include "tools/cli/saved_settings.h"

#include <inttypes.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };
static const char FORMAT[] = "sente-tuning";

static const char *format_ranges(const TunedList *list, Buffer *out) {
    for (const Tuned *tuned = list->items; tuned < list->items + list->count; tuned++) {
        buffer_print(out, "%s%s %.15g %.15g %.15g", out->length ? ", " : "", tuned->name, tuned->minimum,
                     tuned->maximum, tuned->step);
    }
    return buffer_text(out);
}

bool tuning_state_save(const TuningState *state, const Spsa *spsa, Error *error) {
    Buffer text = {0};
    Buffer part = {0};
    JsonWriter writer = {.out = &text, .indented_depth = 2};
    json_begin_format(&writer, NULL, FORMAT, FORMAT_VERSION);
    settings_save(state->flags, state->settings, &writer, "settings");
    if (state->with_ranges) {
        json_write_string(&writer, "ranges", format_ranges(&spsa->tuned, &part));
    }
    json_write_integer(&writer, "pairs_done", spsa->pairs_done);
    json_begin_object(&writer, "values");
    for (int i = 0; i < spsa->tuned.count; i++) {
        buffer_clear(&part);
        buffer_print(&part, "%.15g", spsa->tuned.items[i].value);
        json_write_raw(&writer, spsa->tuned.items[i].name, part.bytes);
    }
    json_end_object(&writer);
    json_end_object(&writer);
    buffer_add_char(&text, '\n');
    bool written = file_write(state->path, &text, error);
    buffer_free(&text);
    buffer_free(&part);
    return written;
}

static bool check_ranges(const TuningState *state, const Spsa *spsa, const Json *json, Error *error) {
    const char *saved = json_string(json_member(json, "ranges"));
    Buffer ranges = {0};
    bool same =
        strcmp(saved ? saved : "", state->with_ranges ? format_ranges(&spsa->tuned, &ranges) : "") == 0;
    buffer_free(&ranges);
    return same || error_set(error, "%s was begun with other parameters (NAME MIN MAX STEP): %s", state->path,
                             saved ? saved : "Sente's own");
}

static bool restore(const TuningState *state, Spsa *spsa, const Json *json, Error *error) {
    const char *path = state->path;
    int64_t version = json_format_version(json, FORMAT);
    if (!version || !json_integer(json_member(json, "pairs_done"), &spsa->pairs_done) ||
        spsa->pairs_done < 0) {
        return error_set(error, "%s: not the state of a tuning run", path);
    }
    if (version != FORMAT_VERSION) {
        return error_set(error, "%s: tuning format %" PRId64 "; this Sente reads format %d", path, version,
                         FORMAT_VERSION);
    }
    if (!settings_match_saved(state->flags, state->settings, state->settings_size,
                              json_member(json, "settings"), path, error) ||
        !check_ranges(state, spsa, json, error)) {
        return false;
    }
    // A parameter that the file does not know, being newer than it, starts from its default.
    for (Tuned *tuned = spsa->tuned.items; tuned < spsa->tuned.items + spsa->tuned.count; tuned++) {
        const Json *value = json_member(json_member(json, "values"), tuned->name);
        Error cause;
        if (value && !tuned_set(tuned, value->text ? value->text : "", &cause)) {
            return error_set(error, "%s: %s", path, cause.text);
        }
    }
    return true;
}

bool tuning_state_restore(const TuningState *state, Spsa *spsa, Error *error) {
    if (!file_exists(state->path)) {
        return true;
    }
    Json *json = file_read_json(state->path, error);
    bool restored = json && restore(state, spsa, json, error);
    json_free(json);
    return restored;
}
