#include "eval/plugin/loader.h"

#include "base/buffer.h"
#include "base/heap.h"
#include "base/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef const SenteEvaluator *(*Entry)(void);

#define ENTRY_NAME "sente_evaluator"

#if defined(_WIN32)

#include <windows.h>

static void *open_library(const char *path, Error *error) {
    wchar_t *wide = platform_widen(path);
    wchar_t *full = _wfullpath(NULL, wide, 0);
    // A dialog about a bad file would wait for a click that never comes.
    UINT mode = SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX);
    HMODULE library = LoadLibraryExW(full ? full : wide, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    DWORD cause = GetLastError();
    SetErrorMode(mode);
    free(full);
    heap_free(wide);
    if (cause == ERROR_BAD_EXE_FORMAT) {
        error_set(error, "it is not a %d-bit DLL", (int)sizeof library * 8);
    } else if (cause == ERROR_MOD_NOT_FOUND) {
        error_set(error, "a DLL that it needs is missing");
    } else {
        error_set(error, "Windows refuses to load it, with error %lu", cause);
    }
    return library;
}

static Entry find_entry(void *library) {
    return (Entry)(void (*)(void))GetProcAddress(library, ENTRY_NAME);
}

static void close_library(void *library) {
    FreeLibrary(library);
}

#elif defined(SENTE_STATIC)

static void *open_library(const char *path, Error *error) {
    (void)path;
    error_set(error, "this Sente is linked statically, and cannot load a library");
    return NULL;
}

static Entry find_entry(void *library) {
    (void)library;
    return NULL;
}

static void close_library(void *library) {
    (void)library;
}

#else

#include <dlfcn.h>

static void *open_library(const char *path, Error *error) {
    Buffer name = {0};
    buffer_print(&name, "%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = dlopen(name.bytes, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        const char *cause = dlerror();
        bool repeats_name = strncmp(cause, name.bytes, name.length) == 0 && cause[name.length] == ':';
        error_set(error, "cannot be loaded as a shared library:%s%s", repeats_name ? "" : " ",
                  cause + (repeats_name ? name.length + 1 : 0));
    }
    buffer_free(&name);
    return library;
}

static Entry find_entry(void *library) {
    return (Entry)dlsym(library, ENTRY_NAME);
}

static void close_library(void *library) {
    dlclose(library);
}

#endif

static bool is_readable(const char *path, Error *error) {
    FILE *file = platform_open_file(path, "rb");
    if (!file) {
        return error_set(error, "%s", strerror(errno));
    }
    fclose(file);
    return true;
}

static bool find_calls(Plugin *plugin, Error *error) {
    Entry entry = find_entry(plugin->handle);
    if (!entry) {
        return error_set(error, "it is no evaluator: it does not export the function " ENTRY_NAME);
    }
    plugin->calls = entry();
    if (!plugin->calls) {
        return error_set(error, ENTRY_NAME " returned NULL");
    }
    if (plugin->calls->version != SENTE_EVALUATOR_VERSION) {
        return error_set(error,
                         "it was built for version %d of sente_evaluator.h, and this Sente needs version %d",
                         (int)plugin->calls->version, SENTE_EVALUATOR_VERSION);
    }
    return plugin->calls->score || error_set(error, "its evaluator has no score function");
}

bool plugin_load(Plugin *plugin, const char *path, Error *error) {
    Error cause;
    *plugin = (Plugin){.handle = is_readable(path, &cause) ? open_library(path, &cause) : NULL};
    if (plugin->handle && find_calls(plugin, &cause)) {
        return true;
    }
    plugin_unload(plugin);
    return error_set(error, "%s: %s", path, cause.text);
}

void plugin_unload(Plugin *plugin) {
    if (plugin->handle) {
        close_library(plugin->handle);
    }
    *plugin = (Plugin){0};
}
