#include "tools/match/journal.h"

#include "base/file.h"
#include "base/heap.h"
#include "tools/match/schedule.h"

#include <stdlib.h>
#include <string.h>

// Well above the longest game with the longest messages.
enum { MAX_LINE_BYTES = 1 << 20 };

const char JOURNAL_NAME[] = "games.jsonl";

typedef struct {
    const MatchSettings *settings;
    GameVisitor *visit;
    void *context;
    Path path;
    int line_number;
    int64_t whole_length;
    Buffer line;
    bool *seen; // by game
    Game game;
} Reading;

bool journal_append(FILE *file, const char *path, const Game *game, Error *error) {
    Buffer line = {0};
    game_write(game, true, &(JsonWriter){.out = &line});
    buffer_add_char(&line, '\n');
    bool ok = file_append(file, path, &line, error);
    buffer_free(&line);
    return ok;
}

static bool damaged(const Reading *reading, const char *cause, Error *error) {
    return error_set(error, "%s, line %d is damaged: %s; delete the line to have its game played again",
                     reading->path.text, reading->line_number, cause);
}

static bool take_line(Reading *reading, Error *error) {
    const char *text = text_trim(buffer_text(&reading->line));
    if (!*text) {
        return true;
    }
    Error cause;
    Json *json = json_parse(text, &cause);
    bool ok = json ? game_read(&reading->game, reading->settings, json, &cause)
                   : error_set(&cause, "it is not JSON");
    json_free(json);
    if (!ok) {
        return damaged(reading, cause.text, error);
    }
    bool repeated = reading->seen[reading->game.index];
    reading->seen[reading->game.index] = true;
    return repeated || reading->visit(reading->context, &reading->game, error);
}

static bool take_block(Reading *reading, const char *block, size_t length, Error *error) {
    for (const char *end = memchr(block, '\n', length); end; end = memchr(block, '\n', length)) {
        size_t taken = (size_t)(end + 1 - block);
        buffer_add_bytes(&reading->line, block, taken);
        if (!take_line(reading, error)) {
            return false;
        }
        reading->whole_length += (int64_t)reading->line.length;
        reading->line_number++;
        buffer_clear(&reading->line);
        block += taken;
        length -= taken;
    }
    buffer_add_bytes(&reading->line, block, length);
    return reading->line.length <= MAX_LINE_BYTES || damaged(reading, "it is too long", error);
}

static bool take_file(Reading *reading, FILE *file, Error *error) {
    bool ok = true;
    while (ok && !feof(file) && !ferror(file)) {
        char block[1 << 14];
        ok = take_block(reading, block, fread(block, 1, sizeof block, file), error);
    }
    return ok && (!ferror(file) || error_set(error, "cannot read %s", reading->path.text));
}

int64_t journal_read(const char *folder, const MatchSettings *settings, GameVisitor *visit, void *context,
                     Error *error) {
    Path path = path_join(folder, JOURNAL_NAME);
    FILE *file = file_open(path.text, "rb", error);
    if (!file) {
        return -1;
    }
    Reading *reading = heap_allocate(1, sizeof *reading);
    *reading = (Reading){settings, visit, context, path, .line_number = 1};
    reading->seen = heap_allocate((size_t)schedule_game_count(settings), sizeof *reading->seen);
    int64_t length = take_file(reading, file, error) ? reading->whole_length : -1;
    fclose(file);
    buffer_free(&reading->line);
    free(reading->seen);
    free(reading);
    return length;
}
