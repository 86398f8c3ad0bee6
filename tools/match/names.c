#include "tools/match/names.h"

#include "base/heap.h"
#include "base/utf8.h"
#include "tools/match/settings_parts.h"
#include "tools/process/command_line.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEM_CAPACITY = NAME_CAPACITY - sizeof "-32" };

typedef struct {
    char stem[STEM_CAPACITY];
    Buffer traits; // each between two newlines
} Description;

bool match_name_is_taken(const MatchSettings *settings, const EngineSettings *asker, const char *name) {
    for (int i = 0; i < settings->engine_count; i++) {
        const EngineSettings *engine = &settings->engines[i];
        if (engine != asker && engine->name && strcmp(engine->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static const char *base_name(const char *path) {
    while (strpbrk(path, "/\\")) {
        path++;
    }
    return path;
}

// Each part of a path is a trait of its own, so that only the parts that differ are named.
static void add_path(Buffer *traits, const char *path, const char *end) {
    for (; path < end; path++) {
        size_t length = strcspn(path, "/\\");
        if (length > strspn(path, ".")) {
            buffer_print(traits, "%.*s\n", (int)length, path);
        }
        path += length;
    }
}

// "--level 3" and "--level=3" give "level=3". Returns the number of words taken.
static int add_argument(Buffer *traits, char *const *word) {
    const char *text = *word + strspn(*word, "-");
    bool has_value = **word == '-' && !strchr(text, '=') && word[1] && strncmp(word[1], "--", 2) != 0;
    const char *value = has_value ? word[1] : strchr(text, '=') ? strchr(text, '=') + 1 : text;
    if (value == text || base_name(value) != value) {
        add_path(traits, value, value + strlen(value));
    } else {
        buffer_print(traits, "%.*s=%s\n", (int)strcspn(text, "="), text, value);
    }
    return 1 + has_value;
}

// "wine dir/pbrain-x.exe" has the stem "x". Without a word that starts "pbrain-", the program gives it.
static void describe_command(Description *description, char *const *words) {
    static const char prefix[] = "pbrain-";
    char *const *program = words;
    const char *stem = *base_name(*words) ? base_name(*words) : *words;
    for (char *const *word = words; *word; word++) {
        if (strncmp(base_name(*word), prefix, strlen(prefix)) == 0 && base_name(*word)[strlen(prefix)]) {
            program = word;
            stem = base_name(*word) + strlen(prefix);
            break;
        }
    }
    utf8_copy(description->stem, STEM_CAPACITY, stem);
    char *extension = strrchr(description->stem, '.');
    if (extension && extension > description->stem && text_equals(extension, ".exe")) {
        *extension = '\0';
    }
    add_path(&description->traits, *program, base_name(*program));
    for (char *const *word = program + 1; *word;) {
        word += add_argument(&description->traits, word);
    }
}

static void describe(Description *description, const EngineSettings *engine) {
    Buffer *traits = &description->traits;
    Error ignored;
    char **words = heap_require(command_line_split(engine->command, &ignored));
    buffer_add_char(traits, '\n');
    describe_command(description, words);
    free(words);
    for (int i = 0; i < engine->info.count; i++) {
        buffer_print(traits, "%s\n", engine->info.items[i]);
    }
    for (const Flag *flag = LIMIT_FLAGS; flag->name; flag++) {
        int64_t limit = *(const int64_t *)((const char *)&engine->limits + flag->offset);
        if (limit != UNSET_LIMIT) {
            buffer_print(traits, "%s=%.0f\n", flag->name, (double)limit);
        }
    }
    if (engine->folder) {
        add_path(traits, engine->folder, engine->folder + strlen(engine->folder));
    }
}

// `trait` includes its two newlines.
static bool tells_apart(const Description *all, int count, const Description *own, const char *trait) {
    bool differs = false;
    for (const Description *other = all; other < all + count; other++) {
        differs |= strcmp(other->stem, own->stem) == 0 && !strstr(other->traits.bytes, trait);
    }
    return differs;
}

static void derive_name(const MatchSettings *settings, EngineSettings *engine, const Description *all) {
    const Description *own = &all[engine - settings->engines];
    Buffer name = {0};
    Buffer trait = {0};
    buffer_add(&name, own->stem);
    for (const char *at = own->traits.bytes; at[1];) {
        size_t length = strcspn(at + 1, "\n");
        buffer_clear(&trait);
        buffer_add_bytes(&trait, at, length + 2);
        if (strstr(own->traits.bytes, trait.bytes) == at &&
            tells_apart(all, settings->engine_count, own, trait.bytes)) {
            buffer_print(&name, "-%.*s", (int)length, at + 1);
        }
        at += length + 1;
    }
    char stem[STEM_CAPACITY];
    utf8_copy(stem, sizeof stem, buffer_text(&name));
    utf8_copy(engine->derived_name, NAME_CAPACITY, stem);
    for (uint8_t copy = 2; match_name_is_taken(settings, engine, engine->derived_name); copy++) {
        snprintf(engine->derived_name, NAME_CAPACITY, "%s-%d", stem, copy);
    }
    engine->name = engine->derived_name;
    buffer_free(&name);
    buffer_free(&trait);
}

void match_settings_derive_names(MatchSettings *settings) {
    Description all[MAX_PLAYERS] = {0};
    for (int i = 0; i < settings->engine_count; i++) {
        describe(&all[i], &settings->engines[i]);
    }
    for (int i = 0; i < settings->engine_count; i++) {
        if (!settings->engines[i].name) {
            derive_name(settings, &settings->engines[i], all);
        }
    }
    for (int i = 0; i < settings->engine_count; i++) {
        buffer_free(&all[i].traits);
    }
}
