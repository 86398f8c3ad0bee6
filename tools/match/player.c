#include "tools/match/player.h"

#include "engine/heap.h"
#include "engine/platform.h"
#include "engine/utf8.h"
#include "tools/command_line.h"
#include "tools/match/line_reader.h"
#include "tools/match/reply.h"
#include "tools/system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    END_GRACE_MS = 500,
    WATCH_INTERVAL_MS = 50, // between looks at the memory, and at whether to give up
    STALL_US = 2000000,
    REST_MS = 50,
    THINKING_US = 1000,
    MAX_LOG_BYTES = 1 << 20,
    UNLIMITED_MS = 2147483647,
};

struct Player {
    const Venue *venue;
    const EngineSettings *engine;
    Process *process;
    LineReader lines;
    Buffer request;
    int64_t idle_since_us;
    int64_t memory_seen_us;
    int64_t answers; // by this process
    int64_t thought_us;

    // Of the present game.
    Conduct *conduct;
    Buffer *log;
    bool has_moved;
    int64_t left_us;
    char complaint[COMMENT_CAPACITY]; // its last ERROR line
};

// One request's time.
typedef struct {
    int64_t started_us;
    int64_t allowed_us;
    int64_t now_us;
} Stopwatch;

bool venue_is_closing(const Venue *venue) {
    return venue->closing || system_interrupted();
}

Player *player_create(const Venue *venue, int engine) {
    Player *player = heap_allocate(1, sizeof *player);
    player->venue = venue;
    player->engine = &venue->settings->engines[engine];
    return player;
}

void player_destroy(Player *player) {
    if (player) {
        player_dismiss(player);
        buffer_free(&player->request);
        free(player);
    }
}

int player_engine(const Player *player) {
    return (int)(player->engine - player->venue->settings->engines);
}

static void log_lines(const Player *player, const char *arrow, const char *text) {
    while (player->log && player->log->length < MAX_LOG_BYTES && *text) {
        size_t length = strcspn(text, "\r\n");
        buffer_print(player->log, "%s %s %.*s\n", player->engine->name, arrow, (int)length, text);
        text += length + strspn(text + length, "\r\n");
    }
}

static Epitaph stop(Player *player, int grace_ms) {
    Epitaph epitaph = process_stop(player->process, grace_ms);
    player->process = NULL;
    return epitaph;
}

void player_dismiss(Player *player) {
    static const char end[] = "END\r\n";
    if (player->process) {
        process_write(player->process, end, strlen(end));
        stop(player, END_GRACE_MS);
    }
}

__attribute__((format(printf, 4, 5))) static bool fail(Player *player, Failure *failure, Ending fault,
                                                       const char *format, ...) {
    char reason[2 * sizeof failure->reason];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    *failure = (Failure){.kind = FAILURE_FAULT, .fault = fault};
    utf8_copy(failure->reason, sizeof failure->reason, reason);
    if (player->process) {
        stop(player, 0);
    }
    return false;
}

// `symptom` is the reason if the process turns out to be still alive.
static bool fail_by_crash(Player *player, Failure *failure, const char *symptom) {
    Epitaph epitaph = stop(player, END_GRACE_MS);
    for (char *at = epitaph.last_error; *at; at++) {
        *at = (unsigned char)*at < ' ' ? ' ' : *at;
    }
    const char *words = *player->complaint ? player->complaint : text_trim(epitaph.last_error);
    return fail(player, failure, ENDING_CRASH, "%s%s%s%s", *epitaph.cause ? "ended with " : symptom,
                epitaph.cause, *words ? ": " : "", words);
}

static bool send_request(Player *player, Failure *failure) {
    log_lines(player, "<", buffer_text(&player->request));
    bool sent = process_write(player->process, player->request.bytes, player->request.length);
    buffer_clear(&player->request);
    return sent || fail_by_crash(player, failure, "stopped reading its input");
}

static bool check_memory(Player *player, Failure *failure) {
    int64_t used = process_memory(player->process);
    int64_t limit_mib = player->engine->limits.memory_mib;
    player->memory_seen_us = platform_now_us();
    if (used > player->conduct->peak_memory) {
        player->conduct->peak_memory = used;
    }
    return !limit_mib || used <= (limit_mib + player->venue->settings->memory_tolerance_mib) << 20 ||
           fail(player, failure, ENDING_MEMORY, "used %.1f MiB of memory with %.0f allowed",
                (double)used / (1 << 20), (double)limit_mib);
}

static Stopwatch stopwatch_start(int64_t allowed_us) {
    int64_t now = platform_now_us();
    return (Stopwatch){.started_us = now, .allowed_us = allowed_us, .now_us = now};
}

static int64_t stopwatch_elapsed(const Stopwatch *watch) {
    return watch->now_us - watch->started_us;
}

static void stopwatch_update(Stopwatch *watch) {
    // No wait lasts this long unless the match itself was suspended, which must cost no engine its game.
    int64_t passed = platform_now_us() - watch->now_us;
    watch->started_us += passed > STALL_US ? passed : 0;
    watch->now_us += passed;
}

// Waits a little for more output, keeping watch meanwhile.
static bool await_output(Player *player, Stopwatch *watch, Failure *failure) {
    if (venue_is_closing(player->venue)) {
        stop(player, 0);
        *failure = (Failure){.kind = FAILURE_ABANDONED};
        return false;
    }
    if (watch->now_us - player->memory_seen_us > WATCH_INTERVAL_MS * 1000 && !check_memory(player, failure)) {
        return false;
    }
    int64_t left_ms = (watch->allowed_us - stopwatch_elapsed(watch)) / 1000 + 1;
    int timeout_ms = left_ms < WATCH_INTERVAL_MS ? (int)left_ms : WATCH_INTERVAL_MS;
    if (!line_reader_fill(&player->lines, player->process, timeout_ms)) {
        return fail_by_crash(player, failure, "closed its output");
    }
    stopwatch_update(watch);
    return stopwatch_elapsed(watch) <= watch->allowed_us ||
           fail(player, failure, ENDING_TIME, "gave no answer within %.0f ms%s%s",
                (double)watch->allowed_us / 1000, *player->complaint ? ": " : "", player->complaint);
}

// False if no whole line has come.
static bool take_reply(Player *player, Reply *reply) {
    char *line = line_reader_next(&player->lines, &player->conduct->control_bytes);
    if (line) {
        log_lines(player, ">", line);
        *reply = reply_parse(line);
        // The start of an overlong line might look like a move.
        if (player->lines.cut_short && reply->kind != REPLY_MESSAGE && reply->kind != REPLY_CHATTER) {
            reply->kind = REPLY_STRAY;
        }
    }
    return line != NULL;
}

static bool await_reply(Player *player, Stopwatch *watch, Reply *reply, Failure *failure) {
    while (!take_reply(player, reply)) {
        if (!await_output(player, watch, failure)) {
            return false;
        }
    }
    return true;
}

static void drop(Player *player, const Reply *reply) {
    if (reply->kind == REPLY_ERROR) {
        utf8_copy(player->complaint, sizeof player->complaint, reply->text);
    }
    player->conduct->stray_lines +=
        reply->kind != REPLY_BLANK && reply->kind != REPLY_MESSAGE && reply->kind != REPLY_CHATTER;
}

// Nothing printed before a request is its answer, even if it looks like one.
static void drop_early_output(Player *player) {
    Reply reply;
    while (take_reply(player, &reply)) {
        drop(player, &reply);
    }
    line_reader_fill(&player->lines, player->process, 0);
    while (take_reply(player, &reply)) {
        drop(player, &reply);
    }
    *player->complaint = '\0';
}

static bool launch(Player *player, Failure *failure) {
    Error error;
    char **words = command_line_split(player->engine->command, &error);
    if (words) {
        player->process = process_start(player->venue->nursery, words, player->engine->folder, &error);
        free(words);
    }
    if (!player->process) {
        *failure = (Failure){.kind = FAILURE_NO_PROCESS};
        utf8_copy(failure->reason, sizeof failure->reason, error.text);
        return false;
    }
    player->lines = (LineReader){0};
    player->memory_seen_us = platform_now_us();
    player->answers = player->thought_us = 0;
    return true;
}

static bool send_start(Player *player, Failure *failure) {
    const MatchSettings *settings = player->venue->settings;
    *player->complaint = '\0';
    buffer_print(&player->request, "START %d\r\n", (int)settings->size);
    Stopwatch watch = stopwatch_start(settings->startup_ms * 1000);
    if (!send_request(player, failure)) {
        return false;
    }
    Reply reply;
    while (await_reply(player, &watch, &reply, failure)) {
        if (reply.kind == REPLY_OK) {
            return true;
        }
        if (reply.kind == REPLY_ERROR) {
            return fail(player, failure, ENDING_CRASH, "refused the game: %s", reply.text);
        }
        drop(player, &reply);
    }
    return false;
}

static void add_info(Buffer *request, const char *key, int64_t value) {
    buffer_add(request, "INFO ");
    buffer_add(request, key);
    buffer_add_char(request, ' ');
    buffer_add_integer(request, value);
    buffer_add(request, "\r\n");
}

static void add_optional_info(Buffer *request, const char *key, int64_t value) {
    if (value) {
        add_info(request, key, value);
    }
}

static void add_user_info(Buffer *request, const TextList *info) {
    for (int i = 0; i < info->count; i++) {
        int key_length = (int)strcspn(info->items[i], "=");
        buffer_print(request, "INFO %.*s %s\r\n", key_length, info->items[i],
                     info->items[i] + key_length + 1);
    }
}

static bool send_conditions(Player *player, Failure *failure) {
    const Limits *limits = &player->engine->limits;
    Buffer *request = &player->request;
    add_info(request, "timeout_turn", limits->turn_ms);
    add_info(request, "timeout_match", limits->match_ms);
    add_info(request, "max_memory", limits->memory_mib << 20);
    add_info(request, "game_type", 1);
    add_info(request, "rule", player->venue->settings->rule);
    add_optional_info(request, "time_increment", limits->increment_ms);
    add_optional_info(request, "max_node", limits->nodes);
    add_optional_info(request, "max_depth", limits->depth);
    add_optional_info(request, "thread_num", limits->threads);
    add_user_info(request, &player->venue->settings->info);
    add_user_info(request, &player->engine->info);
    player->idle_since_us = platform_now_us();
    return send_request(player, failure);
}

bool player_begin_game(Player *player, Conduct *conduct, Buffer *log, Failure *failure) {
    player->conduct = conduct;
    player->log = log;
    player->has_moved = false;
    player->left_us = player->engine->limits.match_ms * 1000;
    // The protocol does not promise a second game from one process, so only a new one can be at fault.
    if (!player->process || !send_start(player, failure)) {
        *conduct = (Conduct){0};
        if (!launch(player, failure) || !send_start(player, failure)) {
            return false;
        }
    }
    return send_conditions(player, failure);
}

// Some engines lose a command that comes while their search thread is still winding up or down. One that
// answers at once has no such thread to wait for, and looking would take longer than its moves.
static void let_rest(Player *player) {
    int64_t rested_ms = (platform_now_us() - player->idle_since_us) / 1000;
    if (player->thought_us >= player->answers * THINKING_US && rested_ms < REST_MS) {
        process_await_rest(player->process, REST_MS - (int)rested_ms);
    }
}

static void add_point(Buffer *request, const char *before, Point point, const char *after) {
    buffer_add(request, before);
    buffer_add_integer(request, point_x(point));
    buffer_add_char(request, ',');
    buffer_add_integer(request, point_y(point));
    buffer_add(request, after);
}

static void add_move_request(Player *player, const Record *record) {
    Buffer *request = &player->request;
    int64_t left_ms = player->engine->limits.match_ms ? player->left_us / 1000 : UNLIMITED_MS;
    add_info(request, "time_left", left_ms < 0 ? 0 : left_ms > UNLIMITED_MS ? UNLIMITED_MS : left_ms);
    int count = record->move_count;
    if (player->has_moved) {
        add_point(request, "TURN ", record->moves[count - 1].point, "\r\n");
    } else if (count == 0) {
        buffer_add(request, "BEGIN\r\n");
    } else {
        buffer_add(request, "BOARD\r\n");
        for (int i = 0; i < count; i++) {
            add_point(request, "", record->moves[i].point, (count - i) % 2 ? ",2\r\n" : ",1\r\n");
        }
        buffer_add(request, "DONE\r\n");
    }
}

// Keeps the last evaluation, and the message that came with it or else the last message.
static void note_remark(RecordedMove *move, const Reply *reply) {
    bool evaluates = reply->evaluation.kind != EVALUATION_NONE;
    if (reply->kind == REPLY_MESSAGE &&
        (evaluates || move->evaluation.kind == EVALUATION_NONE || !*move->comment)) {
        utf8_copy(move->comment, sizeof move->comment, reply->text);
    }
    if (evaluates) {
        move->evaluation = reply->evaluation;
    }
}

static bool await_move(Player *player, Stopwatch *watch, Answer *answer, Failure *failure) {
    Reply reply;
    while (await_reply(player, watch, &reply, failure)) {
        if (reply.kind == REPLY_MOVE) {
            answer->x = reply.x;
            answer->y = reply.y;
            return true;
        }
        if (reply.kind == REPLY_SUGGESTION) {
            buffer_print(&player->request, "PLAY %ld,%ld\r\n", reply.x, reply.y);
            if (!send_request(player, failure)) {
                return false;
            }
        } else {
            note_remark(&answer->move, &reply);
            drop(player, &reply);
        }
    }
    return false;
}

bool player_move(Player *player, const Record *record, Answer *answer, Failure *failure) {
    const Limits *limits = &player->engine->limits;
    int64_t due_us = limits->turn_ms * 1000;
    if (limits->match_ms && player->left_us < due_us) {
        due_us = player->left_us;
    }
    let_rest(player);
    drop_early_output(player);
    add_move_request(player, record);
    *answer = (Answer){0};
    Stopwatch watch = stopwatch_start(due_us + player->venue->settings->tolerance_ms * 1000);
    if (!send_request(player, failure) || !await_move(player, &watch, answer, failure)) {
        return false;
    }
    int64_t spent_us = stopwatch_elapsed(&watch);
    answer->move.time_ms = (int)((spent_us + 500) / 1000);
    player->conduct->late_moves += spent_us > due_us;
    player->left_us += limits->increment_ms * 1000 - spent_us;
    player->has_moved = true;
    player->idle_since_us = watch.now_us;
    player->answers++;
    player->thought_us += spent_us;
    return true;
}

bool player_end_game(Player *player, Failure *failure) {
    bool ok = !player->conduct || !player->process || check_memory(player, failure);
    player->conduct = NULL;
    player->log = NULL;
    if (player->venue->settings->fresh) {
        player_dismiss(player);
    }
    return ok;
}
