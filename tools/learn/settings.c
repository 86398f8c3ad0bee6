#include "tools/learn/settings.h"

#include "base/json_file.h"
#include "tools/cli/jobs.h"
#include "tools/cli/saved_settings.h"
#include "tools/process/paths.h"
#include "tools/selfplay/games.h"

#include <inttypes.h>
#include <string.h>

enum { FORMAT_VERSION = 1, MAX_SHARE = 1000 };

static const char FORMAT[] = "sente-learning";
static const char SAVED_NAME[] = "learning.json";

static bool parse_league(const char *text, int length, League *league) {
    char copy[64];
    char rule[32] = "";
    char size[8] = "";
    char share[8] = "1";
    int used = 0;
    int64_t side = ANY_SIZE;
    int64_t count = 0;
    snprintf(copy, sizeof copy, "%.*s", length, text);
    bool sound = sscanf(copy, "%31[^:]:%7[^:]%n:%7[^:]%n", rule, size, &used, share, &used) >= 2 &&
                 used == length && rule_parse(rule, &league->rule) &&
                 (text_equals(size, "any") ||
                  (text_to_integer(size, &side) && side >= MIN_SIDE && side <= MAX_SIDE)) &&
                 text_to_integer(share, &count) && count >= 1 && count <= MAX_SHARE;
    league->size = (int)side;
    league->share = (int)count;
    return sound;
}

static bool parse_leagues(const Flag *flag, const char *text, void *field, Error *error) {
    (void)flag;
    Leagues leagues = {0};
    bool sound = true;
    for (text += strspn(text, ", "); *text && sound; text += strspn(text, ", ")) {
        size_t length = strcspn(text, ", ");
        sound =
            leagues.count < MAX_LEAGUES && parse_league(text, (int)length, &leagues.items[leagues.count++]);
        text += length;
    }
    *(Leagues *)field = leagues;
    return (sound && leagues.count) ||
           error_set(error,
                     "up to %d of RULE:SIZE:SHARE, such as renju:15:2,caro:any:1, with sizes from %d to %d",
                     MAX_LEAGUES, MIN_SIDE, MAX_SIDE);
}

static void format_leagues(const void *field, Buffer *text) {
    const Leagues *leagues = field;
    for (const League *league = leagues->items; league < leagues->items + leagues->count; league++) {
        buffer_print(text, "%s%s:", league > leagues->items ? "," : "", rule_name(league->rule));
        if (league->size == ANY_SIZE) {
            buffer_print(text, "any:%d", league->share);
        } else {
            buffer_print(text, "%d:%d", league->size, league->share);
        }
    }
}

static const FlagType FLAG_LEAGUES = {parse_leagues, format_leagues, .json = JSON_STRING};

#define FIELD(name) offsetof(LearnSettings, name)

const Flag LEARN_FLAGS[] = {
    {"out", "FOLDER", &FLAG_TEXT, FIELD(out), NULL, "where to learn, or to go on", 0, 0, true},
    {"settings", "FILE", &FLAG_TEXT, FIELD(file), NULL, "any of these flags, as a JSON object", 0, 0, true},
    {"from", "FOLDER", &FLAG_TEXT, FIELD(from), NULL,
     "start from its network-RULE.bin, not the built-in ones", 0, 0, false},
    {"afresh", "PASSES", &FLAG_REAL, FIELD(afresh), "0",
     "... keep only their rows and gates, and learn the rest from nothing", 0, 1000, false},
    {"leagues", "LIST", &FLAG_LEAGUES, FIELD(leagues), "freestyle:15,standard:15,renju:15,caro:15",
     "RULE:SIZE:SHARE, ...; a size may be any", 0, 0, false},
    SHAPE_FLAGS(FIELD(shape)),
    {"rounds", "N", &FLAG_INTEGER, FIELD(rounds), "0", "stop after this round; 0 never stops", 0, MAX_ROUNDS,
     false},
    {"games", "N", &FLAG_INTEGER, FIELD(games), "2000", "games to play in a round", 1, 1e7, false},
    {"first-games", "N", &FLAG_INTEGER, FIELD(first_games), "200000",
     "... in the first, since a few would undo a trained start; 0 is as many", 0, 1e7, false},
    {"nodes", "N", &FLAG_INTEGER, FIELD(nodes), "400", "nodes for a move", 1, 1e9, false},
    {"explore", "CHANCE", &FLAG_REAL, FIELD(explore), "0.04", "of playing another move than the best", 0, 1,
     false},
    {"varied", "CHANCE", &FLAG_REAL, FIELD(varied), "0.15",
     "of a central, dense, crowded or composed opening", 0, 1, false},
    {"window", "N", &FLAG_INTEGER, FIELD(window), "1000000", "the newest games to learn from", 1, 1e9, false},
    {"reuse", "X", &FLAG_REAL, FIELD(reuse), "4", "games to study for each new one", 0.01, 1000, false},
    {"batch", "N", &FLAG_INTEGER, FIELD(batch), "64", "games for each step", 1, 4096, false},
    {"rate", "X", &FLAG_REAL, FIELD(rate), "0.0012", "the first learning rate", 1e-6, 0.1, false},
    {"halving", "N", &FLAG_INTEGER, FIELD(halving), "500000", "games after which rate and decay have halved",
     1, 1e12, false},
    {"decay", "X", &FLAG_REAL, FIELD(decay), "0.2", "the first pull of weights to their start", 0, 5, false},
    {"hindsight", "X", &FLAG_REAL, FIELD(lambda), "0.95", "0 learns search scores, 1 results", 0, 1, false},
    {"pairs", "N", &FLAG_INTEGER, FIELD(pairs), "48", "of games against the start, in each round", 0, 1e6,
     false},
    {"seed", "N", &FLAG_INTEGER, FIELD(seed), "1", "for the games and for new units", 0, 1e15, false},
    {"test", "FILE", &FLAG_LIST, FIELD(tests), NULL, "games to show the losses on after each round", 0, 0,
     true},
    {"shard", "K/N", &FLAG_SHARD, FIELD(shard), "1/1", "part 1 learns, and the others feed it games", 0, 0,
     true},
    {"jobs", "N", &FLAG_INTEGER, FIELD(jobs), "0", "threads; 0 is one for each core", 0, MAX_JOBS, true},
    {0},
};

static bool read_object(LearnSettings *settings, const Json *object, const char *path, Error *error) {
    Error cause = {"the settings must be an object in { }"};
    bool sound = object && object->type == JSON_OBJECT;
    for (const Json *member = sound ? object->first : NULL; member && sound; member = member->next) {
        const Flag *flag = flags_find(LEARN_FLAGS, member->key);
        sound = flag && !flag->incidental ? flag_set_json(flag, settings, member, &cause)
                                          : error_set(&cause,
                                                      flag ? "line %d: %s belongs on the command line"
                                                           : "line %d: unknown setting '%.60s'",
                                                      member->line, member->key);
    }
    return sound || error_set(error, "%s, %s", path, cause.text);
}

static bool read_saved(LearnSettings *settings, Error *error) {
    const Path path = path_join(settings->out, SAVED_NAME);
    if (!file_exists(path.text)) {
        return true;
    }
    const Json *saved = settings->saved = file_read_json(path.text, error);
    if (!saved) {
        return false;
    }
    if (json_format_version(saved, FORMAT) != FORMAT_VERSION ||
        !json_integer(json_member(saved, "round"), &settings->round) || settings->round < 0 ||
        !json_integer(json_member(saved, "parts"), &settings->parts) ||
        settings->parts > MAX_LEARNING_PARTS) {
        return error_set(error, "%s is not the state of a learning run in version %d", path.text,
                         FORMAT_VERSION);
    }
    return read_object(settings, json_member(saved, "settings"), path.text, error);
}

static bool read_given(LearnSettings *settings, Error *error) {
    settings->given = settings->file ? file_read_json(settings->file, error) : NULL;
    return !settings->file ||
           (settings->given && read_object(settings, settings->given, settings->file, error));
}

// Like the run's own games, they may have been deleted since.
static void recall_older_games(LearnSettings *settings) {
    TextList *files = &settings->older_games;
    for (const Json *item = json_first(json_member(settings->saved, "older_games"));
         item && files->count < (int)(sizeof files->items / sizeof *files->items); item = item->next) {
        if (json_string(item) && file_exists(json_string(item))) {
            files->items[files->count++] = json_string(item);
        }
    }
}

static bool has_same_start(const LearnSettings *settings, Error *error) {
    const char *begun_from = json_string(json_member(json_member(settings->saved, "settings"), "from"));
    return !settings->saved || !settings->from ||
           (begun_from &&
            (strcmp(begun_from, settings->from) == 0 || file_is_same(begun_from, settings->from))) ||
           error_set(error, "the run in %s did not start from %s; name a new folder, or leave --from out",
                     settings->out, settings->from);
}

bool learn_settings_read(LearnSettings *settings, int argc, char **argv, Error *error) {
    *settings = (LearnSettings){0};
    // The flags are read first too, since they name the files.
    if (!flags_parse(LEARN_FLAGS, settings, argc, argv, &settings->older_games, error) ||
        !(settings->out || error_set(error, "--out FOLDER is missing")) || !read_saved(settings, error) ||
        !read_given(settings, error)) {
        return false;
    }
    settings->tests.count = settings->older_games.count = 0;
    if (!flags_read(LEARN_FLAGS, settings, argc, argv, &settings->older_games, error)) {
        return false;
    }
    if (!settings->older_games.count) {
        recall_older_games(settings);
    }
    return has_same_start(settings, error) &&
           (settings->shard.parts <= MAX_LEARNING_PARTS ||
            error_set(error, "a run has at most %d parts", MAX_LEARNING_PARTS));
}

void learn_settings_free(LearnSettings *settings) {
    json_free(settings->saved);
    json_free(settings->given);
}

bool learn_settings_save(const LearnSettings *settings, Error *error) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text, .indented_depth = 2};
    json_begin_format(&writer, NULL, FORMAT, FORMAT_VERSION);
    json_write_integer(&writer, "round", settings->round);
    json_write_integer(&writer, "parts", settings->parts);
    json_begin_array(&writer, "older_games");
    for (int i = 0; i < settings->older_games.count; i++) {
        json_write_string(&writer, NULL, path_absolute(settings->older_games.items[i]).text);
    }
    json_end_array(&writer);
    settings_save(LEARN_FLAGS, settings, &writer, "settings");
    json_end_object(&writer);
    bool written = file_write(path_join(settings->out, SAVED_NAME).text, &text, error);
    buffer_free(&text);
    return written;
}

int learn_rules(const LearnSettings *settings, Rule rules[RULE_COUNT]) {
    bool listed[RULE_CARO + 1] = {false};
    int count = 0;
    for (int i = 0; i < settings->leagues.count; i++) {
        Rule rule = weights_rule(settings->leagues.items[i].rule);
        if (!listed[rule]) {
            listed[rule] = true;
            rules[count++] = rule;
        }
    }
    return count;
}

Path learn_weights_path(const char *folder, const char *kind, Rule rule) {
    char name[64];
    snprintf(name, sizeof name, "%s-%s.bin", kind, rule_name(weights_rule(rule)));
    return path_join(folder, name);
}

Path learn_games_path(const LearnSettings *settings, int64_t round, int part) {
    char name[64];
    snprintf(name, sizeof name, "games/%06" PRId64 "-%d.games", round, part);
    return path_join(settings->out, name);
}
