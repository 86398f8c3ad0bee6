// What keeps a match from reporting a confident, wrong result, and from losing games that are played.
#include "base/heap.h"
#include "base/random.h"
#include "engine/symmetry.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"
#include "tools/match/game.h"

#include <stdlib.h>
#include <string.h>

#define LIMITS " --turn 100000 --size 7 --openings openings.txt "
#define ENGINES "sente match --engine 'scripted_engine sharp' --engine 'scripted_engine scatter' "
#define MATCH ENGINES LIMITS "--memory 0 "
#define WITH_SENTE "sente match --nodes 50 --pairs 1 --out out --engine scripted_engine" LIMITS "--memory 0 "

static void prepare(void) {
    workbench_enter();
    workbench_write("openings.txt", "a1 b3\nb2 c5 d1\nc3 d4 a2\nd2 f3\ne6\n");
}

START_TEST(one_opening_decides_nothing) {
    workbench_enter();
    workbench_write("openings.txt", "b3 c5 d1");
    Run run = workbench_run(MATCH "--sprt 0,60 --out out");
    ck_assert_int_eq(run.status, 3);
    assert_contains(run.out, "worth 1 independent ones; openings: 1\n");
    assert_contains(run.out, "undecided: the games only repeat");
    const Json *results = workbench_parse(workbench_read("out/results.json"));
    ck_assert_double_gt(strtod(json_at(results, "pairings.0.p_value"), NULL), 0.3);
    ck_assert_str_eq(json_at(results, "distinct_games"), "16");
}
END_TEST

START_TEST(a_mirror_image_is_the_same_game) {
    workbench_enter();
    workbench_write("openings.txt", "d4");
    // With one reply each, and the other's mirror image in the second pair.
    succeed("sente match --engine 'scripted_engine a2' --engine 'scripted_engine b3'" LIMITS
            "--draw-after 2 --pairs 2 --out out");
    succeed("sed -i '3s/d4 b3/d4 f3/; 4s/d4 a2/d4 b7/' out/games.jsonl && grep -q 'd4 b7' out/games.jsonl");
    assert_contains(succeed("sente report out"), "4 games, 2 distinct");
    ck_assert_str_eq(
        json_at(workbench_parse(workbench_read("out/results.json")), "pairings.0.repeated_pairs"), "1");
}
END_TEST

START_TEST(all_images_of_a_game_share_its_key) {
    Random random = {1};
    Game *game = heap_allocate(2, sizeof *game);
    for (int trial = 0; trial < 200; trial++) {
        record_reset(&game->record, RULE_FREESTYLE, 7, 7);
        game->record.opening_length = trial % 4;
        game->record.move_count = 6;
        for (int i = 0; i < 6; i++) {
            game->record.moves[i].point = point_at(i, random_below(&random, 7));
        }
        game[1] = game[0];
        for (int i = 0; i < 6; i++) {
            game[1].record.moves[i].point = symmetry_apply(trial / 4 % 8, game->record.moves[i].point, 7, 7);
        }
        ck_assert(game_key(&game[0]) == game_key(&game[1]));
        game[1].record.move_count--;
        ck_assert(game_key(&game[0]) != game_key(&game[1]));
    }
    free(game);
}
END_TEST

START_TEST(built_in_openings_never_run_out) {
    workbench_enter();
    succeed(ENGINES "--turn 100000 --size 9 --pairs 3 --out out && cp out/games.jsonl whole");
    ck_assert_str_eq(succeed("grep -c . out/openings.txt"), "1\n");
    ck_assert_str_eq(json_at(workbench_parse(workbench_read("out/results.json")), "pairings.0.openings"),
                     "3");
    // Half a pair from another build, whose generator gave another opening.
    succeed("head -n 5 whole | sed '5s/\"opening_length\":[0-9]*/\"opening_length\":1/' >out/games.jsonl");
    succeed(ENGINES "--turn 100000 --size 9 --pairs 3 --out out");
    assert_contains(succeed("tail -n 1 out/games.jsonl"), "\"opening_length\":1,");
}
END_TEST

START_TEST(a_modest_excess_of_memory_loses_only_under_a_limit_that_was_asked_for) {
#define HOG                                                                                                    \
    "sente match --engine scripted_engine --engine 'scripted_engine sharp hog 1 351' --engine-name hog" LIMITS \
    "--pairs 1 --fresh "
    prepare();
    const char *lenient = succeed(HOG "--out out");
    assert_contains(lenient, "over its 350 MiB in 2 games");
    ck_assert_int_eq(count_occurrences(lenient, "faults: none"), 2);
    ck_assert_str_eq(json_at(workbench_parse(workbench_read("out/settings.json")), "memory-tolerance"),
                     "350");
    assert_contains(succeed("sente match --engine scripted_engine --engine 'scripted_engine sharp hog 1 80' "
                            "--engine-name hog --engine-memory 64 --pairs 1" LIMITS "| grep Elo"),
                    "FORFEITS: hog 2 by memory (see --memory)\n");
}
END_TEST

START_TEST(a_limit_that_cannot_be_measured_is_refused) {
#define HIDDEN                                                                                               \
    "sente match --engine scripted_engine --engine 'scripted_engine rows hide-memory' --pairs 1" LIMITS
    prepare();
    assert_refused(HIDDEN "--memory 4000", "its limit cannot be enforced");
    Run run = workbench_run(HIDDEN);
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.errors, "so no limit is enforced");
}
END_TEST

START_TEST(a_rejected_setting_stops_the_match_before_it_plays) {
    prepare();
    workbench_write("typo.json", "{\"weights\": \"nwe.bin\"}");
    assert_refused(WITH_SENTE "--engine pbrain-sente --engine-info weights=new.bin", "weights names a file");
    assert_refused(WITH_SENTE "--engine 'pbrain-sente --settings typo.json'", "nwe.bin");
    assert_refused(WITH_SENTE "--engine pbrain-sente --engine-info razor_bsae=5",
                   "unknown key \"razor_bsae\"");
    assert_refused(WITH_SENTE "--engine pbrain-sente --info level=11", "level must be at most 10");
    assert_refused(WITH_SENTE "--engine scripted_engine --engine-info unwelcome=1", "--ignore-complaints");
    succeed("test ! -e out");
    succeed(WITH_SENTE "--engine scripted_engine --engine-info unwelcome=1 --ignore-complaints && rm -r out");
    succeed(WITH_SENTE "--engine pbrain-sente --info aim=60");
}
END_TEST

START_TEST(other_complaints_are_shown_once_and_counted) {
    prepare();
    Run run =
        workbench_run(MATCH "--engine 'scripted_engine rows grumble 2' --engine-name x --gauntlet --pairs 2");
    ck_assert_int_eq(count_occurrences(run.errors, "x says: hash failed to grow\n"), 1);
    assert_contains(run.errors, "x says: cannot find my book\n");
    assert_contains(run.out, "errors and complaints: ");
}
END_TEST

START_TEST(a_changed_program_is_not_pooled_with_the_old_one) {
#define OWN                                                                                                  \
    "sente match --engine './brain sharp' --engine 'scripted_engine rows \"\" 0 0 --book=book' --out out" LIMITS
    prepare();
    succeed("cp \"$(command -v scripted_engine)\" brain && echo old >book && " OWN
            "--pairs 1 && cp -r out first");
    assert_contains(workbench_read("out/engines.json"), "name=\\\"scripted\\\", version=\\\"1\\\"");
    assert_refused("SCRIPTED_VERSION=2 " OWN "--pairs 2", "brain answers ABOUT with");
    assert_refused("echo new >book; " OWN "--pairs 2",
                   "the files in scripted_engine's command have checksum");
    assert_refused("echo old >book; echo >>brain; " OWN "--pairs 2", "pool the two with --allow-changed");
    succeed(OWN "--pairs 1 --allow-changed");
    assert_refused("sente report first out", "out holds games of another program than first");
    succeed("sente report first out --allow-changed && " OWN "--pairs 2");
}
END_TEST

START_TEST(a_program_that_changes_during_the_match_stops_it) {
    prepare();
    // The first start is the trial.
    workbench_write("brain",
                    "#!/bin/sh\n[ ! -e tried ] || echo >>brain\ntouch tried\nexec scripted_engine\n");
    assert_refused("chmod +x brain; sente match --engine ./brain --engine scripted_engine --fresh" LIMITS,
                   "brain has changed during the games");
}
END_TEST

START_TEST(sente_names_its_weights_and_may_keep_a_log) {
    prepare();
    const char *freestyle = succeed("echo ABOUT | pbrain-sente");
    ck_assert_str_ne(succeed("printf 'INFO rule 4\\nABOUT\\n' | pbrain-sente"), freestyle);
    assert_contains(succeed("echo ABOUT | pbrain-sente --evaluation classic"), "weights=\"classic ");
    for (int run = 0; run < 3; run++) {
        succeed(WITH_SENTE "--engine 'pbrain-sente --log log.txt'");
    }
}
END_TEST

START_TEST(a_file_of_openings_gives_the_rule_and_size) {
    workbench_enter();
    workbench_write("renju.txt", "# Size=20x20 rule=renju,,\r\nh8 i9 j10\r\n");
    assert_contains(succeed(ENGINES "--openings renju.txt --pairs 1"), "renju 20 x 20, 2 games");
    assert_refused(ENGINES "--openings renju.txt --rule freestyle",
                   "renju.txt says rule=renju, not freestyle");
    assert_refused(ENGINES "--openings renju.txt --preset gomocup-renju", "renju.txt says size=20, not 15");
    ck_assert_str_eq(succeed("sente openings --from renju.txt"), "# size=20x20 rule=renju\nh8i9j10\n");
    ck_assert_str_eq(succeed("sente openings --from renju.txt --offsets"), "-3,-3, -2,-2, -1,-1\n");
    assert_refused("echo '# size=15' >>renju.txt; " ENGINES "--openings renju.txt",
                   "line 3: openings for size 15 follow ones for 20");
}
END_TEST

// Each game's players and moves, whatever its number.
static const char *games_of(const char *folder) {
    return workbench_run(
               "sed 's/.*\"black\":{\"name\":\\([^,]*\\).*\"white\":{\"name\":\\([^,]*\\).*\"moves\":/\\1\\2/;"
               "s/,\"ms.*//' %s/games.jsonl | sort && grep -E 'wins|lead|pentanomial' %s/results.json",
               folder, folder)
        .out;
}

START_TEST(a_match_takes_more_pairs_and_a_gauntlet_more_engines) {
#define THIRD "--gauntlet --engine 'scripted_engine rows' "
#define FOURTH "--engine 'scripted_engine c1c2' --engine 'scripted_engine g1' "
    prepare();
    succeed(MATCH "--pairs 1 --out grown && " MATCH "--pairs 2 --out grown && cp grown/games.jsonl start");
    succeed(MATCH THIRD "--pairs 3 --out grown && " MATCH THIRD FOURTH "--pairs 3 --out grown");
    assert_contains(succeed(MATCH THIRD FOURTH "--pairs 5 --out grown"), " 40 games");
    succeed(MATCH THIRD FOURTH "--pairs 5 --out whole && head -n 4 grown/games.jsonl | cmp - start");
    succeed("sente report grown");
    ck_assert_str_eq(games_of("grown"), games_of("whole"));
    assert_refused(MATCH THIRD FOURTH "--pairs 4 --out grown", "pairs is 5 there and 4 here");
}
END_TEST

START_TEST(a_folder_of_the_first_release_goes_on_as_it_began) {
    prepare();
    succeed("mkdir out && cp openings.txt out");
    workbench_write(
        "out/settings.json",
        "{\"format\": \"sente-match\", \"version\": 1, \"engines\": [{\"command\": \"scripted_engine sharp\","
        "\"name\": \"scripted_engine\"}, {\"command\": \"scripted_engine scatter\", \"name\": "
        "\"scripted_engine-2\"}], \"openings\": \"openings.txt\", \"size\": 7, \"pairs\": 1, \"fresh\": true,"
        "\"memory-tolerance\": 0, \"turn\": 100000, \"match\": 180000, \"memory\": 350}");
#define CONDUCT "\"late_moves\":0,\"stray_lines\":0,\"control_bytes\":0,\"peak_memory\":0}"
    workbench_write("out/games.jsonl",
                    "{\"version\":1,\"game\":1,\"date\":\"\",\"black\":{\"name\":\"scripted_engine\"," CONDUCT
                    ",\"white\":{\"name\":\"scripted_engine-2\"," CONDUCT
                    ",\"result\":\"white\",\"ending\":\"time\","
                    "\"reason\":\"late\",\"opening_length\":1,\"moves\":\"e6 a1\",\"ms\":[0,0]}\n");
    assert_contains(succeed("sente report out"), "1 of 2 games");
    assert_contains(succeed(ENGINES LIMITS "--preset gomocup-freestyle15 --out out --pairs 1"),
                    "scripted_engine against scripted_engine-2: +1 =0 -1");
    assert_contains(succeed(ENGINES LIMITS "--match 180000 --fresh --out out --pairs 2"), " 4 games");
}
END_TEST

START_TEST(reports_do_not_disturb_a_running_match) {
    prepare();
    succeed(MATCH "--pairs 40 --out out");
    succeed("(while [ ! -e done ]; do sente report out >/dev/null || echo failed >report; done) & "
            "for run in $(seq 30); do " MATCH "--pairs 40 --out out || echo failed >match; done; "
            "touch done; wait; test ! -e match && test ! -e report");
}
END_TEST

START_TEST(a_preset_has_the_conditions_of_its_league) {
    prepare();
    succeed(
        "sente match --preset gomocup-final-renju --memory 4000 --pairs 1 --openings openings.txt --out out --log "
        "--engine 'scripted_engine rows greet' --engine-name a --engine 'scripted_engine rows note-freezing'");
    const char *log = workbench_read("out/logs/000001.txt");
    assert_contains(
        log, "a > OK, ready when you are\na < INFO timeout_turn 300000\na < INFO timeout_match 1000000\n");
    assert_contains(log, "a < INFO game_type 3\na < INFO rule 4\na < INFO folder /");
    assert_contains(log, "/out/data/2\n");
    succeed("test -d out/data/1 && rm thawed && " MATCH
            "--engine 'scripted_engine rows note-freezing' --pairs 1");
    succeed("test ! -e thawed");
}
END_TEST

Suite *test_suite(void) {
    const TTest *const tests[] = {
        one_opening_decides_nothing,
        a_mirror_image_is_the_same_game,
        all_images_of_a_game_share_its_key,
        built_in_openings_never_run_out,
        a_modest_excess_of_memory_loses_only_under_a_limit_that_was_asked_for,
        a_limit_that_cannot_be_measured_is_refused,
        a_rejected_setting_stops_the_match_before_it_plays,
        other_complaints_are_shown_once_and_counted,
        a_changed_program_is_not_pooled_with_the_old_one,
        a_program_that_changes_during_the_match_stops_it,
        sente_names_its_weights_and_may_keep_a_log,
        a_file_of_openings_gives_the_rule_and_size,
        a_match_takes_more_pairs_and_a_gauntlet_more_engines,
        a_folder_of_the_first_release_goes_on_as_it_began,
        reports_do_not_disturb_a_running_match,
        a_preset_has_the_conditions_of_its_league,
        NULL,
    };
    return suite_of("verdicts", tests);
}
