// SQLite's access to the host's files. The worker holds the only lock throughout a request, and a file that
// is empty counts as missing.
#include "base/random.h"
#include "web/book/host.h"

#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

enum { SECTOR_BYTES = 4096, MAX_NAME = 64 };

typedef struct {
    sqlite3_file base;
    int handle;
} HostFile;

static int handle_of(sqlite3_file *file) {
    return ((HostFile *)file)->handle;
}

static int code_of(FileResult result) {
    return result == FILE_DONE ? SQLITE_OK : result == FILE_FULL ? SQLITE_FULL : SQLITE_IOERR;
}

static int close_file(sqlite3_file *file) {
    host_file_close(handle_of(file));
    return SQLITE_OK;
}

static int read_file(sqlite3_file *file, void *bytes, int length, sqlite3_int64 at) {
    int got = host_file_read(handle_of(file), bytes, length, (double)at);
    if (got < 0) {
        return SQLITE_IOERR_READ;
    }
    memset((char *)bytes + got, 0, (size_t)(length - got));
    return got < length ? SQLITE_IOERR_SHORT_READ : SQLITE_OK;
}

static int write_file(sqlite3_file *file, const void *bytes, int length, sqlite3_int64 at) {
    return code_of(host_file_write(handle_of(file), bytes, length, (double)at));
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size) {
    return code_of(host_file_truncate(handle_of(file), (double)size));
}

static int flush_file(sqlite3_file *file, int flags) {
    (void)flags;
    return code_of(host_file_flush(handle_of(file)));
}

static int measure_file(sqlite3_file *file, sqlite3_int64 *size) {
    *size = (sqlite3_int64)host_file_size(handle_of(file));
    return *size < 0 ? SQLITE_IOERR_FSTAT : SQLITE_OK;
}

static int change_lock(sqlite3_file *file, int level) {
    (void)file;
    (void)level;
    return SQLITE_OK;
}

static int check_lock(sqlite3_file *file, int *is_held) {
    (void)file;
    *is_held = 0;
    return SQLITE_OK;
}

static int control(sqlite3_file *file, int operation, void *argument) {
    (void)file;
    (void)operation;
    (void)argument;
    return SQLITE_NOTFOUND;
}

static int sector_size(sqlite3_file *file) {
    (void)file;
    return SECTOR_BYTES;
}

static int device_traits(sqlite3_file *file) {
    (void)file;
    return 0;
}

static const sqlite3_io_methods METHODS = {
    .iVersion = 1,
    .xClose = close_file,
    .xRead = read_file,
    .xWrite = write_file,
    .xTruncate = truncate_file,
    .xSync = flush_file,
    .xFileSize = measure_file,
    .xLock = change_lock,
    .xUnlock = change_lock,
    .xCheckReservedLock = check_lock,
    .xFileControl = control,
    .xSectorSize = sector_size,
    .xDeviceCharacteristics = device_traits,
};

static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *granted) {
    (void)vfs;
    int handle = host_file_open(name);
    *(HostFile *)file = (HostFile){{handle < 0 ? NULL : &METHODS}, handle};
    if (granted) {
        *granted = flags;
    }
    return handle < 0 ? SQLITE_CANTOPEN : SQLITE_OK;
}

// The end of the journal is what commits a change, so it must reach the disk.
static int delete_file(sqlite3_vfs *vfs, const char *name, int flush_folder) {
    (void)vfs;
    (void)flush_folder;
    int handle = host_file_open(name);
    if (handle < 0) {
        return SQLITE_OK;
    }
    FileResult result = host_file_truncate(handle, 0);
    return code_of(result == FILE_DONE ? host_file_flush(handle) : result);
}

static int find_file(sqlite3_vfs *vfs, const char *name, int flags, int *exists) {
    (void)vfs;
    (void)flags;
    int handle = host_file_open(name);
    double size = handle < 0 ? 0 : host_file_size(handle);
    *exists = size > 0;
    return size < 0 ? SQLITE_IOERR_ACCESS : SQLITE_OK;
}

static int complete_name(sqlite3_vfs *vfs, const char *name, int room, char *complete) {
    (void)vfs;
    snprintf(complete, (size_t)room, "%s", name);
    return SQLITE_OK;
}

// It only salts the journal's checksums.
static int fill_randomly(sqlite3_vfs *vfs, int length, char *bytes) {
    (void)vfs;
    Random random = {random_mix((uint64_t)(1000 * host_now_ms()))};
    for (int i = 0; i < length; i++) {
        bytes[i] = (char)random_below(&random, 256);
    }
    return length;
}

static int sleep_for(sqlite3_vfs *vfs, int microseconds) {
    (void)vfs;
    return microseconds;
}

// The book holds no dates.
static int tell_time(sqlite3_vfs *vfs, double *julian_day) {
    (void)vfs;
    *julian_day = 0;
    return SQLITE_ERROR;
}

int sqlite3_os_init(void) {
    static sqlite3_vfs vfs = {
        .iVersion = 1,
        .szOsFile = sizeof(HostFile),
        .mxPathname = MAX_NAME,
        .zName = "host",
        .xOpen = open_file,
        .xDelete = delete_file,
        .xAccess = find_file,
        .xFullPathname = complete_name,
        .xRandomness = fill_randomly,
        .xSleep = sleep_for,
        .xCurrentTime = tell_time,
    };
    return sqlite3_vfs_register(&vfs, 1);
}

int sqlite3_os_end(void) {
    return SQLITE_OK;
}
