#include "tools/selfplay/games.h"

#include "base/checksum.h"
#include "engine/points.h"

#include <inttypes.h>
#include <string.h>

enum {
    // Version 1 is the same, but never has passes or ANY_SIZE.
    FORMAT_VERSION = 2,
    FILE_HEAD_BYTES = 16,
    GAME_HEAD_BYTES = 8,
    LEAGUE_BYTES = 2,
    TURN_BYTES = 5,
    CHECKSUM_BYTES = 4,
    CELL_BITS = 10,
    NO_CELL = (1 << CELL_BITS) - 1,
    PASS_CELL = NO_CELL - 1,
};

static const char MAGIC[8] = {'S', 'E', 'N', 'T', 'E', 'G', 'M', 'S'};

static void put(Buffer *out, uint64_t value, int bytes) {
    for (int i = 0; i < bytes; i++) {
        buffer_add_char(out, (char)(value >> 8 * i));
    }
}

static uint32_t get(const uint8_t *from, int bytes) {
    uint32_t value = 0;
    for (int i = 0; i < bytes; i++) {
        value |= (uint32_t)from[i] << 8 * i;
    }
    return value;
}

static uint32_t checksum(const void *bytes, size_t length) {
    return (uint32_t)checksum_add(CHECKSUM_START, bytes, length);
}

static bool is_sealed(const uint8_t *bytes, size_t length) {
    return get(bytes + length, CHECKSUM_BYTES) == checksum(bytes, length);
}

int game_positions(const TrainingGame *game) {
    int count = 0;
    for (int i = 0; i < game->length; i++) {
        count += game->turns[i].best != NO_POINT;
    }
    return count;
}

static bool is_side(int size) {
    return size >= MIN_SIDE && size <= MAX_SIDE;
}

bool game_file_create(const char *path, Rule rule, int size, const char *settings, Error *error) {
    if (strlen(settings) > MAX_SETTINGS_BYTES) {
        return error_set(error, "the settings take more than %d bytes", MAX_SETTINGS_BYTES);
    }
    Buffer head = {0};
    buffer_add_bytes(&head, MAGIC, sizeof MAGIC);
    put(&head, FORMAT_VERSION, 4);
    put(&head, rule, 1);
    put(&head, size, 1);
    put(&head, strlen(settings), 2);
    buffer_add(&head, settings);
    put(&head, checksum(head.bytes, head.length), CHECKSUM_BYTES);
    bool written = file_write(path, &head, error);
    buffer_free(&head);
    return written;
}

bool game_file_open(GameFile *games, const char *path, bool for_appending, Error *error) {
    *games = (GameFile){.path = path, .file = file_open(path, for_appending ? "r+b" : "rb", error)};
    if (!games->file) {
        return false;
    }
    if (for_appending && !file_lock(games->file)) {
        return error_set(error, "%s: another run is writing to this file", path);
    }
    uint8_t head[FILE_HEAD_BYTES + MAX_SETTINGS_BYTES + CHECKSUM_BYTES];
    if (fread(head, FILE_HEAD_BYTES, 1, games->file) != 1 || memcmp(head, MAGIC, sizeof MAGIC) != 0) {
        return error_set(error, "%s: not a file of Sente's training games", path);
    }
    if (get(head + 8, 4) < 1 || get(head + 8, 4) > FORMAT_VERSION) {
        return error_set(error, "%s: game format %" PRIu32 "; this Sente reads formats 1 to %d", path,
                         get(head + 8, 4), FORMAT_VERSION);
    }
    games->rule = rule_from_bits(head[12]);
    games->size = head[13];
    size_t length = get(head + 14, 2);
    if (length > MAX_SETTINGS_BYTES ||
        fread(head + FILE_HEAD_BYTES, length + CHECKSUM_BYTES, 1, games->file) != 1 ||
        !is_sealed(head, FILE_HEAD_BYTES + length) || (games->size != ANY_SIZE && !is_side(games->size))) {
        return error_set(error, "%s: the header is damaged", path);
    }
    buffer_add_bytes(&games->settings, head + FILE_HEAD_BYTES, length);
    games->offset = (int64_t)(FILE_HEAD_BYTES + length + CHECKSUM_BYTES);
    return true;
}

void game_file_close(GameFile *games) {
    if (games->file) {
        fclose(games->file);
    }
    buffer_free(&games->settings);
    games->file = NULL;
}

// -1 for a cell beyond the board.
static int16_t point_of(int cell, int size) {
    if (cell >= PASS_CELL) {
        return cell == PASS_CELL ? PASS : NO_POINT;
    }
    return (int16_t)(cell < size * size ? point_at(cell % size, cell / size) : -1);
}

static bool decode_turns(const uint8_t *bytes, TrainingGame *game) {
    PointSet taken = {0};
    for (int i = 0; i < game->length; i++, bytes += TURN_BYTES) {
        Turn turn = game->turns[i] = (Turn){point_of((int)(get(bytes, 3) & NO_CELL), game->size),
                                            point_of((int)(get(bytes, 3) >> CELL_BITS & NO_CELL), game->size),
                                            (int16_t)get(bytes + 3, 2)};
        if (turn.played == PASS && turn.best == NO_POINT) {
            continue;
        }
        if (turn.played <= PASS || turn.best < NO_POINT || turn.best == PASS ||
            set_contains(&taken, turn.played) || set_contains(&taken, turn.best)) {
            return false;
        }
        set_add(&taken, turn.played);
    }
    return true;
}

static ReadResult damaged(const GameFile *games, Error *error) {
    error_set(error, "%s: %s at byte %" PRId64 "; the games before it are whole", games->path,
              ferror(games->file) ? "cannot be read" : "damaged", games->offset);
    return READ_DAMAGED;
}

ReadResult game_file_read(GameFile *games, TrainingGame *game, Error *error) {
    uint8_t bytes[GAME_HEAD_BYTES + LEAGUE_BYTES + MAX_STONES * TURN_BYTES + CHECKSUM_BYTES];
    size_t count = fread(bytes, 1, GAME_HEAD_BYTES, games->file);
    if (count < GAME_HEAD_BYTES) {
        return ferror(games->file) ? damaged(games, error) : count ? READ_TORN : READ_END;
    }
    // The head has a check of its own: a damaged length must not pass for a torn end.
    game->number = get(bytes, 4);
    game->length = (int)(get(bytes + 4, 2) & NO_CELL);
    game->winner = (Colour)(get(bytes + 4, 2) >> CELL_BITS);
    if (get(bytes + 6, 2) != (uint16_t)checksum(bytes, 6) || game->length > MAX_STONES ||
        game->winner > EMPTY) {
        return damaged(games, error);
    }
    const bool mixed = games->size == ANY_SIZE;
    const size_t first_turn = GAME_HEAD_BYTES + mixed * LEAGUE_BYTES;
    size_t length = first_turn + (size_t)game->length * TURN_BYTES;
    if (fread(bytes + GAME_HEAD_BYTES, length - GAME_HEAD_BYTES + CHECKSUM_BYTES, 1, games->file) != 1) {
        return ferror(games->file) ? damaged(games, error) : READ_TORN;
    }
    game->rule = mixed ? rule_from_bits(bytes[GAME_HEAD_BYTES]) : games->rule;
    game->size = mixed ? bytes[GAME_HEAD_BYTES + 1] : games->size;
    game->turns = games->turns;
    if (!is_sealed(bytes, length) || !is_side(game->size) || !decode_turns(bytes + first_turn, game)) {
        return damaged(games, error);
    }
    games->offset += (int64_t)(length + CHECKSUM_BYTES);
    return READ_GAME;
}

void game_file_seek(GameFile *games, int64_t offset) {
    games->offset = offset;
    fseeko(games->file, offset, SEEK_SET);
}

bool game_file_cut(GameFile *games, Error *error) {
    game_file_seek(games, games->offset);
    return file_truncate(games->file, games->path, games->offset, error);
}

static uint64_t cell_of(Point point, int size) {
    return point == NO_POINT ? NO_CELL
           : point == PASS   ? PASS_CELL
                             : (uint64_t)(point_y(point) * size + point_x(point));
}

bool game_file_append(GameFile *games, const TrainingGame *game, Error *error) {
    Buffer record = {0};
    put(&record, game->number, 4);
    put(&record, (uint64_t)game->winner << CELL_BITS | (uint64_t)game->length, 2);
    put(&record, checksum(record.bytes, record.length), 2);
    if (games->size == ANY_SIZE) {
        put(&record, game->rule, 1);
        put(&record, game->size, 1);
    }
    for (const Turn *turn = game->turns; turn < game->turns + game->length; turn++) {
        put(&record, cell_of(turn->best, game->size) << CELL_BITS | cell_of(turn->played, game->size), 3);
        put(&record, (uint16_t)turn->score, 2);
    }
    put(&record, checksum(record.bytes, record.length), CHECKSUM_BYTES);
    bool written = file_append(games->file, games->path, &record, error);
    buffer_free(&record);
    return written;
}
