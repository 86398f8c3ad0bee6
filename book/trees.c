#include "book/trees.h"

#include "base/checksum.h"

#include <string.h>

// Nodes follow in preorder from the root, each as two bytes with its point and these bits. Details are the
// flags, the shape, and the comment and the label, each ending in a zero byte.
enum { HAS_DETAILS = 0x2000, HAS_CHILD = 0x4000, HAS_SIBLING = 0x8000, POINT_BITS = HAS_DETAILS - 1 };

// Points count on from no point and the pass.
enum { FIRST_POINT = PASS + 1 };

static void encode(const MoveTree *tree, MoveIndex index, Buffer *out) {
    const MoveNode *node = &tree->nodes[index];
    bool has_details = node->flags || node->text;
    int code = node->move < FIRST_POINT
                   ? node->move
                   : FIRST_POINT + point_x(node->move) * tree->height + point_y(node->move);
    code |= (has_details ? HAS_DETAILS : 0) | (node->first_child ? HAS_CHILD : 0) |
            (node->next_sibling ? HAS_SIBLING : 0);
    const uint8_t bytes[] = {(uint8_t)(code >> 8), (uint8_t)code, node->flags, node->shape};
    buffer_add_bytes(out, bytes, has_details ? 4 : 2);
    if (has_details) {
        buffer_add_bytes(out, move_tree_comment(tree, index), strlen(move_tree_comment(tree, index)) + 1);
        buffer_add_bytes(out, move_tree_label(tree, index), strlen(move_tree_label(tree, index)) + 1);
    }
    for (MoveIndex child = node->first_child; child; child = tree->nodes[child].next_sibling) {
        encode(tree, child, out);
    }
}

static void bind_section(sqlite3_stmt *statement, Rule rule, const MoveTree *tree) {
    const uint8_t section[BOOK_KEY_PREFIX] = {(uint8_t)rule, (uint8_t)tree->width, (uint8_t)tree->height};
    sqlite3_bind_blob(statement, 1, section, sizeof section, SQLITE_TRANSIENT);
}

bool trees_keep(Batch *batch, const MoveTree *tree, Rule rule, const char *encoding, Error *error) {
    Buffer bytes = {0};
    encode(tree, ROOT_MOVE, &bytes);
    sqlite3_stmt *insert = store_prepare(batch->book, "INSERT INTO new_trees VALUES (?, ?, ?, ?)", error);
    if (insert) {
        bind_section(insert, rule, tree);
        sqlite3_bind_int64(insert, 2, (int64_t)checksum_add(CHECKSUM_START, bytes.bytes, bytes.length));
        sqlite3_bind_text(insert, 3, encoding, -1, SQLITE_STATIC);
        sqlite3_bind_blob64(insert, 4, bytes.bytes, bytes.length, SQLITE_STATIC);
    }
    bool ok = store_run(batch->book, insert, error);
    buffer_free(&bytes);
    return ok;
}

typedef struct {
    const uint8_t *at;
    const uint8_t *end;
    MoveTree *tree;
    MoveIndex first_new; // only older nodes are shared, so that a tree keeps a move that it has twice
} Decoder;

// One node as it was kept.
typedef struct {
    int bits;
    Point move;
    uint8_t flags;
    uint8_t shape;
    const char *comment;
    const char *label;
} Kept;

static bool take_text(Decoder *decoder, const char **text) {
    const uint8_t *zero = memchr(decoder->at, 0, (size_t)(decoder->end - decoder->at));
    *text = (const char *)decoder->at;
    decoder->at = zero ? zero + 1 : decoder->end;
    return zero != NULL;
}

static bool take_node(Decoder *decoder, Kept *kept) {
    if (decoder->end - decoder->at < 2) {
        return false;
    }
    *kept = (Kept){decoder->at[0] << 8 | decoder->at[1], .comment = "", .label = ""};
    decoder->at += 2;
    int height = decoder->tree->height;
    int index = (kept->bits & POINT_BITS) - FIRST_POINT;
    kept->move = index < 0 ? kept->bits & POINT_BITS : point_at(index / height, index % height);
    if (index >= decoder->tree->width * height ||
        (kept->bits & HAS_DETAILS && decoder->end - decoder->at < 2)) {
        return false;
    }
    if (!(kept->bits & HAS_DETAILS)) {
        return true;
    }
    kept->flags = *decoder->at++;
    kept->shape = *decoder->at++;
    return kept->shape < MARK_SHAPES && take_text(decoder, &kept->comment) &&
           take_text(decoder, &kept->label);
}

// Where two trees differ in a text, the position has both, and an export restores that.
static void take_details(MoveTree *tree, MoveIndex index, const Kept *kept) {
    MoveNode *node = &tree->nodes[index];
    node->flags =
        ((node->flags | kept->flags) & ~MOVE_UNPLAYED) | (node->flags & kept->flags & MOVE_UNPLAYED);
    const char *comment = move_tree_comment(tree, index);
    const char *label = move_tree_label(tree, index);
    if (*kept->comment || *kept->label) {
        move_tree_set_texts(tree, index, *comment ? comment : kept->comment, *label ? label : kept->label);
    }
}

static bool decode_children(Decoder *decoder, MoveIndex parent, int depth) {
    MoveTree *tree = decoder->tree;
    Kept kept = {.bits = HAS_SIBLING};
    for (int count = 1; kept.bits & HAS_SIBLING; count++) {
        if (depth >= MAX_TREE_DEPTH || count > MAX_BRANCHES || !take_node(decoder, &kept) ||
            kept.move == NO_POINT) {
            return false;
        }
        MoveIndex child =
            parent < decoder->first_new ? move_tree_find(tree, parent, kept.move, kept.shape) : ROOT_MOVE;
        if (!child || child >= decoder->first_new) {
            child = move_tree_add_mark(tree, parent, kept.move, kept.shape);
        }
        take_details(tree, child, &kept);
        if (kept.bits & HAS_CHILD && !decode_children(decoder, child, depth + 1)) {
            return false;
        }
    }
    return true;
}

static bool decode(const uint8_t *bytes, int length, MoveTree *tree) {
    Decoder decoder = {bytes, bytes + length, tree, tree->count};
    Kept root;
    if (!take_node(&decoder, &root)) {
        return false;
    }
    take_details(tree, ROOT_MOVE, &root);
    return !(root.bits & HAS_CHILD) || decode_children(&decoder, ROOT_MOVE, 1);
}

bool trees_load(Book *book, Rule rule, MoveTree *tree, Buffer *encoding, Error *error) {
    sqlite3_stmt *select =
        store_prepare(book, "SELECT encoding, nodes FROM trees WHERE section = ? ORDER BY id", error);
    if (!select) {
        return false;
    }
    bind_section(select, rule, tree);
    bool whole = true;
    bool agree = true;
    buffer_clear(encoding);
    while (whole && sqlite3_step(select) == SQLITE_ROW) {
        const char *name = (const char *)sqlite3_column_text(select, 0);
        if (name) {
            buffer_add(encoding, encoding->length ? "" : name);
            agree &= text_equals(encoding->bytes, name);
        }
        const uint8_t *bytes = sqlite3_column_blob(select, 1);
        whole = bytes && decode(bytes, sqlite3_column_bytes(select, 1), tree);
    }
    if (!agree) {
        buffer_clear(encoding);
    }
    return store_finish(book, select, error) && (whole || store_damaged(book, error));
}

bool tree_move_leads_on(const MoveTree *tree, MoveIndex child, const BookPosition *position) {
    return !(tree->nodes[child].flags & MOVE_UNPLAYED) &&
           book_position_allows(position, tree->nodes[child].move);
}

void tree_describe(const MoveTree *tree, MoveIndex node, const BookPosition *position, BookEntry *entry) {
    int flags = tree->nodes[node].flags;
    entry->flags |= (flags & MOVE_MARKED ? BOOK_MARKED : 0) | (flags & MOVE_START ? BOOK_START : 0);
    Buffer comment = {0};
    move_tree_add_plain_comment(tree, node, &comment);
    book_entry_add_comment(entry, comment.bytes);
    buffer_free(&comment);
    for (MoveIndex at = tree->nodes[node].first_child; at; at = tree->nodes[at].next_sibling) {
        const MoveNode *child = &tree->nodes[at];
        if (tree_move_leads_on(tree, at, position)) {
            book_entry_add_move(entry, position, child->move);
        }
        if (child->move != PASS) {
            book_entry_add_mark(entry, child->move, (MarkShape)child->shape, move_tree_label(tree, at));
        }
    }
}
