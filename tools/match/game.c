#include "tools/match/game.h"

#include "base/random.h"
#include "base/utf8.h"
#include "engine/notation.h"
#include "engine/symmetry.h"

#include <limits.h>
#include <string.h>

static const char *const ENDING_NAMES[ENDING_COUNT] = {
    "five", "stone-limit", "level-evaluations", "crash", "illegal-move", "foul", "memory", "time"};

const char *ending_name(Ending ending) {
    return ENDING_NAMES[ending];
}

const char *ending_flag(Ending ending) {
    return ending == ENDING_TIME ? "--tolerance" : ending == ENDING_MEMORY ? "--memory" : NULL;
}

void conduct_write(const Conduct *conduct, JsonWriter *writer) {
    json_write_integer(writer, "late_moves", conduct->late_moves);
    json_write_integer(writer, "complaints", conduct->complaints);
    json_write_integer(writer, "stray_lines", conduct->stray_lines);
    json_write_integer(writer, "control_bytes", conduct->control_bytes);
    json_write_integer(writer, "peak_memory", conduct->peak_memory);
}

Fixture game_fixture(const Game *game, const MatchSettings *settings) {
    // The other game of the pair has the other colours.
    return schedule_fixture(settings, game->index ^ game->swapped);
}

static void set_names(Game *game, const MatchSettings *settings) {
    Fixture fixture = game_fixture(game, settings);
    for (int colour = BLACK; colour <= WHITE; colour++) {
        utf8_copy(game->record.names[colour], NAME_CAPACITY, settings->engines[fixture.engines[colour]].name);
    }
}

void game_reset(Game *game, const MatchSettings *settings, int64_t index) {
    memset(game, 0, offsetof(Game, record));
    game->index = index;
    record_reset(&game->record, settings->rule, (int)settings->size, (int)settings->size);
    set_names(game, settings);
}

void game_set_swapped(Game *game, const MatchSettings *settings) {
    game->swapped = true;
    set_names(game, settings);
}

// The order of the opening's stones makes no difference.
static uint64_t hash_image(const Record *record, Symmetry symmetry, int count) {
    uint64_t hash = 0;
    for (int i = 0; i < count; i++) {
        Point image = symmetry_apply(symmetry, record->moves[i].point, record->width, record->height);
        hash += random_mix((uint64_t)(i < record->opening_length ? i % 2 : i + 2) << 32 | (uint64_t)image);
    }
    return hash;
}

uint64_t game_opening_key(const Game *game, int stones) {
    int count = stones < game->record.opening_length ? stones : game->record.opening_length;
    uint64_t least = UINT64_MAX;
    for (Symmetry symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
        uint64_t hash = hash_image(&game->record, symmetry, count);
        least = hash < least ? hash : least;
    }
    return least;
}

// The opening mostly settles which image to take.
uint64_t game_key(const Game *game) {
    const Record *record = &game->record;
    uint64_t opening = game_opening_key(game, MAX_STONES);
    uint64_t least = UINT64_MAX;
    for (Symmetry symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
        if (hash_image(record, symmetry, record->opening_length) == opening) {
            uint64_t hash = hash_image(record, symmetry, record->move_count);
            least = hash < least ? hash : least;
        }
    }
    return random_mix(least + 2 * record->result + game->swapped);
}

static void write_moves(const Record *record, JsonWriter *writer) {
    Buffer moves = {0};
    for (int i = 0; i < record->move_count; i++) {
        buffer_add(&moves, i ? " " : "");
        buffer_add(&moves, point_name(record->moves[i].point).text);
    }
    json_write_string(writer, "moves", buffer_text(&moves));
    buffer_free(&moves);
    json_begin_array(writer, "ms");
    for (int i = 0; i < record->move_count; i++) {
        json_write_integer(writer, NULL, record->moves[i].time_ms);
    }
    json_end_array(writer);
}

static void write_evaluations(const Record *record, JsonWriter *writer) {
    Buffer text = {0};
    json_begin_array(writer, "evaluations");
    for (int i = 0; i < record->move_count; i++) {
        Assessment evaluation = record->moves[i].evaluation;
        buffer_clear(&text);
        assessment_format(evaluation, &text);
        if (evaluation.kind == ASSESSMENT_SCORE) {
            json_write_raw(writer, NULL, text.bytes);
        } else {
            json_write_string(writer, NULL, text.length ? text.bytes : NULL);
        }
    }
    json_end_array(writer);
    buffer_free(&text);
}

static void write_messages(const Record *record, JsonWriter *writer) {
    json_begin_array(writer, "messages");
    for (int i = 0; i < record->move_count; i++) {
        json_write_string(writer, NULL, record->moves[i].comment);
    }
    json_end_array(writer);
}

void game_write(const Game *game, bool with_messages, JsonWriter *writer) {
    const Record *record = &game->record;
    json_begin_object(writer, NULL);
    json_write_integer(writer, "version", MATCH_FORMAT_VERSION);
    json_write_integer(writer, "game", game->index + 1);
    json_write_string(writer, "date", record->date);
    for (int colour = BLACK; colour <= WHITE; colour++) {
        json_begin_object(writer, colour_word(colour));
        json_write_string(writer, "name", record->names[colour]);
        conduct_write(&game->conduct[colour], writer);
        json_end_object(writer);
    }
    if (game->swapped) {
        json_write_boolean(writer, "swapped", true);
    }
    json_write_string(writer, "result", result_word(record->result));
    json_write_string(writer, "ending", ending_name(game->ending));
    json_write_string(writer, "reason", record->reason);
    json_write_integer(writer, "opening_length", record->opening_length);
    write_moves(record, writer);

    bool has_evaluations = false;
    bool has_messages = false;
    for (int i = 0; i < record->move_count; i++) {
        has_evaluations |= record->moves[i].evaluation.kind != ASSESSMENT_NONE;
        has_messages |= *record->moves[i].comment != '\0';
    }
    if (has_evaluations) {
        write_evaluations(record, writer);
    }
    if (has_messages && with_messages) {
        write_messages(record, writer);
    }
    json_end_object(writer);
}

static bool damaged(const char *key, Error *error) {
    return error_set(error, "its \"%s\" is missing or does not fit this match", key);
}

static bool read_count(const Json *object, const char *key, int64_t max, int64_t *value, Error *error) {
    return (json_integer(json_member(object, key), value) && *value >= 0 && *value <= max) ||
           damaged(key, error);
}

static bool read_text(const Json *object, const char *key, char *text, size_t capacity, Error *error) {
    const char *value = json_string(json_member(object, key));
    utf8_copy(text, capacity, value ? value : "");
    return value || damaged(key, error);
}

// The index of the member's value in `names`, or -1.
static int read_choice(const Json *object, const char *key, const char *const *names, int count) {
    const char *value = json_string(json_member(object, key));
    for (int i = 0; value && i < count; i++) {
        if (strcmp(value, names[i]) == 0) {
            return i;
        }
    }
    return -1;
}

static bool read_side(Game *game, Colour colour, const Json *json, Error *error) {
    const int64_t max = INT64_C(1) << 50;
    const Json *side = json_member(json, colour_word(colour));
    const char *name = json_string(json_member(side, "name"));
    Conduct *conduct = &game->conduct[colour];
    if (!name || strcmp(name, game->record.names[colour]) != 0) {
        return damaged(colour_word(colour), error);
    }
    return (!json_member(side, "complaints") ||
            read_count(side, "complaints", max, &conduct->complaints, error)) &&
           read_count(side, "late_moves", max, &conduct->late_moves, error) &&
           read_count(side, "stray_lines", max, &conduct->stray_lines, error) &&
           read_count(side, "control_bytes", max, &conduct->control_bytes, error) &&
           read_count(side, "peak_memory", max, &conduct->peak_memory, error);
}

static bool read_verdict(Game *game, const Json *json, Error *error) {
    const char *word = json_string(json_member(json, "result"));
    Result result = RESULT_DRAW;
    while (result != RESULT_UNKNOWN && !(word && strcmp(word, result_word(result)) == 0)) {
        result--;
    }
    int ending = read_choice(json, "ending", ENDING_NAMES, ENDING_COUNT);
    if (result == RESULT_UNKNOWN || ending < 0) {
        return damaged(ending < 0 ? "ending" : "result", error);
    }
    game->record.result = result;
    game->ending = (Ending)ending;
    return read_text(json, "reason", game->record.reason, sizeof game->record.reason, error);
}

static bool read_moves(Record *record, const Json *json, Error *error) {
    const char *points = json_string(json_member(json, "moves"));
    const Json *time = json_first(json_member(json, "ms"));
    const Json *evaluation = json_first(json_member(json, "evaluations"));
    const Json *message = json_first(json_member(json, "messages"));
    while (points && *points && record->move_count < MAX_STONES) {
        RecordedMove *move = &record->moves[record->move_count++];
        int64_t ms = 0;
        if (!notation_read_point(&points, &move->point) || point_x(move->point) >= record->width ||
            point_y(move->point) >= record->height) {
            return damaged("moves", error);
        }
        if (!time || !json_integer(time, &ms) || ms < 0 || ms > INT_MAX) {
            return damaged("ms", error);
        }
        move->time_ms = (int)ms;
        move->evaluation = assessment_parse(evaluation && evaluation->text ? evaluation->text : "");
        utf8_copy(move->comment, sizeof move->comment, message && message->text ? message->text : "");
        time = time->next;
        evaluation = evaluation ? evaluation->next : NULL;
        message = message ? message->next : NULL;
    }
    return (points && !*points) || damaged("moves", error);
}

bool game_read(Game *game, const MatchSettings *settings, const Json *json, Error *error) {
    int64_t version = 0;
    int64_t number = 0;
    if (!json_integer(json_member(json, "version"), &version) || version != MATCH_FORMAT_VERSION) {
        return damaged("version", error);
    }
    if (!read_count(json, "game", schedule_game_count(settings), &number, error) || number == 0) {
        return damaged("game", error);
    }
    game_reset(game, settings, number - 1);
    const Json *swapped = json_member(json, "swapped");
    if (settings->swap2 && swapped && swapped->type == JSON_BOOLEAN && text_equals(swapped->text, "true")) {
        game_set_swapped(game, settings);
    }
    Record *record = &game->record;
    int64_t opening_length = 0;
    bool ok = read_text(json, "date", record->date, sizeof record->date, error) &&
              read_side(game, BLACK, json, error) && read_side(game, WHITE, json, error) &&
              read_verdict(game, json, error) && read_moves(record, json, error) &&
              read_count(json, "opening_length", record->move_count, &opening_length, error);
    record->opening_length = (int)opening_length;
    return ok;
}
