#include "base/heap.h"
#include "base/json.h"
#include "base/random.h"
#include "base/utf8.h"
#include "tests/support/suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char SAMPLE[] =
    "{\"a\": [1, -2.5e+3, true, null],\r\n \"b\\n\": \"\\u00e9\\ud83d\\ude00\\/\", \"c\": {}}";

static void assert_rejected(const char *text, const char *cause) {
    Error error = {""};
    ck_assert_msg(!json_parse(text, &error), "accepted %.50s", text);
    ck_assert_msg(strstr(error.text, cause), "%.50s gave: %s", text, error.text);
}

START_TEST(reads_every_kind_of_value) {
    Error error;
    Json *json = json_parse(SAMPLE, &error);
    const Json *first = json_first(json_member(json, "a"));
    int64_t number = 0;
    ck_assert(json_integer(first, &number) && number == 1);
    ck_assert(!json_integer(first->next, &number));
    ck_assert_str_eq(first->next->text, "-2.5e+3");
    ck_assert(first->next->next->type == JSON_BOOLEAN && first->next->next->next->type == JSON_NULL);
    ck_assert_str_eq(json_string(json_member(json, "b\n")), "é😀/");
    ck_assert_int_eq(json_member(json, "c")->line, 2);
    ck_assert(!json_member(json, "d") && !json_member(first, "a") && !json_string(first) &&
              !json_first(json));
    json_free(json);
}
END_TEST

START_TEST(errors_name_the_line_and_the_cause) {
    assert_rejected("", "line 1: expected a value, but the text ends");
    assert_rejected("{\n\"a\": 1,\n}", "line 3: a comma stands before");
    assert_rejected("{\"a\": 1\n\"b\": 2}", "line 2: expected ',' or '}'");
    assert_rejected("{'a': 1}", "a key in double quotes");
    assert_rejected("\"C:\\engines\"", "write each backslash twice");
    assert_rejected("\"\\u0000\"", "bad escape");
    assert_rejected("\"caf\xE9\"", "not in UTF-8");
    assert_rejected("\"open\n\"", "closing quote");
    assert_rejected("1 2", "nothing more");
    const char *const numbers[] = {"01", "1.", ".5", "-", "1e", "+1", "NaN"};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        assert_rejected(numbers[i], "expected a value");
    }
}
END_TEST

START_TEST(depth_and_size_are_limited) {
    char *text = heap_allocate(JSON_MAX_BYTES + 2, 1);
    memset(text, '[', JSON_MAX_DEPTH);
    memset(text + JSON_MAX_DEPTH, ']', JSON_MAX_DEPTH);
    Error error;
    Json *deepest = json_parse(text, &error);
    ck_assert_ptr_nonnull(deepest);
    json_free(deepest);
    memset(text, '[', JSON_MAX_BYTES);
    assert_rejected(text, "nested more than 32 deep");
    text[JSON_MAX_BYTES] = '[';
    assert_rejected(text, "longer than 4 MiB");
    free(text);
}
END_TEST

START_TEST(writes_indented_down_to_a_depth) {
    Buffer out = {0};
    JsonWriter writer = {.out = &out, .indented_depth = 1};
    json_begin_object(&writer, NULL);
    json_write_string(&writer, "text", "</a>\t\"\xFF");
    json_begin_array(&writer, "list");
    json_write_integer(&writer, NULL, INT64_MIN);
    json_write_real(&writer, NULL, 0.25);
    json_write_real(&writer, NULL, INFINITY);
    json_write_boolean(&writer, NULL, false);
    json_end_array(&writer);
    json_end_object(&writer);
    ck_assert_str_eq(out.bytes, "{\n  \"text\": \"\\u003c/a>\\t\\\"\uFFFD\",\n"
                                "  \"list\": [-9223372036854775808, 0.25, null, false]\n}");
    buffer_free(&out);
}
END_TEST

START_TEST(any_text_survives_writing_and_reading) {
    Random random = {1};
    for (int trial = 0; trial < 2000; trial++) {
        Buffer text = {0};
        Buffer out = {0};
        for (int length = random_below(&random, 12); length > 0; length--) {
            utf8_add(&text, 1 + (uint32_t)random_below(&random, 1 << (5 + random_below(&random, 16))));
        }
        json_write_string(&(JsonWriter){.out = &out}, NULL, buffer_text(&text));
        Error error;
        Json *json = json_parse(out.bytes, &error);
        ck_assert_pstr_eq(json_string(json), text.bytes);
        json_free(json);
        buffer_free(&text);
        buffer_free(&out);
    }
}
END_TEST

START_TEST(damaged_text_gives_a_tree_or_an_error) {
    Random random = {2};
    for (int trial = 0; trial < 5000; trial++) {
        char *text = heap_copy_text(SAMPLE);
        for (int edits = 1 + random_below(&random, 3); edits > 0; edits--) {
            int from = random_below(&random, sizeof SAMPLE);
            text[random_below(&random, sizeof SAMPLE - 1)] = trial % 2 ? SAMPLE[from] : (char)(from * 7);
        }
        Error error = {""};
        Json *json = json_parse(text, &error);
        ck_assert((json != NULL) != (strncmp(error.text, "line ", 5) == 0));
        json_free(json);
        free(text);
    }
}
END_TEST

#define BYTES(literal) literal, sizeof(literal) - 1

START_TEST(files_decode_alike_however_they_were_saved) {
    static const struct {
        const char *bytes;
        size_t length;
    } files[] = {{BYTES("x\n😀\n")},
                 {BYTES("\xEF\xBB\xBFx\r\n\xEF\xBB\xBF😀\r\n\x1A")},
                 {BYTES("x\r😀\r")},
                 {BYTES("\xFF\xFEx\0\r\0\n\0\x3D\xD8\0\xDE\n\0")},
                 {BYTES("x\0\n\0\x3D\xD8\0\xDE\n\0")},
                 {BYTES("\xFE\xFF\0x\0\n\xD8\x3D\xDE\0\0\n")}};
    Buffer content = {0};
    Error error;
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        buffer_clear(&content);
        buffer_add_bytes(&content, files[i].bytes, files[i].length);
        ck_assert(utf8_decode_file(&content, &error));
        ck_assert_str_eq(content.bytes, "x\n😀\n");
    }
    buffer_add_bytes(&content, BYTES("\0"));
    ck_assert(!utf8_decode_file(&content, &error));
    buffer_free(&content);
}
END_TEST

START_TEST(copies_hold_only_whole_characters) {
    char copy[6];
    utf8_copy(copy, sizeof copy, "a\xC0\xAF😀");
    ck_assert_str_eq(copy, "a??");
    utf8_copy(copy, sizeof copy, "a😀b");
    ck_assert_str_eq(copy, "a😀");
}
END_TEST

Suite *test_suite(void) {
    const TTest *const tests[] = {
        reads_every_kind_of_value,
        errors_name_the_line_and_the_cause,
        depth_and_size_are_limited,
        writes_indented_down_to_a_depth,
        any_text_survives_writing_and_reading,
        damaged_text_gives_a_tree_or_an_error,
        files_decode_alike_however_they_were_saved,
        copies_hold_only_whole_characters,
        NULL,
    };
    return suite_of("json", tests);
}
