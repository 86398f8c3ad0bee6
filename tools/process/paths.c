#include "tools/process/paths.h"

#include "base/file_system.h"
#include "base/platform.h"
#include "base/random.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32

static const char LIST_SEPARATOR[] = ";";
static const char PROGRAM_EXTENSION[] = ".exe";

static bool is_absolute(const char *path) {
    return *path && (strchr(PATH_SEPARATORS, *path) || path[1] == ':');
}

Path path_absolute(const char *path) {
    wchar_t *wide = platform_widen(path);
    wchar_t *full = _wfullpath(NULL, wide, 0);
    char *narrow = full ? platform_narrow(full) : NULL;
    Path absolute = path_join("", narrow ? narrow : "");
    free(narrow);
    free(full);
    free(wide);
    return absolute;
}

uint64_t path_stamp(const char *path) {
    struct _stat64 status;
    wchar_t *wide = platform_widen(path);
    bool plain = _wstat64(wide, &status) == 0 && S_ISREG(status.st_mode);
    free(wide);
    return plain ? random_mix(random_mix((uint64_t)status.st_mtime) + (uint64_t)status.st_size) | 1 : 0;
}

#else

static const char LIST_SEPARATOR[] = ":";
static const char PROGRAM_EXTENSION[] = "";

static bool is_absolute(const char *path) {
    return *path == '/';
}

Path path_absolute(const char *path) {
    char *full = realpath(path, NULL);
    Path absolute = path_join("", full ? full : "");
    free(full);
    return absolute;
}

uint64_t path_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return 0;
    }
    return random_mix(random_mix(random_mix((uint64_t)status.st_mtime) + status.st_ino) +
                      (uint64_t)status.st_size) |
           1;
}

#endif

Path path_seen_from(const char *folder, const char *path) {
    return path_join(folder && !is_absolute(path) ? folder : "", path);
}

static bool find_in(const char *folder, const char *program, Path *path) {
    *path = path_seen_from(folder, program);
    size_t length = strlen(path->text);
    if (!path_stamp(path->text)) {
        snprintf(path->text + length, sizeof path->text - length, "%s", PROGRAM_EXTENSION);
    }
    return path_stamp(path->text) != 0;
}

static bool find_on_search_path(const char *program, Path *path) {
    for (const char *list = getenv("PATH"); list && *list; list += strspn(list, LIST_SEPARATOR)) {
        Path folder;
        size_t length = strcspn(list, LIST_SEPARATOR);
        snprintf(folder.text, sizeof folder.text, "%.*s", (int)length, list);
        if (find_in(folder.text, program, path)) {
            return true;
        }
        list += length;
    }
    return false;
}

Path path_of_program(const char *program, const char *folder) {
    Path path;
    // Windows looks in the working folder before the PATH; elsewhere that is the last resort.
    bool ours_first = folder || *PROGRAM_EXTENSION;
    bool found = (ours_first && find_in(NULL, program, &path)) ||
                 (!strpbrk(program, PATH_SEPARATORS) && find_on_search_path(program, &path)) ||
                 find_in(folder, program, &path);
    return found ? path : (Path){""};
}
