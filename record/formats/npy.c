#include "record/formats/npy.h"

#include "record/formats/npy_array.h"
#include "record/stones.h"

#include <string.h>

// As the file numbers them, in its order.
typedef struct {
    char cells[MAX_STONES];
} Grid;

// Adds the boards with no header, and returns their number.
static int add_boards(const GameTree *tree, Buffer *out) {
    Stones stones = {0};
    int boards = 0;
    for (const Node *node = tree->root; node; node = node->first_child) {
        stones_apply(&stones, node);
        if (node->move != NO_POINT || node_sets_up(node)) {
            Grid grid = {{0}};
            for (const Stone *stone = stones.list; stone < stones.list + stones.count; stone++) {
                grid.cells[point_y(stone->point) * tree->width + point_x(stone->point)] =
                    (char)(stone->colour + 1);
            }
            buffer_add_bytes(out, grid.cells, (size_t)tree->width * (size_t)tree->height);
            boards++;
        }
    }
    return boards;
}

void npy_write(const GameTree *tree, Buffer *out) {
    Buffer boards = {0};
    npy_array_write_header(add_boards(tree, &boards), tree->height, tree->width, out);
    buffer_add_bytes(out, boards.bytes, boards.length);
    buffer_free(&boards);
}

static bool read_grid(const NpyArray *array, int board, Grid *grid, Error *error) {
    for (int y = 0; y < array->height; y++) {
        for (int x = 0; x < array->width; x++) {
            double value = npy_array_at(array, board, y, x);
            if (value != 0 && value != 1 && value != 2 && value != -1) {
                return error_set(error,
                                 "the value at [%d, %d, %d] is %g, not 0, 1 for Black, or 2 or -1 for White",
                                 board, y, x, value);
            }
            grid->cells[y * array->width + x] = (char)(value == -1 ? 2 : value);
        }
    }
    return true;
}

bool npy_matches(const Buffer *content, const GameTree *tree) {
    NpyArray array;
    Error ignored;
    Buffer boards = {0};
    bool same = npy_array_parse(content, &array, &ignored) && array.width == tree->width &&
                array.height == tree->height && array.boards == add_boards(tree, &boards);
    size_t size = (size_t)tree->width * (size_t)tree->height;
    for (int board = 0; same && board < array.boards; board++) {
        Grid grid;
        same = read_grid(&array, board, &grid, &ignored) &&
               memcmp(grid.cells, buffer_text(&boards) + (size_t)board * size, size) == 0;
    }
    buffer_free(&boards);
    return same;
}

// Adds to `*last` the node that turns one grid into the other.
static bool add_step(Reading *reading, Node **last, const Grid *before, const Grid *after, int board,
                     Error *error) {
    const GameTree *tree = reading_game(reading);
    int changes = 0;
    int changed = 0;
    for (int i = 0; i < tree->width * tree->height; i++) {
        changes += before->cells[i] != after->cells[i];
        changed = before->cells[i] != after->cells[i] ? i : changed;
    }
    if (changes == 1 && !before->cells[changed]) {
        *last = node_add(*last, point_at(changed % tree->width, changed / tree->width),
                         (Colour)(after->cells[changed] - 1));
        return true;
    }
    if (board > 0 && changes == 0) {
        *last = node_add(*last, PASS, (*last)->move != NO_POINT ? opponent((*last)->colour) : BLACK);
        return true;
    }
    if (board > 0) {
        reading_note(reading,
                     "move %d: board %d is not the one before with a stone added, and becomes a set-up",
                     node_move_number(*last) + 1, board);
        *last = node_add(*last, NO_POINT, BLACK);
    }
    bool ok = true;
    for (int i = 0; ok && i < tree->width * tree->height; i++) {
        const char *name = after->cells[i] == 0 ? "AE" : after->cells[i] == 1 ? "AB" : "AW";
        Value value = {point_at(i % tree->width, i / tree->width), NULL};
        ok = before->cells[i] == after->cells[i] || reading_add_value(reading, *last, name, value, error);
    }
    return ok;
}

bool npy_read(const Buffer *content, Reading *reading, Error *error) {
    NpyArray array;
    if (!npy_array_parse(content, &array, error)) {
        return false;
    }
    Node *last = reading_add_game(reading)->root;
    if (!reading_set_size(reading, array.width, array.height, error)) {
        return false;
    }
    if (array.boards > MAX_LINE_NODES) {
        return error_set(error, "it holds more than the limit of %d boards", MAX_LINE_NODES);
    }
    Grid before = {{0}};
    for (int board = 0; board < array.boards; board++) {
        Grid after = {{0}};
        if (!read_grid(&array, board, &after, error)) {
            reading_note_cut(reading, last, error->text);
            return board > 0;
        }
        if (!add_step(reading, &last, &before, &after, board, error)) {
            return false;
        }
        before = after;
    }
    return true;
}
