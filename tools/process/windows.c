// Child processes on Windows.
#include "tools/process/common.h"

#ifdef _WIN32

#include "base/buffer.h"
#include "base/file.h"
#include "base/heap.h"
#include "base/platform.h"

#include <stdlib.h>
#include <windows.h>

#include <psapi.h>

enum { PIPE_BYTES = 1 << 16, MAX_FAMILY = 64, KILL_WAIT_MS = 5000 };

// Each process has a job object, which ends its members when its handle is closed.
struct ProcessGroup {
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
    ExitStatus exit_status;
};

ProcessGroup *process_group_create(Error *error) {
    (void)error;
    // Children inherit this mode, so that a crash opens no dialog.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    ProcessGroup *group = heap_allocate(1, sizeof *group);
    group->launch = heap_require(monitor_create());
    return group;
}

void process_group_destroy(ProcessGroup *group) {
    if (group) {
        monitor_destroy(group->launch);
        free(group);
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
    wchar_t *wide = platform_widen(buffer_text(&line));
    buffer_free(&line);
    return wide;
}

// Only a named pipe can be read with a time limit.
static bool open_pipes(ProcessGroup *group, Process *process, HANDLE theirs[3]) {
    char name[64];
    snprintf(name, sizeof name, "\\\\.\\pipe\\sente-%lu-%u", GetCurrentProcessId(), group->launched++);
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
    wchar_t wide[256] = L"";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, code, 0, wide,
                   sizeof wide / sizeof *wide, NULL);
    char *cause = platform_narrow(wide);
    error_set(error, "cannot run %s: %s (error %lu)", program, text_trim(cause), code);
    free(cause);
}

Process *process_start(ProcessGroup *group, char *const *words, const char *folder, Error *error) {
    Process *process = heap_allocate(1, sizeof *process);
    wchar_t *line = join_words(words, folder);
    wchar_t *wide_folder = folder ? platform_widen(folder) : NULL;
    HANDLE theirs[3] = {0};

    monitor_enter(group->launch);
    if (!open_pipes(group, process, theirs) || !create_job(process) ||
        !launch(process, line, wide_folder, theirs)) {
        describe_failure(words[0], error);
        process_free(process);
        process = NULL;
    }
    close_handles(theirs, 3);
    monitor_leave(group->launch);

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
        exit_status_keep_error(&process->exit_status, bytes, count);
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

typedef struct {
    JOBOBJECT_BASIC_PROCESS_ID_LIST list;
    ULONG_PTR more[MAX_FAMILY];
} JobMembers;

int64_t process_memory(Process *process) {
    JobMembers tree = {0};
    QueryInformationJobObject(process->job, JobObjectBasicProcessIdList, &tree, sizeof tree, NULL);
    const ULONG_PTR *ids = tree.list.ProcessIdList;
    int64_t sum = 0;
    int64_t peak = 0;
    for (DWORD i = 0; i < tree.list.NumberOfProcessIdsInList; i++) {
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

void process_set_frozen(Process *process, bool frozen) {
    // Only ntdll has calls for a whole process, and no header declares them.
    typedef LONG NTAPI Call(HANDLE);
    Call *call = (Call *)(void (*)(void))GetProcAddress(GetModuleHandleA("ntdll.dll"),
                                                        frozen ? "NtSuspendProcess" : "NtResumeProcess");
    JobMembers tree = {0};
    QueryInformationJobObject(process->job, JobObjectBasicProcessIdList, &tree, sizeof tree, NULL);
    const ULONG_PTR *ids = tree.list.ProcessIdList;
    for (DWORD i = 0; call && i < tree.list.NumberOfProcessIdsInList; i++) {
        HANDLE member = OpenProcess(PROCESS_SUSPEND_RESUME, FALSE, (DWORD)ids[i]);
        if (member) {
            call(member);
            CloseHandle(member);
        }
    }
}

const char *process_errors(const Process *process) {
    return process->exit_status.last_error;
}

void process_await_rest(Process *process, int timeout_ms) {
    (void)process;
    rest_blindly(timeout_ms);
}

ExitStatus process_stop(Process *process, int grace_ms) {
    CloseHandle(process->input);
    process->input = NULL;
    DWORD status = 0;
    if (WaitForSingleObject(process->handle, (DWORD)grace_ms) == WAIT_OBJECT_0 &&
        GetExitCodeProcess(process->handle, &status)) {
        snprintf(process->exit_status.cause, sizeof process->exit_status.cause,
                 status > 0xFFFF ? "exception 0x%lX" : "exit status %lu", status);
    }
    TerminateJobObject(process->job, EXIT_FAILURE);
    WaitForSingleObject(process->handle, KILL_WAIT_MS);
    read_errors(process);
    ExitStatus exit_status = process->exit_status;
    process_free(process);
    return exit_status;
}

#endif
