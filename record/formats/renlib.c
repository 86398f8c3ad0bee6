#include "record/formats/renlib.h"

#include "base/heap.h"
#include "base/utf8.h"
#include "record/formats/encoding.h"
#include "record/move_tree_game.h"

#include <string.h>

static const char MAGIC[] = "\xFFRenLib\xFF";

enum {
    MAGIC_LENGTH = sizeof MAGIC - 1,
    HEADER_LENGTH = 20,
    MAJOR_VERSION = 3,
    MINOR_VERSION = 4,
    CENTRE_BYTE = 0x78,
    // What an editor or a transfer may have added, such as a line's end.
    MAX_STRAY_BYTES = 2,
};

// A node is a point, these flags, and then what they announce, from the lowest.
enum {
    HAS_EXTENSION = 0x01,
    IS_UNPLAYED = 0x02,
    IS_START = 0x04,
    HAS_COMMENT = 0x08,
    IS_MARKED = 0x10,
    HAS_OLD_COMMENT = 0x20,
    IS_LEAF = 0x40,
    HAS_SIBLING = 0x80,
    HAS_LABEL = 0x01, // in the extension's second byte
};

static bool has_magic(const Buffer *content) {
    return content->length >= MAGIC_LENGTH && memcmp(content->bytes, MAGIC, MAGIC_LENGTH) == 0;
}

bool renlib_claims(const Buffer *content, bool named) {
    return named || has_magic(content);
}

// A node that is still to get another child.
typedef struct {
    MoveIndex node;
    int depth;
    int children;
} Parent;

typedef struct {
    const uint8_t *bytes;
    size_t length;
    size_t at;
    Reading *reading;
    MoveTree *tree;
    Buffer raw, comment, label;
} Reader;

static bool cut_short(Error *error) {
    return error_set(error, "the library is cut short");
}

static bool read_header(Reader *reader, const Buffer *content, Error *error) {
    // The oldest have none.
    if (content->length > 0 && reader->bytes[0] == CENTRE_BYTE) {
        return true;
    }
    if (!has_magic(content)) {
        return error_set(error, content->length ? "it is no RenLib library" : "it is empty");
    }
    if (content->length < HEADER_LENGTH) {
        return cut_short(error);
    }
    int major = reader->bytes[MAGIC_LENGTH];
    int minor = reader->bytes[MAGIC_LENGTH + 1];
    reader->at = HEADER_LENGTH;
    return major < MAJOR_VERSION || (major == MAJOR_VERSION && minor <= MINOR_VERSION) ||
           error_set(error, "it is a RenLib library of version %d.%d, but the last known is %d.%d", major,
                     minor, MAJOR_VERSION, MINOR_VERSION);
}

static void skip_padded(Reader *reader, size_t length) {
    reader->at += length + length % 2;
    reader->at = reader->at < reader->length ? reader->at : reader->length;
}

static bool read_text(Reader *reader, Buffer *out, Error *error) {
    const char *text = (const char *)reader->bytes + reader->at;
    if (!memchr(text, 0, reader->length - reader->at)) {
        return cut_short(error);
    }
    buffer_clear(&reader->raw);
    for (const char *at = text; *at; at++) {
        if (*at != '\r' || at[1] != '\n') {
            buffer_add_char(&reader->raw, *at == '\r' ? '\n' : *at);
        }
    }
    encoding_add_text(reader->raw.bytes, encoding_usual(reader->reading), reader->reading, out);
    skip_padded(reader, strlen(text) + 1);
    return true;
}

// In Swedish ASCII, with the highest bit set on its last byte.
static bool read_old_comment(Reader *reader, Error *error) {
    static const char BRACKETS[] = "}{|][\\";
    static const uint32_t LETTERS[] = {0xE5, 0xE4, 0xF6, 0xC5, 0xC4, 0xD6};
    for (size_t at = reader->at; at < reader->length; at++) {
        int character = reader->bytes[at] & 0x7F;
        const char *bracket = strchr(BRACKETS, character);
        if (character && character != '\r') {
            utf8_add(&reader->comment, bracket ? LETTERS[bracket - BRACKETS] : (uint32_t)character);
        }
        if (reader->bytes[at] & 0x80) {
            skip_padded(reader, at + 1 - reader->at);
            return true;
        }
    }
    return cut_short(error);
}

static bool read_details(Reader *reader, MoveIndex node, int flags, Error *error) {
    reader->tree->nodes[node].flags = (flags & IS_MARKED ? MOVE_MARKED : 0) |
                                      (flags & IS_START ? MOVE_START : 0) |
                                      (node == ROOT_MOVE     ? MOVE_STATED_ROOT
                                       : flags & IS_UNPLAYED ? MOVE_UNPLAYED
                                                             : 0);
    if (!(flags & (HAS_EXTENSION | HAS_COMMENT | HAS_OLD_COMMENT))) {
        return true;
    }
    if (flags & HAS_EXTENSION && (reader->at += 2) > reader->length) {
        return cut_short(error);
    }
    bool has_label = flags & HAS_EXTENSION && reader->bytes[reader->at - 1] & HAS_LABEL;
    buffer_clear(&reader->comment);
    buffer_clear(&reader->label);
    bool ok = flags & HAS_OLD_COMMENT ? read_old_comment(reader, error)
                                      : !(flags & HAS_COMMENT) || read_text(reader, &reader->comment, error);
    ok = ok && (!has_label || read_text(reader, &reader->label, error));
    move_tree_set_texts(reader->tree, node, reader->comment.bytes, reader->label.bytes);
    return ok;
}

static bool add_move(Reader *reader, Parent *parent, int byte, MoveIndex *node, Error *error) {
    int column = byte % 16 - 1;
    int row = byte / 16;
    if (byte && (column < 0 || row >= RENLIB_SIDE)) {
        return error_set(error, "the library is damaged: byte %.0f is no point", (double)reader->at - 2);
    }
    if (parent->depth + 1 >= MAX_TREE_DEPTH || ++parent->children > MAX_BRANCHES) {
        return error_set(error,
                         "the library is damaged: at byte %.0f it has more moves than a board has room for",
                         (double)reader->at - 2);
    }
    *node = move_tree_add(reader->tree, parent->node, byte ? point_at(column, RENLIB_SIDE - 1 - row) : PASS);
    return true;
}

// `waiting` has room for every depth.
static bool read_nodes(Reader *reader, Parent *waiting, Error *error) {
    int count = 0;
    Parent parent = {ROOT_MOVE, 0, 0};
    for (bool first = true; reader->at + 2 <= reader->length; first = false) {
        int byte = reader->bytes[reader->at++];
        int flags = reader->bytes[reader->at++];
        bool is_root = first && !byte;
        MoveIndex node = ROOT_MOVE;
        if ((!is_root && !add_move(reader, &parent, byte, &node, error)) ||
            !read_details(reader, node, flags, error)) {
            return false;
        }
        if (flags & HAS_SIBLING) {
            waiting[count++] = parent;
        }
        if (!(flags & IS_LEAF)) {
            parent = (Parent){node, parent.depth + !is_root, 0};
        } else if (count > 0) {
            parent = waiting[--count];
            if (reader->at + 2 > reader->length) {
                return cut_short(error);
            }
        } else {
            return reader->length - reader->at <= MAX_STRAY_BYTES ||
                   error_set(error, "the library is damaged: its moves end at byte %.0f of %.0f",
                             (double)reader->at, (double)reader->length);
        }
    }
    // RenLib itself may leave the last move without IS_LEAF.
    return count == 0 || cut_short(error);
}

bool renlib_read_tree(const Buffer *content, Reading *reading, MoveTree *tree, Error *error) {
    *tree = move_tree_create(RENLIB_SIDE, RENLIB_SIDE);
    Reader reader = {(const uint8_t *)content->bytes, content->length, .reading = reading, .tree = tree};
    Parent *waiting = heap_allocate(MAX_TREE_DEPTH + 1, sizeof *waiting);
    bool ok = (content->length <= MAX_RECORD_BYTES ||
               error_set(error, "it is larger than the limit of %d MiB", MAX_RECORD_BYTES >> 20)) &&
              read_header(&reader, content, error) && read_nodes(&reader, waiting, error);
    heap_free(waiting);
    buffer_free(&reader.raw);
    buffer_free(&reader.comment);
    buffer_free(&reader.label);
    return ok;
}

bool renlib_read(const Buffer *content, Reading *reading, Error *error) {
    MoveTree tree;
    bool ok = renlib_read_tree(content, reading, &tree, error);
    for (uint32_t i = 0; ok && i < tree.count; i++) {
        ok = reading_count(reading, 0, error);
    }
    if (ok) {
        GameTree *game = reading_add_game(reading);
        game->rule = game->rule_known ? game->rule : RULE_RENJU;
        game->width = game->height = RENLIB_SIDE;
        move_tree_to_game(&tree, game);
    }
    move_tree_free(&tree);
    return ok;
}

typedef struct {
    const MoveTree *tree;
    const char *encoding;
    Buffer *out;
    Buffer text;
} Writer;

static MoveIndex skip_shapes(const MoveTree *tree, MoveIndex node) {
    while (node && tree->nodes[node].shape != AS_LABEL) {
        node = tree->nodes[node].next_sibling;
    }
    return node;
}

static bool write_text(Writer *writer, const char *text, Error *error) {
    buffer_clear(&writer->text);
    for (const char *at = text; *at; at++) {
        buffer_add(&writer->text, *at == '\n' ? "\r" : "");
        buffer_add_char(&writer->text, *at);
    }
    size_t start = writer->out->length;
    if (!encoding_add_encoded(writer->text.bytes, writer->encoding, writer->out, error)) {
        return false;
    }
    buffer_add_bytes(writer->out, "\0", 2 - (writer->out->length - start) % 2);
    return true;
}

static uint8_t point_byte(Point move) {
    return move == PASS || move == NO_POINT
               ? 0
               : (uint8_t)(16 * (RENLIB_SIDE - 1 - point_y(move)) + point_x(move) + 1);
}

static bool write_node(Writer *writer, MoveIndex index, Error *error) {
    const MoveTree *tree = writer->tree;
    const MoveNode *node = &tree->nodes[index];
    const char *comment = move_tree_comment(tree, index);
    const char *label = move_tree_label(tree, index);
    int flags = (*label ? HAS_EXTENSION : 0) | (node->flags & MOVE_UNPLAYED ? IS_UNPLAYED : 0) |
                (node->flags & MOVE_START ? IS_START : 0) | (*comment ? HAS_COMMENT : 0) |
                (node->flags & MOVE_MARKED ? IS_MARKED : 0) |
                (skip_shapes(tree, node->first_child) ? 0 : IS_LEAF) |
                (skip_shapes(tree, node->next_sibling) ? HAS_SIBLING : 0);
    const uint8_t bytes[] = {point_byte(node->move), (uint8_t)flags, 0, HAS_LABEL};
    buffer_add_bytes(writer->out, bytes, *label ? 4 : 2);
    return (!*comment || write_text(writer, comment, error)) && (!*label || write_text(writer, label, error));
}

static bool write_children(Writer *writer, MoveIndex parent, Error *error) {
    const MoveTree *tree = writer->tree;
    bool ok = true;
    for (MoveIndex child = skip_shapes(tree, tree->nodes[parent].first_child); ok && child;
         child = skip_shapes(tree, tree->nodes[child].next_sibling)) {
        ok = write_node(writer, child, error) && write_children(writer, child, error);
    }
    return ok;
}

static bool has_pass(const MoveTree *tree, MoveIndex node) {
    bool found = tree->nodes[node].move == PASS;
    for (MoveIndex child = tree->nodes[node].first_child; !found && child;
         child = tree->nodes[child].next_sibling) {
        found = has_pass(tree, child);
    }
    return found;
}

bool renlib_check_size(int width, int height, Error *error) {
    return (width == RENLIB_SIDE && height == RENLIB_SIDE) ||
           error_set(error, "a .lib file holds only a board of %d x %d, not %d x %d", RENLIB_SIDE,
                     RENLIB_SIDE, width, height);
}

bool renlib_write_tree(const MoveTree *tree, const char *encoding, Buffer *out, Error *error) {
    if (!renlib_check_size(tree->width, tree->height, error)) {
        return false;
    }
    // As RenLib does, this keeps to version 3.0 where that will do.
    const MoveNode *root = &tree->nodes[ROOT_MOVE];
    MoveIndex first = skip_shapes(tree, root->first_child);
    bool is_old = point_byte(tree->nodes[first].move) == CENTRE_BYTE &&
                  !skip_shapes(tree, tree->nodes[first].next_sibling) && !has_pass(tree, ROOT_MOVE);
    uint8_t header[HEADER_LENGTH];
    memset(header, 0xFF, sizeof header);
    memcpy(header, MAGIC, MAGIC_LENGTH);
    header[MAGIC_LENGTH] = MAJOR_VERSION;
    header[MAGIC_LENGTH + 1] = is_old ? 0 : MINOR_VERSION;
    buffer_add_bytes(out, header, sizeof header);
    Writer writer = {tree, encoding, out, .text = {0}};
    bool ok = ((is_old && !root->text && !root->flags) || write_node(&writer, ROOT_MOVE, error)) &&
              write_children(&writer, ROOT_MOVE, error);
    buffer_free(&writer.text);
    return ok;
}

bool renlib_encode(Buffer *content, const char *encoding, Error *error) {
    MoveTree tree;
    Reading reading = {0};
    bool ok = renlib_read_tree(content, &reading, &tree, error);
    buffer_clear(content);
    ok = ok && renlib_write_tree(&tree, encoding, content, error);
    move_tree_free(&tree);
    reading_free(&reading);
    return ok;
}
