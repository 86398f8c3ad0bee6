#include "record/formats/converter.h"

#include "base/heap.h"
#include "base/platform.h"
#include "base/utf8.h"

#include <string.h>

#ifdef _WIN32

#define COBJMACROS
#include <windows.h>

#include <mlang.h>

// MinGW declares this interface's id, but defines it in no library.
static const IID MULTI_LANGUAGE = {
    0x275C23E1, 0x3747, 0x11D0, {0x9F, 0xEA, 0x00, 0xAA, 0x00, 0x3F, 0x86, 0x46}};

// 0 if Windows knows no such name.
static UINT code_page_named(const char *encoding) {
    MIMECSETINFO information = {0};
    IMultiLanguage *names = NULL;
    HRESULT started = CoInitialize(NULL);
    if (SUCCEEDED(CoCreateInstance(&CLSID_CMultiLanguage, NULL, CLSCTX_INPROC_SERVER, &MULTI_LANGUAGE,
                                   (void **)&names))) {
        wchar_t *wide = platform_widen(encoding);
        IMultiLanguage_GetCharsetInfo(names, wide, &information);
        IMultiLanguage_Release(names);
        heap_free(wide);
    }
    if (SUCCEEDED(started)) {
        CoUninitialize();
    }
    return information.uiInternetEncoding;
}

ConversionResult convert_to_utf8(const char *encoding, const char *bytes, size_t length, Buffer *out) {
    UINT page = code_page_named(encoding);
    if (!page || !IsValidCodePage(page)) {
        return CONVERSION_UNKNOWN_ENCODING;
    }
    wchar_t *wide = heap_allocate(length + 1, sizeof *wide);
    MultiByteToWideChar(page, 0, bytes, (int)length, wide, (int)length);
    char *text = platform_narrow(wide);
    buffer_add(out, text);
    heap_free(text);
    heap_free(wide);
    return MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes, (int)length, NULL, 0) ? CONVERSION_WHOLE
                                                                                        : CONVERSION_DAMAGED;
}

ConversionResult convert_from_utf8(const char *encoding, const char *text, Buffer *out) {
    UINT page = code_page_named(encoding);
    if (!page || !IsValidCodePage(page)) {
        return CONVERSION_UNKNOWN_ENCODING;
    }
    wchar_t *wide = platform_widen(text);
    int size = WideCharToMultiByte(page, 0, wide, -1, NULL, 0, NULL, NULL);
    char *bytes = heap_allocate((size_t)size + 1, 1);
    WideCharToMultiByte(page, 0, wide, -1, bytes, size, NULL, NULL);
    buffer_add(out, bytes);
    // Windows puts a like character for one that is lacking, and for some code pages does not tell.
    Buffer back = {0};
    convert_to_utf8(encoding, bytes, strlen(bytes), &back);
    bool whole = strcmp(buffer_text(&back), text) == 0;
    buffer_free(&back);
    heap_free(bytes);
    heap_free(wide);
    return whole ? CONVERSION_WHOLE : CONVERSION_DAMAGED;
}

#else

#include <errno.h>
#include <iconv.h>

static void release_converter(void *converter) {
    iconv_close(converter);
}

static ConversionResult convert(const char *from, const char *to, const char *bytes, size_t length,
                                Buffer *out) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) {
        return CONVERSION_UNKNOWN_ENCODING;
    }
    heap_push_cleanup(release_converter, converter);
    ConversionResult result = CONVERSION_WHOLE;
    for (char *source = (char *)bytes; length > 0;) {
        char block[1 << 12];
        char *end = block;
        size_t room = sizeof block;
        bool stuck = iconv(converter, &source, &length, &end, &room) == (size_t)-1 && errno != E2BIG;
        buffer_add_bytes(out, block, (size_t)(end - block));
        if (stuck && length > 0) {
            utf8_add(out, UTF8_REPLACEMENT);
            source++;
            length--;
            result = CONVERSION_DAMAGED;
        }
    }
    heap_pop_cleanup();
    iconv_close(converter);
    return result;
}

ConversionResult convert_to_utf8(const char *encoding, const char *bytes, size_t length, Buffer *out) {
    return convert(encoding, "UTF-8", bytes, length, out);
}

ConversionResult convert_from_utf8(const char *encoding, const char *text, Buffer *out) {
    return convert("UTF-8", encoding, text, strlen(text), out);
}

#endif
