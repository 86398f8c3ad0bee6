#include "tools/position/record_file.h"

#include <string.h>

bool record_file_parse(const char *path, Buffer *content, Reading *reading, Error *error) {
    Buffer sidecar = {0};
    Buffer sidecar_path = {0};
    buffer_print(&sidecar_path, "%s" SIDECAR_SUFFIX, path);
    bool has_sidecar = format_of(path) == FORMAT_NPY && file_exists(sidecar_path.bytes);
    bool is_input = strcmp(path, "-") == 0;
    bool ok = !has_sidecar || file_read(sidecar_path.bytes, MAX_RECORD_BYTES, &sidecar, error);
    Error cause;
    if (ok && !(has_sidecar ? format_read_with_sidecar(content, &sidecar, reading, &cause)
                            : format_read(content, path, reading, &cause))) {
        ok = error_set(error, "cannot read %s: %s", is_input ? "standard input" : path, cause.text);
    }
    buffer_free(&sidecar);
    buffer_free(&sidecar_path);
    return ok;
}

bool record_file_read(const char *path, Reading *reading, Error *error) {
    Buffer content = {0};
    bool ok = (strcmp(path, "-") == 0 ? file_read_input(MAX_RECORD_BYTES, &content, error)
                                      : file_read(path, MAX_RECORD_BYTES, &content, error)) &&
              record_file_parse(path, &content, reading, error);
    buffer_free(&content);
    return ok;
}

bool record_file_prepare(RecordFile *file, const char *path, Format format, const GameTree *games, int count,
                         Notes *losses, Error *error) {
    buffer_add(&file->path, path);
    if (count > 1 && !format_holds_collections(format)) {
        return error_set(error,
                         "%s can hold only one of the %d games; --game picks one, and --split writes all",
                         path, count);
    }
    for (int i = 0; i < count; i++) {
        if (!format_check_size(format, &games[i], error)) {
            return false;
        }
    }
    format_write(format, games, count, &file->content, losses);
    Error cause;
    bool readable = format_check_written(format, &file->content, count, &cause);
    if (readable && format == FORMAT_NPY) {
        buffer_print(&file->sidecar_path, "%s" SIDECAR_SUFFIX, path);
        format_write(FORMAT_JSON, games, 1, &file->sidecar, losses);
        readable = format_check_written(FORMAT_JSON, &file->sidecar, 1, &cause);
    }
    return readable ||
           error_set(error, "%s is not written, since Sente could not read it back: %s", path, cause.text);
}

bool record_file_check(const RecordFile *file, PathList inputs, bool force, Error *error) {
    return file_check_outputs(PATHS(file->path.bytes, file->sidecar_path.bytes), inputs, force, error);
}

bool record_file_save(const RecordFile *file, bool force, Error *error) {
    const char *path = file->path.bytes;
    Draft draft;
    bool ok =
        draft_open(&draft, path, error) && file_append(draft.file, path, &file->content, error) &&
        (!file->sidecar_path.bytes || file_save(file->sidecar_path.bytes, &file->sidecar, force, error)) &&
        draft_commit(&draft, force, error);
    draft_discard(&draft);
    return ok;
}

void record_file_free(RecordFile *file) {
    buffer_free(&file->path);
    buffer_free(&file->content);
    buffer_free(&file->sidecar_path);
    buffer_free(&file->sidecar);
}
