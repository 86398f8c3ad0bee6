#include "base/file.h"

#include "base/platform.h"
#include "base/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

static const char SEPARATORS[] = "/\\";

static bool native_call(int (*function)(const wchar_t *), const char *path) {
    wchar_t *wide = platform_widen(path);
    bool ok = function(wide) == 0;
    free(wide);
    return ok;
}

static bool native_make_folder(const char *path) {
    return native_call(_wmkdir, path);
}

void file_remove(const char *path) {
    native_call(_wremove, path);
}

static bool native_rename(const char *from, const char *to) {
    wchar_t *wide_from = platform_widen(from);
    wchar_t *wide_to = platform_widen(to);
    bool ok = MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING);
    free(wide_from);
    free(wide_to);
    errno = ok ? 0 : EACCES;
    return ok;
}

static void native_make_binary(FILE *file) {
    _setmode(_fileno(file), _O_BINARY);
}

static bool native_truncate(FILE *file, int64_t length) {
    return _chsize_s(_fileno(file), length) == 0;
}

// The type bits of stat, or 0 if nothing is there.
static unsigned native_type(const char *path) {
    wchar_t *wide = platform_widen(path);
    DWORD attributes = GetFileAttributesW(wide);
    free(wide);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return 0;
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? S_IFDIR : S_IFREG;
}

bool file_lock(FILE *file) {
    // Locks bar readers here, so this one lies far beyond the content.
    OVERLAPPED position = {.OffsetHigh = 1U << 30};
    return LockFileEx((HANDLE)_get_osfhandle(_fileno(file)),
                      LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &position);
}

#else

#include <sys/file.h>
#include <unistd.h>

static const char SEPARATORS[] = "/";

static bool native_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

void file_remove(const char *path) {
    remove(path);
}

static bool native_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

static void native_make_binary(FILE *file) {
    (void)file;
}

static bool native_truncate(FILE *file, int64_t length) {
    return ftruncate(fileno(file), length) == 0;
}

// The type bits of stat, or 0 if nothing is there.
static unsigned native_type(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mode & S_IFMT : 0;
}

bool file_lock(FILE *file) {
    // Some cluster file systems have no locks at all, which is no reason to refuse them.
    return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

#endif

static bool fail(const char *action, const char *path, Error *error) {
    return error_set(error, "cannot %s %s: %s", action, path, strerror(errno));
}

static Path path_of(const char *start, const char *middle, const char *end) {
    Path path;
    if (snprintf(path.text, sizeof path.text, "%s%s%s", start, middle, end) >= PATH_CAPACITY) {
        path.text[0] = '\0';
    }
    return path;
}

Path path_join(const char *folder, const char *name) {
    bool separated = !*folder || strchr(SEPARATORS, folder[strlen(folder) - 1]);
    return path_of(folder, separated ? "" : "/", name);
}

static Path draft_path(const char *path) {
    return path_of(path, ".", "part");
}

FILE *file_open(const char *path, const char *mode, Error *error) {
    FILE *file = platform_open_file(path, mode);
    if (!file) {
        fail("open", path, error);
    }
    return file;
}

bool file_exists(const char *path) {
    return native_type(path) != 0;
}

static bool read_all(FILE *file, const char *name, size_t limit, Buffer *content, Error *error) {
    buffer_clear(content);
    while (content->length <= limit && !feof(file) && !ferror(file)) {
        char block[1 << 14];
        buffer_add_bytes(content, block, fread(block, 1, sizeof block, file));
    }
    if (ferror(file)) {
        return fail("read", name, error);
    }
    return content->length <= limit ||
           error_set(error, "%s is larger than the limit of %g MiB", name, (double)limit / (1 << 20));
}

bool file_read(const char *path, size_t limit, Buffer *content, Error *error) {
    FILE *file = file_open(path, "rb", error);
    if (!file) {
        return false;
    }
    bool ok = read_all(file, path, limit, content, error);
    fclose(file);
    return ok;
}

bool file_read_input(size_t limit, Buffer *content, Error *error) {
    native_make_binary(stdin);
    return read_all(stdin, "standard input", limit, content, error);
}

bool file_write_output(const Buffer *content, Error *error) {
    native_make_binary(stdout);
    return file_append(stdout, "to standard output", content, error);
}

bool file_read_text(const char *path, size_t limit, Buffer *content, Error *error) {
    Error cause;
    return file_read(path, limit, content, error) &&
           (utf8_decode_file(content, &cause) || error_set(error, "cannot read %s: %s", path, cause.text));
}

Json *file_read_json(const char *path, Error *error) {
    Buffer content = {0};
    Json *json = NULL;
    if (file_read_text(path, JSON_MAX_BYTES, &content, error)) {
        Error cause;
        json = json_parse(buffer_text(&content), &cause);
        if (!json) {
            error_set(error, "%s, %s", path, cause.text);
        }
    }
    buffer_free(&content);
    return json;
}

FILE *file_draft(const char *path, Error *error) {
    // Renaming onto a device or a pipe would replace it.
    unsigned type = native_type(path);
    if (type && type != S_IFREG) {
        error_set(error, "cannot write %s: it is not an ordinary file", path);
        return NULL;
    }
    Path draft = draft_path(path);
    FILE *file = platform_open_file(draft.text, "wb");
    if (!file) {
        fail("write", path, error);
    }
    return file;
}

bool file_commit(FILE *draft, const char *path, Error *error) {
    Path source = draft_path(path);
    bool written = !ferror(draft);
    if (fclose(draft) == 0 && written && native_rename(source.text, path)) {
        return true;
    }
    fail("write", path, error);
    file_remove(source.text);
    return false;
}

void file_discard(FILE *draft, const char *path) {
    Path source = draft_path(path);
    fclose(draft);
    file_remove(source.text);
}

bool file_write(const char *path, const Buffer *content, Error *error) {
    FILE *draft = file_draft(path, error);
    if (draft && content->length > 0) {
        fwrite(content->bytes, 1, content->length, draft);
    }
    return draft && file_commit(draft, path, error);
}

bool file_append(FILE *file, const char *path, const Buffer *content, Error *error) {
    bool written = content->length == 0 || fwrite(content->bytes, content->length, 1, file) == 1;
    return (written && fflush(file) == 0) || fail("write", path, error);
}

bool file_truncate(FILE *file, const char *path, int64_t length, Error *error) {
    return (native_truncate(file, length) && fseek(file, 0, SEEK_END) == 0) || fail("shorten", path, error);
}

bool folder_create(const char *path, Error *error) {
    Path parent = path_of(path, "", "");
    for (size_t i = 1; parent.text[0] && parent.text[i]; i++) {
        if (strchr(SEPARATORS, path[i])) {
            parent.text[i] = '\0';
            native_make_folder(parent.text);
            parent.text[i] = path[i];
        }
    }
    return native_type(path) == S_IFDIR || native_make_folder(path) || native_type(path) == S_IFDIR ||
           fail("create the folder", path, error);
}
