#include "protocol/settings.h"

#include "base/platform.h"

#include <errno.h>
#include <string.h>

// A file that is there but cannot be read counts, so that its reader can say why.
static bool is_there(char *path, const char *program, size_t length, const char *ending) {
    if (snprintf(path, MAX_PATH_LENGTH, "%.*s%s", (int)length, program, ending) >= MAX_PATH_LENGTH) {
        return false;
    }
    FILE *file = platform_open_file(path, "rb");
    if (file) {
        fclose(file);
    }
    return file || errno != ENOENT;
}

bool settings_find(char path[MAX_PATH_LENGTH]) {
    char program[MAX_PATH_LENGTH];
    if (!platform_executable_path(program, sizeof program)) {
        return false;
    }
    size_t stem = strlen(program);
    if (stem > strlen(".exe") && text_equals(program + stem - strlen(".exe"), ".exe")) {
        stem -= strlen(".exe");
    }
    size_t folder = stem;
    while (folder > 0 && !strchr("/\\", program[folder - 1])) {
        folder--;
    }
    return is_there(path, program, stem, ".json") || is_there(path, program, folder, "pbrain-sente.json");
}
