#include "tests/support/workbench.h"

#include "base/file.h"
#include "base/heap.h"
#include "tools/cli/system.h"

#include <check.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_KEPT = 4096, MAX_FILE_BYTES = 64 << 20, POLL_MS = 5 };

// Check runs each test in a process of its own, so these belong to one test.
static Path scratch;
static char *kept_texts[MAX_KEPT];
static Json *kept_trees[MAX_KEPT];
static int kept_count;

static pid_t spawn(const char *command) {
    pid_t id = fork();
    if (id == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    return id;
}

static void leave(void) {
    setenv("SCRATCH", scratch.text, 1);
    waitpid(spawn("rm -rf \"$SCRATCH\""), NULL, 0);
    for (int i = 0; i < kept_count; i++) {
        free(kept_texts[i]);
        json_free(kept_trees[i]);
    }
}

void workbench_enter(void) {
    char *build = realpath(BUILD_DIR, NULL);
    ck_assert_ptr_nonnull(build);
    Buffer search_path = {0};
    buffer_print(&search_path, "%s:%s/tests/programs:%s", build, build, getenv("PATH"));
    setenv("PATH", search_path.bytes, 1);
    buffer_free(&search_path);

    scratch = path_join(build, "scratch-XXXXXX");
    free(build);
    ck_assert_ptr_nonnull(mkdtemp(scratch.text));
    ck_assert_int_eq(chdir(scratch.text), 0);
    setenv("SCRIPTED_IDS", path_join(scratch.text, "ids").text, 1);
    // Left alone, ThreadSanitizer adds a second to every program's exit.
    setenv("TSAN_OPTIONS", "atexit_sleep_ms=0", 0);
    atexit(leave);
}

static pid_t start(const char *prefix, const char *command) {
    Buffer line = {0};
    buffer_print(&line, "exec >.out 2>.errors </dev/null; %s%s", prefix, command);
    pid_t id = spawn(line.bytes);
    buffer_free(&line);
    ck_assert_int_gt(id, 0);
    return id;
}

pid_t workbench_start(const char *command) {
    return start("exec ", command);
}

Run workbench_finish(pid_t id) {
    int status = 0;
    ck_assert_int_eq(waitpid(id, &status, 0), id);
    return (Run){WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), workbench_read(".out"),
                 workbench_read(".errors")};
}

Run workbench_run(const char *format, ...) {
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    return workbench_finish(start("", command));
}

void workbench_write(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    fputs(text, file);
    fclose(file);
}

static char *read_or_empty(const char *path) {
    Buffer content = {0};
    Error error;
    file_read(path, MAX_FILE_BYTES, &content, &error);
    return buffer_text(&content);
}

const char *workbench_read(const char *path) {
    ck_assert_int_lt(kept_count, MAX_KEPT);
    return kept_texts[kept_count++] = read_or_empty(path);
}

const Json *workbench_parse(const char *json) {
    Error error = {""};
    Json *tree = json_parse(json, &error);
    ck_assert_msg(tree && kept_count < MAX_KEPT, "%s in \"%.1000s\"", error.text, json);
    return kept_trees[kept_count++] = tree;
}

const char *json_at(const Json *json, const char *path) {
    char *steps = heap_copy_text(path);
    for (char *step = strtok(steps, "."); json && step; step = strtok(NULL, ".")) {
        int64_t index = 0;
        json = text_to_integer(step, &index) ? json_first(json) : json_member(json, step);
        while (json && index-- > 0) {
            json = json->next;
        }
    }
    free(steps);
    return json && json->text ? json->text : "(no scalar)";
}

bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

int count_occurrences(const char *text, const char *part) {
    int count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

void workbench_await_lines(const char *path, int lines) {
    for (int found = 0; found < lines; system_sleep_ms(POLL_MS)) {
        char *text = read_or_empty(path);
        found = count_occurrences(text, "\n");
        free(text);
    }
}

const char *succeed(const char *command) {
    Run run = workbench_run("%s", command);
    ck_assert_msg(run.status == 0, "%s: status %d: %s", command, run.status, run.errors);
    return run.out;
}

const Json *json_of(Run run) {
    ck_assert_msg(run.status == 0, "status %d: %s", run.status, run.errors);
    return workbench_parse(run.out);
}

const Json *run_json(const char *command) {
    return json_of(workbench_run("%s", command));
}
