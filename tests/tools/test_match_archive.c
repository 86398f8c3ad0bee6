// A match's folder: resuming, refusing, sharding, merging, and the reports.
#include "tests/support/suite.h"
#include "tests/support/workbench.h"
#include "tools/cli/system.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

// The engines' moves depend only on the position, so every run of a match has the same games.
#define LIMITS " --turn 100000 --memory 0 --size 7 --openings openings.txt "
#define MATCH "sente match --engine 'scripted_engine sharp' --engine 'scripted_engine scatter'" LIMITS

static void prepare(void) {
    workbench_enter();
    workbench_write("openings.txt", "a1 b3\nb2 c5 d1\nc3 d4 a2\nd2 f3\ne6\n");
}

// What must not depend on how a match was cut up: each game's number, result and moves, in every file.
static const char *fingerprint(const char *folder) {
    Run run = workbench_run("cd %s && sed 's/\"date.*\"result/\"/; s/,\"ms.*//' games.jsonl | sort && "
                            "grep -o 'GN[^]]*' games.sgf | sort && grep -c '^;[BW]' games.sgf && "
                            "ls psq && cut -d, -f1,2 psq/* && grep -E 'wins|lead|pentanomial' results.json",
                            folder);
    ck_assert_int_eq(run.status, 0);
    return run.out;
}

static void assert_same_match(const char *a, const char *b) {
    ck_assert_msg(strcmp(fingerprint(a), fingerprint(b)) == 0, "%s and %s differ", a, b);
}

START_TEST(a_kill_in_mid_write_loses_and_repeats_nothing) {
    prepare();
    ck_assert_int_eq(workbench_run(MATCH "--pairs 4 --out whole").status, 0);
    const char *journal = workbench_read("whole/games.jsonl");
    int sixth = 0;
    for (int line = 0; line < 5; line++) {
        sixth += (int)strcspn(journal + sixth, "\n") + 1;
    }
    int length = (int)strcspn(journal + sixth, "\n");
    const int cuts[] = {0, sixth, sixth + 1, sixth + length / 2, sixth + length, sixth + length + 1};
    for (size_t i = 0; i < sizeof cuts / sizeof *cuts; i++) {
        Run run =
            workbench_run("rm -rf cut; cp -r whole cut && head -c %d whole/games.jsonl >cut/games.jsonl && "
                          "head -c 333 whole/games.sgf >cut/games.sgf && rm cut/psq/00000[678].psq && "
                          "echo Pisk >cut/psq/000006.psq.00c0de.part && " MATCH "--pairs 4 --out cut",
                          cuts[i]);
        ck_assert_int_eq(run.status, 0);
        ck_assert_int_eq(strncmp(workbench_read("cut/games.jsonl"), journal, cuts[i] ? (size_t)sixth : 0), 0);
        assert_same_match("whole", "cut");
    }
}
END_TEST

START_TEST(a_match_survives_kills_at_any_moment) {
    prepare();
    ck_assert_int_eq(workbench_run(MATCH "--pairs 250 --out whole").status, 0);
    for (int kills = 1; kills <= 4; kills++) {
        pid_t match = workbench_start(MATCH "--pairs 250 --jobs 3 --out killed");
        workbench_await_lines("killed/games.jsonl", 70 * kills);
        kill(match, SIGKILL);
        workbench_finish(match);
    }
    ck_assert_int_eq(workbench_run(MATCH "--pairs 250 --out killed").status, 0);
    assert_same_match("whole", "killed");
}
END_TEST

START_TEST(a_full_disk_is_an_error_that_loses_nothing) {
    prepare();
    Run run = workbench_run("trap '' XFSZ; ulimit -f 8; " MATCH "--pairs 20 --out full");
    ck_assert_int_eq(run.status, 2);
    assert_contains(run.errors, "cannot write full/games.");
    ck_assert_int_eq(workbench_run(MATCH "--pairs 20 --out full && " MATCH "--pairs 20 --out whole").status,
                     0);
    assert_same_match("whole", "full");
}
END_TEST

START_TEST(an_interrupt_abandons_the_game_and_frees_the_folder) {
    static const char command[] =
        "sente match --engine scripted_engine --engine 'scripted_engine rows fall-silent'" LIMITS "--out out";
    prepare();
    pid_t match = workbench_start(command);
    workbench_await_lines("ids", 4);
    ck_assert_int_eq(workbench_run("%s 2>rival", command).status, 2);
    assert_contains(workbench_read("rival"), "out is in use by another match");
    kill(match, SIGINT);
    Run run = workbench_finish(match);
    ck_assert_int_eq(run.status, 130);
    assert_contains(run.errors, "The same command resumes");
    const Json *results = workbench_parse(workbench_read("out/results.json"));
    ck_assert_str_eq(json_at(results, "games"), "0");
    ck_assert_str_eq(json_at(results, "complete"), "false");
}
END_TEST

START_TEST(different_settings_are_refused_by_name) {
    prepare();
    workbench_run(MATCH "--pairs 1 --out out");
    const char *before = fingerprint("out");
    assert_refused(MATCH "--pairs 2 --out out --seed 2", "seed is 1 there and 2 here");
    assert_refused(MATCH "--pairs 1 --out out --rule 4", "rule is freestyle there and renju here");
    assert_refused(MATCH "--pairs 1 --out out --engine-depth 3", "engine 2's depth is 0 there and 3 here");
    assert_refused(MATCH "--pairs 1 --out out --info a=b", "info is not set there and 'a=b' here");
    assert_refused(MATCH "--pairs 1 --out out --engine x", "number of engines is 2 there and 3 here");
    workbench_run("sed s/e6/e5/ openings.txt >other.txt; tr a-z A-Z <openings.txt >same.txt");
    assert_refused(MATCH "--pairs 1 --out out --openings other.txt", "the openings differ");
    ck_assert_int_eq(workbench_run(MATCH "--pairs 1 --out out --jobs 2 --openings same.txt").status, 0);
    ck_assert_str_eq(fingerprint("out"), before);
}
END_TEST

START_TEST(other_files_are_never_overwritten) {
    prepare();
    workbench_run("mkdir mine; echo precious >mine/games.sgf");
    assert_refused(MATCH "--out mine", "mine has a games.sgf but no settings.json");
    ck_assert_str_eq(workbench_run("ls mine; cat mine/*").out, "games.sgf\nprecious\n");
    const char *openings = workbench_read("openings.txt");
    ck_assert_int_eq(workbench_run(MATCH "--pairs 1 --out .").status, 0);
    ck_assert_str_eq(workbench_read("openings.txt"), openings);
}
END_TEST

START_TEST(a_damaged_journal_is_refused_with_its_line) {
    prepare();
    workbench_run(MATCH "--pairs 2 --out out; cp out/games.jsonl good");
    const char *collection = workbench_read("out/games.sgf");
    assert_refused("sed '2s/{//' good >out/games.jsonl; " MATCH "--pairs 2 --out out", "line 2 is damaged");
    assert_refused("sed '3s/game\":3/game\":5/' good >out/games.jsonl; sente report out",
                   "line 3 is damaged");
    assert_refused("sed '4s/moves\":\"/&z9 /' good >out/games.jsonl; sente report out", "its \"moves\"");
    ck_assert_str_eq(workbench_read("out/games.sgf"), collection);
    Run run = workbench_run("cat good good >out/games.jsonl; sente report out --json");
    ck_assert_str_eq(json_at(workbench_parse(run.out), "games"), "4");
}
END_TEST

START_TEST(saved_settings_repeat_the_match) {
    prepare();
    workbench_run(MATCH "--engine-name 'é \"x\"' --engine-nodes 5 --engine-info a=b --info a=b --pairs 3 "
                        "--seed 9 --rule caro --out first");
    ck_assert_int_eq(workbench_run("sente match --settings first/settings.json --out second").status, 0);
    ck_assert_str_eq(workbench_read("second/settings.json"), workbench_read("first/settings.json"));
    assert_same_match("first", "second");
}
END_TEST

START_TEST(shards_merge_into_the_whole_match) {
    prepare();
    Run run =
        workbench_run("for k in 1 2 3; do " MATCH "--engine 'scripted_engine rows' --pairs 7 --shard $k/3 "
                      "--out part$k || exit; done; " MATCH "--engine 'scripted_engine rows' --pairs 7 "
                      "--out whole");
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(workbench_run("for k in 1 2 3; do grep -c . part$k/games.jsonl; done").out,
                     "18\n12\n12\n");
    assert_contains(workbench_run("sente report part1 part3 --out merged").out, "30 of 42 games");
    ck_assert_int_eq(workbench_run("sente report part2 part2 part1 --out merged").status, 0);
    assert_same_match("whole", "merged");
    workbench_run(MATCH "--engine 'scripted_engine rows' --pairs 7 --shard 2/3 --seed 2 --out alien");
    assert_refused("sente report part1 alien", "alien holds a different match than part1: seed is 2 there");
    assert_refused("sente report part1 .", ". is not the --out folder");
}
END_TEST

START_TEST(a_gauntlet_plays_only_the_first_engine) {
    prepare();
    const Json *results = workbench_parse(
        workbench_run(MATCH "--engine 'scripted_engine rows' --gauntlet --pairs 2 --json").out);
    ck_assert_str_eq(json_at(results, "games"), "8");
    ck_assert_str_eq(json_at(results, "pairings.1.first"), "scripted_engine-sharp");
    ck_assert_str_eq(json_at(results, "pairings.1.second"), "scripted_engine-rows");
    ck_assert_str_eq(json_at(results, "pairings.2.first"), "(no scalar)");
}
END_TEST

START_TEST(the_exit_status_gives_the_verdict_of_the_sprt) {
    prepare();
    workbench_run(
        "for x in a b c d; do for y in 1 2 3 4 5 6 7; do echo $x$y f2 g5; echo $x$y f2; done; done >openings.txt");
    Run passed = workbench_run(MATCH "--sprt 0,60 --json --out out");
    Run parallel = workbench_run(MATCH "--sprt 0,60 --json --jobs 4");
    Run again = workbench_run(MATCH "--sprt 0,60 --json --out out");
    ck_assert_int_eq(passed.status, 0);
    ck_assert_str_eq(json_at(workbench_parse(passed.out), "sprt.verdict"), "elo1");
    ck_assert_str_eq(json_at(workbench_parse(parallel.out), "sprt.llr"),
                     json_at(workbench_parse(passed.out), "sprt.llr"));
    ck_assert_str_eq(again.out, passed.out);
    ck_assert_int_eq(
        workbench_run("sente match --engine scripted_engine --engine scripted_engine" LIMITS "--sprt 0,60")
            .status,
        1);
    ck_assert_int_eq(workbench_run(MATCH "--sprt 0,60 --pairs 2").status, 3);
}
END_TEST

START_TEST(names_and_messages_stay_text_in_every_file) {
    prepare();
    workbench_run("sente match --engine 'scripted_engine rows evaluate 0 5' --engine-name '</script><i>]\\' "
                  "--engine scripted_engine --engine-name 1,2,3" LIMITS "--pairs 1 --out out");
    const char *page = workbench_read("out/report.html");
    ck_assert_int_eq(count_occurrences(page, "</script>"), 2);
    ck_assert_int_eq(count_occurrences(page, "<i>") + count_occurrences(page, "<b>"), 0);
    ck_assert_int_eq(count_occurrences(page, "src=") + count_occurrences(page, "href="), 0);
    const Json *data = workbench_parse(
        workbench_run("sed -n '/id=\"data\"/,/<\\/script>/p' out/report.html | sed 's/<[^>]*>//'").out);
    ck_assert_str_eq(json_at(data, "games.1.white.name"), "</script><i>]\\");
    ck_assert_str_eq(json_at(data, "games.0.messages.4"), "eval 5 </script><b>] \\ ?");
    ck_assert_str_eq(json_at(data, "history.0.games"), "2");
    assert_contains(workbench_read("out/games.sgf"), "PB[</script><i>\\]\\\\]");
    assert_contains(workbench_read("out/psq/000001.psq"), "\r\n1 2 3\r\n-1\r\n");
}
END_TEST

START_TEST(the_brain_plays_itself_on_the_built_in_openings) {
    workbench_enter();
    Run run = workbench_run("sente match --engine pbrain-sente --engine pbrain-sente --rule renju --pairs 1 "
                            "--nodes 300 --turn 100000 --memory 0 --out out");
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.out, "sente against sente-2: ");
    ck_assert_int_eq(count_occurrences(run.out, "faults: none"), 2);
    assert_contains(workbench_read("out/games.sgf"), " ms, eval ");
}
END_TEST

Suite *test_suite(void) {
    const TTest *const tests[] = {
        a_kill_in_mid_write_loses_and_repeats_nothing,
        a_match_survives_kills_at_any_moment,
        a_full_disk_is_an_error_that_loses_nothing,
        an_interrupt_abandons_the_game_and_frees_the_folder,
        different_settings_are_refused_by_name,
        other_files_are_never_overwritten,
        a_damaged_journal_is_refused_with_its_line,
        saved_settings_repeat_the_match,
        shards_merge_into_the_whole_match,
        a_gauntlet_plays_only_the_first_engine,
        the_exit_status_gives_the_verdict_of_the_sprt,
        names_and_messages_stay_text_in_every_file,
        the_brain_plays_itself_on_the_built_in_openings,
        NULL,
    };
    return suite_of("archive", tests);
}
