#include "protocol/book/csv.h"

#include "base/file.h"
#include "book/yixin_db.h"
#include "engine/notation.h"

#include <string.h>

enum { FLUSH_BYTES = 1 << 20 };

typedef struct {
    Draft draft;
    Buffer rows;
    int64_t count;
} Writer;

static void add_stones(Buffer *out, const BookPosition *position, Colour colour) {
    PointList stones;
    book_position_list_stones(position, colour, &stones);
    for (int i = 0; i < stones.count; i++) {
        buffer_print(out, "%s%s", i ? " " : "", point_name(stones.points[i]).text);
    }
    buffer_add_char(out, ',');
}

// An apostrophe keeps a spreadsheet from taking the text for a formula.
static void add_quoted(Buffer *out, const char *text) {
    buffer_add(out, *text && strchr("=+-@\t\r", *text) ? "\"'" : "\"");
    for (; *text; text++) {
        buffer_add_bytes(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    }
    buffer_add_char(out, '"');
}

static bool flush(Writer *writer, Error *error) {
    bool ok = file_append(writer->draft.file, writer->draft.path.text, &writer->rows, error);
    buffer_clear(&writer->rows);
    return ok;
}

static bool add_row(void *context, const BookPosition *position, const BookEntry *entry, Error *error) {
    static const char *const BOUNDS[] = {"", "upper", "lower", "exact"};
    Writer *writer = context;
    Buffer *out = &writer->rows;
    YixinResult result = yixin_db_result(entry);
    char label[] = {(char)(result.label > 0 ? result.label : 0), 0};
    buffer_print(out, "%s,%d,%d,", rule_name(position->rule), position->width, position->height);
    add_stones(out, position, BLACK);
    add_stones(out, position, WHITE);
    buffer_print(out, "%s,%s,%d,%d,%s,", position->side == BLACK ? "black" : "white", label, result.score,
                 result.depth, BOUNDS[result.bound]);
    add_quoted(out, entry->comment ? entry->comment : "");
    buffer_add_char(out, '\n');
    writer->count++;
    return out->length < FLUSH_BYTES || flush(writer, error);
}

bool csv_save(Book *book, const BookPosition *within, const char *path, int64_t *count, Error *error) {
    Writer writer = {0};
    buffer_add(&writer.rows, "rule,width,height,black,white,to_move,label,score,depth,bound,comment\n");
    bool ok = draft_open(&writer.draft, path, error) && book_scan(book, within, add_row, &writer, error) &&
              flush(&writer, error) && draft_commit(&writer.draft, false, error);
    draft_discard(&writer.draft);
    buffer_free(&writer.rows);
    *count = writer.count;
    return ok;
}
