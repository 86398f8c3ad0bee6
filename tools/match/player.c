#include "tools/match/player.h"

#include "base/heap.h"
#include "base/platform.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { REST_MS = 50, THINKING_US = 1000, UNLIMITED_MS = 2147483647 };

struct Player {
    Connection connection;
    int64_t idle_since_us;
    int64_t answers; // by this process
    int64_t thought_us;

    // Of the present game.
    bool knows_board; // all but the last move
    int64_t left_us;
};

Player *player_create(const Venue *venue, int engine) {
    Player *player = heap_allocate(1, sizeof *player);
    player->connection.venue = venue;
    player->connection.engine = &venue->settings->engines[engine];
    return player;
}

void player_destroy(Player *player) {
    if (player) {
        player_dismiss(player);
        buffer_free(&player->connection.request);
        free(player);
    }
}

int player_engine(const Player *player) {
    return (int)(player->connection.engine - player->connection.venue->settings->engines);
}

void player_dismiss(Player *player) {
    connection_close(&player->connection);
}

static bool launch(Player *player, Failure *failure) {
    player->answers = player->thought_us = 0;
    return connection_open(&player->connection, failure);
}

static bool send_start(Player *player, Failure *failure) {
    const MatchSettings *settings = player->connection.venue->settings;
    *player->connection.complaint = '\0';
    buffer_print(&player->connection.request, "START %d\r\n", (int)settings->size);
    Stopwatch watch = stopwatch_start(settings->startup_ms * 1000);
    if (!connection_send(&player->connection, failure)) {
        return false;
    }
    Reply reply;
    while (connection_await_reply(&player->connection, &watch, &reply, failure)) {
        if (reply.kind == REPLY_OK) {
            return true;
        }
        if (reply.kind == REPLY_ERROR) {
            return connection_fail(&player->connection, failure, ENDING_CRASH, "refused the game: %s",
                                   reply.text);
        }
        connection_drop(&player->connection, &reply);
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
    const Limits *limits = &player->connection.engine->limits;
    Buffer *request = &player->connection.request;
    add_info(request, "timeout_turn", limits->turn_ms);
    add_info(request, "timeout_match", limits->match_ms);
    add_info(request, "max_memory", limits->memory_mib << 20);
    add_info(request, "game_type", 1);
    add_info(request, "rule", player->connection.venue->settings->rule);
    add_optional_info(request, "time_increment", limits->increment_ms);
    add_optional_info(request, "max_node", limits->nodes);
    add_optional_info(request, "max_depth", limits->depth);
    add_optional_info(request, "thread_num", limits->threads);
    add_user_info(request, &player->connection.venue->settings->info);
    add_user_info(request, &player->connection.engine->info);
    player->idle_since_us = platform_now_us();
    return connection_send(&player->connection, failure);
}

bool player_begin_game(Player *player, Conduct *conduct, Buffer *log, Failure *failure) {
    player->connection.conduct = conduct;
    player->connection.log = log;
    player->knows_board = false;
    player->left_us = player->connection.engine->limits.match_ms * 1000;
    // The protocol does not promise a second game from one process, so only a new one can be at fault.
    if (!player->connection.process || !send_start(player, failure)) {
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
        process_await_rest(player->connection.process, REST_MS - (int)rested_ms);
    }
}

static void add_point(Buffer *request, const char *before, Point point, const char *after) {
    buffer_add(request, before);
    buffer_add_integer(request, point_x(point));
    buffer_add_char(request, ',');
    buffer_add_integer(request, point_y(point));
    buffer_add(request, after);
}

static void add_time_left(Player *player) {
    int64_t left_ms = player->connection.engine->limits.match_ms ? player->left_us / 1000 : UNLIMITED_MS;
    add_info(&player->connection.request, "time_left",
             left_ms < 0              ? 0
             : left_ms > UNLIMITED_MS ? UNLIMITED_MS
                                      : left_ms);
}

static void add_block(Buffer *request, const char *command, const Record *record, bool with_fields) {
    buffer_add(request, command);
    for (int i = 0; i < record->move_count; i++) {
        add_point(request, "", record->moves[i].point,
                  !with_fields                   ? "\r\n"
                  : (record->move_count - i) % 2 ? ",2\r\n"
                                                 : ",1\r\n");
    }
    buffer_add(request, "DONE\r\n");
}

static void add_question(Player *player, const Record *record, bool swap2) {
    Buffer *request = &player->connection.request;
    if (swap2) {
        add_block(request, "SWAP2BOARD\r\n", record, player->connection.engine->swap2_fields);
    } else if (player->knows_board) {
        add_point(request, "TURN ", record->moves[record->move_count - 1].point, "\r\n");
    } else if (record->move_count == 0) {
        buffer_add(request, "BEGIN\r\n");
    } else {
        add_block(request, "BOARD\r\n", record, true);
    }
}

// Keeps the last evaluation, and the message that came with it or else the last message.
static void note_remark(RecordedMove *move, const Reply *reply) {
    bool evaluates = reply->evaluation.kind != ASSESSMENT_NONE;
    if (reply->kind == REPLY_MESSAGE &&
        (evaluates || move->evaluation.kind == ASSESSMENT_NONE || !*move->comment)) {
        utf8_copy(move->comment, sizeof move->comment, reply->text);
    }
    if (evaluates) {
        move->evaluation = reply->evaluation;
    }
}

static bool await_answer(Player *player, bool swap2, Stopwatch *watch, Answer *answer, Failure *failure) {
    Reply reply;
    while (connection_await_reply(&player->connection, watch, &reply, failure)) {
        if (reply.kind == REPLY_MOVE || (swap2 && reply.kind == REPLY_SWAP2)) {
            answer->stones = reply.stones;
            return true;
        }
        if (swap2 && reply.kind == REPLY_UNKNOWN) {
            return connection_fail(&player->connection, failure, ENDING_CRASH, "does not play Swap2: %s",
                                   reply.text);
        }
        if (reply.kind == REPLY_SUGGESTION) {
            buffer_print(&player->connection.request, "PLAY %ld,%ld\r\n", reply.stones.at[0].x,
                         reply.stones.at[0].y);
            if (!connection_send(&player->connection, failure)) {
                return false;
            }
        } else {
            note_remark(&answer->move, &reply);
            connection_drop(&player->connection, &reply);
        }
    }
    return false;
}

static bool ask(Player *player, const Record *record, bool swap2, Answer *answer, Failure *failure) {
    const Limits *limits = &player->connection.engine->limits;
    int64_t due_us = limits->turn_ms * 1000;
    if (limits->match_ms && player->left_us < due_us) {
        due_us = player->left_us;
    }
    let_rest(player);
    connection_drop_early_output(&player->connection);
    add_time_left(player);
    add_question(player, record, swap2);
    *answer = (Answer){0};
    Stopwatch watch = stopwatch_start(due_us + player->connection.venue->settings->tolerance_ms * 1000);
    if (!connection_send(&player->connection, failure) ||
        !await_answer(player, swap2, &watch, answer, failure)) {
        return false;
    }
    int64_t spent_us = stopwatch_elapsed(&watch);
    answer->move.time_ms = (int)((spent_us + 500) / 1000);
    player->connection.conduct->late_moves += spent_us > due_us;
    player->left_us += limits->increment_ms * 1000 - spent_us;
    player->knows_board = !swap2;
    player->idle_since_us = watch.now_us;
    player->answers++;
    player->thought_us += spent_us;
    return true;
}

bool player_move(Player *player, const Record *record, Answer *answer, Failure *failure) {
    return ask(player, record, false, answer, failure);
}

bool player_swap2(Player *player, const Record *record, Answer *answer, Failure *failure) {
    return ask(player, record, true, answer, failure);
}

bool player_end_game(Player *player, Failure *failure) {
    bool ok = !player->connection.conduct || !player->connection.process ||
              connection_check_memory(&player->connection, failure);
    player->connection.conduct = NULL;
    player->connection.log = NULL;
    if (player->connection.venue->settings->fresh) {
        player_dismiss(player);
    }
    return ok;
}
