// The C side of `make bench-library`: with MOVES and NODES one search, and else the cost of a new game.
#include <sente.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { GAMES = 20000 };

int main(int argc, char **argv) {
    if (argc == 3) {
        SenteGame *game = sente_game_read(argv[1], strlen(argv[1]), NULL, NULL);
        SenteEngine *engine = sente_engine_create(NULL);
        SenteLine best;
        bool ok = sente_engine_search(engine, game, &(SenteSearch){.nodes = atoll(argv[2])}, &best, NULL);
        printf("nodes %lld\n", ok ? (long long)best.nodes : 0);
        return !ok;
    }
    static const int sides[] = {15, 20, SENTE_MAX_SIDE};
    sente_game_destroy(sente_game_create("renju", 15, 15, NULL));
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        clock_t start = clock();
        for (int game = 0; game < GAMES; game++) {
            sente_game_destroy(sente_game_create("renju", sides[i], sides[i], NULL));
        }
        printf("a new game of side %d: %.1f us\n", sides[i],
               1e6 * (double)(clock() - start) / CLOCKS_PER_SEC / GAMES);
    }
    return 0;
}
