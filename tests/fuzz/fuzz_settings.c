// Text encodings, JSON, the brain's options, command lines, and a match's flags and settings file.
#include "base/utf8.h"
#include "player/options_json.h"
#include "tests/fuzz/support.h"
#include "tools/match/settings.h"
#include "tools/process/command_line.h"

#include <stdlib.h>
#include <string.h>

static void write_json(const Json *json, JsonWriter *writer) {
    if (json->type == JSON_STRING) {
        json_write_string(writer, json->key, json->text);
    } else if (json->text) {
        json_write_raw(writer, json->key, json->text);
    } else {
        (json->type == JSON_ARRAY ? json_begin_array : json_begin_object)(writer, json->key);
        for (const Json *child = json->first; child; child = child->next) {
            write_json(child, writer);
        }
        (json->type == JSON_ARRAY ? json_end_array : json_end_object)(writer);
    }
}

// Whatever is read can be written, safely for a page, and reads back the same.
static void try_json(const char *text) {
    Error error = {""};
    Json *json = json_parse(text, &error);
    if (!fuzz_verdict(json, &error)) {
        return;
    }
    Buffer first = {0};
    Buffer second = {0};
    write_json(json, &(JsonWriter){.out = &first});
    require(!strchr(buffer_text(&first), '<'));
    for (const char *rest = buffer_text(&first); *rest; rest += utf8_length(rest)) {
        require(utf8_length(rest) > 0);
    }
    Json *again = json_parse(buffer_text(&first), &error);
    require(again);
    write_json(again, &(JsonWriter){.out = &second});
    Json *third = json_parse(buffer_text(&second), &error);
    require(third);
    buffer_clear(&first);
    write_json(third, &(JsonWriter){.out = &first});
    require(strcmp(buffer_text(&first), buffer_text(&second)) == 0);
    json_free(json);
    json_free(again);
    json_free(third);
    buffer_free(&first);
    buffer_free(&second);
}

// Options stay in range, and a refusal leaves them as they were.
static void check_options(bool accepted, Options *options, Error *error) {
    Options initial;
    options_init(&initial);
    bool changed = false;
    for (const Option *option = OPTIONS; option->name; option++) {
        if (option->type != OPTION_FILE &&
            *option_number(option, options) != *option_number(option, &initial)) {
            int64_t value = *option_number(option, options);
            require(option->type == OPTION_CHOICE || (value >= option->minimum && value <= option->maximum));
            changed = true;
        }
    }
    require(fuzz_verdict(accepted, error) || !changed);
    *options = initial;
}

static void try_options(const char *path, const char *text) {
    Options options;
    Error error = {""};
    options_init(&options);
    check_options(options_load(&options, path, &error), &options, &error);
    check_options(options_assign(&options, text, &error), &options, &error);
}

// Settings that are accepted must survive being saved, or their match could not be resumed.
static void check_match(MatchSettings *settings, Error *error) {
    if (fuzz_verdict(settings, error)) {
        Buffer saved = {0};
        match_settings_write(settings, &(JsonWriter){.out = &saved}, NULL);
        MatchSettings *loaded =
            match_settings_load(fuzz_file("saved.json", saved.bytes, saved.length).text, error);
        require(loaded && match_settings_agree(loaded, settings, error));
        match_settings_destroy(loaded);
        match_settings_destroy(settings);
        buffer_free(&saved);
    }
}

static void try_flags(const char *text) {
    Error error = {""};
    char **words = command_line_split(text, &error);
    if (!fuzz_verdict(words, &error)) {
        return;
    }
    int count = 0;
    bool names_a_file = false;
    for (; words[count]; count++) {
        names_a_file |= text_equals(flags_split_word(words[count]).name, "settings");
    }
    if (!names_a_file) {
        check_match(match_settings_parse(count, words, &error), &error);
    }
    free(words);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    if (text) {
        Path path = fuzz_file("settings.json", data, size);
        Error error = {""};
        try_json(text);
        try_options(path.text, text);
        try_flags(text);
        check_match(match_settings_load(path.text, &error), &error);
    }
    free(text);
    return 0;
}
