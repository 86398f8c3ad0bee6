#include "book/yixin_db.h"

#include "base/heap.h"
#include "record/formats/encoding.h"

#include <ctype.h>
#include <lz4frame.h>
#include <stdlib.h>
#include <string.h>

static const char LZ4_MAGIC[] = "\x04\x22\x4D\x18";
static const char LABELS_START[] = "@BTXT@";
static const char CHARSET[] = "charset=\"";
static const char DIGITS[] = "0123456789ABCDEFGHIJKLMNOP";
static const Rule RULES[] = {RULE_FREESTYLE, RULE_STANDARD, RULE_RENJU};

// A file is a count and then records, each a key and a value that a length leads.
enum {
    COUNT_BYTES = 4,
    KEY_HEADER = 3,   // the rule, the width and the height; then x and y of each stone
    VALUE_HEADER = 5, // a label, a score, and the depth with the bound; then text
    MAX_FIELD = UINT16_MAX,
    PASSED = 0xFF, // as x and y
    UNDECIDED = 0xFF,
    LABELS_END = '\b',
    MATE_BOUND = 29500,
    RULE_CODES = sizeof RULES / sizeof *RULES,
};

bool yixin_db_is_compressed(const Buffer *content) {
    return content->length >= strlen(LZ4_MAGIC) && memcmp(content->bytes, LZ4_MAGIC, strlen(LZ4_MAGIC)) == 0;
}

bool yixin_db_recognises(const Buffer *content) {
    static const uint8_t FIRST_KEY[] = {KEY_HEADER, 0, 0, 0, 0};
    return yixin_db_is_compressed(content) ||
           (content->length > COUNT_BYTES + sizeof FIRST_KEY &&
            memcmp(content->bytes + COUNT_BYTES, FIRST_KEY, sizeof FIRST_KEY) == 0);
}

typedef struct {
    int length;
    uint8_t bytes[MAX_FIELD + 1];
} Field;

// It decompresses as it goes, since the plain form may be several times as large.
typedef struct {
    const char *rest;
    size_t length;
    LZ4F_dctx *decompressor; // or NULL
    bool frame_ended;
    Reading *reading;
    Declaration declared;
    Field key, value;
} Reader;

// Fills as much of `count` as the file has.
static bool take_some(Reader *reader, uint8_t *bytes, size_t count, size_t *taken, Error *error) {
    for (*taken = 0; *taken < count && !reader->frame_ended;) {
        size_t given = count - *taken;
        size_t used = reader->length;
        if (reader->decompressor) {
            size_t hint =
                LZ4F_decompress(reader->decompressor, bytes + *taken, &given, reader->rest, &used, NULL);
            if (LZ4F_isError(hint)) {
                return error_set(error, "the database is damaged: LZ4 reports %s", LZ4F_getErrorName(hint));
            }
            reader->frame_ended = hint == 0;
        } else {
            given = used = given < used ? given : used;
            memcpy(bytes + *taken, reader->rest, given);
        }
        if (!given && !used) {
            break;
        }
        reader->rest += used;
        reader->length -= used;
        *taken += given;
    }
    return true;
}

static bool cut_short(Error *error) {
    return error_set(error, "the database is cut short");
}

static bool take(Reader *reader, uint8_t *bytes, size_t count, Error *error) {
    size_t taken = 0;
    return take_some(reader, bytes, count, &taken, error) && (taken == count || cut_short(error));
}

static bool take_field(Reader *reader, Field *field, Error *error) {
    uint8_t length[2] = {0};
    bool ok = take(reader, length, sizeof length, error);
    field->length = length[0] | length[1] << 8;
    // What a short value lacks is zero.
    memset(field->bytes, 0, VALUE_HEADER + 1);
    field->bytes[field->length] = 0;
    return ok && take(reader, field->bytes, (size_t)field->length, error);
}

static bool take_end(Reader *reader, Error *error) {
    uint8_t stray[3];
    size_t taken = 0;
    return take_some(reader, stray, sizeof stray, &taken, error) &&
           ((taken < sizeof stray && reader->length < sizeof stray) ||
            error_set(error, "the database is damaged: it goes on after its last record")) &&
           (!reader->decompressor || reader->frame_ended || cut_short(error));
}

static bool read_position(const Field *key, BookPosition *position) {
    int count = (key->length - KEY_HEADER) / 2;
    book_position_reset(position, RULES[key->bytes[0]], key->bytes[1], key->bytes[2]);
    position->side = (Colour)(count % 2);
    for (int i = 0; i < count; i++) {
        int x = key->bytes[KEY_HEADER + 2 * i];
        int y = key->bytes[KEY_HEADER + 2 * i + 1];
        if (x == PASSED && y == PASSED) {
            continue;
        }
        if (x >= position->width || y >= position->height ||
            !book_position_allows(position, point_at(x, y))) {
            return false;
        }
        book_position_set(position, point_at(x, y), i < (count + 1) / 2 ? BLACK : WHITE);
    }
    return true;
}

// A label speaks of the side that has just moved, and a score of the side to move.
static void read_result(const uint8_t *value, BookEntry *entry) {
    int label = tolower(value[0]);
    int score = (int16_t)(value[1] | value[2] << 8);
    BookBound bound = (BookBound)(value[3] & 3);
    int depth = ((int16_t)(value[3] | value[4] << 8) - (int)bound) / 4;
    BookOutcome outcome = label == 'w'   ? BOOK_LOSS
                          : label == 'l' ? BOOK_WIN
                          : label == 'd' ? BOOK_DRAW
                                         : BOOK_UNDECIDED;
    entry->flags = label == '!' ? BOOK_FORCED : label == 'x' ? BOOK_EXCLUDED : 0;
    if (abs(score) > MATE_BOUND) {
        BookOutcome scored = score > 0 ? BOOK_WIN : BOOK_LOSS;
        bool holds = abs(score) <= SCORE_WIN && bound != (score > 0 ? BOOK_UPPER : BOOK_LOWER);
        outcome = outcome || !holds ? outcome : scored;
        entry->claim.score = holds && outcome == scored ? score : 0;
    } else if (score || (!outcome && (depth || bound))) {
        score = clamp_int(score, 1 - SCORE_DECISIVE, SCORE_DECISIVE - 1);
        entry->search = (BookSearch){true, score, depth, bound, NO_POINT, BOOK_IMPORTED};
    }
    entry->claim.outcome = outcome;
    entry->claim.depth = outcome ? depth : 0;
}

static void read_labels(char *lines, const BookPosition *position, BookEntry *entry) {
    while (*lines) {
        const char *line = take_line(&lines);
        int x = line[0] ? (int)strcspn(DIGITS, (char[]){line[0], 0}) : MAX_SIDE;
        int y = line[0] ? (int)strcspn(DIGITS, (char[]){line[1], 0}) : MAX_SIDE;
        if (x < position->width && y < position->height) {
            book_entry_add_mark(entry, point_at(x, y), AS_LABEL, line + 2);
        }
    }
}

// No choice of the user's overrides a declaration, but naming the same encoding accepts the damage.
static bool decode(Reader *reader, const char *raw, double number, Buffer *text, Error *error) {
    const char *declared = reader->declared.name;
    Reading *reading = reader->reading;
    if (!*declared) {
        encoding_add_text(raw, encoding_usual(reading), reading, text);
        return true;
    }
    Reading trial = {0};
    encoding_add_text(raw, declared, &trial, text);
    bool is_accepted = reading->encoding_given && text_equals(encoding_usual(reading), declared);
    bool ok = !trial.undecoded || (is_accepted && !trial.encoding_unknown);
    if (!ok && trial.encoding_unknown) {
        error_set(error, "it declares the encoding '%s', which this system does not know", declared);
    } else if (!ok) {
        error_set(error, "the database is damaged: it declares %s, but the text of record %.0f is not that",
                  declared, number);
    } else if (trial.undecoded) {
        notes_add(&reading->notes, "the text of record %.0f is damaged, and shows with \uFFFD", number);
    }
    reading_free(&trial);
    return ok;
}

static bool read_text(Reader *reader, double number, const BookPosition *position, BookEntry *entry,
                      Error *error) {
    char *raw = (char *)reader->value.bytes + VALUE_HEADER;
    int kept = 0;
    for (int i = 0; i < reader->value.length - VALUE_HEADER; i++) {
        if (raw[i] && raw[i] != '\r') {
            raw[kept++] = raw[i];
        }
    }
    raw[kept] = '\0';
    if (!kept) {
        return true;
    }
    Buffer text = {0};
    bool ok = decode(reader, raw, number, &text, error);
    char *comment = buffer_text(&text);
    if (strncmp(comment, LABELS_START, strlen(LABELS_START)) == 0) {
        char *labels = comment + strlen(LABELS_START);
        comment = labels + strcspn(labels, (char[]){LABELS_END, 0});
        if (*comment) {
            *comment++ = '\0';
        }
        read_labels(labels, position, entry);
    }
    for (char *at = comment; (at = strchr(at, LABELS_END));) {
        *at = '\n';
    }
    book_entry_set_comment(entry, comment);
    buffer_free(&text);
    return ok;
}

static bool is_side(int side) {
    return side >= MIN_SIDE && side <= MAX_SIDE;
}

// Its key has been taken.
static bool read_record(Reader *reader, double number, BookVisitor *visit, void *context, Error *error) {
    const Field *key = &reader->key;
    if (key->length < KEY_HEADER || key->length % 2 == 0 || key->bytes[0] >= RULE_CODES) {
        return error_set(error, "it is damaged, or no Yixin database: record %.0f has no position", number);
    }
    if (!take_field(reader, &reader->value, error)) {
        return false;
    }
    if (key->length == KEY_HEADER && !key->bytes[1] && !key->bytes[2]) {
        const char *charset = strstr((const char *)reader->value.bytes + VALUE_HEADER, CHARSET);
        declaration_take_name(&reader->declared, charset ? charset + strlen(CHARSET) : "");
        return true;
    }
    if (!is_side(key->bytes[1]) || !is_side(key->bytes[2])) {
        return error_set(error, "record %.0f has a board of %d x %d, but its sides must be from %d to %d",
                         number, key->bytes[1], key->bytes[2], MIN_SIDE, MAX_SIDE);
    }
    BookPosition position;
    if (!read_position(key, &position)) {
        return error_set(
            error, "the database is damaged: record %.0f has a stone off the board or on another", number);
    }
    BookEntry entry = {0};
    read_result(reader->value.bytes, &entry);
    bool ok = read_text(reader, number, &position, &entry, error) && visit(context, &position, &entry, error);
    book_entry_free(&entry);
    return ok;
}

bool yixin_db_read(const Buffer *content, Reading *reading, BookVisitor *visit, void *context, int64_t *total,
                   Error *error) {
    if (content->length == 0) {
        return error_set(error, "it is empty");
    }
    Reader *reader = heap_allocate(1, sizeof *reader);
    reader->rest = content->bytes;
    reader->length = content->length;
    reader->reading = reading;
    if (yixin_db_is_compressed(content)) {
        LZ4F_createDecompressionContext(&reader->decompressor, LZ4F_VERSION);
        reader->decompressor = heap_require(reader->decompressor);
    }
    uint8_t count[COUNT_BYTES] = {0};
    bool ok = take(reader, count, sizeof count, error);
    *total = count[0] | count[1] << 8 | count[2] << 16 | (int64_t)count[3] << 24;
    for (int64_t number = 1; ok && number <= *total; number++) {
        ok = take_field(reader, &reader->key, error) &&
             (reader->key.length == 0 || read_record(reader, (double)number, visit, context, error));
    }
    ok = ok && take_end(reader, error);
    LZ4F_freeDecompressionContext(reader->decompressor);
    heap_free(reader);
    return ok;
}

static void add_short(Buffer *out, int number) {
    buffer_add_bytes(out, (const uint8_t[]){(uint8_t)number, (uint8_t)((unsigned)number >> 8)}, 2);
}

YixinWriter yixin_db_start(Buffer *out) {
    static const char UTF8[] = "UTF-8\"";
    static const uint8_t ZEROS[VALUE_HEADER] = {0};
    buffer_clear(out);
    buffer_add_bytes(out, ZEROS, COUNT_BYTES);
    add_short(out, KEY_HEADER);
    buffer_add_bytes(out, ZEROS, KEY_HEADER);
    add_short(out, (int)(VALUE_HEADER + strlen(CHARSET) + strlen(UTF8)));
    buffer_add_bytes(out, ZEROS, VALUE_HEADER);
    buffer_print(out, "%s%s", CHARSET, UTF8);
    return (YixinWriter){.out = out, .count = 1};
}

YixinResult yixin_db_result(const BookEntry *entry) {
    static const uint8_t LABELS[] = {[BOOK_WIN] = 'l', [BOOK_LOSS] = 'w', [BOOK_DRAW] = 'd'};
    const BookSearch *search = &entry->search;
    BookOutcome outcome = entry->proof.outcome ? entry->proof.outcome : entry->claim.outcome;
    int score = book_entry_score(entry);
    int depth = search->known ? search->depth : 0;
    BookBound bound = BOOK_EXACT;
    if (entry->proof.outcome) {
        score = abs(score) > MATE_BOUND ? score : 0;
    } else if (outcome && (entry->claim.score || !search->known)) {
        score = entry->claim.score;
        depth = entry->claim.depth;
    } else if (!entry->has_backed_up) {
        score = search->score;
        bound = search->bound;
    }
    uint8_t label = outcome                        ? LABELS[outcome]
                    : entry->flags & BOOK_EXCLUDED ? 'x'
                    : entry->flags & BOOK_FORCED   ? '!'
                                                   : UNDECIDED;
    return (YixinResult){label == UNDECIDED ? -1 : label, score, depth, bound};
}

static void add_result(Buffer *out, const BookEntry *entry) {
    YixinResult result = yixin_db_result(entry);
    buffer_add_char(out, (char)result.label);
    add_short(out, result.score);
    add_short(out, 4 * result.depth + (int)result.bound);
}

// Rapfi looks for a label only on the first of the points that mirror each other.
static Point first_mirror(const BookPosition *position, Point point) {
    Point mirrors[SYMMETRY_COUNT];
    for (int count = book_position_list_mirrors(position, point, mirrors); count-- > 0;) {
        point = min_int(point, mirrors[count]);
    }
    return point;
}

static void add_labels(YixinWriter *writer, const BookPosition *position, const BookEntry *entry,
                       Buffer *text) {
    BookEntry joined = {0};
    for (int i = 0; i < entry->mark_count; i++) {
        const BookMark *mark = &entry->marks[i];
        if (mark->shape == AS_LABEL) {
            book_entry_add_mark(&joined, first_mirror(position, mark->point), AS_LABEL, mark->text);
        } else {
            writer->lost_marks++;
        }
    }
    for (int i = 0; i < joined.mark_count; i++) {
        const BookMark *mark = &joined.marks[i];
        buffer_print(text, "%s%c%c", text->length ? "\n" : LABELS_START, DIGITS[point_x(mark->point)],
                     DIGITS[point_y(mark->point)]);
        for (const char *at = mark->text; *at; at++) {
            buffer_add_char(text, *at == '\n' || *at == LABELS_END ? ' ' : *at);
        }
    }
    book_entry_free(&joined);
}

static void add_text(YixinWriter *writer, const BookPosition *position, const BookEntry *entry,
                     Buffer *text) {
    add_labels(writer, position, entry, text);
    const char *comment = entry->comment ? entry->comment : "";
    // A comment that starts as labels do needs an empty list before it.
    buffer_add(text, !text->length && text_begins_with(comment, LABELS_START) ? LABELS_START : "");
    if (text->length) {
        buffer_add_char(text, LABELS_END);
    }
    buffer_add(text, comment);
    if (text->length > MAX_FIELD - VALUE_HEADER) {
        writer->cut_texts++;
        for (text->length = MAX_FIELD - VALUE_HEADER;
             (text->bytes[text->length] & 0xC0) == 0x80 && text->length;) {
            text->length--;
        }
    }
}

void yixin_db_add(YixinWriter *writer, const BookPosition *position, const BookEntry *entry) {
    uint8_t rule = 0;
    while (rule < RULE_CODES && RULES[rule] != position->rule) {
        rule++;
    }
    // The format has a mark for a pass, but Rapfi loads it as a stone in the corner.
    if (rule == RULE_CODES || position->counts[BLACK] - position->counts[WHITE] != (int)position->side) {
        writer->lost_positions++;
        return;
    }
    uint8_t key[KEY_HEADER + 2 * MAX_STONES] = {rule, (uint8_t)position->width, (uint8_t)position->height};
    int length = KEY_HEADER;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        PointList stones;
        book_position_list_stones(position, colour, &stones);
        for (int i = 0; i < stones.count; i++) {
            key[length++] = (uint8_t)point_x(stones.points[i]);
            key[length++] = (uint8_t)point_y(stones.points[i]);
        }
    }
    Buffer text = {0};
    add_text(writer, position, entry, &text);
    add_short(writer->out, length);
    buffer_add_bytes(writer->out, key, (size_t)length);
    add_short(writer->out, VALUE_HEADER + (int)text.length);
    add_result(writer->out, entry);
    buffer_add_bytes(writer->out, text.bytes, text.length);
    buffer_free(&text);
    writer->count++;
    writer->lost_marks += entry->flags & (BOOK_MARKED | BOOK_START) ? 1 : 0;
}

static void compress_whole(Buffer *plain) {
    const LZ4F_preferences_t preferences = {.frameInfo.contentChecksumFlag = LZ4F_contentChecksumEnabled};
    size_t room = LZ4F_compressFrameBound(plain->length, &preferences);
    Buffer frame = {heap_allocate(room + 1, 1), 0, room + 1};
    // With that much room, it cannot fail.
    frame.length = LZ4F_compressFrame(frame.bytes, room, plain->bytes, plain->length, &preferences);
    frame.bytes[frame.length] = '\0';
    buffer_free(plain);
    *plain = frame;
}

void yixin_db_finish(YixinWriter *writer, bool compress, Notes *losses) {
    for (int i = 0; i < COUNT_BYTES; i++) {
        writer->out->bytes[i] = (char)(writer->count >> 8 * i);
    }
    if (compress) {
        compress_whole(writer->out);
    }
    if (writer->lost_positions) {
        notes_add(losses, "a .db file cannot hold positions of caro or after a pass: %.0f left out",
                  (double)writer->lost_positions);
    }
    if (writer->lost_marks) {
        notes_add(losses, "a .db file has no marks but labels: %.0f left out", (double)writer->lost_marks);
    }
    if (writer->cut_texts) {
        notes_add(losses, "a .db file holds 64 KB of text for a position: %.0f cut short",
                  (double)writer->cut_texts);
    }
}
