// The shapes that stand on the board, each with its stones, as the engine's pattern tables see them.
#pragma once

#include "base/json.h"
#include "engine/board.h"

// The strongest first.
typedef enum {
    ROW_OVERLINE, // only where it is a foul
    ROW_FIVE,
    ROW_OPEN_FOUR,
    ROW_FOUR,
    ROW_OPEN_THREE,
    ROW_FALSE_THREE, // looks open, but Renju allows Black no straight four from it
    ROW_SLEEPING_THREE,
    ROW_OPEN_TWO,
    ROW_SLEEPING_TWO,
    ROW_KIND_COUNT,
} RowKind;

// Stones of one colour that can be part of the same five.
typedef struct {
    RowKind kind;
    int direction;
    int stone_count;
    int point_count;
    int16_t stones[MAX_SIDE];
    int16_t points[MAX_SIDE]; // where one more stone makes the next shape of its kind, open or not
} Row;

// Starts zeroed.
typedef struct {
    int count;
    Row *rows;
} Rows;

// Replaces what `rows` held with the shapes of one colour, the strongest first. A shape whose stones all
// belong to a larger one is left out.
void rows_find(Rows *rows, const Board *board, Colour colour);
void rows_free(Rows *rows);

bool row_has_stone(const Row *row, Point stone);
bool row_grows_at(const Row *row, Point point);

// Such as "open three".
const char *row_kind_name(RowKind kind);

// Such as "open three h8 i8 j8".
void row_add_text(Buffer *out, const Row *row);
void rows_write(JsonWriter *writer, const char *key, const Row *rows, int count);
