#include "tools/openings/built_in.h"

#include "base/heap.h"

#include <stdlib.h>

// As `make openings` has them.
enum { MOST_STONES = 14, JUDGING_NODES = 5000 };

extern const char asset_openings_freestyle15_txt[];
extern const char asset_openings_freestyle20_txt[];
extern const char asset_openings_standard15_txt[];
extern const char asset_openings_renju15_txt[];
extern const char asset_openings_caro15_txt[];

static const struct {
    Rule rule;
    int size;
    const char *text;
} SHIPPED[] = {
    {RULE_FREESTYLE, 15, asset_openings_freestyle15_txt},
    {RULE_FREESTYLE, 20, asset_openings_freestyle20_txt},
    {RULE_STANDARD, 15, asset_openings_standard15_txt},
    {RULE_RENJU, 15, asset_openings_renju15_txt},
    {RULE_CARO, 15, asset_openings_caro15_txt},
    {RULE_CARO_OVERLINE, 15, asset_openings_caro15_txt},
};

bool opening_generate_built_in(Rule rule, int size, uint64_t seed, Opening *opening) {
    OpeningRecipe recipe = opening_recipe(rule, size);
    recipe.max_stones = size < MOST_STONES ? size : MOST_STONES;
    recipe.nodes = JUDGING_NODES;
    Error ignored;
    OpeningGenerator *generator = opening_generator_create(&recipe, &ignored);
    bool made = generator && opening_generator_make(generator, seed, opening);
    opening_generator_destroy(generator);
    return made;
}

bool openings_built_in(OpeningList *list, Rule rule, int size, Error *error) {
    for (size_t i = 0; i < sizeof SHIPPED / sizeof *SHIPPED; i++) {
        if (SHIPPED[i].rule == rule && SHIPPED[i].size == size) {
            char *text = heap_copy_text(SHIPPED[i].text);
            bool ok = opening_list_parse(list, text, rule, size, error);
            free(text);
            return ok;
        }
    }
    Opening opening;
    if (!opening_generate_built_in(rule, size, 0, &opening)) {
        return error_set(error, "found no level opening for this rule and size; give --openings");
    }
    opening_list_add(list, &opening);
    return true;
}
