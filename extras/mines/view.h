// A position as it is shown, and the words and colours that all the ways of showing it share.
#pragma once

#include "base/buffer.h"
#include "extras/mines/player.h"
#include "extras/mines/why.h"

// All but the board may be NULL.
typedef struct {
    const Board *board;
    const Analysis *analysis;
    const Move *move;
    const Why *why;
    const bool *mines; // once a game is over
} View;

typedef struct {
    char text[16];
    uint32_t background; // 0xRRGGBB
    uint32_t ink;
} Face;

Face view_face(const View *view, int cell);
ClueRole view_role(const View *view, int cell);

// Lines of plain ASCII about the accuracy, the move and the explanation, as far as the view has them.
void view_describe(const View *view, Buffer *out);

// For a terminal, with the description below it.
void view_write_grid(const View *view, bool colour, Buffer *out);

// These need the analysis and the move.
void view_write_svg(const View *view, Buffer *out);
void view_write_json(const View *view, Buffer *out);
