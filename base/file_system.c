#include "base/file_system.h"

#include "base/heap.h"
#include "base/platform.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#ifdef _WIN32

#include <direct.h>
#include <io.h>
#include <windows.h>

Entry native_entry(const char *path) {
    Entry entry = {ENTRY_FILE, 0, 0};
    HANDLE handle = GetStdHandle(STD_INPUT_HANDLE);
    if (path) {
        wchar_t *wide = platform_widen(path);
        DWORD attributes = GetFileAttributesW(wide);
        entry.kind = attributes == INVALID_FILE_ATTRIBUTES   ? ENTRY_NONE
                     : attributes & FILE_ATTRIBUTE_DIRECTORY ? ENTRY_FOLDER
                                                             : ENTRY_FILE;
        handle = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                             OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
        heap_free(wide);
    }
    BY_HANDLE_FILE_INFORMATION information;
    if (GetFileInformationByHandle(handle, &information)) {
        entry.volume = information.dwVolumeSerialNumber;
        entry.number = (uint64_t)information.nFileIndexHigh << 32 | information.nFileIndexLow;
    }
    if (path && handle != INVALID_HANDLE_VALUE) {
        CloseHandle(handle);
    }
    return entry;
}

FILE *native_create(const char *path, const char *model) {
    (void)model;
    wchar_t *wide = platform_widen(path);
    int descriptor = _wopen(wide, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    heap_free(wide);
    return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

bool native_rename(const char *from, const char *to, bool replace) {
    wchar_t *wide_from = platform_widen(from);
    wchar_t *wide_to = platform_widen(to);
    bool ok = MoveFileExW(wide_from, wide_to, replace ? MOVEFILE_REPLACE_EXISTING : 0);
    int cause = GetLastError() == ERROR_ALREADY_EXISTS ? EEXIST : EACCES;
    heap_free(wide_from);
    heap_free(wide_to);
    errno = ok ? 0 : cause;
    return ok;
}

void native_list(const char *folder, void (*visit)(const char *folder, const char *name)) {
    wchar_t *wide = platform_widen(folder);
    _WDIR *listing = _wopendir(wide);
    heap_free(wide);
    for (const struct _wdirent *item; listing && (item = _wreaddir(listing));) {
        char *name = platform_narrow(item->d_name);
        visit(folder, name);
        heap_free(name);
    }
    if (listing) {
        _wclosedir(listing);
    }
}

static bool call_widened(int (*function)(const wchar_t *), const char *path) {
    wchar_t *wide = platform_widen(path);
    bool ok = function(wide) == 0;
    heap_free(wide);
    return ok;
}

bool native_remove(const char *path) {
    return call_widened(_wremove, path);
}

bool native_make_folder(const char *path) {
    return call_widened(_wmkdir, path);
}

void native_make_binary(FILE *file) {
    _setmode(_fileno(file), _O_BINARY);
}

bool native_truncate(FILE *file, int64_t length) {
    return _chsize_s(_fileno(file), length) == 0;
}

bool native_lock(FILE *file) {
    // Locks bar readers here, so this one lies far beyond the content.
    OVERLAPPED position = {.OffsetHigh = 1U << 30};
    return LockFileEx((HANDLE)_get_osfhandle(_fileno(file)),
                      LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &position);
}

#else

#include <sys/file.h>
#include <unistd.h>

Entry native_entry(const char *path) {
    struct stat status;
    if ((path ? stat(path, &status) : fstat(STDIN_FILENO, &status)) != 0) {
        return (Entry){ENTRY_NONE, 0, 0};
    }
    EntryKind kind = S_ISREG(status.st_mode)   ? ENTRY_FILE
                     : S_ISDIR(status.st_mode) ? ENTRY_FOLDER
                                               : ENTRY_OTHER;
    return (Entry){kind, (uint64_t)status.st_dev, (uint64_t)status.st_ino};
}

FILE *native_create(const char *path, const char *model) {
    struct stat status;
    mode_t mode = stat(model, &status) == 0 ? status.st_mode & 0666 : 0666;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    return descriptor < 0 ? NULL : fdopen(descriptor, "wb");
}

bool native_rename(const char *from, const char *to, bool replace) {
    // Only link() takes a name on condition that it is free, and not every file system has links.
    if (!replace && link(from, to) == 0) {
        unlink(from);
        return true;
    }
    if (!replace && (errno == EEXIST || access(to, F_OK) == 0)) {
        errno = EEXIST;
        return false;
    }
    return rename(from, to) == 0;
}

void native_list(const char *folder, void (*visit)(const char *folder, const char *name)) {
    DIR *listing = opendir(folder);
    for (const struct dirent *item; listing && (item = readdir(listing));) {
        visit(folder, item->d_name);
    }
    if (listing) {
        closedir(listing);
    }
}

bool native_remove(const char *path) {
    return remove(path) == 0;
}

bool native_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

void native_make_binary(FILE *file) {
    (void)file;
}

bool native_truncate(FILE *file, int64_t length) {
    return ftruncate(fileno(file), length) == 0;
}

bool native_lock(FILE *file) {
    // Some cluster file systems have no locks at all, which is no reason to refuse them.
    return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

#endif
