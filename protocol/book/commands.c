// Yixin-Board's commands for its database.
#include "base/utf8.h"
#include "book/children.h"
#include "book/prune.h"
#include "book/yixin_db.h"
#include "player/multi_pv.h"
#include "protocol/book/database.h"
#include "protocol/dialogue.h"
#include "record/escape.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Yixin-Board reads no more.
enum { CAPTION_BYTES = 4, LABEL_BYTES = 6 };

static void start_position(const Brain *brain, BookPosition *position) {
    book_position_reset(position, rule_from_bits((int)brain->options.rule), brain->position.width,
                        brain->position.height);
}

static bool read_position(Call *call, BookPosition *position) {
    start_position(call->brain, position);
    for (int i = 0; i < call->points.count; i++) {
        Point point = call->points.points[i];
        if (!book_position_allows(position, point)) {
            return error_set(&call->error, "%d,%d is occupied", point_x(point), point_y(point));
        }
        book_position_play(position, point);
    }
    return true;
}

// Queries

typedef struct {
    char text[16];
} Caption;

// For the move that led to the position: "w22" with the plies from that move on, "l*", "d" or "61%".
static Caption caption_of(const BookEntry *entry) {
    YixinResult result = yixin_db_result(entry);
    Caption caption = {""};
    bool is_decided = result.label == 'w' || result.label == 'l';
    if (is_decided && score_is_decisive(result.score)) {
        snprintf(caption.text, sizeof caption.text, "%c%d", result.label, score_plies(result.score) + 1);
    } else if (result.label > 0) {
        snprintf(caption.text, sizeof caption.text, "%c%s", result.label, is_decided ? "*" : "");
    } else if (result.bound == BOOK_EXACT) {
        int percent = (int)lround(100 * score_win_rate(-result.score));
        snprintf(caption.text, sizeof caption.text, "%d%%", clamp_int(percent, 1, 99));
    }
    return caption;
}

static int packed(Caption caption) {
    int tag = 0;
    for (int i = 0; i < CAPTION_BYTES && caption.text[i]; i++) {
        tag = tag << 8 | caption.text[i];
    }
    return tag ? tag : -1;
}

static void say_moves(const Output *output, const BookPosition *position, const BookChildren *children) {
    output_line(output, "MESSAGE DATABASE REFRESH");
    for (const BookChild *child = children->list; child && child < children->list + children->count;
         child++) {
        if (child->move == PASS) {
            continue;
        }
        YixinResult result = yixin_db_result(&child->entry);
        char label[LABEL_BYTES + 1];
        utf8_copy(label, sizeof label, book_entry_label(&children->entry, position, child->move));
        output_line(output, "MESSAGE DATABASE %d %d %d %d %d %d %d %s", point_x(child->move),
                    point_y(child->move), packed(caption_of(&child->entry)), result.score, result.depth,
                    result.bound, child->entry.comment != NULL, label);
    }
    output_line(output, "MESSAGE DATABASE DONE");
}

// The one reply that spans lines.
static void say_comment(const Output *output, const BookEntry *entry) {
    Buffer comment = {0};
    Buffer reply = {0};
    escape_lines(entry->comment ? entry->comment : "", &comment);
    buffer_add(&reply, "MESSAGE DATABASE TEXT \"");
    for (const char *at = buffer_text(&comment); *at; at++) {
        buffer_add(&reply, *at == '"' || *at == '\\' ? "\\" : "");
        buffer_add_char(&reply, *at);
    }
    buffer_add(&reply, "\"\n");
    output->channel.write(output->channel.context, reply.bytes, reply.length);
    buffer_free(&comment);
    buffer_free(&reply);
}

static void say_result(const Output *output, const BookEntry *entry) {
    YixinResult result = yixin_db_result(entry);
    Caption caption = caption_of(entry);
    output_line(output, "MESSAGE DATABASE ONE %d %d %d %d%s%s", entry->found ? result.label : 0, result.score,
                result.depth, result.bound, *caption.text ? " " : "", caption.text);
}

enum { SAY_MOVES = 1, SAY_COMMENT = 2, SAY_RESULT = 4 };

static bool query(Call *call, unsigned parts) {
    const Output *output = &call->brain->output;
    Book *book = database_read(call->brain, &call->error);
    BookPosition position;
    BookChildren children = {0};
    bool ok = book && read_position(call, &position) &&
              (parts & SAY_MOVES ? book_children(book, &position, &children, &call->error)
                                 : book_get(book, &position, &children.entry, &call->error));
    if (ok && parts & SAY_MOVES) {
        say_moves(output, &position, &children);
    }
    if (ok && parts & SAY_COMMENT) {
        say_comment(output, &children.entry);
    }
    if (ok && parts & SAY_RESULT) {
        say_result(output, &children.entry);
    }
    book_children_free(&children);
    return ok;
}

static bool on_query_moves(Call *call) {
    return query(call, SAY_MOVES);
}

static bool on_query_comment(Call *call) {
    return query(call, SAY_COMMENT);
}

static bool on_query_both(Call *call) {
    return query(call, SAY_MOVES | SAY_COMMENT);
}

static bool on_query_result(Call *call) {
    return query(call, SAY_RESULT);
}

// Edits

typedef bool Edit(Call *call, const BookPosition *position, BookEntry *entry);

static bool edit(Call *call, Edit *change) {
    Error *error = &call->error;
    BookPosition position;
    Book *book = read_position(call, &position) ? database_write(call->brain, error) : NULL;
    if (!book || !book_begin(book, error)) {
        return false;
    }
    BookEntry entry = {0};
    bool ok = book_get(book, &position, &entry, error) && change(call, &position, &entry) &&
              book_put(book, &position, &entry, error);
    book_entry_free(&entry);
    return book_end(book, ok, error);
}

static bool check_text(const char *text, Error *error) {
    while (*text && utf8_length(text)) {
        text += utf8_length(text);
    }
    return !*text || error_set(error, "the text is not UTF-8");
}

static bool set_comment(Call *call, const BookPosition *position, BookEntry *entry) {
    (void)position;
    book_entry_set_comment(entry, buffer_text(&call->comment));
    return check_text(buffer_text(&call->comment), &call->error);
}

static bool set_label(Call *call, const BookPosition *position, BookEntry *entry) {
    char *label = call->arguments;
    int64_t xy[2];
    Point point = NO_POINT;
    if (!parse_numbers(text_take_word(&label), xy, 2, 2, "x,y and a label", &call->error) ||
        !position_find_point(&call->stones, xy, &point, &call->error)) {
        return false;
    }
    book_entry_set_label(entry, position, point, label);
    return check_text(label, &call->error);
}

static bool set_verdict(BookEntry *entry, int64_t code, Error *error) {
    int label = code > 0 && code <= '~' ? tolower((int)code) : 0;
    if (code > 0 && (!label || !strchr("wld!x", label))) {
        return error_set(error, "a tag is w, l, d, ! or x, or nothing");
    }
    BookOutcome outcome = label == 'w'   ? BOOK_LOSS
                          : label == 'l' ? BOOK_WIN
                          : label == 'd' ? BOOK_DRAW
                                         : BOOK_UNDECIDED;
    if (outcome != entry->claim.outcome) {
        entry->claim = (BookClaim){.outcome = outcome};
    }
    entry->flags &= ~(unsigned)(BOOK_FORCED | BOOK_EXCLUDED);
    entry->flags |= label == '!' ? BOOK_FORCED : label == 'x' ? BOOK_EXCLUDED : 0;
    return true;
}

// What the user types is never a proof, nor a search of Sente's.
static bool set_score(BookEntry *entry, int64_t score, Error *error) {
    if (score < -SCORE_WIN || score > SCORE_WIN) {
        return error_set(error, "a score lies between %d and %d", -SCORE_WIN, SCORE_WIN);
    }
    if (score_is_decisive((int)score)) {
        entry->claim = (BookClaim){score > 0 ? BOOK_WIN : BOOK_LOSS, (int)score, entry->claim.depth};
    } else {
        entry->search =
            (BookSearch){true, (int)score, entry->search.depth, BOOK_EXACT, NO_POINT, BOOK_IMPORTED};
        entry->has_backed_up = false;
        entry->claim.score = 0;
    }
    return true;
}

static bool set_depth(BookEntry *entry, int64_t depth, Error *error) {
    if (depth < 0 || depth > MAX_STONES) {
        return error_set(error, "a depth lies between 0 and %d", MAX_STONES);
    }
    entry->claim.depth = entry->claim.outcome ? (int)depth : 0;
    if (entry->search.known && entry->search.depth != depth) {
        entry->search.depth = (int)depth;
        memcpy(entry->search.weights, BOOK_IMPORTED, sizeof BOOK_IMPORTED);
    }
    return entry->claim.outcome || entry->search.known || error_set(error, "a depth needs a tag or a score");
}

static bool set_result(Call *call, const BookPosition *position, BookEntry *entry) {
    enum { MASK, LABEL, SCORE, DEPTH, FIELDS };
    int64_t fields[FIELDS];
    Error *error = &call->error;
    (void)position;
    return (!entry->proof.outcome ||
            error_set(error, "this position's result is proven; only deleting it changes that")) &&
           parse_numbers(call->arguments, fields, FIELDS, FIELDS, "a mask, a tag, a score and a depth",
                         error) &&
           (!(fields[MASK] & 1) || set_verdict(entry, fields[LABEL], error)) &&
           (!(fields[MASK] & 2) || set_score(entry, fields[SCORE], error)) &&
           (!(fields[MASK] & 4) || set_depth(entry, fields[DEPTH], error));
}

static bool set_best(Call *call, const BookPosition *position, BookEntry *entry) {
    (void)call;
    (void)position;
    entry->flags = (entry->flags & ~(unsigned)BOOK_EXCLUDED) | BOOK_FORCED;
    return true;
}

static bool clear_best(Call *call, const BookPosition *position, BookEntry *entry) {
    (void)call;
    (void)position;
    entry->flags &= ~(unsigned)BOOK_FORCED;
    return true;
}

static bool on_edit_comment(Call *call) {
    return edit(call, set_comment);
}

static bool on_edit_label(Call *call) {
    return edit(call, set_label);
}

static bool on_edit_result(Call *call) {
    return edit(call, set_result) && query(call, SAY_RESULT);
}

static bool on_set_best(Call *call) {
    return edit(call, set_best);
}

static bool on_clear_best(Call *call) {
    return edit(call, clear_best);
}

// Deleting

typedef struct {
    const char *name;
    const char *labels; // of the positions that go, with - for none
    enum { ANY_LENGTH, NO_LENGTH, WITHIN_LENGTH } length;
} Filter;

typedef struct {
    const Filter *filter;
    bool is_recursive; // looks below the positions that stay
    int64_t plies;
} Deletion;

static bool read_deletion(Call *call, Deletion *deletion) {
    static const Filter FILTERS[] = {
        {"", "wld!x-", ANY_LENGTH},        {"w", "w", ANY_LENGTH},        {"l", "l", ANY_LENGTH},
        {"wl", "wl", ANY_LENGTH},          {"nonwl", "d!x-", ANY_LENGTH}, {"wlnostep", "wl", NO_LENGTH},
        {"wlinstep", "wl", WITHIN_LENGTH},
    };
    char *rest = call->arguments;
    const char *word = text_take_word(&rest);
    for (const Filter *filter = FILTERS; filter < FILTERS + sizeof FILTERS / sizeof *FILTERS; filter++) {
        const char *ending = text_begins_with(word, filter->name) ? word + strlen(filter->name) : NULL;
        if (ending && (!*ending || text_equals(ending, "recursive"))) {
            *deletion = (Deletion){filter, *ending, 0};
            return filter->length == WITHIN_LENGTH
                       ? parse_numbers(rest, &deletion->plies, 1, 1, "a number of plies", &call->error)
                       : !*rest || error_set(&call->error, "unexpected \"%.40s\" after the filter", rest);
        }
    }
    return error_set(&call->error, "\"%.40s\" is no filter: expected w, l, wl, nonwl, wlnostep or wlinstep",
                     word);
}

static PruneVerdict judge(void *context, const BookEntry *entry) {
    const Deletion *deletion = context;
    const Filter *filter = deletion->filter;
    YixinResult result = yixin_db_result(entry);
    bool has_length = score_is_decisive(result.score);
    bool length_fits = filter->length == WITHIN_LENGTH
                           ? has_length && score_plies(result.score) < deletion->plies
                           : filter->length == ANY_LENGTH || !has_length;
    return length_fits && strchr(filter->labels, result.label > 0 ? result.label : '-') ? PRUNE_REMOVE
           : deletion->is_recursive                                                     ? PRUNE_SEARCH
                                                                                        : PRUNE_KEEP;
}

static bool on_delete_below(Call *call) {
    Deletion deletion;
    BookPosition position;
    Book *book = read_deletion(call, &deletion) && read_position(call, &position)
                     ? database_write(call->brain, &call->error)
                     : NULL;
    int64_t removed = 0;
    if (!book || !book_prune(book, &position, judge, &deletion, &removed, &call->error)) {
        return false;
    }
    output_line(&call->brain->output, "MESSAGE deleted %.0f positions", (double)removed);
    return query(call, SAY_MOVES);
}

static bool on_delete(Call *call) {
    BookPosition position;
    Book *book = read_position(call, &position) ? database_write(call->brain, &call->error) : NULL;
    return book && book_remove(book, &position, &call->error) && query(call, SAY_MOVES | SAY_COMMENT);
}

// Files. Yixin-Board shows a dialog from START to DONE, so DONE comes whatever happens.

static void say_start(const Call *call, const char *deed, const char *path) {
    char name[PATH_CAPACITY / 2];
    utf8_copy(name, sizeof name, path);
    output_line(&call->brain->output, "MESSAGE DATABASE %s START %s", deed, name);
}

static bool on_open(Call *call) {
    const Output *output = &call->brain->output;
    const Database *database = call->brain->database;
    if (!yixin_may_open_files(call)) {
        return false;
    }
    say_start(call, "LOAD", call->text);
    bool ok = database_open(call->brain, call->text, &call->error);
    // The last name becomes the window's title.
    if (!ok) {
        say_start(call, "LOAD", *database->origin.text ? database->origin.text : database->path.text);
    }
    output_line(output, "MESSAGE DATABASE LOAD DONE");
    if (ok && *database->origin.text && *database->path.text) {
        output_line(output, "MESSAGE changes are kept in %s, and dbsave writes them to %s",
                    database->path.text, database->origin.text);
    }
    return ok;
}

static bool on_save(Call *call) {
    const Output *output = &call->brain->output;
    const Database *database = call->brain->database;
    if (!yixin_may_open_files(call)) {
        return false;
    }
    if (!*database->origin.text) {
        output_line(output, "MESSAGE every change is already saved in %s", database->path.text);
        return true;
    }
    say_start(call, "SAVE", database->origin.text);
    bool ok = database_save(call->brain, &call->error);
    output_line(output, "MESSAGE DATABASE SAVE DONE");
    return ok;
}

static bool on_merge(Call *call) {
    return yixin_may_open_files(call) && database_merge(call->brain, call->text, &call->error);
}

// Yixin-Board sends the board before this one.
static bool on_split(Call *call) {
    BookPosition position;
    return yixin_may_open_files(call) &&
           (book_position_from_board(&position, brain_board(call->brain)) ||
            error_set(&call->error, "the database has no positions of a continuous game")) &&
           database_split(call->brain, &position, call->text, &call->error);
}

static bool on_write_section(Call *call) {
    BookPosition empty;
    start_position(call->brain, &empty);
    return yixin_may_open_files(call) && database_write_csv(call->brain, &empty, call->text, &call->error);
}

static bool on_write_all(Call *call) {
    return yixin_may_open_files(call) && database_write_csv(call->brain, NULL, call->text, &call->error);
}

#define ON_POSITION(function) NEEDS_GAME | HAS_BLOCK | KEEPS_GAME, .run = (function), .read = yixin_read_point

const ProtocolCommand DATABASE_COMMANDS[] = {
    {"YXQUERYDATABASEALL", ON_POSITION(on_query_moves)},
    {"YXQUERYDATABASETEXT", ON_POSITION(on_query_comment)},
    {"YXQUERYDATABASEALLT", ON_POSITION(on_query_both)},
    {"YXQUERYDATABASEONE", ON_POSITION(on_query_result)},

    {"YXEDITTEXTDATABASE", ON_POSITION(on_edit_comment)},
    {"YXEDITLABELDATABASE", ON_POSITION(on_edit_label)},
    {"YXEDITTVDDATABASE", ON_POSITION(on_edit_result)},
    {"YXSETBESTMOVEDATABASE", ON_POSITION(on_set_best)},
    {"YXCLEARBESTMOVEDATABASE", ON_POSITION(on_clear_best)},
    {"YXDELETEDATABASEONE", ON_POSITION(on_delete)},
    {"YXDELETEDATABASEALL", ON_POSITION(on_delete_below)},

    {"YXSETDATABASE", HAS_FILE_NAME, .run = on_open},
    {"YXSAVEDATABASE", 0, .run = on_save},
    {"YXDBMERGE", HAS_FILE_NAME, .run = on_merge},
    {"YXLIBTODB", HAS_FILE_NAME, .run = on_merge},
    {"YXDBSPLIT", NEEDS_GAME | HAS_FILE_NAME, .run = on_split},
    {"YXDBTOTXT", NEEDS_GAME | HAS_FILE_NAME, .run = on_write_section},
    {"YXDBTOTXTALL", HAS_FILE_NAME, .run = on_write_all},
    {0},
};
