// The supervisor is a fork of a threaded program, so it may not allocate or take locks.
#include "tools/process/supervisor.h"

#ifndef _WIN32

#include "tools/process/descendants.h"
#include "tools/process/descriptor.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

enum { SUPERVISOR_POLL_MS = 100 };

static void keep_only(const int descriptors[SUPERVISOR_DESCRIPTORS]) {
    int moved[SUPERVISOR_DESCRIPTORS];
    for (int i = 0; i < SUPERVISOR_DESCRIPTORS; i++) {
        moved[i] = fcntl(descriptors[i], F_DUPFD, SUPERVISOR_DESCRIPTORS);
    }
    for (int i = 0; i < SUPERVISOR_DESCRIPTORS; i++) {
        dup2(moved[i], i);
    }
#ifdef SYS_close_range
    if (syscall(SYS_close_range, SUPERVISOR_DESCRIPTORS, ~0U, 0) == 0) {
        return;
    }
#endif
    for (int descriptor = SUPERVISOR_DESCRIPTORS; descriptor < 1 << 13; descriptor++) {
        close(descriptor);
    }
}

static void wake_up(int signal_number) {
    (void)signal_number;
}

static void become_supervisor(void) {
    // Out of reach of Ctrl-C, and of a kill that is aimed at our whole group.
    setpgid(0, 0);
    sigset_t signals;
    sigfillset(&signals);
    sigdelset(&signals, SIGCHLD);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake_up, .sa_flags = SA_RESTART}, NULL);
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, "supervisor");
#endif
}

static _Noreturn void become_child(const char *program, char *const *words, const char *folder, int report) {
    setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    close(LINK);
    close(LIFELINE);
    fcntl(report, F_SETFD, FD_CLOEXEC);

    SpawnResult spawn = {.in_folder = !folder || chdir(folder) == 0};
    if (spawn.in_folder && execvp(program, words) < 0 && errno == ENOENT) {
        execv(program, words);
    }
    spawn.failure = errno;
    transmit(report, &spawn, sizeof spawn);
    _exit(EXIT_FAILURE);
}

static SpawnResult give_birth(const char *program, char *const *words, const char *folder) {
    int report[2];
    pid_t id = pipe(report) == 0 ? fork() : -1;
    if (id < 0) {
        return (SpawnResult){.failure = errno, .in_folder = true};
    }
    if (id == 0) {
        become_child(program, words, folder, report[1]);
    }
    close(report[1]);
    SpawnResult spawn = {0};
    receive(report[0], &spawn, sizeof spawn);
    spawn.id = id;
    return spawn;
}

// Reaps orphans, but leaves the child a zombie: that keeps its id, which is also its group's, from reuse.
static bool has_exited(pid_t child) {
    for (;;) {
        siginfo_t exited = {0};
        waitid(P_ALL, 0, &exited, WEXITED | WNOHANG | WNOWAIT);
        if (exited.si_pid == 0 || exited.si_pid == child) {
            return exited.si_pid == child;
        }
        waitpid(exited.si_pid, NULL, 0);
    }
}

static void watch_child(pid_t child) {
    while (!has_exited(child) && !becomes_readable(LINK, SUPERVISOR_POLL_MS)) {
    }
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    transmit(LINK, &status, sizeof status);
}

static bool has_orphans(void) {
    pid_t reaped = 0;
    do {
        reaped = waitpid(-1, NULL, WNOHANG);
    } while (reaped > 0);
    return reaped == 0;
}

// Each death hands us that orphan's own children, so this goes on until there are none.
static void kill_orphans(void) {
    bool killed = true;
    while (killed && has_orphans()) {
        ProcessTree orphans = process_tree_of_children();
        killed = false;
        for (int i = 0; i < orphans.count; i++) {
            killed |= kill(orphans.members[i], SIGKILL) == 0;
        }
        poll(NULL, 0, 1);
    }
}

_Noreturn void supervisor_run(const int descriptors[SUPERVISOR_DESCRIPTORS], const char *program,
                              char *const *words, const char *folder) {
    keep_only(descriptors);
    become_supervisor();
    SpawnResult spawn = give_birth(program, words, folder);
    close(CHILD_INPUT);
    close(CHILD_OUTPUT);
    close(CHILD_ERRORS);
    transmit(LINK, &spawn, sizeof spawn);
    if (spawn.id > 0) {
        watch_child(spawn.id);
    }
    while (has_orphans() && !becomes_readable(LIFELINE, SUPERVISOR_POLL_MS)) {
    }
    kill_orphans();
    _exit(EXIT_SUCCESS);
}

#endif
