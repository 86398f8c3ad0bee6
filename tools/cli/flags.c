#include "tools/cli/flags.h"

#include "base/utf8.h"
#include "engine/rule.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 26, MAX_QUOTED = 100 };

static bool parse_switch(const Flag *flag, const char *text, void *field, Error *error) {
    (void)flag;
    bool on = text_equals(text, "true");
    if (!on && !text_equals(text, "false")) {
        return error_set(error, "true or false");
    }
    *(bool *)field = on;
    return true;
}

static void format_switch(const void *field, Buffer *text) {
    buffer_add(text, *(const bool *)field ? "true" : "false");
}

static bool parse_in_range(const Flag *flag, const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && !end[strspn(end, " \t")] && *value >= flag->min && *value <= flag->max;
}

// Goes through a double to take 1e6 and 200.0, which other programs write. No range is too wide for that.
static bool parse_integer(const Flag *flag, const char *text, void *field, Error *error) {
    double value = 0;
    if (!parse_in_range(flag, text, &value) || value != (double)(int64_t)value) {
        return error_set(error, "a whole number from %.0f to %.0f", flag->min, flag->max);
    }
    *(int64_t *)field = (int64_t)value;
    return true;
}

static void format_integer(const void *field, Buffer *text) {
    buffer_add_integer(text, *(const int64_t *)field);
}

static bool parse_real(const Flag *flag, const char *text, void *field, Error *error) {
    return parse_in_range(flag, text, field) ||
           error_set(error, "a number from %g to %g", flag->min, flag->max);
}

static void format_real(const void *field, Buffer *text) {
    buffer_print(text, "%.15g", *(const double *)field);
}

// Up to the first control character, if there is one.
static int printable_length(const char *text) {
    int length = 0;
    while ((unsigned char)text[length] >= ' ') {
        length++;
    }
    return length;
}

static bool check_line(const char *text, Error *error) {
    return (*text && !text[printable_length(text)]) ||
           error_set(error, "text that is not empty and has no control character");
}

static bool parse_text(const Flag *flag, const char *text, void *field, Error *error) {
    (void)flag;
    *(const char **)field = text;
    return check_line(text, error);
}

static void format_text(const void *field, Buffer *text) {
    const char *value = *(const char *const *)field;
    buffer_add(text, value ? value : "");
}

static bool parse_list(const Flag *flag, const char *text, void *field, Error *error) {
    (void)flag;
    TextList *list = field;
    if (list->count == MAX_LIST_ITEMS) {
        return error_set(error, "one of at most %d", MAX_LIST_ITEMS);
    }
    list->items[list->count++] = text;
    return check_line(text, error);
}

static void format_list(const void *field, Buffer *text) {
    const TextList *list = field;
    for (int i = 0; i < list->count; i++) {
        buffer_print(text, "%s'%s'", i ? ", " : "", list->items[i]);
    }
}

static bool parse_rule(const Flag *flag, const char *text, void *field, Error *error) {
    (void)flag;
    char word[32];
    utf8_copy(word, sizeof word, text);
    return rule_parse(text_trim(word), field) ||
           error_set(error, "freestyle (0), standard (1), renju (4), caro-overline (8) or caro (9)");
}

static void format_rule(const void *field, Buffer *text) {
    buffer_add(text, rule_name(*(const Rule *)field));
}

bool flag_parse_choice(const Flag *flag, const char *text, void *field, Error *error) {
    const char *const *names = flag->type->choices;
    Error listed = {""};
    for (int i = 0; names[i]; i++) {
        if (text_equals(text, names[i])) {
            *(int *)field = i;
            return true;
        }
        error_set(error, "%s%s%s", listed.text, !i ? "" : names[i + 1] ? ", " : " or ", names[i]);
        listed = *error;
    }
    return false;
}

const FlagType FLAG_SWITCH = {parse_switch, format_switch, .json = JSON_BOOLEAN};
const FlagType FLAG_INTEGER = {parse_integer, format_integer, .json = JSON_NUMBER};
const FlagType FLAG_REAL = {parse_real, format_real, .json = JSON_NUMBER};
const FlagType FLAG_TEXT = {parse_text, format_text, .json = JSON_STRING};
const FlagType FLAG_LIST = {parse_list, format_list, .json = JSON_ARRAY};
const FlagType FLAG_RULE = {parse_rule, format_rule, .json = JSON_STRING};

void flags_set_defaults(const Flag *flags, void *settings) {
    for (const Flag *flag = flags; flag->name; flag++) {
        Error error;
        if (flag->fallback) {
            flag_set(flag, settings, flag->fallback, &error);
        }
    }
}

FlagWord flags_split_word(const char *word) {
    FlagWord split = {.value = word};
    size_t length = strcspn(word, "=");
    if (strncmp(word, "--", 2) == 0 && length > 2) {
        snprintf(split.name, sizeof split.name, "%.*s", (int)length - 2, word + 2);
        split.value = word[length] ? word + length + 1 : NULL;
    }
    return split;
}

const Flag *flags_find(const Flag *flags, const char *name) {
    char dashed[64];
    snprintf(dashed, sizeof dashed, "%s", name);
    for (char *underscore = strchr(dashed, '_'); underscore; underscore = strchr(underscore, '_')) {
        *underscore = '-';
    }
    while (flags->name && !text_equals(flags->name, dashed)) {
        flags++;
    }
    return flags->name ? flags : NULL;
}

bool flags_take_value(const Flag *flag, FlagWord *word, int argc, char **argv, int *index, Error *error) {
    if (!flag) {
        return *word->name ? error_set(error, "unknown flag --%s; --help lists the flags", word->name)
                           : error_set(error, "unexpected '%s'; --help shows the usage", word->value);
    }
    if (!word->value && flag->type == &FLAG_SWITCH) {
        word->value = "true";
    } else if (!word->value && *index + 1 < argc && strncmp(argv[*index + 1], "--", 2) != 0) {
        word->value = argv[++*index];
    }
    return word->value || error_set(error, "--%s needs a value: %s", word->name, flag->placeholder);
}

bool flag_set(const Flag *flag, void *settings, const char *text, Error *error) {
    Error wanted;
    if (flag->type->parse(flag, text, (char *)settings + flag->offset, &wanted)) {
        return true;
    }
    int shown = printable_length(text) < MAX_QUOTED ? printable_length(text) : MAX_QUOTED;
    return error_set(error, "%s must be %s, not '%.*s%s'", flag->name, wanted.text, shown, text,
                     text[shown] ? "..." : "");
}

bool flags_parse(const Flag *flags, void *settings, int argc, char **argv, TextList *operands, Error *error) {
    flags_set_defaults(flags, settings);
    return flags_read(flags, settings, argc, argv, operands, error);
}

bool flags_read(const Flag *flags, void *settings, int argc, char **argv, TextList *operands, Error *error) {
    for (int i = 0; i < argc; i++) {
        FlagWord word = flags_split_word(argv[i]);
        const Flag *flag = flags_find(flags, word.name);
        if (!*word.name && operands) {
            const Flag operand = {.name = "an argument", .type = &FLAG_LIST};
            if (!flag_set(&operand, operands, argv[i], error)) {
                return false;
            }
        } else if (!flags_take_value(flag, &word, argc, argv, &i, error) || !flag ||
                   !flag_set(flag, settings, word.value, error)) {
            return false;
        }
    }
    return true;
}

static bool set_scalar(const Flag *flag, void *settings, const Json *value, Error *error) {
    if (!value->text) {
        return error_set(error, "line %d: %s must be written as on the command line (%s)", value->line,
                         flag->name, flag->placeholder ? flag->placeholder : "true or false");
    }
    Error cause;
    return value->type == JSON_NULL || flag_set(flag, settings, value->text, &cause) ||
           error_set(error, "line %d: %s", value->line, cause.text);
}

bool flag_set_json(const Flag *flag, void *settings, const Json *value, Error *error) {
    if (flag->type != &FLAG_LIST || value->type != JSON_ARRAY) {
        return set_scalar(flag, settings, value, error);
    }
    const Json *item = value->first;
    while (item && set_scalar(flag, settings, item, error)) {
        item = item->next;
    }
    return !item;
}

static const void *field_of(const Flag *flag, const void *settings) {
    return (const char *)settings + flag->offset;
}

static const char *format(const Flag *flag, const void *settings, Buffer *text) {
    buffer_clear(text);
    flag->type->format(field_of(flag, settings), text);
    return buffer_text(text);
}

static void write_list(const Flag *flag, const TextList *list, JsonWriter *writer) {
    json_begin_array(writer, flag->name);
    for (int i = 0; i < list->count; i++) {
        json_write_string(writer, NULL, list->items[i]);
    }
    json_end_array(writer);
}

void flags_write_json(const Flag *flags, const void *settings, const void *base, JsonWriter *writer) {
    Buffer text = {0};
    Buffer base_text = {0};
    for (const Flag *flag = flags; flag->name; flag++) {
        const char *value = format(flag, settings, &text);
        if (flag->incidental || !*value || (base && strcmp(value, format(flag, base, &base_text)) == 0)) {
            continue;
        }
        if (flag->type->json == JSON_ARRAY) {
            write_list(flag, field_of(flag, settings), writer);
        } else if (flag->type->json == JSON_STRING) {
            json_write_string(writer, flag->name, value);
        } else {
            json_write_raw(writer, flag->name, value);
        }
    }
    buffer_free(&text);
    buffer_free(&base_text);
}

// JSON cannot hold a byte that is not UTF-8, so a text with one comes back from its file changed.
static bool are_saved_alike(const char *a, const char *b) {
    Buffer saved[2] = {{0}};
    json_write_string(&(JsonWriter){.out = &saved[0]}, NULL, a);
    json_write_string(&(JsonWriter){.out = &saved[1]}, NULL, b);
    bool alike = strcmp(buffer_text(&saved[0]), buffer_text(&saved[1])) == 0;
    buffer_free(&saved[0]);
    buffer_free(&saved[1]);
    return alike;
}

bool flags_agree(const Flag *flags, const void *there, const void *here, Error *error) {
    Buffer texts[2] = {{0}};
    bool agree = true;
    for (const Flag *flag = flags; flag->name && agree; flag++) {
        const char *theirs = format(flag, there, &texts[0]);
        const char *ours = format(flag, here, &texts[1]);
        agree = flag->incidental || are_saved_alike(theirs, ours) ||
                error_set(error, "%s is %s there and %s here", flag->name, *theirs ? theirs : "not set",
                          *ours ? ours : "not set");
    }
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
    return agree;
}

void flag_describe(const Flag *flag, Buffer *out) {
    buffer_add(out, flag->help);
    if (flag->fallback && flag->type != &FLAG_SWITCH) {
        buffer_print(out, " (default %s)", flag->fallback);
    }
}

void flags_print_help(const Flag *flags, Buffer *out) {
    for (const Flag *flag = flags; flag->name; flag++) {
        size_t start = out->length;
        buffer_print(out, "  --%s %s ", flag->name, flag->placeholder ? flag->placeholder : "");
        while (out->length < start + HELP_COLUMN) {
            buffer_add_char(out, ' ');
        }
        flag_describe(flag, out);
        buffer_add_char(out, '\n');
    }
}
