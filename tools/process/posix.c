// Child processes on POSIX systems: our side of each supervisor.
#include "tools/process/common.h"

#ifndef _WIN32

#include "base/file.h"
#include "base/heap.h"
#include "base/platform.h"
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

struct ProcessGroup {
    int lifeline[2]; // a socket pair: our end, and the end that all supervisors share
    struct sigaction old_child_action;
};

struct Process {
    pid_t id;
    int ends[LIFELINE]; // ours, in the supervisor's order; -1 once closed
    ExitStatus exit_status;
};

ProcessGroup *process_group_create(Error *error) {
    ProcessGroup *group = heap_allocate(1, sizeof *group);
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, group->lifeline) != 0) {
        error_set(error, "cannot prepare for child processes: %s", strerror(errno));
        free(group);
        return NULL;
    }
    // Supervisors end when they like, and nobody needs their status.
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_IGN}, &group->old_child_action);
    platform_ignore_broken_pipes();
    return group;
}

void process_group_destroy(ProcessGroup *group) {
    if (group) {
        // The supervisors read this as our end, and we read the end of the last of them.
        close(group->lifeline[1]);
        shutdown(group->lifeline[0], SHUT_WR);
        becomes_readable(group->lifeline[0], KILL_WAIT_MS);
        close(group->lifeline[0]);
        sigaction(SIGCHLD, &group->old_child_action, NULL);
        free(group);
    }
}

static void process_free(Process *process) {
    for (int i = 0; i < LIFELINE; i++) {
        close_end(&process->ends[i]);
    }
    free(process);
}

static bool open_channels(Process *process, int theirs[SUPERVISOR_DESCRIPTORS]) {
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

Process *process_start(ProcessGroup *group, char *const *words, const char *folder, Error *error) {
    Path program = locate(words[0], folder);
    Process *process = heap_allocate(1, sizeof *process);
    int theirs[SUPERVISOR_DESCRIPTORS] = {[LIFELINE] = group->lifeline[1]};
    pid_t supervisor = open_channels(process, theirs) ? fork() : -1;
    if (supervisor == 0) {
        supervisor_run(theirs, program.text, words, folder);
    }
    SpawnResult spawn = {.failure = supervisor < 0 ? errno : ECHILD, .in_folder = true};
    for (int i = 0; i < LIFELINE; i++) {
        close_end(&theirs[i]);
    }
    if (supervisor > 0 && receive(process->ends[LINK], &spawn, sizeof spawn) && !spawn.failure) {
        process->id = spawn.id;
        return process;
    }
    error_set(error, "cannot %s %s: %s", spawn.in_folder ? "run" : "enter the folder",
              spawn.in_folder ? words[0] : folder, strerror(spawn.failure));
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
        exit_status_keep_error(&process->exit_status, bytes, (size_t)count);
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
    // A descendant may hold the pipe open after the child has gone; then the supervisor's word counts.
    return count == 0 || requests[2].revents ? PROCESS_ENDED : 0;
}

int64_t process_memory(Process *process) {
    return process_tree_memory(process->id);
}

void process_set_frozen(Process *process, bool frozen) {
    // Once the supervisor has reported its end, the id may be another's.
    if (!becomes_readable(process->ends[LINK], 0)) {
        kill(-process->id, frozen ? SIGSTOP : SIGCONT);
    }
}

const char *process_errors(const Process *process) {
    return process->exit_status.last_error;
}

void process_await_rest(Process *process, int timeout_ms) {
    int64_t deadline = platform_now_us() + timeout_ms * INT64_C(1000);
    ProcessTree tree = process_tree_read(process->id, true);
    if (!tree.visible) {
        rest_blindly(timeout_ms);
    }
    while (tree.working && platform_now_us() < deadline) {
        nanosleep(&(struct timespec){.tv_nsec = REST_POLL_NS}, NULL);
        tree = process_tree_read(process->id, true);
    }
}

ExitStatus process_stop(Process *process, int grace_ms) {
    int link = process->ends[LINK];
    close_end(&process->ends[CHILD_INPUT]);
    bool exited = becomes_readable(link, grace_ms);
    shutdown(link, SHUT_WR);
    int status = 0;
    if (becomes_readable(link, KILL_WAIT_MS) && receive(link, &status, sizeof status) && exited) {
        snprintf(process->exit_status.cause, sizeof process->exit_status.cause,
                 WIFSIGNALED(status) ? "signal %d" : "exit status %d",
                 WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status));
    }
    read_errors(process);
    ExitStatus exit_status = process->exit_status;
    process_free(process);
    return exit_status;
}

#endif
