#include "book/unfold.h"

#include "base/heap.h"
#include "book/tree_index.h"
#include "book/trees.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Unfolded *unfolded;
    MoveTree *tree;
    TreeIndex index;
    const BookProgress *progress;
    BookPosition position; // the one at hand
    BookKey key;

    // The nodes of the position that is being visited, in the tree's order.
    MoveIndex *nodes;
    size_t node_count;
} Unfolding;

static void index_branch(Unfolding *work, MoveIndex node) {
    const MoveTree *tree = work->tree;
    book_key(&work->position, &work->key);
    tree_index_add(&work->index, node, &work->key);
    for (MoveIndex child = tree->nodes[node].first_child; child; child = tree->nodes[child].next_sibling) {
        if (tree_move_leads_on(tree, child, &work->position)) {
            book_position_play(&work->position, tree->nodes[child].move);
            index_branch(work, child);
            book_position_undo(&work->position, tree->nodes[child].move);
        }
    }
}

static MoveIndex find(Unfolding *work) {
    book_key(&work->position, &work->key);
    return tree_index_find(&work->index, &work->key);
}

// From the image that the key describes to the one that the node has.
static Point towards_node(Unfolding *work, MoveIndex node, Point point) {
    Symmetry back = symmetry_inverse(tree_index_at(&work->index, node)->symmetry);
    return symmetry_apply(back, point, work->tree->width, work->tree->height);
}

static Point towards_key(Unfolding *work, MoveIndex node, Point point) {
    return symmetry_apply(tree_index_at(&work->index, node)->symmetry, point, work->tree->width,
                          work->tree->height);
}

// Sets `image` to the position at hand as its node has it, and the key to that of the position.
static void image_of_node(Unfolding *work, MoveIndex node, BookPosition *image) {
    BookPosition keyed;
    book_key(&work->position, &work->key);
    book_position_turn(&work->position, work->key.symmetry, &keyed);
    book_position_turn(&keyed, symmetry_inverse(tree_index_at(&work->index, node)->symmetry), image);
}

// `parent` is a node of the position at hand, and `move` a move of that position.
static MoveIndex add_move(Unfolding *work, MoveIndex parent, Point move) {
    MoveTree *tree = work->tree;
    BookPosition image;
    image_of_node(work, parent, &image);
    move = towards_node(work, parent, symmetry_apply(work->key.symmetry, move, tree->width, tree->height));
    MoveIndex child = move_tree_find(tree, parent, move, AS_LABEL);
    child = child ? child : move_tree_add(tree, parent, move);
    tree->nodes[child].flags &= ~MOVE_UNPLAYED;
    book_position_play(&image, move);
    book_key(&image, &work->key);
    if (!tree_index_at(&work->index, child)->is_indexed) {
        tree_index_add(&work->index, child, &work->key);
    }
    return child;
}

static int distance_from_centre(const BookPosition *position, Point point) {
    return abs(2 * point_x(point) + 1 - position->width) + abs(2 * point_y(point) + 1 - position->height);
}

// One after which the tree has the position, if there is any. Else games start in the centre.
static Point choose_last_move(Unfolding *work) {
    BookPosition *position = &work->position;
    Colour mover = opponent(position->side);
    PointList stones;
    book_position_list_stones(position, mover, &stones);
    Point outermost = PASS;
    for (int i = 0; i < stones.count; i++) {
        Point stone = stones.points[i];
        book_position_undo(position, stone);
        bool is_known = find(work) != NO_NODE;
        book_position_play(position, stone);
        if (is_known) {
            return stone;
        }
        if (i == 0 || distance_from_centre(position, stone) > distance_from_centre(position, outermost)) {
            outermost = stone;
        }
    }
    return position->counts[mover] >= position->counts[position->side] + (mover == BLACK) ? outermost : PASS;
}

// The first node of the position at hand, with a line made up for it if there is none.
static MoveIndex reach(Unfolding *work) {
    MoveIndex node = find(work);
    if (node == NO_NODE) {
        Point move = choose_last_move(work);
        book_position_undo(&work->position, move);
        node = add_move(work, reach(work), move);
        book_position_play(&work->position, move);
    }
    return node;
}

static int compare_indices(const void *a, const void *b) {
    return *(const MoveIndex *)a < *(const MoveIndex *)b ? -1 : *(const MoveIndex *)a > *(const MoveIndex *)b;
}

static void gather_nodes(Unfolding *work) {
    work->node_count = 0;
    for (MoveIndex node = reach(work); node != NO_NODE; node = tree_index_at(&work->index, node)->next) {
        tree_index_at(&work->index, node)->is_in_book = true;
        work->nodes = heap_make_room(work->nodes, work->node_count, sizeof *work->nodes);
        work->nodes[work->node_count++] = node;
    }
    qsort(work->nodes, work->node_count, sizeof *work->nodes, compare_indices);
}

// What an import of those nodes would give.
static void describe_nodes(Unfolding *work, BookEntry *described) {
    for (size_t i = 0; i < work->node_count; i++) {
        BookPosition image;
        BookEntry one = {0};
        image_of_node(work, work->nodes[i], &image);
        tree_describe(work->tree, work->nodes[i], &image, &one);
        book_entry_turn(&one, tree_index_at(&work->index, work->nodes[i])->symmetry, image.width,
                        image.height);
        book_entry_merge(described, &one, &work->position);
        book_entry_free(&one);
    }
}

static void update_moves(Unfolding *work, const BookEntry *entry, BookEntry *described) {
    for (int i = 0; i < entry->moves.count; i++) {
        int known = described->moves.count;
        book_entry_add_move(described, &work->position, entry->moves.points[i]);
        if (described->moves.count > known) {
            add_move(work, work->nodes[0], entry->moves.points[i]);
        }
    }
}

static void update_flags(Unfolding *work, const BookEntry *entry, const BookEntry *described) {
    static const struct {
        BookFlag of_book;
        MoveFlag of_tree;
    } FLAGS[] = {{BOOK_MARKED, MOVE_MARKED}, {BOOK_START, MOVE_START}};
    for (size_t flag = 0; flag < sizeof FLAGS / sizeof *FLAGS; flag++) {
        for (size_t i = 0; (entry->flags ^ described->flags) & FLAGS[flag].of_book && i < work->node_count;
             i++) {
            uint8_t *flags = &work->tree->nodes[work->nodes[i]].flags;
            *flags = entry->flags & FLAGS[flag].of_book ? *flags | FLAGS[flag].of_tree
                                                        : *flags & ~FLAGS[flag].of_tree;
        }
    }
}

// The first node gets the whole comment, and another keeps its own while that is a part of it.
static void update_comment(Unfolding *work, const BookEntry *entry, const BookEntry *described) {
    const char *comment = entry->comment ? entry->comment : "";
    if (strcmp(comment, described->comment ? described->comment : "") == 0) {
        return;
    }
    Buffer own = {0};
    for (size_t i = 0; i < work->node_count; i++) {
        buffer_clear(&own);
        move_tree_add_plain_comment(work->tree, work->nodes[i], &own);
        if (i == 0 || !strstr(comment, own.bytes)) {
            move_tree_set_plain_comment(work->tree, work->nodes[i], i == 0 ? comment : "");
        }
    }
    buffer_free(&own);
}

static const BookMark *find_mark(const BookEntry *entry, Point point, MarkShape shape) {
    for (int i = 0; i < entry->mark_count; i++) {
        if (entry->marks[i].point == point && entry->marks[i].shape == shape) {
            return &entry->marks[i];
        }
    }
    return NULL;
}

// A node with neither a move nor a mark is then cut by prune.
static void clear_mark(MoveTree *tree, MoveIndex node) {
    tree->nodes[node].shape = AS_LABEL;
    move_tree_set_texts(tree, node, move_tree_comment(tree, node), "");
}

// A database labels only one of the points that mirror each other, and the tree may play another.
static MoveIndex node_for_mark(Unfolding *work, const BookEntry *entry, const BookMark *mark) {
    MoveTree *tree = work->tree;
    MoveIndex parent = work->nodes[0];
    Point point = towards_node(work, parent, mark->point);
    MoveIndex found = move_tree_find(tree, parent, point, mark->shape);
    for (MoveIndex child = tree->nodes[parent].first_child; !found && child && mark->shape == AS_LABEL;
         child = tree->nodes[child].next_sibling) {
        Point played = towards_key(work, parent, tree->nodes[child].move);
        if (!(tree->nodes[child].flags & MOVE_UNPLAYED) && !*move_tree_label(tree, child) &&
            !find_mark(entry, played, AS_LABEL) &&
            book_position_mirrors(&work->position, played, mark->point)) {
            found = child;
        }
    }
    return found ? found : move_tree_add_mark(tree, parent, point, mark->shape);
}

static void update_marks(Unfolding *work, const BookEntry *entry, const BookEntry *described) {
    MoveTree *tree = work->tree;
    for (size_t i = 0; described->mark_count && i < work->node_count; i++) {
        MoveIndex node = work->nodes[i];
        for (MoveIndex child = tree->nodes[node].first_child; child;
             child = tree->nodes[child].next_sibling) {
            Point point = towards_key(work, node, tree->nodes[child].move);
            const BookMark *mark = find_mark(entry, point, tree->nodes[child].shape);
            if (point != PASS && (!mark || !strstr(mark->text, move_tree_label(tree, child)))) {
                clear_mark(tree, child);
            }
        }
    }
    for (const BookMark *mark = entry->marks; mark && mark < entry->marks + entry->mark_count; mark++) {
        const BookMark *old = find_mark(described, mark->point, mark->shape);
        if (!old || strcmp(old->text, mark->text) != 0) {
            MoveIndex node = node_for_mark(work, entry, mark);
            move_tree_set_texts(tree, node, move_tree_comment(tree, node), mark->text);
        }
    }
}

static bool visit(void *context, const BookPosition *position, const BookEntry *entry, Error *error) {
    Unfolding *work = context;
    work->position = *position;
    gather_nodes(work);
    BookEntry described = {0};
    describe_nodes(work, &described);
    update_moves(work, entry, &described);
    update_flags(work, entry, &described);
    update_comment(work, entry, &described);
    update_marks(work, entry, &described);
    book_entry_free(&described);
    work->unfolded->judged += entry->search.known || entry->has_backed_up || entry->proof.outcome ||
                              entry->claim.outcome || entry->flags & (BOOK_FORCED | BOOK_EXCLUDED);
    return book_report(work->progress, BOOK_READING, work->unfolded->positions++, 0, error);
}

// Cuts what leads to no position of the book. Returns whether the node is still a move.
static bool prune(Unfolding *work, MoveIndex node) {
    MoveTree *tree = work->tree;
    bool is_in_book = tree_index_at(&work->index, node)->is_in_book;
    bool leads_on = is_in_book;
    if (!is_in_book) {
        tree->nodes[node].flags = 0;
        move_tree_set_texts(tree, node, "", move_tree_label(tree, node));
    }
    for (MoveIndex *link = &tree->nodes[node].first_child; *link;) {
        MoveNode *child = &tree->nodes[*link];
        if (!is_in_book) {
            clear_mark(tree, *link);
        }
        bool is_indexed = tree_index_at(&work->index, *link)->is_indexed;
        if (is_indexed && prune(work, *link)) {
            leads_on = true;
        } else if (is_indexed || !is_in_book) {
            *child = (MoveNode){ROOT_MOVE,   child->next_sibling, is_in_book ? child->text : 0,
                                child->move, MOVE_UNPLAYED,       AS_LABEL};
        }
        if (child->flags & MOVE_UNPLAYED && !child->text && !child->first_child && child->shape == AS_LABEL) {
            *link = child->next_sibling;
        } else {
            link = &child->next_sibling;
        }
    }
    return leads_on;
}

bool book_unfold(Book *book, const BookPosition *within, const BookProgress *progress, Unfolded *unfolded,
                 Error *error) {
    unfolded->tree = move_tree_create(within->width, within->height);
    if (!trees_load(book, within->rule, &unfolded->tree, &unfolded->encoding, error)) {
        return false;
    }
    Unfolding work = {.unfolded = unfolded, .tree = &unfolded->tree, .progress = progress};
    book_position_reset(&work.position, within->rule, within->width, within->height);
    index_branch(&work, ROOT_MOVE);
    bool ok = book_scan(book, within, visit, &work, error);
    prune(&work, ROOT_MOVE);
    tree_index_free(&work.index);
    heap_free(work.nodes);
    return ok;
}

void unfolded_free(Unfolded *unfolded) {
    move_tree_free(&unfolded->tree);
    buffer_free(&unfolded->encoding);
}
