#include "book/children.h"

#include "base/heap.h"
#include "book/store.h"
#include "record/proof/verify_rules.h"

void book_children_free(BookChildren *children) {
    for (int i = 0; i < children->count; i++) {
        book_entry_free(&children->list[i].entry);
    }
    heap_free(children->list);
    book_entry_free(&children->entry);
    children->list = NULL;
    children->count = 0;
}

static bool try_move(Book *book, BookPosition *position, Point move, BookChildren *children, Error *error) {
    Point mirror_of = NO_POINT;
    for (int i = children->count - 1; i >= 0; i--) {
        if (children->list[i].move == move) {
            return true;
        }
        mirror_of = book_position_mirrors(position, children->list[i].move, move) ? children->list[i].move
                                                                                  : mirror_of;
    }
    BookChild child = {.move = move, .mirror_of = mirror_of};
    book_position_play(position, move);
    bool ok = book_get(book, position, &child.entry, error);
    book_position_undo(position, move);
    if (child.entry.found || *book_entry_label(&children->entry, position, move)) {
        children->list = heap_make_room(children->list, (size_t)children->count, sizeof *children->list);
        children->list[children->count++] = child;
    }
    return ok;
}

static bool try_moves(Book *book, BookPosition position, BookChildren *children, Error *error) {
    bool ok = book_get(book, &position, &children->entry, error);
    for (int i = 0; ok && i < children->entry.moves.count; i++) {
        ok = try_move(book, &position, children->entry.moves.points[i], children, error);
    }
    for (Point point = POINT_COUNT - 1; ok && point > PASS; point--) {
        if (book_position_allows(&position, point)) {
            ok = try_move(book, &position, point, children, error);
        }
    }
    return ok;
}

bool book_children(Book *book, const BookPosition *position, BookChildren *children, Error *error) {
    book_children_free(children);
    return store_hold(book, error) && store_release(book, try_moves(book, *position, children, error), error);
}

bool book_move_is_foul(const BookPosition *position, Point move) {
    if (!rule_has_fouls(position->rule, position->side)) {
        return false;
    }
    Grid grid;
    grid_clear(&grid, position->rule, position->width, position->height);
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        PointList stones;
        book_position_list_stones(position, colour, &stones);
        for (int i = 0; i < stones.count; i++) {
            grid.at[stones.points[i]] = colour;
        }
    }
    return !grid_allows(&grid, move, position->side);
}

int book_child_score(const BookChild *child) {
    int score = book_entry_score(&child->entry);
    return score == NO_SCORE      ? NO_SCORE
           : score_is_win(score)  ? 1 - score
           : score_is_loss(score) ? -score - 1
                                  : -score;
}
