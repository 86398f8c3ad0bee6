#include "tools/records/record_file.h"

#include "tools/file.h"

bool record_file_read(const char *path, Reading *reading, Error *error) {
    Buffer content = {0};
    Error cause;
    bool ok = file_read(path, MAX_RECORD_BYTES, &content, error) &&
              (format_read(&content, path, reading, &cause) ||
               error_set(error, "cannot read %s: %s", path, cause.text));
    buffer_free(&content);
    return ok;
}
