// An evaluator that counts threats: the points where a stone would make one, own minus the opponent's.
//
//     cc -O2 -shared -fPIC -I PREFIX/include -o threats.so threats.c
//     pbrain-sente --library threats.so
#include <sente_evaluator.h>

// A point counts as its strongest threat.
static int worth(int threats) {
    return threats & SENTE_THREAT_FIVE           ? 800
           : threats & SENTE_THREAT_OPEN_FOUR    ? 150
           : threats & SENTE_THREAT_FOUR_THREE   ? 150
           : threats & SENTE_THREAT_DOUBLE_THREE ? 100
           : threats & SENTE_THREAT_FOUR         ? 40
           : threats & SENTE_THREAT_THREE        ? 20
           : threats & SENTE_THREAT_BUILDS       ? 5
                                                 : 0;
}

static int total(const SentePosition *position, int colour) {
    int sum = 0;
    for (int y = 0; y < position->height; y++) {
        for (int x = 0; x < position->width; x++) {
            int threats = sente_threats(position, x, y, colour);
            sum += threats ? worth(threats) : 0;
        }
    }
    return sum;
}

// How much the opponent's threats count: the side to move gets to use its own first.
#ifndef DEFENCE_PERCENT
#define DEFENCE_PERCENT 60
#endif

static int32_t score(void *state, const SentePosition *position) {
    (void)state;
    return total(position, position->side) - total(position, !position->side) * DEFENCE_PERCENT / 100;
}

const SenteEvaluator *sente_evaluator(void) {
    static const SenteEvaluator evaluator = {.version = SENTE_EVALUATOR_VERSION, .score = score};
    return &evaluator;
}
