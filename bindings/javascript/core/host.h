// What JavaScript lends a module, in ../src/module.ts, and how a module offers its own functions.
#pragma once

#include <stddef.h>

#ifdef __wasm__
#define IMPORT(name) __attribute__((import_module("host"), import_name(name)))
#define EXPORT(name) __attribute__((export_name(name), used))
#else
#define IMPORT(name)
#define EXPORT(name)
#endif

IMPORT("now") double host_now_ms(void);

// Converts text to UTF-8. Returns the length of the result, or 0 if the encoding is unknown.
IMPORT("decode")
size_t host_decode(const char *charset, const char *text, size_t length, char *out, size_t room);

// Hands over JSON while a request is still being answered.
IMPORT("update") void host_update(const char *json);

// Lets the worker read its messages, where the browser can suspend a module. Nonzero if the request is
// withdrawn.
IMPORT("pause") int host_pause(void);

// Each module defines these two. The request is JSON, as is the reply, which lasts until the next call.
EXPORT("create") void *module_create(void);
EXPORT("call") const char *module_call(void *module, const char *request, const char *file, size_t file_size);

EXPORT("allocate") void *module_allocate(size_t size);
EXPORT("release") void module_release(void *memory);
