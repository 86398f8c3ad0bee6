// A Gomocup brain that answers at once and misbehaves on request.
//
//   scripted_engine STYLE [TRICK [REQUEST [AMOUNT]]]
//
// STYLE is `rows` (builds rows of five), `scatter` (seeded random moves), `sharp` (scatters, but makes and
// blocks fives), or a list of moves such as h8i9 to play before scattering. TRICK names an entry of TRICKS.
// It is played at move request number REQUEST of each game, or with 0 at all of them. The ids of its
// processes are appended to the file in $SCRIPTED_IDS. It answers SWAP2BOARD with N stones by the text in
// $SCRIPTED_SWAP2_N, or else with UNKNOWN. `INFO aim N` makes it overlook fives the more often, the further N
// is from 70. Of `INFO unwelcome` it complains at the next move request. $SCRIPTED_VERSION is part of its
// ABOUT.
#include "engine/foul.h"
#include "engine/notation.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// Processes that would otherwise wait for ever end by themselves if a failing test leaves them behind.
enum { LIFETIME_SECONDS = 120, BEST_AIM = 70 };

typedef struct {
    const char *style;
    const char *trick;
    int trick_request;
    int amount;
    Board *board;
    const char *script;
    int games;
    int requests; // in this game
    bool in_swap2;
    int aim;
    bool offended;
    bool dropped_turn;
    Point move;
} Engine;

static void note_id(pid_t id) {
    const char *path = getenv("SCRIPTED_IDS");
    FILE *file = path ? fopen(path, "a") : NULL;
    if (file) {
        fprintf(file, "%d\n", (int)id);
        fclose(file);
    }
}

static _Noreturn void hang(void) {
    sleep(LIFETIME_SECONDS);
    _exit(EXIT_FAILURE);
}

static Point find_five(const Board *board, Colour colour) {
    for (int i = 0; board_count(board, colour, THREAT_FIVE) && i < board->width * board->height; i++) {
        Point point = point_at(i % board->width, i / board->width);
        if (board_wins(board, point, colour) && board_is_legal(board, point)) {
            return point;
        }
    }
    return NO_POINT;
}

static Point choose_move(Engine *engine) {
    const Board *board = engine->board;
    int area = board->width * board->height;
    Point point = NO_POINT;
    if (notation_read_point(&engine->script, &point)) {
        return point;
    }
    if (strcmp(engine->style, "sharp") == 0 && (int)(board->hash % 100) >= abs(engine->aim - BEST_AIM)) {
        point = find_five(board, board->side);
        point = point ? point : find_five(board, opponent(board->side));
    }
    // In rows, Black works upwards from the first and White downwards from the last.
    bool in_rows = strcmp(engine->style, "rows") == 0;
    int start = in_rows ? (board->side == BLACK ? 0 : area - board->width) : (int)(board->hash % area);
    for (int i = start; !point && i < start + 2 * area; i++) {
        Point next = point_at(i % board->width, i / board->width % board->height);
        bool desperate = i >= start + area;
        point = (desperate ? board_is_empty(board, next) : board_is_legal(board, next)) ? next : NO_POINT;
    }
    return point;
}

static void print_move(Engine *engine) {
    printf("%d,%d\n", point_x(engine->move), point_y(engine->move));
}

static void crash(Engine *engine) {
    (void)engine;
    fputs("scripted\ncrash\n", stderr);
    _exit(3);
}

static void die_by_signal(Engine *engine) {
    (void)engine;
    raise(SIGKILL);
}

static void fall_silent(Engine *engine) {
    (void)engine;
    hang();
}

static void pause_ms(int ms) {
    nanosleep(&(struct timespec){ms / 1000, ms % 1000 * 1000000L}, NULL);
}

static void dawdle(Engine *engine) {
    pause_ms(engine->amount);
    print_move(engine);
}

static _Noreturn void flood(FILE *stream, const char *text) {
    alarm(LIFETIME_SECONDS);
    for (;;) {
        fputs(text, stream);
    }
}

static void flood_lines(Engine *engine) {
    (void)engine;
    flood(stdout, "MESSAGE and so on\nand so forth\n");
}

static void flood_one_line(Engine *engine) {
    (void)engine;
    flood(stdout, "1111111111111111");
}

static void flood_errors(Engine *engine) {
    (void)engine;
    flood(stderr, "warning: this goes on for ever\n");
}

static void close_output(Engine *engine) {
    (void)engine;
    close(STDOUT_FILENO);
    hang();
}

static void close_input(Engine *engine) {
    close(STDIN_FILENO);
    print_move(engine);
    fflush(stdout);
    hang();
}

static void play_off_board(Engine *engine) {
    printf("%d,0\n", engine->board->width);
}

static void play_occupied(Engine *engine) {
    engine->move = board_recent_move(engine->board, 1);
    print_move(engine);
    fflush(stdout);
    hang();
}

static void make_noise(Engine *engine) {
    static const char noise[] =
        "a stray line\n\n1,1 is no move\nDEBUG fine\nMESSAGE dep \x0e\0\x7f ev -12\r\n";
    fwrite(noise, 1, sizeof noise - 1, stdout);
    fputs("2,2\n", stderr);
    printf("3,3%2000s\n", "overlong");
    printf(" %d , \x01%d \r\n", point_x(engine->move), point_y(engine->move));
}

static void answer_twice(Engine *engine) {
    print_move(engine);
    print_move(engine);
}

static void suggest(Engine *engine) {
    printf("SUGGEST %d,%d\n", point_x(engine->move), point_y(engine->move));
}

static void evaluate(Engine *engine) {
    printf("MESSAGE eval %d </script><b>] \\ \xFF\nMESSAGE done\n", engine->amount);
    print_move(engine);
}

static void grumble(Engine *engine) {
    fputs("cannot find my book\n", stderr);
    puts("MESSAGE hash failed to grow");
    print_move(engine);
}

static void note_thaw(int signal_number) {
    (void)signal_number;
    close(open("thawed", O_WRONLY | O_CREAT, 0600));
}

static void note_freezing(Engine *engine) {
    signal(SIGCONT, note_thaw);
    print_move(engine);
}

// Under ThreadSanitizer, shadow pages would double the amount.
__attribute__((no_sanitize("thread"))) static void touch_memory(int mebibytes) {
    static volatile char *hoard;
    hoard = malloc((size_t)mebibytes << 20);
    for (size_t i = 0; hoard && i < (size_t)mebibytes << 20; i += 4096) {
        hoard[i] = 1;
    }
}

static void hog(Engine *engine) {
    touch_memory(engine->amount);
    print_move(engine);
}

static void hog_in_child(Engine *engine) {
    if (fork() == 0) {
        touch_memory(engine->amount);
    }
    hang();
}

// One child stays in the process group; the other leaves it, and has a child of its own.
static void leave_children(Engine *engine) {
    int ready[2];
    if (pipe(ready) != 0) {
        _exit(EXIT_FAILURE);
    }
    for (int detached = 0; detached <= 1; detached++) {
        if (fork() == 0) {
            if (detached) {
                setsid();
                fork();
            }
            note_id(getpid());
            close(ready[1]);
            hang();
        }
    }
    close(ready[1]);
    char byte = 0;
    if (read(ready[0], &byte, 1) == 0 && engine->amount) {
        _exit(engine->amount);
    }
    close(ready[0]);
    print_move(engine);
}

static const struct {
    const char *name;
    void (*play)(Engine *engine);
} TRICKS[] = {
    {"crash", crash},
    {"die-by-signal", die_by_signal},
    {"fall-silent", fall_silent},
    {"dawdle", dawdle}, // for AMOUNT ms
    {"flood-lines", flood_lines},
    {"flood-one-line", flood_one_line},
    {"flood-errors", flood_errors},
    {"close-output", close_output},
    {"close-input", close_input},
    {"play-off-board", play_off_board},
    {"play-occupied", play_occupied},
    {"make-noise", make_noise},
    {"answer-twice", answer_twice},
    {"suggest", suggest},
    {"evaluate", evaluate}, // as AMOUNT
    {"grumble", grumble},
    {"note-freezing", note_freezing},   // in the file "thawed"
    {"hog", hog},                       // AMOUNT MiB
    {"hog-in-child", hog_in_child},     // AMOUNT MiB
    {"leave-children", leave_children}, // and then exit with AMOUNT, unless it is 0
    // These act on other commands than a move request.
    {"ignore-end", print_move},
    {"refuse-start", print_move},
    {"greet", print_move},
    {"set-up-slowly", print_move}, // for AMOUNT ms, at INFO rule
    {"drop-turns", print_move},    // the first time that each comes
    {"hide-memory", print_move},
    {"one-game-only", print_move},
};

static bool plays(const Engine *engine, const char *trick) {
    return strcmp(engine->trick, trick) == 0;
}

// The position with which a match tries each engine before its games.
static bool is_on_trial(const Board *board) {
    return board->ply == 8 && board->history[6].point == point_at(3, 0) &&
           board->history[7].point == point_at(3, 4);
}

static void answer(Engine *engine) {
    void (*play)(Engine *) = print_move;
    engine->requests++;
    if (engine->offended) {
        puts("MESSAGE Unknown key UNWELCOME");
        engine->offended = false;
    }
    for (size_t i = 0; i < sizeof TRICKS / sizeof *TRICKS && !is_on_trial(engine->board); i++) {
        if (plays(engine, TRICKS[i].name) &&
            (engine->trick_request == 0 || engine->trick_request == engine->requests)) {
            play = TRICKS[i].play;
        }
    }
    engine->move = choose_move(engine);
    play(engine);
    board_play(engine->board, engine->move);
}

static void start_game(Engine *engine, int size) {
    if (plays(engine, "refuse-start") || (plays(engine, "one-game-only") && engine->games > 0)) {
        puts("ERROR not today");
        return;
    }
    board_reset(engine->board, engine->board->rule, size, size);
    engine->script = engine->style;
    engine->games++;
    engine->requests = 0;
    puts(plays(engine, "greet") ? "OK, ready when you are" : "OK");
}

static int number(const char *text) {
    return (int)strtol(text, NULL, 10);
}

static Point read_point(const char *text) {
    const char *comma = strchr(text, ',');
    return point_at(number(text), comma ? number(comma + 1) : 0);
}

static void answer_swap2(Engine *engine) {
    char name[32];
    snprintf(name, sizeof name, "SCRIPTED_SWAP2_%d", engine->board->ply);
    const char *text = getenv(name);
    puts(text ? text : "UNKNOWN SWAP2BOARD");
}

static void take_info(Engine *engine, char *line) {
    const char *key = text_take_word(&line);
    if (text_equals(key, "rule")) {
        board_reset(engine->board, rule_from_bits(number(line)), engine->board->width, engine->board->height);
    }
    if (text_equals(key, "rule") && plays(engine, "set-up-slowly")) {
        pause_ms(engine->amount);
    }
    engine->aim = text_equals(key, "aim") ? number(line) : engine->aim;
    engine->offended |= text_equals(key, "unwelcome");
}

static void take_turn(Engine *engine, const char *line) {
    engine->dropped_turn = plays(engine, "drop-turns") && !engine->dropped_turn;
    if (engine->dropped_turn) {
        printf("MESSAGE : BAD COMMAND TURN %s IN SEARCH MODE\nMESSAGE : BAD COMMAND TURN %s IN SEARCH MODE\n",
               line, line);
    } else {
        board_play(engine->board, read_point(line));
        answer(engine);
    }
}

// False at END.
static bool obey(Engine *engine, char *line) {
    Board *board = engine->board;
    const char *command = text_take_word(&line);
    if (text_equals(command, "START")) {
        start_game(engine, number(line));
    } else if (text_equals(command, "INFO")) {
        take_info(engine, line);
    } else if (text_equals(command, "TURN")) {
        take_turn(engine, line);
    } else if (text_equals(command, "BOARD") || text_equals(command, "SWAP2BOARD")) {
        board_reset(board, board->rule, board->width, board->height);
        engine->in_swap2 = text_equals(command, "SWAP2BOARD");
    } else if (text_equals(command, "DONE") && engine->in_swap2) {
        answer_swap2(engine);
    } else if (text_equals(command, "BEGIN") || text_equals(command, "DONE")) {
        answer(engine);
    } else if (text_equals(command, "PLAY")) {
        print_move(engine);
    } else if (text_equals(command, "ABOUT")) {
        const char *version = getenv("SCRIPTED_VERSION");
        printf("name=\"scripted\", version=\"%s\"\n", version ? version : "1");
    } else if (strchr(command, ',')) {
        board_play(board, read_point(command));
    }
    fflush(stdout);
    return !text_equals(command, "END");
}

static void *serve(void *argument) {
    Engine *engine = argument;
    char line[256];
    while (engine->board && fgets(line, sizeof line, stdin) && obey(engine, line)) {
    }
    if (plays(engine, "ignore-end")) {
        signal(SIGTERM, SIG_IGN);
        hang();
    }
    board_destroy(engine->board);
    return NULL;
}

static bool shows_memory(void) {
    char text[4096] = "";
    FILE *status = fopen("/proc/self/status", "r");
    if (status) {
        text[fread(text, 1, sizeof text - 1, status)] = '\0';
        fclose(status);
    }
    return strstr(text, "VmRSS") != NULL;
}

static void *serve_hidden(void *engine) {
    while (shows_memory()) {
        pause_ms(1);
    }
    serve(engine);
    _exit(EXIT_SUCCESS);
}

int main(int argc, char **argv) {
    static Engine engine;
    engine = (Engine){.style = argc > 1 ? argv[1] : "scatter",
                      .trick = argc > 2 ? argv[2] : "",
                      .trick_request = argc > 3 ? number(argv[3]) : 0,
                      .amount = argc > 4 ? number(argv[4]) : 0,
                      .aim = BEST_AIM,
                      .board = board_create(RULE_FREESTYLE, MIN_SIDE, MIN_SIDE)};
    engine.script = engine.style;
    note_id(getpid());
    // Linux shows no memory for a process whose first thread has ended. Sanitizers must not see it end.
    pthread_t thread;
    if (plays(&engine, "hide-memory") && pthread_create(&thread, NULL, serve_hidden, &engine) == 0) {
        syscall(SYS_exit, 0);
    }
    serve(&engine);
    return EXIT_SUCCESS;
}
