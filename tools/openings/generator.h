// Makes openings: random stones, kept if a search finds the position level.
#pragma once

#include "tools/openings/list.h"

typedef struct {
    Rule rule;
    int64_t size;
    int64_t min_stones;
    int64_t max_stones;
    int64_t nodes;  // for each of the two searches that judge a position
    int64_t margin; // the largest score that counts as level
} OpeningRecipe;

enum { MAX_OPENING_STONES = 16 };

// The usual recipe.
OpeningRecipe opening_recipe(Rule rule, int size);

// For one thread.
typedef struct OpeningGenerator OpeningGenerator;

// NULL on failure.
OpeningGenerator *opening_generator_create(const OpeningRecipe *recipe, Error *error);
void opening_generator_destroy(OpeningGenerator *generator);

// The opening depends only on the recipe and the seed. False if level positions are too rare to find.
bool opening_generator_make(OpeningGenerator *generator, uint64_t seed, Opening *opening);
