// From an engine's lines to the records of a game.
#include "base/heap.h"
#include "base/random.h"
#include "record/formats/psq.h"
#include "record/formats/sgf.h"
#include "tests/support/suite.h"
#include "tools/match/game.h"
#include "tools/match/reply.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Record *sample_record(void) {
    Record *record = heap_allocate(1, sizeof *record);
    *record = (Record){.rule = RULE_RENJU,
                       .width = 15,
                       .height = 15,
                       .names = {"one", "t]o"},
                       .date = "2026-03-04T05:06:07Z",
                       .result = RESULT_WHITE_WINS,
                       .reason = "one fouled",
                       .opening_length = 1,
                       .move_count = 3,
                       .moves = {{.point = point_at(0, 0)},
                                 {point_at(7, 8), 120, {ASSESSMENT_WIN, 7}, "a\\b"},
                                 {point_at(14, 14), 3, {ASSESSMENT_SCORE, -35}, ""}}};
    return record;
}

START_TEST(psq_counts_from_one_and_from_the_first_mover) {
    Record *record = sample_record();
    Buffer out = {0};
    psq_write(record, &out);
    ck_assert_str_eq(out.bytes, "Piskvorky 15x15, 11:11, 0\r\n1,1,0\r\n8,9,120\r\n15,15,3\r\n"
                                "one\r\nt]o\r\n-1\r\n1,renju\r\n");
    buffer_free(&out);
    free(record);
}
END_TEST

START_TEST(sgf_has_row_one_at_the_bottom) {
    Record *record = sample_record();
    Buffer out = {0};
    sgf_write(record, "Game 1", &out);
    ck_assert_str_eq(out.bytes, "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]GN[Game 1]DT[2026-03-04]PB[one]PW[t\\]o]"
                                "RE[W+]GC[one fouled]\n;B[ao]C[opening]\n;W[hg]C[120 ms, eval +M7\na\\\\b]\n"
                                ";B[oa]C[3 ms, eval -35])\n");
    buffer_free(&out);
    free(record);
}
END_TEST

START_TEST(lines_are_classified_and_evaluations_found) {
    static const struct {
        const char *line;
        ReplyKind kind;
        const char *evaluation;
    } cases[] = {
        {" 7 , 8 ", REPLY_MOVE, ""},
        {"7,8,1", REPLY_STRAY, ""},
        {"7,", REPLY_STRAY, ""},
        {"ok", REPLY_OK, ""},
        {"OKAY", REPLY_STRAY, ""},
        {"ERROR size", REPLY_ERROR, ""},
        {"Suggest 1,2", REPLY_SUGGESTION, ""},
        {"DEBUG eval 5", REPLY_CHATTER, ""},
        {"INFO EVAL -M6", REPLY_CHATTER, "-M6"},
        {"MESSAGE Depth 2-3 | Eval 126 | Time 1ms", REPLY_MESSAGE, "126"},
        {"message level 3 ev=-4", REPLY_MESSAGE, "-4"},
        {"MESSAGE score: +M11", REPLY_MESSAGE, "+M11"},
        {"MESSAGE eval 0.63", REPLY_MESSAGE, ""},
        {"MESSAGE eval 99999999999999999999", REPLY_MESSAGE, ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *line = heap_copy_text(cases[i].line);
        Reply reply = reply_parse(line);
        Buffer evaluation = {0};
        assessment_format(reply.evaluation, &evaluation);
        ck_assert_msg(reply.kind == cases[i].kind, "%s", cases[i].line);
        ck_assert_str_eq(buffer_text(&evaluation), cases[i].evaluation);
        buffer_free(&evaluation);
        free(line);
    }
}
END_TEST

static void fill_at_random(Game *game, Random *random) {
    Record *record = &game->record;
    game->ending = (Ending)random_below(random, ENDING_COUNT);
    game->conduct[random_below(random, 2)] = (Conduct){1, 4, 2, 3, INT64_C(5) << 30};
    record->result = (Result)(RESULT_BLACK_WINS + random_below(random, 3));
    record->move_count = random_below(random, 2) ? MAX_STONES : random_below(random, 9);
    record->opening_length = random_below(random, record->move_count + 1);
    for (int i = 0; i < record->move_count; i++) {
        RecordedMove *move = &record->moves[i];
        *move =
            (RecordedMove){.point = point_at(random_below(random, MAX_SIDE), random_below(random, MAX_SIDE)),
                           .time_ms = random_below(random, 100000),
                           .evaluation = {random_below(random, 4), random_below(random, 999)}};
        for (int at = random_below(random, 8) - 1; at >= 0; at--) {
            move->comment[at] = (char)(' ' + random_below(random, 95));
        }
    }
}

static void describe(const Game *game, Buffer *out) {
    buffer_clear(out);
    game_write(game, true, &(JsonWriter){.out = out});
    sgf_write(&game->record, NULL, out);
}

START_TEST(a_game_survives_the_journal) {
    Error error = {""};
    char *flags[] = {"--engine=a", "--engine=b", "--engine=c", "--size=26"};
    MatchSettings *settings = match_settings_parse(4, flags, &error);
    Game *games = heap_allocate(2, sizeof *games);
    Buffer texts[2] = {{0}};
    Random random = {1};
    for (int index = 0; index < 100; index++) {
        game_reset(&games[0], settings, index);
        fill_at_random(&games[0], &random);
        buffer_clear(&texts[0]);
        game_write(&games[0], true, &(JsonWriter){.out = &texts[0]});
        Json *json = json_parse(texts[0].bytes, &error);
        ck_assert_msg(game_read(&games[1], settings, json, &error), "%s", error.text);
        json_free(json);
        describe(&games[0], &texts[0]);
        describe(&games[1], &texts[1]);
        ck_assert(strcmp(texts[0].bytes, texts[1].bytes) == 0);
    }
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
    free(games);
    match_settings_destroy(settings);
}
END_TEST

Suite *test_suite(void) {
    const TTest *const tests[] = {
        psq_counts_from_one_and_from_the_first_mover,
        sgf_has_row_one_at_the_bottom,
        lines_are_classified_and_evaluations_found,
        a_game_survives_the_journal,
        NULL,
    };
    return suite_of("records", tests);
}
