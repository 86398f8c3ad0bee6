// The settings of `sente learn`, and the file in its folder through which the run's machines share them.
#pragma once

#include "base/file.h"
#include "tools/cli/shard.h"
#include "tools/train/shape_flags.h"

// A rule and size to play, and its share of the games.
typedef struct {
    Rule rule;
    int size; // or ANY_SIZE
    int share;
} League;

enum { MAX_LEAGUES = 32, MAX_LEARNING_PARTS = 4096, MAX_ROUNDS = 1000000 };

typedef struct {
    League items[MAX_LEAGUES];
    int count;
} Leagues;

typedef struct {
    const char *out, *file, *from;
    Leagues leagues;
    ShapeFlags shape;
    int64_t rounds, games, first_games, nodes, pairs, window, batch, halving, seed, jobs;
    double afresh, explore, varied, reuse, rate, decay, lambda;
    Shard shard;
    TextList tests, older_games;

    int64_t round;       // that the learner is in, from 1; 0 until it has set the folder up
    int64_t parts;       // the most machines that have been announced
    Json *saved, *given; // the two files, into which the texts above may point
} LearnSettings;

extern const Flag LEARN_FLAGS[];

// From the defaults, the folder's settings, the --settings file and the flags; each overrides the one before.
// Free them even after a failure.
bool learn_settings_read(LearnSettings *settings, int argc, char **argv, Error *error);
void learn_settings_free(LearnSettings *settings);

bool learn_settings_save(const LearnSettings *settings, Error *error);

// The rules whose weights the leagues need, each once, in their order. Returns their number.
int learn_rules(const LearnSettings *settings, Rule rules[RULE_COUNT]);

// FOLDER/KIND-RULE.bin
Path learn_weights_path(const char *folder, const char *kind, Rule rule);

Path learn_games_path(const LearnSettings *settings, int64_t round, int part);

// That the learner plays in the present round.
static inline int64_t learn_round_games(const LearnSettings *settings) {
    return settings->round == 1 && settings->first_games ? settings->first_games : settings->games;
}

// Whether the layers are yet to be learned from nothing, in the present round.
static inline bool learn_is_afresh(const LearnSettings *settings) {
    return settings->afresh > 0 && settings->round == 1;
}

static inline bool learn_is_over(const LearnSettings *settings) {
    return settings->round > (settings->rounds ? settings->rounds : MAX_ROUNDS);
}
