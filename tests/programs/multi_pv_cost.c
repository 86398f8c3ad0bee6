// Counts the nodes that eight lines and one line take to reach the same depth, each from an empty table.
// Reads Renju positions on 15 x 15 from standard input, one a line.
#include "engine/notation.h"
#include "player/multi_pv.h"

#include <stdio.h>

enum { SIDE = 15, LINES = 8, DEPTH = 14 };

int main(void) {
    static MultiPv lines;
    Options options;
    Error error = {"out of memory"};
    options_init(&options);
    options.rule = RULE_RENJU;
    options.limits.max_depth = DEPTH;
    Player *player = player_create(&options, &error);
    Board *board = board_create(RULE_RENJU, SIDE, SIDE);
    bool ok = player && board;
    double single = 0;
    double several = 0;
    for (char moves[4 * MAX_STONES]; ok && fgets(moves, sizeof moves, stdin);) {
        board_undo_to(board, 0);
        ok = notation_play(board, text_trim(moves), &error);
        player_new_game(player);
        single += (double)player_search(player, board, &options.limits, NULL).nodes;
        player_new_game(player);
        multi_pv_search(player, board, &options.limits, LINES, NULL, &lines);
        several += (double)lines.nodes;
    }
    if (ok) {
        printf("one line %.0f nodes, %d lines %.0f: %.1f times\n", single, LINES, several, several / single);
    } else {
        fprintf(stderr, "%s\n", error.text);
    }
    player_destroy(player);
    board_destroy(board);
    return ok ? 0 : 2;
}
