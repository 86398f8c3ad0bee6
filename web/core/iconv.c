// As much of iconv as record/formats/charset.c uses, over the browser's tables: whole texts, and only to
// UTF-8.
#include "web/core/host.h"

void *iconv_open(const char *to, const char *from);
size_t iconv(void *converter, char **text, size_t *length, char **out, size_t *room);
int iconv_close(void *converter);

void *iconv_open(const char *to, const char *from) {
    (void)to;
    return (void *)from;
}

size_t iconv(void *converter, char **text, size_t *length, char **out, size_t *room) {
    size_t written = host_decode(converter, *text, *length, *out, *room);
    if (written == 0) {
        return (size_t)-1;
    }
    *text += *length;
    *length = 0;
    *out += written;
    *room -= written;
    return 0;
}

int iconv_close(void *converter) {
    (void)converter;
    return 0;
}
