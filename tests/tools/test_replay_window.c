// The order in which a learning run studies its games.
#include "tests/support/suite.h"
#include "tools/learn/window.h"

#include <string.h>

enum { MOST_GAMES = 4000 };

typedef struct {
    TrainingGame games[MOST_GAMES];
    const TrainingGame *list[MOST_GAMES];
    int draws[MOST_GAMES];
    Sweep sweep;
} Run;

static Run run;

static void begin_run(void) {
    memset(&run, 0, sizeof run);
    for (int i = 0; i < MOST_GAMES; i++) {
        run.list[i] = &run.games[i];
    }
}

// From a window of the newest `held` of the games that have been played.
static void draw(int played, int held, int count) {
    const Window window = {.corpus = {run.list + played - held, held}};
    const TrainingGame *drawn[MOST_GAMES];
    window_draw(&window, played, &run.sweep, drawn, count);
    for (int i = 0; i < count; i++) {
        ck_assert(drawn[i] >= run.games + played - held && drawn[i] < run.games + played);
        run.draws[drawn[i] - run.games]++;
    }
}

START_TEST(each_game_comes_once_before_any_comes_again) {
    Random random = {1};
    for (int held = 1; held < 300; held++) {
        begin_run();
        const int played = held + random_below(&random, 1000);
        // The sweep may have come from a larger window.
        run.sweep = (Sweep)random_below(&random, MOST_GAMES);
        for (int pass = 1; pass <= 3; pass++) {
            const int first = random_below(&random, held);
            draw(played, held, first);
            draw(played, held, held - first);
            for (int i = played - held; i < played; i++) {
                ck_assert_int_eq(run.draws[i], pass);
            }
        }
    }
}
END_TEST

START_TEST(games_stay_level_while_the_window_grows_and_moves_on) {
    enum { FIRST_GAMES = 100, WINDOW = 1500, ROUND_GAMES = 7, REUSE = 4 };
    begin_run();
    for (int played = FIRST_GAMES; played <= MOST_GAMES; played += ROUND_GAMES) {
        draw(played, played < WINDOW ? played : WINDOW, REUSE * ROUND_GAMES);
        for (int i = 1; i < FIRST_GAMES && played <= WINDOW; i++) {
            ck_assert(run.draws[i] >= run.draws[0] - 1 && run.draws[i] <= run.draws[0]);
        }
    }
    // These came into a full window, and have left it.
    for (int i = WINDOW; i < MOST_GAMES - WINDOW - ROUND_GAMES; i++) {
        ck_assert_msg(run.draws[i] >= REUSE - 1 && run.draws[i] <= REUSE + 1, "game %d", i);
    }
}
END_TEST

START_TEST(a_batch_is_spread_over_the_window) {
    enum { PARTS = 8, PART_GAMES = MOST_GAMES / PARTS };
    begin_run();
    draw(MOST_GAMES, MOST_GAMES, 4 * PARTS);
    for (int part = 0; part < PARTS; part++) {
        int drawn = 0;
        for (int i = 0; i < PART_GAMES; i++) {
            drawn += run.draws[part * PART_GAMES + i];
        }
        ck_assert_msg(drawn >= 3 && drawn <= 5, "part %d", part);
    }
}
END_TEST

Suite *test_suite(void) {
    return suite_of("replay window", (const TTest *[]){each_game_comes_once_before_any_comes_again,
                                                       games_stay_level_while_the_window_grows_and_moves_on,
                                                       a_batch_is_spread_over_the_window, NULL});
}
