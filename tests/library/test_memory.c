// The linker sends this program's allocations through the functions below, which count them and can fail one.
#include "base/file.h"
#include "tests/library/games.h"

#include <glob.h>
#include <sys/mman.h>

static long held;      // blocks and mappings
static size_t taken;   // bytes, ever
static long countdown; // to the allocation that fails

static bool fails(size_t bytes) {
    taken += bytes;
    return countdown > 0 && --countdown == 0;
}

static void *count(void *memory) {
    held += memory != NULL;
    return memory;
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker chooses the names
#define WRAP(result, name, ...)                                                                              \
    result __real_##name(__VA_ARGS__);                                                                       \
    result __wrap_##name(__VA_ARGS__);                                                                       \
    result __wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t size) {
    return fails(size) ? NULL : count(__real_malloc(size));
}

WRAP(void *, calloc, size_t number, size_t size) {
    return fails(number * size) ? NULL : count(__real_calloc(number, size));
}

WRAP(void *, realloc, void *memory, size_t size) {
    return fails(size) ? NULL : memory ? __real_realloc(memory, size) : count(__real_realloc(NULL, size));
}

WRAP(char *, strdup, const char *text) {
    return fails(strlen(text)) ? NULL : count(__real_strdup(text));
}

WRAP(void, free, void *memory) {
    held -= memory != NULL;
    __real_free(memory);
}

WRAP(void *, mmap, void *place, size_t size, int protection, int flags, int file, off_t offset) {
    return fails(size) ? MAP_FAILED : count(__real_mmap(place, size, protection, flags, file, offset));
}

WRAP(int, munmap, void *memory, size_t size) {
    held--;
    return __real_munmap(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

// Fails each allocation of `work` in turn, or of a long one some. Check itself allocates, so `work` asserts
// nothing.
static void starve(bool (*work)(const void *context, SenteError *error), const void *context) {
    for (long failing = 1, failures = 0;; failing += 1 + failing / 100 * failing / 10) {
        SenteError error = {0};
        long before = held;
        countdown = failing;
        bool ok = work(context, &error);
        bool was_reached = countdown == 0;
        long leaked = held - before;
        countdown = 0;
        ck_assert_msg(!leaked, "%ld blocks leak when allocation %ld fails", leaked, failing);
        ck_assert_msg(ok || (was_reached && error.code == SENTE_NO_MEMORY), "allocation %ld: %s", failing,
                      error.message);
        failures += !ok;
        if (!was_reached) {
            ck_assert_int_gt(failures, 0);
            return;
        }
    }
}

typedef struct {
    const char *name;
    Buffer content;
} File;

static bool read_and_write(const void *context, SenteError *error) {
    static const char *const formats[] = {"sgf", "psq", "json", "txt", "svg", "diagram"};
    const File *file = context;
    SenteReading reading = {.name = file->name, .rule = "renju"};
    SenteGame *game = sente_game_read(file->content.bytes, file->content.length, &reading, error);
    SenteGame *copy = game ? sente_game_copy(game, error) : NULL;
    bool ok = copy;
    for (size_t i = 0; ok && i < sizeof formats / sizeof *formats; i++) {
        char *text = sente_game_write(copy, formats[i], error);
        ok = text;
        sente_free(text);
    }
    sente_game_destroy(copy);
    sente_game_destroy(game);
    return ok;
}

START_TEST(records_of_every_format_fail_cleanly) {
    glob_t paths;
    int readable = 0;
    ck_assert_int_eq(glob("tests/fuzz/seeds/records/*", 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        File file = {paths.gl_pathv[i], {0}};
        ck_assert(file_read(file.name, 1 << 20, &file.content, &(Error){""}));
        if (read_and_write(&file, NULL)) {
            readable++;
            starve(read_and_write, &file);
        }
        buffer_free(&file.content);
    }
    ck_assert_int_ge(readable, 10);
    globfree(&paths);
}
END_TEST

static bool grow(const void *context, SenteError *error) {
    (void)context;
    SenteGame *game = sente_game_create("caro", 20, 20, error);
    bool ok = game && sente_game_set_tag(game, "PB", "Black", error);
    for (int ply = 0; ok && ply < 200; ply++) {
        ok = sente_game_play(game, (SentePoint){SENTE_PASS, SENTE_PASS}, error);
    }
    sente_game_destroy(game);
    return ok;
}

START_TEST(a_growing_game_fails_cleanly) {
    starve(grow, NULL);
}
END_TEST

static bool ask_everything(const void *context, SenteError *error) {
    const SenteGame *game = context;
    const SenteSearch search = {.milliseconds = SENTE_FOREVER, .nodes = 300};
    SenteLine lines[2];
    SenteSolution solution;
    float win_rate = 0;
    char *proof = NULL;
    SenteEngine *engine = sente_engine_create(error);
    bool ok = engine && sente_engine_evaluate(engine, &game, 1, &win_rate, NULL, error) &&
              sente_engine_set(engine, "evaluation", "classic", error) &&
              sente_engine_set(engine, "weights", "examples/classic.json", error) &&
              sente_engine_search(engine, game, &search, lines, error) &&
              sente_engine_analyse(engine, game, &search, lines, 2, error) &&
              sente_engine_solve(engine, game, SENTE_VCF, &search, &solution, &proof, error) && proof &&
              sente_proof_check(proof, strlen(proof), error);
    sente_free(proof);
    sente_engine_destroy(engine);
    return ok;
}

START_TEST(an_engine_fails_cleanly) {
    SenteGame *game = game_after("renju", "h8 g8 i8 a1 j8 a3 k9 a5 k10 a7");
    starve(ask_everything, game);
    sente_game_destroy(game);
}
END_TEST

START_TEST(a_thousand_engines_leave_nothing) {
    SenteGame *game = game_after("renju", QUIET_MOVES);
    int answers = 0;
    long before = held;
    for (int i = 0; i < 1000; i++) {
        SenteEngine *engine = sente_engine_create(NULL);
        SenteLine best;
        answers += i % 20 ? engine != NULL
                          : sente_engine_search(engine, game, &(SenteSearch){.nodes = 100}, &best, NULL);
        sente_engine_destroy(engine);
    }
    long leaked = held - before;
    ck_assert_int_eq(answers, 1000);
    ck_assert_int_eq(leaked, 0);
    sente_game_destroy(game);
}
END_TEST

START_TEST(a_new_game_is_small) {
    taken = 0;
    SenteGame *game = sente_game_create("renju", SENTE_MAX_SIDE, SENTE_MAX_SIDE, NULL);
    size_t bytes = taken;
    ck_assert_uint_lt(bytes, 40000);
    sente_game_destroy(game);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("library memory",
                    (const TTest *[]){records_of_every_format_fail_cleanly, a_growing_game_fails_cleanly,
                                      an_engine_fails_cleanly, a_thousand_engines_leave_nothing,
                                      a_new_game_is_small, NULL});
}
