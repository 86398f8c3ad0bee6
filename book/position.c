#include "book/position.h"

#include <string.h>

// A key is the rule, the width, the height, two bytes for twice the number of stones plus the side to move,
// Black's points, a point with every bit set, and White's points.
enum { KEY_HEADER = BOOK_KEY_PREFIX + 2 };

static uint32_t row_bit(int y) {
    return 0x80000000U >> y;
}

static int image_count(const BookPosition *position) {
    return symmetry_count(position->width, position->height);
}

static int bytes_per_point(const BookPosition *position) {
    return position->width * position->height <= UINT8_MAX ? 1 : 2;
}

static void toggle(BookPosition *position, Point point, Colour colour, int change) {
    for (Symmetry symmetry = 0; symmetry < image_count(position); symmetry++) {
        Point image = symmetry_apply(symmetry, point, position->width, position->height);
        position->columns[symmetry][colour][point_x(image)] ^= row_bit(point_y(image));
    }
    position->counts[colour] += change;
}

void book_position_reset(BookPosition *position, Rule rule, int width, int height) {
    *position = (BookPosition){.rule = rule, .width = width, .height = height, .side = BLACK};
}

bool book_position_from_board(BookPosition *position, const Board *board) {
    book_position_reset(position, board->rule, board->width, board->height);
    position->side = board->side;
    for (const Ply *ply = board->history; ply < board->history + board->ply; ply++) {
        if (ply->point != PASS && ply->stone == WALL) {
            return false;
        }
        if (ply->point != PASS) {
            toggle(position, ply->point, ply->stone, 1);
        }
    }
    return true;
}

void book_position_to_board(const BookPosition *position, Board *board) {
    PointList stones[2];
    book_position_list_stones(position, BLACK, &stones[BLACK]);
    book_position_list_stones(position, WHITE, &stones[WHITE]);
    board_reset(board, position->rule, position->width, position->height);
    for (int i = 0; i < stones[BLACK].count || i < stones[WHITE].count; i++) {
        for (Colour colour = BLACK; colour <= WHITE; colour++) {
            if (i < stones[colour].count) {
                board_place(board, stones[colour].points[i], colour);
            }
        }
    }
    if (board->side != position->side) {
        board_play(board, PASS);
    }
}

Colour book_position_stone(const BookPosition *position, Point point) {
    uint32_t bit = row_bit(point_y(point));
    return position->columns[0][BLACK][point_x(point)] & bit   ? BLACK
           : position->columns[0][WHITE][point_x(point)] & bit ? WHITE
                                                               : EMPTY;
}

void book_position_set(BookPosition *position, Point point, Colour stone) {
    Colour old = book_position_stone(position, point);
    if (old != EMPTY) {
        toggle(position, point, old, -1);
    }
    if (stone != EMPTY) {
        toggle(position, point, stone, 1);
    }
}

void book_position_play(BookPosition *position, Point move) {
    if (move != PASS) {
        toggle(position, move, position->side, 1);
    }
    position->side = opponent(position->side);
}

void book_position_undo(BookPosition *position, Point move) {
    position->side = opponent(position->side);
    if (move != PASS) {
        toggle(position, move, position->side, -1);
    }
}

bool book_position_allows(const BookPosition *position, Point move) {
    int x = point_x(move);
    int y = point_y(move);
    return move == PASS || (x >= 0 && x < position->width && y >= 0 && y < position->height &&
                            book_position_stone(position, move) == EMPTY);
}

// `first`, and then `second`.
static Symmetry compose(Symmetry first, Symmetry second) {
    // After a swap of the axes, reversing x is reversing y.
    Symmetry swapped = (second & 4) | (second & 1) << 1 | (second & 2) >> 1;
    return first ^ (symmetry_swaps_axes(first) ? swapped : second);
}

void book_position_turn(const BookPosition *position, Symmetry symmetry, BookPosition *image) {
    *image = *position;
    for (Symmetry next = 0; next < image_count(position); next++) {
        memcpy(image->columns[next], position->columns[compose(symmetry, next)], sizeof image->columns[next]);
    }
}

static void list_image(const BookPosition *position, Symmetry symmetry, Colour colour, PointList *stones) {
    stones->count = 0;
    for (int x = 0; x < position->width; x++) {
        for (uint32_t column = position->columns[symmetry][colour][x]; column;) {
            int y = __builtin_clz(column);
            list_add(stones, point_at(x, y));
            column ^= row_bit(y);
        }
    }
}

void book_position_list_stones(const BookPosition *position, Colour colour, PointList *stones) {
    list_image(position, 0, colour, stones);
}

bool book_position_contains(const BookPosition *position, const BookPosition *part) {
    if (position->rule != part->rule || position->width != part->width || position->height != part->height) {
        return false;
    }
    for (Symmetry symmetry = 0; symmetry < image_count(position); symmetry++) {
        uint32_t missing = 0;
        for (int x = 0; x < position->width; x++) {
            missing |= (part->columns[0][BLACK][x] & ~position->columns[symmetry][BLACK][x]) |
                       (part->columns[0][WHITE][x] & ~position->columns[symmetry][WHITE][x]);
        }
        if (!missing) {
            return true;
        }
    }
    return false;
}

// Negative if image `a` has the smaller list of stones, Black's before White's.
static int compare_images(const BookPosition *position, Symmetry a, Symmetry b) {
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        for (int x = 0; x < position->width; x++) {
            uint32_t first = position->columns[a][colour][x];
            uint32_t second = position->columns[b][colour][x];
            if (first != second) {
                return first > second ? -1 : 1;
            }
        }
    }
    return 0;
}

int book_position_list_mirrors(const BookPosition *position, Point point, Point mirrors[SYMMETRY_COUNT]) {
    int count = 0;
    for (Symmetry symmetry = 0; symmetry < image_count(position); symmetry++) {
        if (symmetry == 0 || compare_images(position, symmetry, 0) == 0) {
            mirrors[count++] = symmetry_apply(symmetry, point, position->width, position->height);
        }
    }
    return count;
}

bool book_position_mirrors(const BookPosition *position, Point a, Point b) {
    for (Symmetry symmetry = 0; symmetry < image_count(position); symmetry++) {
        if (symmetry_apply(symmetry, a, position->width, position->height) == b &&
            compare_images(position, symmetry, 0) == 0) {
            return true;
        }
    }
    return false;
}

static void add_number(BookKey *key, int number, int bytes) {
    while (bytes-- > 0) {
        key->bytes[key->length++] = (uint8_t)(number >> 8 * bytes);
    }
}

void book_key(const BookPosition *position, BookKey *key) {
    key->symmetry = 0;
    for (Symmetry symmetry = 1; symmetry < image_count(position); symmetry++) {
        key->symmetry = compare_images(position, symmetry, key->symmetry) < 0 ? symmetry : key->symmetry;
    }
    key->length = 0;
    add_number(key, (int)position->rule, 1);
    add_number(key, position->width, 1);
    add_number(key, position->height, 1);
    add_number(key, 2 * (position->counts[BLACK] + position->counts[WHITE]) + (int)position->side, 2);
    int size = bytes_per_point(position);
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        PointList stones;
        list_image(position, key->symmetry, colour, &stones);
        for (int i = 0; i < stones.count; i++) {
            add_number(key, point_x(stones.points[i]) * position->height + point_y(stones.points[i]), size);
        }
        add_number(key, UINT16_MAX, colour == BLACK ? size : 0);
    }
}

bool book_position_from_key(BookPosition *position, const uint8_t *bytes, int length) {
    if (length < KEY_HEADER || rule_from_bits(bytes[0]) != bytes[0] || bytes[1] < MIN_SIDE ||
        bytes[1] > MAX_SIDE || bytes[2] < MIN_SIDE || bytes[2] > MAX_SIDE) {
        return false;
    }
    book_position_reset(position, (Rule)bytes[0], bytes[1], bytes[2]);
    position->side = (Colour)(bytes[KEY_HEADER - 1] & 1);
    int size = bytes_per_point(position);
    Colour colour = BLACK;
    for (int at = KEY_HEADER; at + size <= length; at += size) {
        int index = size == 1 ? bytes[at] : bytes[at] << 8 | bytes[at + 1];
        if (index < position->width * position->height) {
            book_position_set(position, point_at(index / position->height, index % position->height), colour);
        } else {
            colour = WHITE;
        }
    }
    BookKey key;
    book_key(position, &key);
    return key.length == length && memcmp(key.bytes, bytes, (size_t)length) == 0;
}
