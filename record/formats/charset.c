#include "record/formats/charset.h"

#include "base/heap.h"
#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct Charset {
    const char *names[5]; // in lower case, letters and digits only
    const char *iconv_name;
    unsigned code_page;
    bool has_pairs;
};

enum { CHINESE, WESTERN, JAPANESE };

// Each is the superset that programs really write under these names.
static const Charset CHARSETS[] = {
    [CHINESE] = {{"gb2312", "gbk", "gb18030", "cp936", "euccn"}, "GB18030", 54936, true},
    [WESTERN] = {{"iso88591", "latin1", "windows1252", "cp1252"}, "CP1252", 1252, false},
    [JAPANESE] = {{"shiftjis", "sjis", "cp932", "windows31j"}, "CP932", 932, true},
    {{"eucjp"}, "EUC-JP", 20932, true},
    {{"big5", "cp950"}, "BIG5", 950, true},
    {{"euckr", "cp949", "ksc56011987"}, "CP949", 949, true},
    {{"windows1251", "cp1251"}, "CP1251", 1251, false},
    {{"windows1250", "cp1250"}, "CP1250", 1250, false},
};

// No byte of these encodings takes more in UTF-8.
enum { MAX_GROWTH = 3 };

#ifdef _WIN32

#include <windows.h>

static size_t convert(const Charset *charset, const char *text, size_t length, char *out) {
    wchar_t *wide = heap_allocate(length, sizeof *wide);
    int count =
        MultiByteToWideChar(charset->code_page, MB_ERR_INVALID_CHARS, text, (int)length, wide, (int)length);
    int written = WideCharToMultiByte(CP_UTF8, 0, wide, count, out, MAX_GROWTH * (int)length, NULL, NULL);
    free(wide);
    return (size_t)written;
}

#else

#include <iconv.h>

// The length of the result, or 0 on failure.
static size_t convert(const Charset *charset, const char *text, size_t length, char *out) {
    iconv_t converter = iconv_open("UTF-8", charset->iconv_name);
    if ((intptr_t)converter == -1) {
        return 0;
    }
    char *source = (char *)text;
    char *end = out;
    size_t room = MAX_GROWTH * length;
    iconv(converter, &source, &length, &end, &room);
    iconv_close(converter);
    return length == 0 ? (size_t)(end - out) : 0;
}

#endif

const Charset *charset_find(const char *name) {
    char plain[16] = "";
    for (size_t length = 0; *name && length + 1 < sizeof plain; name++) {
        if (isalnum((unsigned char)*name)) {
            plain[length++] = (char)tolower((unsigned char)*name);
        }
    }
    for (size_t i = 0; i < sizeof CHARSETS / sizeof *CHARSETS; i++) {
        const Charset *charset = &CHARSETS[i];
        for (size_t n = 0; n < sizeof charset->names / sizeof *charset->names && charset->names[n]; n++) {
            if (strcmp(plain, charset->names[n]) == 0) {
                return charset;
            }
        }
    }
    return NULL;
}

bool charset_starts_pair(const Charset *charset, char byte) {
    unsigned char value = (unsigned char)byte;
    bool is_kana = charset == &CHARSETS[JAPANESE] && value >= 0xA1 && value <= 0xDF;
    return charset && charset->has_pairs && value > 0x80 && !is_kana;
}

bool charset_is_utf8(const Charset *declared, const char *text) {
    int longest = 1;
    while (*text) {
        int length = utf8_length(text);
        if (length == 0) {
            return false;
        }
        longest = length > longest ? length : longest;
        text += length;
    }
    // A short Chinese word is often valid UTF-8 by chance, but then it reads as two-byte characters.
    return longest != 2 || !declared || !declared->has_pairs;
}

static bool fits_gb2312(const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at >= 0x80 && (*at < 0xA1 || *++at < 0xA1)) {
            return false;
        }
    }
    return true;
}

bool charset_decode(const Charset *declared, const char *text, Buffer *out) {
    if (charset_is_utf8(declared, text)) {
        buffer_add(out, text);
        return true;
    }
    const Charset *charset = declared ? declared : &CHARSETS[fits_gb2312(text) ? CHINESE : WESTERN];
    size_t length = strlen(text);
    char *converted = heap_allocate(length, MAX_GROWTH);
    size_t written = convert(charset, text, length, converted);
    buffer_add_bytes(out, converted, written);
    free(converted);
    for (; written == 0 && *text; text++) {
        utf8_add(out, (unsigned char)*text < 0x80 ? (uint32_t)*text : UTF8_REPLACEMENT);
    }
    return written > 0;
}
