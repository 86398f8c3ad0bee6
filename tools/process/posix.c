// Child processes on POSIX systems: our side of each keeper.
#include "tools/process/common.h"

#ifndef _WIN32

#include "base/heap.h"
#include "base/platform.h"
#include "tools/cli/file.h"
#include "tools/process/descendants.h"
#include "tools/process/descriptor.h"
#include "tools/process/supervisor.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>

enum { KILL_WAIT_MS = 5000, REST_POLL_NS = 100000 };

struct Nursery {
    int lifeline[2]; // a socket pair: our end, and the end that all keepers share
    struct sigaction old_child_action;
};

struct Process {
    pid_t id;
    int ends[LIFELINE]; // ours, in the keeper's order; -1 once closed
    Epitaph epitaph;
};

Nursery *nursery_create(Error *error) {
    Nursery *nursery = heap_allocate(1, sizeof *nursery);
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, nursery->lifeline) != 0) {
        error_set(error, "cannot prepare for child processes: %s", strerror(errno));
        free(nursery);
        return NULL;
    }
    // Keepers end when they like, and nobody needs their status.
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_IGN}, &nursery->old_child_action);
    platform_ignore_broken_pipes();
    return nursery;
}

void nursery_destroy(Nursery *nursery) {
    if (nursery) {
        // The keepers read this as our end, and we read the end of the last of them.
        close(nursery->lifeline[1]);
        shutdown(nursery->lifeline[0], SHUT_WR);
        becomes_readable(nursery->lifeline[0], KILL_WAIT_MS);
        close(nursery->lifeline[0]);
        sigaction(SIGCHLD, &nursery->old_child_action, NULL);
        free(nursery);
    }
}

static void process_free(Process *process) {
    for (int i = 0; i < LIFELINE; i++) {
        close_end(&process->ends[i]);
    }
    free(process);
}

static bool open_channels(Process *process, int theirs[KEEPER_DESCRIPTORS]) {
    bool ok = true;
    for (int i = 0; i < LIFELINE; i++) {
        int pair[2] = {-1, -1};
        ok = ok && (i == LINK ? socketpair(AF_UNIX, SOCK_STREAM, 0, pair) : pipe(pair)) == 0;
        process->ends[i] = pair[i == CHILD_INPUT];
        theirs[i] = pair[i != CHILD_INPUT];
        ok = ok && (i == LINK || fcntl(process->ends[i], F_SETFL, O_NONBLOCK) == 0);
    }
    return ok;
}

static Path locate(const char *program, const char *folder) {
    Path here;
    bool anchored = folder && *program != '/' && file_exists(program) && getcwd(here.text, sizeof here.text);
    return path_join(anchored ? here.text : "", program);
}

Process *process_start(Nursery *nursery, char *const *words, const char *folder, Error *error) {
    Path program = locate(words[0], folder);
    Process *process = heap_allocate(1, sizeof *process);
    int theirs[KEEPER_DESCRIPTORS] = {[LIFELINE] = nursery->lifeline[1]};
    pid_t keeper = open_channels(process, theirs) ? fork() : -1;
    if (keeper == 0) {
        keeper_run(theirs, program.text, words, folder);
    }
    Birth birth = {.failure = keeper < 0 ? errno : ECHILD, .in_folder = true};
    for (int i = 0; i < LIFELINE; i++) {
        close_end(&theirs[i]);
    }
    if (keeper > 0 && receive(process->ends[LINK], &birth, sizeof birth) && !birth.failure) {
        process->id = birth.id;
        return process;
    }
    error_set(error, "cannot %s %s: %s", birth.in_folder ? "run" : "enter the folder",
              birth.in_folder ? words[0] : folder, strerror(birth.failure));
    process_free(process);
    return NULL;
}

bool process_write(Process *process, const char *bytes, size_t length) {
    return transmit(process->ends[CHILD_INPUT], bytes, length);
}

static void read_errors(Process *process) {
    char bytes[1 << 16];
    ssize_t count = read(process->ends[CHILD_ERRORS], bytes, sizeof bytes);
    if (count > 0) {
        epitaph_keep_error(&process->epitaph, bytes, (size_t)count);
    } else if (count == 0) {
        close_end(&process->ends[CHILD_ERRORS]);
    }
}

int process_read(Process *process, char *buffer, int capacity, int timeout_ms) {
    struct pollfd requests[] = {{.fd = process->ends[CHILD_OUTPUT], .events = POLLIN},
                                {.fd = process->ends[CHILD_ERRORS], .events = POLLIN},
                                {.fd = process->ends[LINK], .events = POLLIN}};
    if (poll(requests, 3, timeout_ms) <= 0) {
        return 0;
    }
    if (requests[1].revents) {
        read_errors(process);
    }
    ssize_t count = read(process->ends[CHILD_OUTPUT], buffer, (size_t)capacity);
    if (count > 0) {
        return (int)count;
    }
    // A descendant may hold the pipe open after the child has gone; then the keeper's word counts.
    return count == 0 || requests[2].revents ? PROCESS_ENDED : 0;
}

int64_t process_memory(Process *process) {
    return family_memory(process->id);
}

void process_await_rest(Process *process, int timeout_ms) {
    int64_t deadline = platform_now_us() + timeout_ms * INT64_C(1000);
    Family family = family_survey(process->id, true);
    if (!family.visible) {
        rest_blindly(timeout_ms);
    }
    while (family.working && platform_now_us() < deadline) {
        nanosleep(&(struct timespec){.tv_nsec = REST_POLL_NS}, NULL);
        family = family_survey(process->id, true);
    }
}

Epitaph process_stop(Process *process, int grace_ms) {
    int link = process->ends[LINK];
    close_end(&process->ends[CHILD_INPUT]);
    bool exited = becomes_readable(link, grace_ms);
    shutdown(link, SHUT_WR);
    int status = 0;
    if (becomes_readable(link, KILL_WAIT_MS) && receive(link, &status, sizeof status) && exited) {
        snprintf(process->epitaph.cause, sizeof process->epitaph.cause,
                 WIFSIGNALED(status) ? "signal %d" : "exit status %d",
                 WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status));
    }
    read_errors(process);
    Epitaph epitaph = process->epitaph;
    process_free(process);
    return epitaph;
}

#endif
