#include "tools/match/identity.h"

#include "base/checksum.h"
#include "base/json_file.h"
#include "base/utf8.h"
#include "tools/process/command_line.h"
#include "tools/process/paths.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { ROSTER_VERSION = 1 };

const char ROSTER_NAME[] = "engines.json";
static const char ROSTER_FORMAT[] = "sente-engines";

static Path locate_word(const EngineSettings *engine, char *const *words, int index) {
    if (index == 0) {
        return path_of_program(words[0], engine->folder);
    }
    const char *value = *words[index] == '-' ? strchr(words[index], '=') : NULL;
    return path_seen_from(engine->folder, value ? value + 1 : words[index]);
}

static uint64_t checksum_of_file(const char *path) {
    Error ignored;
    FILE *file = file_open(path, "rb", &ignored);
    uint64_t sum = CHECKSUM_START;
    while (file && !feof(file) && !ferror(file)) {
        char block[1 << 16];
        sum = checksum_add(sum, block, fread(block, 1, sizeof block, file));
    }
    if (file) {
        fclose(file);
    }
    return sum;
}

void identity_take_files(Identity *identity, const EngineSettings *engine) {
    Error ignored;
    char **words = command_line_split(engine->command, &ignored);
    identity->file_count = 0;
    for (int i = 0; words && words[i] && identity->file_count < MAX_IDENTITY_FILES; i++) {
        Path path = locate_word(engine, words, i);
        uint64_t stamp = path_stamp(path.text);
        if (stamp) {
            identity->files[identity->file_count++] = (CommandFile){i, checksum_of_file(path.text), stamp};
        }
    }
    free(words);
}

// `path` gets the file's.
static bool has_changed(const CommandFile *file, const EngineSettings *engine, Path *path) {
    Error ignored;
    char **words = command_line_split(engine->command, &ignored);
    *path = words ? locate_word(engine, words, file->word) : (Path){""};
    free(words);
    return path_stamp(path->text) != file->stamp && checksum_of_file(path->text) != file->checksum;
}

void identity_drop_written_files(Identity *identity, const EngineSettings *engine) {
    int kept = 0;
    for (int i = 0; i < identity->file_count; i++) {
        Path path;
        if (!has_changed(&identity->files[i], engine, &path)) {
            identity->files[kept++] = identity->files[i];
        }
    }
    identity->file_count = kept;
}

bool identity_check_files(const Identity *identity, const EngineSettings *engine, Error *error) {
    for (int i = 0; i < identity->file_count; i++) {
        Path path;
        if (has_changed(&identity->files[i], engine, &path)) {
            return error_set(error,
                             "%.200s has changed during the games; put it back, and the same command resumes",
                             path.text);
        }
    }
    return true;
}

void roster_make(Roster *roster, const Identity *identities, int count) {
    roster->count = count;
    for (int i = 0; i < count; i++) {
        uint64_t sum = 0;
        for (int file = 0; file < identities[i].file_count; file++) {
            sum = sum * 31 + identities[i].files[file].checksum;
        }
        snprintf(roster->engines[i].checksum, sizeof roster->engines[i].checksum, "%016" PRIx64, sum);
        utf8_copy(roster->engines[i].about, ABOUT_CAPACITY, identities[i].about);
    }
}

static bool take_engines(Roster *roster, const Json *json) {
    if (json_format_version(json, ROSTER_FORMAT) != ROSTER_VERSION) {
        return false;
    }
    for (const Json *item = json_first(json_member(json, "engines")); item; item = item->next) {
        const char *checksum = json_string(json_member(item, "checksum"));
        const char *about = json_string(json_member(item, "about"));
        if (!checksum || !about || roster->count == MAX_PLAYERS) {
            return false;
        }
        utf8_copy(roster->engines[roster->count].checksum, sizeof roster->engines->checksum, checksum);
        utf8_copy(roster->engines[roster->count++].about, ABOUT_CAPACITY, about);
    }
    return true;
}

bool roster_read(Roster *roster, const char *folder, Error *error) {
    Path path = path_join(folder, ROSTER_NAME);
    roster->count = 0;
    if (!file_exists(path.text)) {
        return true;
    }
    Json *json = file_read_json(path.text, error);
    bool ok =
        json && (take_engines(roster, json) || error_set(error, "%.300s is not in format \"%s\", version %d",
                                                         path.text, ROSTER_FORMAT, ROSTER_VERSION));
    json_free(json);
    return ok;
}

bool roster_write(const Roster *roster, const MatchSettings *settings, const char *folder, Error *error) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text, .indented_depth = 3};
    json_begin_format(&writer, NULL, ROSTER_FORMAT, ROSTER_VERSION);
    json_begin_array(&writer, "engines");
    for (int i = 0; i < roster->count && i < settings->engine_count; i++) {
        json_begin_object(&writer, NULL);
        json_write_string(&writer, "name", settings->engines[i].name);
        json_write_string(&writer, "checksum", roster->engines[i].checksum);
        json_write_string(&writer, "about", roster->engines[i].about);
        json_end_object(&writer);
    }
    json_end_array(&writer);
    json_end_object(&writer);
    buffer_add_char(&text, '\n');
    bool ok = file_write(path_join(folder, ROSTER_NAME).text, &text, error);
    buffer_free(&text);
    return ok;
}

bool rosters_agree(const Roster *there, const Roster *here, const MatchSettings *settings, Error *error) {
    for (int i = 0; i < there->count && i < here->count && i < settings->engine_count; i++) {
        const char *name = settings->engines[i].name;
        const char *was = there->engines[i].about;
        const char *is = here->engines[i].about;
        if (*was && *is && strcmp(was, is) != 0) {
            return error_set(error, "%s answers ABOUT with '%.110s' there and '%.110s' here", name, was, is);
        }
        if (strcmp(there->engines[i].checksum, here->engines[i].checksum) != 0) {
            return error_set(error, "the files in %s's command have checksum %s there and %s here", name,
                             there->engines[i].checksum, here->engines[i].checksum);
        }
    }
    return true;
}
