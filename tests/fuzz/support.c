#include "tests/fuzz/support.h"

#include "base/heap.h"
#include "base/utf8.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

void fuzz_fail(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

bool fuzz_verdict(bool accepted, Error *error) {
    require(accepted || *error->text);
    *error->text = '\0';
    return accepted;
}

char *fuzz_text(const uint8_t *data, size_t size) {
    Buffer content = {0};
    Error error = {""};
    buffer_add_bytes(&content, data, size);
    bool decoded = fuzz_verdict(utf8_decode_file(&content, &error), &error);
    char *text = decoded ? heap_copy_text(buffer_text(&content)) : NULL;
    buffer_free(&content);
    return text;
}

static void remove_folder(void) {
    DIR *folder = opendir(fuzz_folder());
    require(folder);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        unlink(path_join(fuzz_folder(), entry->d_name).text);
    }
    closedir(folder);
    rmdir(fuzz_folder());
}

const char *fuzz_folder(void) {
    // libFuzzer passes no context from one input to the next.
    static Path folder;
    if (!*folder.text) {
        const char *parent = getenv("TMPDIR");
        folder = path_join(parent ? parent : "/tmp", "sente-fuzz-XXXXXX");
        require(mkdtemp(folder.text));
        atexit(remove_folder);
    }
    return folder.text;
}

Path fuzz_file(const char *name, const void *bytes, size_t size) {
    Path path = path_join(fuzz_folder(), name);
    // Some file systems flush a file that is overwritten, which is slow.
    unlink(path.text);
    FILE *file = fopen(path.text, "wb");
    require(file);
    require(size == 0 || fwrite(bytes, size, 1, file) == 1);
    require(fclose(file) == 0);
    return path;
}
