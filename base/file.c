#include "base/file.h"

#include "base/file_system.h"
#include "base/heap.h"
#include "base/platform.h"
#include "base/random.h"
#include "base/utf8.h"

#include <errno.h>
#include <string.h>

enum { DRAFT_ATTEMPTS = 100, TAG_DIGITS = 6 };

static const char DRAFT_SUFFIX[] = ".part";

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
    bool separated = !*folder || strchr(PATH_SEPARATORS, folder[strlen(folder) - 1]);
    return path_of(folder, separated ? "" : "/", name);
}

void file_remove(const char *path) {
    native_remove(path);
}

bool file_lock(FILE *file) {
    return native_lock(file);
}

FILE *file_open(const char *path, const char *mode, Error *error) {
    FILE *file = platform_open_file(path, mode);
    if (!file) {
        fail("open", path, error);
    }
    return file;
}

bool file_exists(const char *path) {
    return native_entry(path).kind != ENTRY_NONE;
}

bool file_read_rest(FILE *file, const char *name, size_t limit, Buffer *content, Error *error) {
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

static void release_file(void *file) {
    fclose(file);
}

bool file_read(const char *path, size_t limit, Buffer *content, Error *error) {
    FILE *file = file_open(path, "rb", error);
    if (!file) {
        return false;
    }
    heap_push_cleanup(release_file, file);
    buffer_clear(content);
    bool ok = file_read_rest(file, path, limit, content, error);
    heap_pop_cleanup();
    fclose(file);
    return ok;
}

FILE *file_input(void) {
    native_make_binary(stdin);
    return stdin;
}

bool file_read_input(size_t limit, Buffer *content, Error *error) {
    buffer_clear(content);
    return file_read_rest(file_input(), "standard input", limit, content, error);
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

static bool are_one(Entry a, Entry b) {
    return a.number != 0 && a.number == b.number && a.volume == b.volume;
}

static const char *last_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(PATH_SEPARATORS, name[-1])) {
        name--;
    }
    return name;
}

static Entry folder_of(const char *path) {
    Path folder;
    snprintf(folder.text, sizeof folder.text, "%.*s.", (int)(last_name(path) - path), path);
    return native_entry(folder.text);
}

bool file_is_same(const char *a, const char *b) {
    if (file_exists(a) || file_exists(b)) {
        return are_one(native_entry(a), native_entry(b));
    }
    // Many file systems ignore letter case, and cannot be asked before the files exist.
    return text_equals(last_name(a), last_name(b)) && are_one(folder_of(a), folder_of(b));
}

static bool is_given(const char *path) {
    return path && *path;
}

static bool check_output(const char *path, PathList inputs, bool force, Error *error) {
    Entry entry = native_entry(path);
    for (int i = 0; i < inputs.count && entry.kind == ENTRY_FILE; i++) {
        const char *input = inputs.paths[i];
        if (is_given(input) && are_one(entry, native_entry(strcmp(input, "-") == 0 ? NULL : input))) {
            return error_set(error, "%s is also an input, which is never replaced; name another file", path);
        }
    }
    if (!force && entry.kind == ENTRY_FILE) {
        return error_set(error, "%s exists; --force replaces it", path);
    }
    Draft draft;
    bool writable = draft_open(&draft, path, error);
    draft_discard(&draft);
    return writable;
}

bool file_check_outputs(PathList outputs, PathList inputs, bool force, Error *error) {
    for (int i = 0; i < outputs.count; i++) {
        const char *path = outputs.paths[i];
        for (int earlier = 0; earlier < i && is_given(path); earlier++) {
            if (is_given(outputs.paths[earlier]) && file_is_same(outputs.paths[earlier], path)) {
                return error_set(error, "%s and %s are the same file", outputs.paths[earlier], path);
            }
        }
        if (is_given(path) && !check_output(path, inputs, force, error)) {
            return false;
        }
    }
    return true;
}

bool draft_open(Draft *draft, const char *path, Error *error) {
    *draft = (Draft){.path = path_of(path, "", "")};
    // Renaming onto a device or a pipe would replace it.
    EntryKind kind = native_entry(path).kind;
    if (kind != ENTRY_NONE && kind != ENTRY_FILE) {
        return error_set(error, "cannot write %s: it is not an ordinary file", path);
    }
    Random random = {(uint64_t)platform_now_us() ^ (uintptr_t)draft};
    errno = *draft->path.text ? EEXIST : ENOENT;
    for (int i = 0; i < DRAFT_ATTEMPTS && !draft->file && errno == EEXIST; i++) {
        char tag[16];
        snprintf(tag, sizeof tag, ".%0*x", TAG_DIGITS, (unsigned)(random_next(&random) & 0xFFFFFF));
        draft->temporary = path_of(path, tag, DRAFT_SUFFIX);
        draft->file = native_create(draft->temporary.text, path);
    }
    return draft->file || fail("write", path, error);
}

bool draft_commit(Draft *draft, bool replace, Error *error) {
    bool whole = !ferror(draft->file);
    whole &= fclose(draft->file) == 0;
    draft->file = NULL;
    if (whole && native_rename(draft->temporary.text, draft->path.text, replace)) {
        return true;
    }
    if (whole && errno == EEXIST) {
        return error_set(error, "%s has appeared meanwhile and stays; the new file is %s", draft->path.text,
                         draft->temporary.text);
    }
    fail("write", draft->path.text, error);
    file_remove(draft->temporary.text);
    return false;
}

void draft_discard(Draft *draft) {
    if (draft->file) {
        fclose(draft->file);
        draft->file = NULL;
        file_remove(draft->temporary.text);
    }
}

static void remove_if_draft(const char *folder, const char *name) {
    size_t ending = 1 + TAG_DIGITS + strlen(DRAFT_SUFFIX);
    const char *tag = strlen(name) > ending ? name + strlen(name) - ending : "";
    if (*tag == '.' && strspn(tag + 1, "0123456789abcdef") == TAG_DIGITS &&
        strcmp(tag + 1 + TAG_DIGITS, DRAFT_SUFFIX) == 0) {
        file_remove(path_join(folder, name).text);
    }
}

void folder_remove_drafts(const char *folder) {
    native_list(folder, remove_if_draft);
}

bool file_save(const char *path, const Buffer *content, bool force, Error *error) {
    Draft draft;
    if (!draft_open(&draft, path, error)) {
        return false;
    }
    if (content->length > 0) {
        fwrite(content->bytes, 1, content->length, draft.file);
    }
    return draft_commit(&draft, force, error);
}

bool file_write(const char *path, const Buffer *content, Error *error) {
    return file_save(path, content, true, error);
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
        if (strchr(PATH_SEPARATORS, path[i])) {
            parent.text[i] = '\0';
            native_make_folder(parent.text);
            parent.text[i] = path[i];
        }
    }
    return native_entry(path).kind == ENTRY_FOLDER || native_make_folder(path) ||
           native_entry(path).kind == ENTRY_FOLDER || fail("create the folder", path, error);
}
