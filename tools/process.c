#include "tools/process.h"

#include "engine/buffer.h"
#include "engine/heap.h"
#include "engine/platform.h"
#include "tools/file.h"
#include "tools/system.h"

#include <stdlib.h>
#include <string.h>

// Where the system does not show whether threads have work, a short wait has to do.
enum { BLIND_REST_MS = 2 };

static void keep_error_output(Epitaph *epitaph, const char *bytes, size_t length) {
    char *kept = epitaph->last_error;
    size_t room = sizeof epitaph->last_error - 1;
    size_t fresh = length < room ? length : room;
    size_t old = strlen(kept);
    size_t dropped = old + fresh > room ? old + fresh - room : 0;
    memmove(kept, kept + dropped, old - dropped);
    memcpy(kept + old - dropped, bytes + length - fresh, fresh);
    kept[old - dropped + fresh] = '\0';
}

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

#ifdef _WIN32

#include <windows.h>

#include <psapi.h>

enum { PIPE_BYTES = 1 << 16, MAX_FAMILY = 64, KILL_WAIT_MS = 5000 };

// Each process has a job object, which ends its members when its handle is closed.
struct Nursery {
    Monitor *launch; // one at a time, or a child would inherit the pipes meant for another
    unsigned launched;
};

struct Process {
    HANDLE job;
    HANDLE handle;
    HANDLE input;
    HANDLE output;
    HANDLE errors;
    OVERLAPPED reading;
    Epitaph epitaph;
};

Nursery *nursery_create(Error *error) {
    (void)error;
    // Children inherit this mode, so that a crash opens no dialog.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    Nursery *nursery = heap_allocate(1, sizeof *nursery);
    nursery->launch = heap_require(monitor_create());
    return nursery;
}

void nursery_destroy(Nursery *nursery) {
    if (nursery) {
        monitor_destroy(nursery->launch);
        free(nursery);
    }
}

static void close_handles(const HANDLE *handles, int count) {
    for (int i = 0; i < count; i++) {
        if (handles[i] && handles[i] != INVALID_HANDLE_VALUE) {
            CloseHandle(handles[i]);
        }
    }
}

static void process_free(Process *process) {
    HANDLE handles[] = {process->job,    process->handle, process->input,
                        process->output, process->errors, process->reading.hEvent};
    close_handles(handles, sizeof handles / sizeof *handles);
    free(process);
}

// Quotes a word so that the C runtime of the child reads it back unchanged.
static void add_word(Buffer *line, const char *word) {
    buffer_add(line, line->length ? " " : "");
    if (*word && !strpbrk(word, " \"")) {
        buffer_add(line, word);
        return;
    }
    buffer_add_char(line, '"');
    for (; *word; word++) {
        char after_backslashes = word[strspn(word, "\\")];
        if (after_backslashes == '"' || after_backslashes == '\0') {
            buffer_add_char(line, '\\');
        }
        buffer_add_char(line, *word);
    }
    buffer_add_char(line, '"');
}

static wchar_t *join_words(char *const *words, const char *folder) {
    Path program = path_join("", words[0]);
    if (folder && !file_exists(program.text) && file_exists(path_join(folder, words[0]).text)) {
        program = path_join(folder, words[0]);
    }
    for (char *slash = strchr(program.text, '/'); slash; slash = strchr(slash, '/')) {
        *slash = '\\';
    }
    Buffer line = {0};
    add_word(&line, program.text);
    while (*++words) {
        add_word(&line, *words);
    }
    wchar_t *wide = system_widen(buffer_text(&line));
    buffer_free(&line);
    return wide;
}

// Only a named pipe can be read with a time limit.
static bool open_pipes(Nursery *nursery, Process *process, HANDLE theirs[3]) {
    char name[64];
    snprintf(name, sizeof name, "\\\\.\\pipe\\sente-%lu-%u", GetCurrentProcessId(), nursery->launched++);
    process->output =
        CreateNamedPipeA(name, PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                         PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BYTES, PIPE_BYTES, 0, NULL);
    theirs[1] = CreateFileA(name, GENERIC_WRITE | FILE_READ_ATTRIBUTES, 0, NULL, OPEN_EXISTING, 0, NULL);
    process->reading.hEvent = CreateEventA(NULL, TRUE, FALSE, NULL);
    DWORD never_wait = PIPE_NOWAIT;
    bool ok = process->output != INVALID_HANDLE_VALUE && process->reading.hEvent &&
              CreatePipe(&theirs[0], &process->input, NULL, PIPE_BYTES) &&
              CreatePipe(&process->errors, &theirs[2], NULL, PIPE_BYTES) &&
              SetNamedPipeHandleState(process->input, &never_wait, NULL, NULL);
    for (int i = 0; i < 3; i++) {
        ok = ok && SetHandleInformation(theirs[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    }
    return ok;
}

static bool create_job(Process *process) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    process->job = CreateJobObjectA(NULL, NULL);
    return process->job &&
           SetInformationJobObject(process->job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

// The process starts suspended, so that it is in the job before it can have children.
static bool launch(Process *process, wchar_t *line, const wchar_t *folder, const HANDLE theirs[3]) {
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = theirs[0],
                            .hStdOutput = theirs[1],
                            .hStdError = theirs[2]};
    PROCESS_INFORMATION created;
    if (!CreateProcessW(NULL, line, NULL, NULL, TRUE, CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, NULL,
                        folder, &startup, &created)) {
        return false;
    }
    process->handle = created.hProcess;
    bool ok = AssignProcessToJobObject(process->job, process->handle);
    if (ok) {
        ResumeThread(created.hThread);
    } else {
        TerminateProcess(process->handle, EXIT_FAILURE);
    }
    CloseHandle(created.hThread);
    return ok;
}

static void describe_failure(const char *program, Error *error) {
    DWORD code = GetLastError();
    char cause[256] = "";
    FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, code, 0, cause,
                   sizeof cause, NULL);
    error_set(error, "cannot run %s: %s (error %lu)", program, text_trim(cause), code);
}

Process *process_start(Nursery *nursery, char *const *words, const char *folder, Error *error) {
    Process *process = heap_allocate(1, sizeof *process);
    wchar_t *line = join_words(words, folder);
    wchar_t *wide_folder = folder ? system_widen(folder) : NULL;
    HANDLE theirs[3] = {0};

    monitor_enter(nursery->launch);
    if (!open_pipes(nursery, process, theirs) || !create_job(process) ||
        !launch(process, line, wide_folder, theirs)) {
        describe_failure(words[0], error);
        process_free(process);
        process = NULL;
    }
    close_handles(theirs, 3);
    monitor_leave(nursery->launch);

    free(line);
    free(wide_folder);
    return process;
}

bool process_write(Process *process, const char *bytes, size_t length) {
    DWORD count = 0;
    return WriteFile(process->input, bytes, (DWORD)length, &count, NULL) && count == length;
}

static void read_errors(Process *process) {
    char bytes[PIPE_BYTES];
    DWORD count = 0;
    if (PeekNamedPipe(process->errors, NULL, 0, NULL, &count, NULL) && count > 0 &&
        ReadFile(process->errors, bytes, sizeof bytes, &count, NULL)) {
        keep_error_output(&process->epitaph, bytes, count);
    }
}

int process_read(Process *process, char *buffer, int capacity, int timeout_ms) {
    read_errors(process);
    bool exited = false;
    if (!ReadFile(process->output, buffer, (DWORD)capacity, NULL, &process->reading)) {
        if (GetLastError() != ERROR_IO_PENDING) {
            return PROCESS_ENDED;
        }
        HANDLE events[] = {process->reading.hEvent, process->handle};
        DWORD woken_by = WaitForMultipleObjects(2, events, FALSE, (DWORD)timeout_ms);
        exited = woken_by == WAIT_OBJECT_0 + 1;
        if (woken_by != WAIT_OBJECT_0) {
            CancelIo(process->output);
        }
    }
    DWORD count = 0;
    if (GetOverlappedResult(process->output, &process->reading, &count, TRUE)) {
        return (int)count;
    }
    return GetLastError() == ERROR_OPERATION_ABORTED && !exited ? 0 : PROCESS_ENDED;
}

int64_t process_memory(Process *process) {
    struct {
        JOBOBJECT_BASIC_PROCESS_ID_LIST list;
        ULONG_PTR more[MAX_FAMILY];
    } family = {0};
    QueryInformationJobObject(process->job, JobObjectBasicProcessIdList, &family, sizeof family, NULL);
    const ULONG_PTR *ids = family.list.ProcessIdList;
    int64_t sum = 0;
    int64_t peak = 0;
    for (DWORD i = 0; i < family.list.NumberOfProcessIdsInList; i++) {
        HANDLE member = OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, FALSE, (DWORD)ids[i]);
        PROCESS_MEMORY_COUNTERS counters;
        if (member && GetProcessMemoryInfo(member, &counters, sizeof counters)) {
            sum += (int64_t)counters.WorkingSetSize;
            peak = larger(peak, (int64_t)counters.PeakWorkingSetSize);
        }
        close_handles(&member, 1);
    }
    return larger(sum, peak);
}

void process_await_rest(Process *process, int timeout_ms) {
    (void)process;
    system_sleep_ms(timeout_ms < BLIND_REST_MS ? timeout_ms : BLIND_REST_MS);
}

Epitaph process_stop(Process *process, int grace_ms) {
    CloseHandle(process->input);
    process->input = NULL;
    DWORD status = 0;
    if (WaitForSingleObject(process->handle, (DWORD)grace_ms) == WAIT_OBJECT_0 &&
        GetExitCodeProcess(process->handle, &status)) {
        snprintf(process->epitaph.cause, sizeof process->epitaph.cause,
                 status > 0xFFFF ? "exception 0x%lX" : "exit status %lu", status);
    }
    TerminateJobObject(process->job, EXIT_FAILURE);
    WaitForSingleObject(process->handle, KILL_WAIT_MS);
    read_errors(process);
    Epitaph epitaph = process->epitaph;
    process_free(process);
    return epitaph;
}

#else

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

// Between us and each child stands a keeper: a small fork that survives us, even if we are killed, and then
// clears up. It inherits the child's orphans, so none can slip away. These are its descriptors.
enum { CHILD_INPUT, CHILD_OUTPUT, CHILD_ERRORS, LINK, LIFELINE, KEEPER_DESCRIPTORS };

enum { KEEPER_POLL_MS = 100, KILL_WAIT_MS = 5000, REST_POLL_NS = 100000, MAX_FAMILY = 256 };

struct Nursery {
    int lifeline[2]; // a socket pair: our end, and the end that all keepers share
    struct sigaction old_child_action;
};

struct Process {
    pid_t id;
    int ends[LIFELINE]; // ours, in the keeper's order; -1 once closed
    Epitaph epitaph;
};

// The keeper's first message on the link. Its second and last is the child's wait status.
typedef struct {
    pid_t id;
    int failure; // an errno, or 0
    bool in_folder;
} Birth;

static bool receive(int descriptor, void *message, size_t size) {
    ssize_t count = 0;
    do {
        count = read(descriptor, message, size);
    } while (count < 0 && errno == EINTR);
    return count == (ssize_t)size;
}

static bool transmit(int descriptor, const void *message, size_t size) {
    return write(descriptor, message, size) == (ssize_t)size;
}

static bool becomes_readable(int descriptor, int timeout_ms) {
    struct pollfd request = {.fd = descriptor, .events = POLLIN};
    return poll(&request, 1, timeout_ms) > 0;
}

static void close_end(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

// For the small files of /proc. The text is empty if there is no such file.
static void read_small_file(const char *path, char *text, size_t capacity) {
    int descriptor = open(path, O_RDONLY);
    ssize_t count = descriptor < 0 ? 0 : read(descriptor, text, capacity - 1);
    text[count > 0 ? count : 0] = '\0';
    close_end(&descriptor);
}

// Reads one of the ids in a list of children and moves past it; 0 at the end. Safe after a fork.
static pid_t next_id(const char **list) {
    pid_t id = 0;
    for (; **list >= '0' && **list <= '9'; (*list)++) {
        id = 10 * id + (**list - '0');
    }
    // Every id is followed by a space, so one without was cut short and names some other process.
    return **list == ' ' && *(*list)++ ? id : 0;
}

// The keeper. It is a fork of a threaded program, so it may not allocate or take locks.

static void keep_only(const int descriptors[KEEPER_DESCRIPTORS]) {
    int moved[KEEPER_DESCRIPTORS];
    for (int i = 0; i < KEEPER_DESCRIPTORS; i++) {
        moved[i] = fcntl(descriptors[i], F_DUPFD, KEEPER_DESCRIPTORS);
    }
    for (int i = 0; i < KEEPER_DESCRIPTORS; i++) {
        dup2(moved[i], i);
    }
#ifdef SYS_close_range
    if (syscall(SYS_close_range, KEEPER_DESCRIPTORS, ~0U, 0) == 0) {
        return;
    }
#endif
    for (int descriptor = KEEPER_DESCRIPTORS; descriptor < 1 << 13; descriptor++) {
        close(descriptor);
    }
}

static void wake_up(int signal_number) {
    (void)signal_number;
}

static void become_keeper(void) {
    // Out of reach of Ctrl-C, and of a kill that is aimed at our whole group.
    setpgid(0, 0);
    sigset_t signals;
    sigfillset(&signals);
    sigdelset(&signals, SIGCHLD);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake_up, .sa_flags = SA_RESTART}, NULL);
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, "keeper");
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

    Birth birth = {.in_folder = !folder || chdir(folder) == 0};
    if (birth.in_folder && execvp(program, words) < 0 && errno == ENOENT) {
        execv(program, words);
    }
    birth.failure = errno;
    transmit(report, &birth, sizeof birth);
    _exit(EXIT_FAILURE);
}

static Birth give_birth(const char *program, char *const *words, const char *folder) {
    int report[2];
    pid_t id = pipe(report) == 0 ? fork() : -1;
    if (id < 0) {
        return (Birth){.failure = errno, .in_folder = true};
    }
    if (id == 0) {
        become_child(program, words, folder, report[1]);
    }
    close(report[1]);
    Birth birth = {0};
    receive(report[0], &birth, sizeof birth);
    birth.id = id;
    return birth;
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
    while (!has_exited(child) && !becomes_readable(LINK, KEEPER_POLL_MS)) {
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
        char children[4096];
        read_small_file("/proc/thread-self/children", children, sizeof children);
        const char *list = children;
        killed = false;
        for (pid_t id = next_id(&list); id > 0; id = next_id(&list)) {
            killed |= kill(id, SIGKILL) == 0;
        }
        poll(NULL, 0, 1);
    }
}

static _Noreturn void keep(const char *program, char *const *words, const char *folder) {
    become_keeper();
    Birth birth = give_birth(program, words, folder);
    close(CHILD_INPUT);
    close(CHILD_OUTPUT);
    close(CHILD_ERRORS);
    transmit(LINK, &birth, sizeof birth);
    if (birth.id > 0) {
        watch_child(birth.id);
    }
    while (has_orphans() && !becomes_readable(LIFELINE, KEEPER_POLL_MS)) {
    }
    kill_orphans();
    _exit(EXIT_SUCCESS);
}

// Our side.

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
        keep_only(theirs);
        keep(program.text, words, folder);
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
        keep_error_output(&process->epitaph, bytes, (size_t)count);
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

// A process and its descendants, as /proc shows them.
typedef struct {
    pid_t members[MAX_FAMILY];
    int count;
    bool visible;
    bool working;
} Family;

static void survey_thread(Family *family, pid_t member, const char *thread, bool with_state) {
    char path[320];
    char text[1024];
    snprintf(path, sizeof path, "/proc/%d/task/%s/children", (int)member, thread);
    read_small_file(path, text, sizeof text);
    const char *list = text;
    for (pid_t id = next_id(&list); id > 0 && family->count < MAX_FAMILY; id = next_id(&list)) {
        family->members[family->count++] = id;
    }
    if (with_state) {
        snprintf(path, sizeof path, "/proc/%d/task/%s/stat", (int)member, thread);
        read_small_file(path, text, sizeof text);
        const char *after_name = strrchr(text, ')');
        family->working |= after_name && after_name[1] && (after_name[2] == 'R' || after_name[2] == 'D');
    }
}

static Family survey(const Process *process, bool with_state) {
    Family family = {.members = {process->id}, .count = 1};
    for (int i = 0; i < family.count; i++) {
        char path[64];
        snprintf(path, sizeof path, "/proc/%d/task", (int)family.members[i]);
        DIR *threads = opendir(path);
        if (!threads) {
            continue;
        }
        family.visible = true;
        for (const struct dirent *thread = readdir(threads); thread; thread = readdir(threads)) {
            if (thread->d_name[0] != '.') {
                survey_thread(&family, family.members[i], thread->d_name, with_state);
            }
        }
        closedir(threads);
    }
    return family;
}

static int64_t status_bytes(const char *status, const char *label) {
    const char *line = strstr(status, label);
    return line ? strtoll(line + strlen(label), NULL, 10) * 1024 : 0;
}

int64_t process_memory(Process *process) {
    Family family = survey(process, false);
    int64_t sum = 0;
    int64_t peak = 0;
    for (int i = 0; i < family.count; i++) {
        char path[64];
        char status[4096];
        snprintf(path, sizeof path, "/proc/%d/status", (int)family.members[i]);
        read_small_file(path, status, sizeof status);
        sum += status_bytes(status, "\nVmRSS:");
        peak = larger(peak, status_bytes(status, "\nVmHWM:"));
    }
    return larger(sum, peak);
}

void process_await_rest(Process *process, int timeout_ms) {
    int64_t deadline = platform_now_us() + timeout_ms * INT64_C(1000);
    Family family = survey(process, true);
    if (!family.visible) {
        system_sleep_ms(timeout_ms < BLIND_REST_MS ? timeout_ms : BLIND_REST_MS);
    }
    while (family.working && platform_now_us() < deadline) {
        nanosleep(&(struct timespec){.tv_nsec = REST_POLL_NS}, NULL);
        family = survey(process, true);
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
