#include "tools/tune/parameters.h"

#include "base/file.h"
#include "base/heap.h"
#include "player/options.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 1 << 20, STEPS_IN_A_RANGE = 20, COLUMN_COUNT = 5, MAX_FIELDS = 16 };

// Where NAME, START, MIN, MAX and STEP stand among the fields of a line.
typedef struct {
    int places[COLUMN_COUNT];
    int width;
} Layout;

static const double LARGEST_VALUE = 1e15;

static int plain(char character) {
    return character == '-' ? '_' : tolower((unsigned char)character);
}

static bool is_named(const char *own, const char *typed) {
    while (*own && plain(*own) == plain(*typed)) {
        own++;
        typed++;
    }
    return !*own && (!*typed || *typed == '=');
}

Tuned *tuned_find(TunedList *list, const char *name) {
    for (int i = 0; i < list->count; i++) {
        if (is_named(list->items[i].name, name)) {
            return &list->items[i];
        }
    }
    return NULL;
}

static bool is_chosen(const char *name, const TextList *names) {
    bool chosen = names->count == 0;
    for (int i = 0; i < names->count; i++) {
        chosen |= is_named(name, names->items[i]);
    }
    return chosen;
}

static bool add(TunedList *list, const Tuned *tuned, Error *error) {
    if (tuned_find(list, tuned->name)) {
        return error_set(error, "%s is listed twice", tuned->name);
    }
    if (list->count == MAX_TUNED) {
        return error_set(error, "a run tunes at most %d parameters", MAX_TUNED);
    }
    list->items[list->count++] = *tuned;
    return true;
}

// The first of `names` that the list lacks, or NULL.
static const char *find_missing(TunedList *list, const TextList *names) {
    for (int i = 0; i < names->count; i++) {
        if (!tuned_find(list, names->items[i])) {
            return names->items[i];
        }
    }
    return NULL;
}

bool tuned_list_of_sente(TunedList *list, const Limits *limits, bool timed, const TextList *names,
                         Error *error) {
    for (const Option *option = OPTIONS; option->name; option++) {
        // One without a step costs time rather than nodes.
        bool judged = option->step || (strstr(option->name, "clock_") ? limits->match_ms != 0 : timed);
        if (!option_is_parameter(option) || !judged || !is_chosen(option->name, names)) {
            continue;
        }
        double range = (double)(option->maximum - option->minimum);
        Tuned tuned = {.value = (double)option->initial,
                       .minimum = (double)option->minimum,
                       .maximum = (double)option->maximum,
                       .step = option->step ? (double)option->step : ceil(range / STEPS_IN_A_RANGE),
                       .whole = true};
        snprintf(tuned.name, sizeof tuned.name, "%s", option->name);
        if (!add(list, &tuned, error)) {
            return false;
        }
    }
    const char *missing = find_missing(list, names);
    const Option *known = missing ? option_find(missing) : NULL;
    return !missing ||
           error_set(error, "\"%.40s\" is not a parameter that these games can tune%s", missing,
                     known && option_is_parameter(known) ? "; give them a clock with --match" : "");
}

static bool parse_number(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end > text && !*end && fabs(*value) <= LARGEST_VALUE;
}

bool tuned_set(Tuned *tuned, const char *value, Error *error) {
    return (parse_number(value, &tuned->value) && tuned->value >= tuned->minimum &&
            tuned->value <= tuned->maximum) ||
           error_set(error, "%s must be a number from %.15g to %.15g, not '%.40s'", tuned->name,
                     tuned->minimum, tuned->maximum, value);
}

// Whether the line is a row of headings. If so, it sets the order of the columns.
static bool take_headings(const char *line, Layout *layout) {
    static const char *const headings[COLUMN_COUNT] = {"name", "start", "min", "max", "step"};
    char *copy = heap_copy_text(line);
    Layout found = {0};
    unsigned seen = 0;
    for (char *rest = copy; *rest && found.width < MAX_FIELDS; found.width++) {
        const char *word = text_take_word(&rest);
        for (int column = 0; column < COLUMN_COUNT; column++) {
            if (text_begins_with(word, headings[column])) {
                found.places[column] = found.width;
                seen |= 1U << column;
            }
        }
    }
    free(copy);
    bool is_headings = seen == (1U << COLUMN_COUNT) - 1;
    *layout = is_headings ? found : *layout;
    return is_headings;
}

static bool parse_line(char *line, const Layout *layout, Tuned *tuned, Error *error) {
    const char *words[MAX_FIELDS];
    for (int i = 0; i < MAX_FIELDS; i++) {
        words[i] = i < layout->width ? text_take_word(&line) : "";
    }
    const char *name = words[layout->places[0]];
    if (strlen(name) >= sizeof tuned->name || strchr(name, '=')) {
        return error_set(error, "a name has at most %d bytes, and no =", TUNED_NAME_CAPACITY - 1);
    }
    snprintf(tuned->name, sizeof tuned->name, "%s", name);
    double *const fields[COLUMN_COUNT] = {NULL, &tuned->value, &tuned->minimum, &tuned->maximum,
                                          &tuned->step};
    tuned->whole = true;
    for (int column = 1; column < COLUMN_COUNT; column++) {
        const char *word = words[layout->places[column]];
        if (!parse_number(word, fields[column])) {
            return error_set(error, "expected NAME START MIN MAX STEP, but found '%.40s' for a number", word);
        }
        tuned->whole &= *fields[column] == floor(*fields[column]);
    }
    if (*line) {
        return error_set(error, "'%.40s' follows the last column; a fraction takes a point, as in 0.5", line);
    }
    return (tuned->minimum <= tuned->value && tuned->value <= tuned->maximum && tuned->step > 0 &&
            tuned->step <= tuned->maximum - tuned->minimum) ||
           error_set(error, "%s must start between MIN and MAX, with a positive STEP that fits between them",
                     name);
}

// Drops a comment, and turns what spreadsheets put between and around fields into spaces.
static char *tidy(char *line) {
    line[strcspn(line, "#")] = '\0';
    for (char *at = line; (at = strpbrk(at, ",;|\"\t"));) {
        *at = ' ';
    }
    return text_trim(line);
}

static bool parse_lines(TunedList *list, char *text, const TextList *names, Error *error) {
    Layout layout = {{0, 1, 2, 3, 4}, COLUMN_COUNT};
    for (int number = 1; *text; number++) {
        char *line = text;
        text += strcspn(text, "\n");
        if (*text) {
            *text++ = '\0';
        }
        line = tidy(line);
        if (!*line || take_headings(line, &layout)) {
            continue;
        }
        Tuned tuned = {0};
        Error cause;
        if (!parse_line(line, &layout, &tuned, &cause) ||
            (is_chosen(tuned.name, names) && !add(list, &tuned, &cause))) {
            return error_set(error, "line %d: %s", number, cause.text);
        }
    }
    const char *missing = find_missing(list, names);
    if (missing) {
        return error_set(error, "no line names \"%.40s\"", missing);
    }
    return list->count > 0 || error_set(error, "no line holds NAME START MIN MAX STEP");
}

bool tuned_list_read(TunedList *list, const char *path, const TextList *names, Error *error) {
    Buffer content = {0};
    Error cause;
    bool ok = file_read_text(path, MAX_FILE_BYTES, &content, error) &&
              (parse_lines(list, buffer_text(&content), names, &cause) ||
               error_set(error, "%s, %s", path, cause.text));
    buffer_free(&content);
    return ok;
}

void tuned_format(const Tuned *tuned, double value, Buffer *out) {
    // Adding 0 turns -0 into 0.
    buffer_print(out, tuned->whole ? "%s=%.0f" : "%s=%.6g", tuned->name,
                 (tuned->whole ? round(value) : value) + 0.0);
}
