#include "record/formats/npy_array.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char MAGIC[] = "\x93NUMPY";
enum {
    MAGIC_BYTES = sizeof MAGIC - 1,
    PREFIX_BYTES = MAGIC_BYTES + 2,
    ALIGNMENT = 64,
    MAX_HEADER_BYTES = 4096
};

bool npy_has_magic(const Buffer *content) {
    return content->length >= MAGIC_BYTES && memcmp(content->bytes, MAGIC, MAGIC_BYTES) == 0;
}

static uint64_t read_unsigned(const unsigned char *bytes, int count, bool big_endian) {
    uint64_t value = 0;
    for (int i = 0; i < count; i++) {
        value = value << 8 | bytes[big_endian ? i : count - 1 - i];
    }
    return value;
}

// The header is a Python dictionary. Returns the text of a value, or "" if the key is missing.
static const char *find_value(const char *header, const char *key) {
    const char *at = strstr(header, key);
    at = at ? strchr(at, ':') : NULL;
    return at ? at + 1 + strspn(at + 1, " ") : "";
}

static bool parse_type(const char *text, NpyArray *array, Error *error) {
    if (strlen(text) > 4 && strchr("<>|=", text[1]) && strchr("biuf", text[2]) && strchr("1248", text[3]) &&
        text[4] == text[0] && (text[2] != 'f' || text[3] != '1')) {
        array->big_endian = text[1] == '>';
        array->kind = text[2];
        array->item_bytes = text[3] - '0';
        return true;
    }
    int length = (int)strcspn(text, ",}\n");
    return error_set(error, "its type is %.*s, but boards must be integers or floats",
                     length < 20 ? length : 20, text);
}

static bool parse_shape(const char *text, NpyArray *array, Error *error) {
    int64_t sides[3] = {0};
    int count = 0;
    const char *at = text + (*text == '(');
    while (count < 3 && *at >= '0' && *at <= '9') {
        char *end = NULL;
        sides[count++] = strtoll(at, &end, 10);
        at = end + strspn(end, "L, ");
    }
    if (count < 2 || *at != ')') {
        int length = (int)strcspn(text, ")\n") + 1;
        return error_set(error,
                         "its shape is %.*s, but boards must be (plies, height, width) or (height, width)",
                         length < 40 ? length : 40, text);
    }
    array->boards = count == 3 ? sides[0] : 1;
    array->height = sides[count - 2];
    array->width = sides[count - 1];
    return true;
}

bool npy_array_parse(const Buffer *content, NpyArray *array, Error *error) {
    if (!npy_has_magic(content)) {
        return error_set(error, "it is not a NumPy array as numpy.save writes one");
    }
    const unsigned char *bytes = (const unsigned char *)content->bytes;
    int version = bytes[MAGIC_BYTES];
    int length_bytes = version == 1 ? 2 : 4;
    size_t start = PREFIX_BYTES + (size_t)length_bytes;
    uint64_t length = content->length < start ? 0 : read_unsigned(bytes + PREFIX_BYTES, length_bytes, false);
    if (content->length < start + length) {
        return error_set(error, "it ends within its header");
    }
    if (version < 1 || version > 3 || length >= MAX_HEADER_BYTES) {
        return error_set(error, "its header is not that of a plain array in .npy version 1, 2 or 3");
    }
    char header[MAX_HEADER_BYTES] = "";
    memcpy(header, bytes + start, (size_t)length);
    array->fortran_order = *find_value(header, "fortran_order") == 'T';
    array->data = bytes + start + length;
    if (!parse_type(find_value(header, "descr"), array, error) ||
        !parse_shape(find_value(header, "shape"), array, error)) {
        return false;
    }
    double needed = (double)array->boards * (double)array->height * (double)array->width * array->item_bytes;
    double present = (double)(content->length - start - length);
    return needed <= present ||
           error_set(error, "it is cut short: its shape needs %.0f bytes, and it has %.0f", needed, present);
}

// IEEE 754 in any of its three widths. Infinities come out as huge numbers, which are no stones either.
static double decode_float(uint64_t bits, int bytes) {
    int fraction_bits = bytes == 2 ? 10 : bytes == 4 ? 23 : 52;
    int exponent_bits = bytes == 2 ? 5 : bytes == 4 ? 8 : 11;
    uint64_t one = UINT64_C(1) << fraction_bits;
    int exponent = (int)(bits >> fraction_bits) & ((1 << exponent_bits) - 1);
    int bias = (1 << (exponent_bits - 1)) - 1;
    uint64_t fraction = (bits & (one - 1)) | (exponent > 0 ? one : 0);
    double magnitude = ldexp((double)fraction, (exponent > 0 ? exponent : 1) - bias - fraction_bits);
    return bits >> (fraction_bits + exponent_bits) ? -magnitude : magnitude;
}

double npy_array_at(const NpyArray *array, int64_t board, int y, int x) {
    int64_t index = array->fortran_order ? (x * array->height + y) * array->boards + board
                                         : (board * array->height + y) * array->width + x;
    uint64_t bits =
        read_unsigned(array->data + index * array->item_bytes, array->item_bytes, array->big_endian);
    if (array->kind == 'f') {
        return decode_float(bits, array->item_bytes);
    }
    uint64_t sign = UINT64_C(1) << (8 * array->item_bytes - 1);
    return array->kind == 'i' && (bits & sign) ? -(double)(2 * sign - bits) : (double)bits;
}

void npy_array_write_header(int boards, int height, int width, Buffer *out) {
    char dictionary[2 * ALIGNMENT];
    int length =
        snprintf(dictionary, sizeof dictionary,
                 "{'descr': '|i1', 'fortran_order': False, 'shape': (%d, %d, %d), }", boards, height, width);
    int start = PREFIX_BYTES + 2;
    int padded = (start + length + ALIGNMENT) / ALIGNMENT * ALIGNMENT - start;
    buffer_add(out, MAGIC);
    buffer_add_bytes(out, (const char[]){1, 0, (char)padded, 0}, 4);
    buffer_print(out, "%-*s\n", padded - 1, dictionary);
}
