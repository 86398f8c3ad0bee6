#include "tools/match/entrant.h"

#include "base/heap.h"
#include "base/platform.h"
#include "base/utf8.h"
#include "tools/cli/system.h"
#include "tools/process/paths.h"

#include <stdlib.h>
#include <string.h>

enum { REST_MS = 50, THINKING_US = 1000, UNLIMITED_MS = 2147483647, ABOUT_US = 3000000, MAX_REPEATS = 10 };

struct Entrant {
    Connection connection;
    int64_t idle_since_us;
    int64_t answers; // by this process
    int64_t thought_us;

    // Of the present game.
    bool knows_board; // all but the last move
    int64_t left_us;

    // Of the present question.
    int repeats;
    bool must_repeat;
};

Entrant *entrant_create(MatchShared *shared, int index, const EngineSettings *engine) {
    Entrant *entrant = heap_allocate(1, sizeof *entrant);
    entrant->connection.shared = shared;
    entrant->connection.index = index;
    entrant->connection.engine = engine;
    return entrant;
}

void entrant_destroy(Entrant *entrant) {
    if (entrant) {
        entrant_dismiss(entrant);
        buffer_free(&entrant->connection.request);
        free(entrant);
    }
}

int entrant_engine(const Entrant *entrant) {
    return entrant->connection.index;
}

int64_t entrant_memory(Entrant *entrant) {
    return process_memory(entrant->connection.process);
}

void entrant_dismiss(Entrant *entrant) {
    connection_close(&entrant->connection);
}

static bool launch(Entrant *entrant, Failure *failure) {
    entrant->answers = entrant->thought_us = 0;
    return connection_open(&entrant->connection, failure);
}

static bool send_start(Entrant *entrant, Failure *failure) {
    const MatchSettings *settings = entrant->connection.shared->settings;
    *entrant->connection.complaint = '\0';
    buffer_print(&entrant->connection.request, "START %d\r\n", (int)settings->size);
    Stopwatch watch = stopwatch_start(settings->startup_ms * 1000);
    if (!connection_send(&entrant->connection, failure)) {
        return false;
    }
    Reply reply;
    while (connection_await_reply(&entrant->connection, &watch, &reply, failure)) {
        if (reply.kind == REPLY_OK) {
            return true;
        }
        if (reply.kind == REPLY_ERROR) {
            return connection_fail(&entrant->connection, failure, ENDING_CRASH, "refused the game: %s",
                                   reply.text);
        }
        connection_drop(&entrant->connection, &reply);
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

// Each engine has its own, so that two versions of one do not share what they learn.
static bool add_data_folder(Connection *connection, Failure *failure) {
    const char *out = connection->shared->settings->out;
    char name[32];
    snprintf(name, sizeof name, "%s/%d", out ? "data" : "match-data", connection->index + 1);
    Path folder = path_join(out ? out : "", name);
    Error error;
    if (!folder_create(folder.text, &error)) {
        connection_fail(connection, failure, ENDING_CRASH, "%s", error.text);
        failure->kind = FAILURE_FATAL;
        return false;
    }
    buffer_print(&connection->request, "INFO folder %s\r\n", path_absolute(folder.text).text);
    return true;
}

static bool send_conditions(Entrant *entrant, Failure *failure) {
    const MatchSettings *settings = entrant->connection.shared->settings;
    const Limits *limits = &entrant->connection.engine->limits;
    Buffer *request = &entrant->connection.request;
    add_info(request, "timeout_turn", limits->turn_ms);
    add_info(request, "timeout_match", limits->match_ms);
    add_info(request, "max_memory", limits->memory_mib << 20);
    add_info(request, "game_type", settings->game_type);
    add_info(request, "rule", settings->rule);
    if (settings->data_folders && !add_data_folder(&entrant->connection, failure)) {
        return false;
    }
    add_optional_info(request, "time_increment", limits->increment_ms);
    add_optional_info(request, "max_node", limits->nodes);
    add_optional_info(request, "max_depth", limits->depth);
    add_optional_info(request, "thread_num", limits->threads);
    add_user_info(request, &settings->info);
    add_user_info(request, &entrant->connection.engine->info);
    entrant->idle_since_us = platform_now_us();
    return connection_send(&entrant->connection, failure);
}

// An engine that answers at once has no search thread or table to wait for, and waiting would take longer
// than its moves.
static bool may_be_busy(const Entrant *entrant) {
    return entrant->thought_us >= entrant->answers * THINKING_US;
}

// Embryo drops a command that comes just after its move, and says so.
static bool tells_of_dropping(const Reply *reply, const char *command) {
    const char *rest = reply->kind == REPLY_MESSAGE ? strstr(reply->text, "BAD COMMAND ") : NULL;
    return rest && text_begins_with(rest + strlen("BAD COMMAND "), command);
}

// `about` stays as it is if the engine does not know the command.
static bool ask_about(Entrant *entrant, int64_t allowed_us, char about[ABOUT_CAPACITY], Failure *failure) {
    Connection *connection = &entrant->connection;
    Stopwatch watch = stopwatch_start(allowed_us);
    Reply reply = {.kind = REPLY_BLANK};
    for (bool asked = false; reply.kind != REPLY_UNKNOWN && reply.kind != REPLY_ERROR;) {
        if (!asked) {
            buffer_add(&connection->request, "ABOUT\r\n");
        }
        if ((!asked && !connection_send(connection, failure)) ||
            !connection_await_reply(connection, &watch, &reply, failure)) {
            return false;
        }
        if (reply.kind == REPLY_STRAY && strstr(reply.text, "=\"")) {
            utf8_copy(about, ABOUT_CAPACITY, reply.text);
            return true;
        }
        asked = !tells_of_dropping(&reply, "ABOUT");
        if (!asked) {
            system_sleep_ms(REST_MS);
        } else if (reply.kind == REPLY_MESSAGE || reply.kind == REPLY_STRAY) {
            connection_drop(connection, &reply);
        }
    }
    return true;
}

// Waits until the engine has dealt with all that it was sent, where it has shown that it answers ABOUT.
static bool catch_up(Entrant *entrant, Failure *failure) {
    const MatchShared *shared = entrant->connection.shared;
    char about[ABOUT_CAPACITY];
    return !*shared->identities[entrant->connection.index].about ||
           ask_about(entrant, shared->settings->startup_ms * 1000, about, failure);
}

bool entrant_begin_game(Entrant *entrant, Conduct *conduct, Buffer *log, Failure *failure) {
    entrant->connection.conduct = conduct;
    entrant->connection.log = log;
    entrant->knows_board = false;
    entrant->left_us = entrant->connection.engine->limits.match_ms * 1000;
    connection_set_frozen(&entrant->connection, false);
    // The protocol does not promise a second game from one process, so only a new one can be at fault.
    if (!entrant->connection.process || !send_start(entrant, failure)) {
        *conduct = (Conduct){0};
        if (!launch(entrant, failure) || !send_start(entrant, failure)) {
            return false;
        }
    }
    // Some engines take seconds to set up their tables. Only a league charges that to the first move.
    bool waits = may_be_busy(entrant) && !entrant->connection.shared->settings->freeze;
    bool sent = send_conditions(entrant, failure) && (!waits || catch_up(entrant, failure));
    connection_set_frozen(&entrant->connection, true);
    return sent;
}

// Some engines lose a command that comes while their search thread is still winding up or down.
static void let_rest(Entrant *entrant) {
    int64_t rested_ms = (platform_now_us() - entrant->idle_since_us) / 1000;
    if (may_be_busy(entrant) && rested_ms < REST_MS) {
        process_await_rest(entrant->connection.process, REST_MS - (int)rested_ms);
    }
}

static void add_point(Buffer *request, const char *before, Point point, const char *after) {
    buffer_add(request, before);
    buffer_add_integer(request, point_x(point));
    buffer_add_char(request, ',');
    buffer_add_integer(request, point_y(point));
    buffer_add(request, after);
}

static void add_time_left(Entrant *entrant) {
    int64_t left_ms = entrant->connection.engine->limits.match_ms ? entrant->left_us / 1000 : UNLIMITED_MS;
    add_info(&entrant->connection.request, "time_left",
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

static void add_question(Entrant *entrant, const Record *record, bool swap2) {
    Buffer *request = &entrant->connection.request;
    if (swap2) {
        add_block(request, "SWAP2BOARD\r\n", record, entrant->connection.engine->swap2_fields);
    } else if (entrant->knows_board) {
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

static bool await_answer(Entrant *entrant, bool swap2, Stopwatch *watch, Answer *answer, Failure *failure) {
    Reply reply;
    while (connection_await_reply(&entrant->connection, watch, &reply, failure)) {
        if (tells_of_dropping(&reply, "TURN") && entrant->repeats < MAX_REPEATS) {
            entrant->repeats++;
            entrant->must_repeat = true;
            return true;
        }
        if (reply.kind == REPLY_MOVE || (swap2 && reply.kind == REPLY_SWAP2)) {
            answer->stones = reply.stones;
            return true;
        }
        if (swap2 && reply.kind == REPLY_UNKNOWN) {
            return connection_fail(&entrant->connection, failure, ENDING_CRASH, "does not play Swap2: %s",
                                   reply.text);
        }
        if (reply.kind == REPLY_SUGGESTION) {
            buffer_print(&entrant->connection.request, "PLAY %ld,%ld\r\n", reply.stones.at[0].x,
                         reply.stones.at[0].y);
            if (!connection_send(&entrant->connection, failure)) {
                return false;
            }
        } else {
            note_remark(&answer->move, &reply);
            connection_drop(&entrant->connection, &reply);
        }
    }
    return false;
}

// Starts the watch when the question goes out.
static bool put_question(Entrant *entrant, const Record *record, bool swap2, Stopwatch *watch, Answer *answer,
                         Failure *failure) {
    connection_set_frozen(&entrant->connection, false);
    entrant->repeats = 0;
    bool ok = true;
    do {
        let_rest(entrant);
        connection_drop_early_output(&entrant->connection);
        add_time_left(entrant);
        add_question(entrant, record, swap2);
        *answer = (Answer){0};
        *watch = stopwatch_start(watch->allowed_us);
        entrant->must_repeat = false;
        ok = connection_send(&entrant->connection, failure) &&
             await_answer(entrant, swap2, watch, answer, failure);
        if (entrant->must_repeat) {
            system_sleep_ms(REST_MS * entrant->repeats);
            ok = catch_up(entrant, failure);
        }
    } while (ok && entrant->must_repeat);
    return ok;
}

static bool ask(Entrant *entrant, const Record *record, bool swap2, Answer *answer, Failure *failure) {
    const Limits *limits = &entrant->connection.engine->limits;
    int64_t due_us = limits->turn_ms * 1000;
    if (limits->match_ms && entrant->left_us < due_us) {
        due_us = entrant->left_us;
    }
    Stopwatch watch = {.allowed_us = due_us + entrant->connection.shared->settings->tolerance_ms * 1000};
    if (!put_question(entrant, record, swap2, &watch, answer, failure)) {
        return false;
    }
    connection_set_frozen(&entrant->connection, true);
    int64_t spent_us = stopwatch_elapsed(&watch);
    answer->move.time_ms = (int)((spent_us + 500) / 1000);
    entrant->connection.conduct->late_moves += spent_us > due_us;
    entrant->left_us += limits->increment_ms * 1000 - spent_us;
    entrant->knows_board = !swap2;
    entrant->idle_since_us = watch.now_us;
    entrant->answers++;
    entrant->thought_us += spent_us;
    return true;
}

bool entrant_move(Entrant *entrant, const Record *record, Answer *answer, Failure *failure) {
    return ask(entrant, record, false, answer, failure);
}

bool entrant_swap2(Entrant *entrant, const Record *record, Answer *answer, Failure *failure) {
    return ask(entrant, record, true, answer, failure);
}

bool entrant_interview(Entrant *entrant, const Record *record, char about[ABOUT_CAPACITY], Failure *failure) {
    Connection *connection = &entrant->connection;
    const MatchSettings *settings = connection->shared->settings;
    Stopwatch watch = {.allowed_us = settings->startup_ms * 1000};
    Answer answer;
    bool answered = put_question(entrant, record, false, &watch, &answer, failure);
    connection_read_errors(connection);
    if (*connection->rejection && !settings->ignore_complaints) {
        connection_fail(connection, failure, ENDING_CRASH, "%s", connection->rejection);
        failure->kind = FAILURE_FATAL;
        return false;
    }
    if (answered) {
        let_rest(entrant);
    }
    return answered && ask_about(entrant, ABOUT_US, about, failure);
}

bool entrant_end_game(Entrant *entrant, Failure *failure) {
    if (entrant->connection.conduct) {
        connection_read_errors(&entrant->connection);
    }
    bool ok = !entrant->connection.conduct || !entrant->connection.process ||
              connection_check_memory(&entrant->connection, failure);
    entrant->connection.conduct = NULL;
    entrant->connection.log = NULL;
    if (entrant->connection.shared->settings->fresh) {
        entrant_dismiss(entrant);
    }
    return ok;
}
