#include "tools/openings/built_in.h"

#include "base/heap.h"
#include "tools/openings/generate_set.h"

#include <stdlib.h>

enum { MAX_GENERATED = 100, SEED = 1 };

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

bool openings_built_in(OpeningList *list, Rule rule, int size, int wanted, Error *error) {
    for (size_t i = 0; i < sizeof SHIPPED / sizeof *SHIPPED; i++) {
        if (SHIPPED[i].rule == rule && SHIPPED[i].size == size) {
            char *text = heap_copy_text(SHIPPED[i].text);
            bool ok = opening_list_parse(list, text, rule, size, error);
            free(text);
            return ok;
        }
    }
    OpeningRecipe recipe = opening_recipe(rule, size);
    openings_generate_set(&recipe, SEED, wanted < MAX_GENERATED ? wanted : MAX_GENERATED, 1, list, error);
    return list->count > 0;
}
