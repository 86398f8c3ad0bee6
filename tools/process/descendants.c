#include "tools/process/descendants.h"

#ifndef _WIN32

#include "tools/process/common.h"
#include "tools/process/descriptor.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>

// For the small files of /proc. The text is empty if there is no such file.
static void read_small_file(const char *path, char *text, size_t capacity) {
    int descriptor = open(path, O_RDONLY);
    ssize_t count = descriptor < 0 ? 0 : read(descriptor, text, capacity - 1);
    text[count > 0 ? count : 0] = '\0';
    close_end(&descriptor);
}

// Reads one of the ids in a list of children and moves past it; 0 at the end.
static pid_t next_id(const char **list) {
    pid_t id = 0;
    for (; **list >= '0' && **list <= '9'; (*list)++) {
        id = 10 * id + (**list - '0');
    }
    // Every id is followed by a space, so one without was cut short and names some other process.
    return **list == ' ' && *(*list)++ ? id : 0;
}

static void add_listed(ProcessTree *tree, const char *path) {
    char text[4096];
    read_small_file(path, text, sizeof text);
    const char *list = text;
    for (pid_t id = next_id(&list); id > 0 && tree->count < PROCESS_TREE_CAPACITY; id = next_id(&list)) {
        tree->members[tree->count++] = id;
    }
}

ProcessTree process_tree_of_children(void) {
    ProcessTree tree = {0};
    add_listed(&tree, "/proc/thread-self/children");
    return tree;
}

static void scan_thread(ProcessTree *tree, pid_t member, const char *thread, bool with_state) {
    char path[320];
    snprintf(path, sizeof path, "/proc/%d/task/%s/children", (int)member, thread);
    add_listed(tree, path);
    if (with_state) {
        char text[1024];
        snprintf(path, sizeof path, "/proc/%d/task/%s/stat", (int)member, thread);
        read_small_file(path, text, sizeof text);
        const char *after_name = strrchr(text, ')');
        tree->working |= after_name && after_name[1] && (after_name[2] == 'R' || after_name[2] == 'D');
    }
}

ProcessTree process_tree_read(pid_t ancestor, bool with_state) {
    ProcessTree tree = {.members = {ancestor}, .count = 1};
    for (int i = 0; i < tree.count; i++) {
        char path[64];
        snprintf(path, sizeof path, "/proc/%d/task", (int)tree.members[i]);
        DIR *threads = opendir(path);
        if (!threads) {
            continue;
        }
        tree.visible = true;
        for (const struct dirent *thread = readdir(threads); thread; thread = readdir(threads)) {
            if (thread->d_name[0] != '.') {
                scan_thread(&tree, tree.members[i], thread->d_name, with_state);
            }
        }
        closedir(threads);
    }
    return tree;
}

static int64_t status_bytes(const char *status, const char *label) {
    const char *line = strstr(status, label);
    return line ? strtoll(line + strlen(label), NULL, 10) * 1024 : 0;
}

int64_t process_tree_memory(pid_t ancestor) {
    ProcessTree tree = process_tree_read(ancestor, false);
    int64_t sum = 0;
    int64_t peak = 0;
    for (int i = 0; i < tree.count; i++) {
        char path[64];
        char status[4096];
        snprintf(path, sizeof path, "/proc/%d/status", (int)tree.members[i]);
        read_small_file(path, status, sizeof status);
        sum += status_bytes(status, "\nVmRSS:");
        peak = larger(peak, status_bytes(status, "\nVmHWM:"));
    }
    return larger(sum, peak);
}

#endif
