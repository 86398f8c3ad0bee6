// Games for the library's tests.
#pragma once

#include "include/sente.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <string.h>

// In Renju, Black wins by threats.
#define WON_MOVES "h7 g7 h8 h9 i9 i7 i10 i11 j10 j7"
#define QUIET_MOVES "h8 i9 j6 g10"

static inline SentePoint at(const char *name) {
    SentePoint point;
    ck_assert(sente_point_parse(name, &point, NULL));
    return point;
}

static inline SenteGame *game_after(const char *rule, const char *moves) {
    SenteError error;
    SenteGame *game = sente_game_create(rule, 15, 15, &error);
    char name[8];
    for (int length = 0; sscanf(moves, "%7s%n", name, &length) == 1; moves += length) {
        ck_assert_msg(sente_game_play(game, at(name), &error), "%s", error.message);
    }
    return game;
}

// `error` is the caller's.
#define assert_refused(call, expected, words)                                                                \
    ck_assert_msg(!(call) && error.code == (expected) && strstr(error.message, words), "%d: %s", error.code, \
                  error.message)
