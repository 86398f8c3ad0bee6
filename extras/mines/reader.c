#include "extras/mines/reader.h"

#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Word processors put these in place of a space and of three dots.
static const char NO_BREAK_SPACE[] = "\xC2\xA0";
static const char ELLIPSIS[] = "\xE2\x80\xA6";

static const char BLANKS[] = " \t\"|";
static const char FIELD_ENDS[] = ",;";
static const char AROUND_SETTINGS[] = " \t\"|,;:=";

typedef struct {
    Board *board;
    Error *error;
    int line;
    int first_row_line;
    int prior_line;
} Reader;

bool density_parse(const char *text, double *density) {
    char *end = NULL;
    *density = strtod(text, &end);
    end += strspn(end, " ");
    if (*end == '%') {
        *density /= 100;
        end++;
    }
    return !*end && *density >= MIN_DENSITY && *density <= MAX_DENSITY;
}

static char *strip(char *text, const char *characters) {
    text += strspn(text, characters);
    for (size_t length = strlen(text); length > 0 && strchr(characters, text[length - 1]); length--) {
        text[length - 1] = '\0';
    }
    return text;
}

static bool read_prior(Reader *reader, PriorKind kind, char *value) {
    if (reader->prior_line) {
        return error_set(reader->error, "line %d: line %d has set the mines already", reader->line,
                         reader->prior_line);
    }
    reader->prior_line = reader->line;
    value = strip(value, AROUND_SETTINGS);
    Prior *prior = &reader->board->shape.prior;
    prior->kind = kind;
    if (kind == PRIOR_DENSITY) {
        return density_parse(value, &prior->density) ||
               error_set(reader->error,
                         "line %d: the density must be from %g to %g, written like 0.15 or 15%%",
                         reader->line, MIN_DENSITY, MAX_DENSITY);
    }
    int64_t mines = 0;
    if (!text_to_integer(value, &mines) || mines < 0 || mines > MAX_SIDE * MAX_SIDE) {
        return error_set(reader->error, "line %d: the mines must be a whole number from 0 to %d",
                         reader->line, MAX_SIDE * MAX_SIDE);
    }
    prior->mines = (int)mines;
    return true;
}

static bool reject_character(const Reader *reader, const char *text, int column) {
    // Control characters could drive the terminal, so only their code is shown.
    unsigned char first = (unsigned char)text[0];
    int length = utf8_length(text);
    bool control = first < ' ' || first == 0x7F || (first == 0xC2 && (unsigned char)text[1] < 0xA0);
    Error shown;
    if (length && !control) {
        error_set(&shown, "'%.*s'", length, text);
    } else {
        error_set(&shown, "byte 0x%02X", first);
    }
    return error_set(reader->error,
                     "line %d, cell %d: %s is not a cell; write 0 to 8, . for hidden or F for a flag",
                     reader->line, column + 1, shown.text);
}

// Reads the cells of a line, and counts those past MAX_SIDE too.
static bool read_cells(const Reader *reader, const char *text, int8_t cells[MAX_SIDE], int *count) {
    bool field_filled = false;
    bool gap = false;
    for (; *text; text++) {
        int8_t cell = CELL_HIDDEN;
        int repeats = 1;
        if (strchr(BLANKS, *text)) {
            continue;
        }
        if (strchr(FIELD_ENDS, *text)) {
            gap |= !field_filled;
            field_filled = false;
            continue;
        }
        if (*text >= '0' && *text <= '8') {
            cell = (int8_t)(*text - '0');
        } else if (strchr("Ff*", *text)) {
            cell = CELL_FLAGGED;
        } else if (text_begins_with(text, ELLIPSIS)) {
            repeats = 3;
            text += strlen(ELLIPSIS) - 1;
        } else if (!strchr(".?#", *text)) {
            return reject_character(reader, text, *count);
        }
        if (gap) {
            return error_set(reader->error,
                             "line %d has an empty field; write 0 if it is open or . if hidden",
                             reader->line);
        }
        field_filled = true;
        for (; repeats > 0; repeats--, ++*count) {
            cells[*count % MAX_SIDE] = cell;
        }
    }
    return true;
}

static bool read_row(Reader *reader, const char *text) {
    Shape *shape = &reader->board->shape;
    int8_t cells[MAX_SIDE];
    int count = 0;
    if (!read_cells(reader, text, cells, &count)) {
        return false;
    }
    if (count == 0) {
        return true;
    }
    if (count > MAX_SIDE || shape->height == MAX_SIDE) {
        return error_set(reader->error, "line %d: the board is past the limit of %d %s", reader->line,
                         MAX_SIDE, count > MAX_SIDE ? "columns" : "rows");
    }
    if (shape->height == 0) {
        shape->width = count;
        reader->first_row_line = reader->line;
    }
    if (count != shape->width) {
        return error_set(reader->error, "line %d has %d cells, but line %d has %d", reader->line, count,
                         reader->first_row_line, shape->width);
    }
    memcpy(&reader->board->cells[shape->height++ * count], cells, count);
    return true;
}

static bool read_line(Reader *reader, char *line) {
    char *comment = strstr(line, "//");
    if (comment) {
        *comment = '\0';
    }
    for (char *space = line; (space = strstr(space, NO_BREAK_SPACE));) {
        memset(space, ' ', strlen(NO_BREAK_SPACE));
    }
    char *word = line + strspn(line, BLANKS);
    if (text_begins_with(word, "mines")) {
        return read_prior(reader, PRIOR_COUNT, word + strlen("mines"));
    }
    if (text_begins_with(word, "density")) {
        return read_prior(reader, PRIOR_DENSITY, word + strlen("density"));
    }
    return read_row(reader, line);
}

bool board_parse(Board *board, char *text, const Prior *prior, Error *error) {
    Reader reader = {.board = board, .error = error};
    board->shape = (Shape){0};
    while (text) {
        char *end = strchr(text, '\n');
        if (end) {
            *end++ = '\0';
        }
        reader.line++;
        if (!read_line(&reader, text)) {
            return false;
        }
        text = end;
    }
    if (board->shape.height == 0) {
        return error_set(error, "there is no row of cells");
    }
    if (prior) {
        board->shape.prior = *prior;
    }
    return prior || reader.prior_line ||
           error_set(error,
                     "the number of mines is missing; add a line such as 'mines 10' or 'density 0.15'");
}

bool shape_parse(Shape *shape, const char *text, double density, Error *error) {
    long numbers[3] = {0};
    int count = 0;
    char *end = NULL;
    const char *rest = text;
    do {
        numbers[count++] = strtol(rest, &end, 10);
        if (end == rest) {
            count = 0;
            break;
        }
        end += strspn(end, " ");
        rest = end + 1;
    } while (count < 3 && tolower((unsigned char)*end) == 'x');

    if (*end || count < (density > 0 ? 2 : 3)) {
        return error_set(error, "the board must be WIDTHxHEIGHTxMINES, such as 30x16x99, not '%.40s'", text);
    }
    if (numbers[0] < 1 || numbers[0] > MAX_SIDE || numbers[1] < 1 || numbers[1] > MAX_SIDE) {
        return error_set(error, "each side of the board must be from 1 to %d", MAX_SIDE);
    }
    *shape = (Shape){(int)numbers[0], (int)numbers[1], {.kind = PRIOR_DENSITY, .density = density}};
    if (density > 0) {
        return true;
    }
    if (numbers[2] < 0 || numbers[2] >= shape_area(shape)) {
        return error_set(error, "a %d x %d board can have from 0 to %d mines, as the first click is safe",
                         shape->width, shape->height, shape_area(shape) - 1);
    }
    shape->prior = (Prior){.kind = PRIOR_COUNT, .mines = (int)numbers[2]};
    return true;
}
