// `sente convert` and `sente replay`, as a user runs them.
#include "base/file.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

// Debian's, which is the one that has its NumPy.
#define PYTHON "${PYTHON:-/usr/bin/python3}"

static const char GAME[] =
    "(;SZ[7]RU[renju]PB[<b>]PW[\033[2J]RE[W+];B[dd]C[first](;W[ee];B[aa])(;W[cc]LB[aa:hi]))";

static void enter(void) {
    workbench_enter();
    workbench_write("game.sgf", GAME);
}

static const char *output_of(const char *command) {
    Run run = workbench_run("%s", command);
    ck_assert_msg(run.status == 0, "%s: %s", command, run.errors);
    return run.out;
}

START_TEST(nothing_is_replaced_unasked_or_left_half_written) {
    enter();
    workbench_write("old.psq", "precious");
    workbench_write("old.npy.json", "precious");
    workbench_write("old-2.txt", "precious");
    assert_refused("sente convert game.sgf old.psq", "old.psq exists; --force");
    assert_refused("sente convert game.sgf old.npy", "old.npy.json exists");
    assert_refused("sente convert game.sgf game.sgf old.txt --split", "old-2.txt exists");
    assert_refused("sente convert missing.sgf old.psq --force", "cannot open missing.sgf");
    assert_refused("mkdir new.npy.json; sente convert game.sgf new.npy --force", "not an ordinary file");
    assert_refused("trap '' XFSZ; ulimit -f 1; sente convert game.sgf old.psq --to svg --force",
                   "cannot write old.psq");
    ck_assert_str_eq(output_of("LC_ALL=C ls; cat old*"),
                     "game.sgf\nnew.npy.json\nold-2.txt\nold.npy.json\nold.psq\npreciouspreciousprecious");
    assert_contains(output_of("sente convert game.sgf old.psq --force && cat old.psq"),
                    "4,4,0\r\n5,3,0\r\n1,7,0");
}
END_TEST

START_TEST(losses_are_reported_and_strict_refuses_them) {
    enter();
    Run run = workbench_run("sente convert game.sgf a.TXT --strict");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.errors, "a.TXT: a move list cannot hold 1 variation, 1 comment");
    ck_assert(!file_exists("a.TXT"));
    assert_contains(output_of("sente convert game.sgf a.json --strict"), "1 game of 3 moves to a.json");

    workbench_write("bad.txt", "h8 i9 h8");
    const Json *report = workbench_parse(output_of("sente convert bad.txt game.sgf a.psq --split --json"));
    ck_assert_str_eq(json_at(report, "games_read"), "2");
    ck_assert_str_eq(json_at(report, "games_written"), "2");
    ck_assert_str_eq(json_at(report, "files.0"), "a-1.psq");
    assert_contains(json_at(report, "notes.0"), "bad.txt: move 3: h8 is occupied");
    assert_contains(json_at(report, "losses.0"), "a-2.psq: a .psq file cannot hold");
}
END_TEST

START_TEST(collections_are_joined_split_and_piped) {
    enter();
    output_of(
        "sente convert h8 i9 b.psq && sente convert b.psq game.sgf all.sgf && sente convert all.sgf g.txt --split");
    ck_assert_str_eq(output_of("cat g-1.txt g-2.txt"),
                     "# size=15x15\nh8 i9\n# size=7x7 rule=renju\nd4 e3 a7\n");
    ck_assert_str_eq(output_of("sente convert - --game 2 --to txt - <all.sgf"), workbench_read("g-2.txt"));
}
END_TEST

START_TEST(a_position_comes_from_moves_a_record_or_stones) {
    static const char *const cases[][2] = {
        {"H8,i9 j10 --move -1", "SZ[15]\n;B[hh]\n;W[ig])"},
        {"a1 --size 5x9 --rule 9", "SZ[5:9]RU[caro]\n;B[ai])"},
        {"game.sgf --move 1 --rule caro", "RU[caro]PB[<b>]PW[\033[2J]\n;B[dd]C[first])"},
        {"game.sgf --move 1 c5 b2", "C[first]\n;W[cc]LB[aa:hi]\n;B[bf])"},
        {"--black h8,i8 --white a1 j8", "AB[hh][ih]AW[ao]\n;W[jh])"},
        {"--black h8 --side Black j8", "AB[hh]PL[B]\n;B[jh])"},
    };
    enter();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Run run = workbench_run("sente convert %s --to sgf -", cases[i][0]);
        assert_contains(run.out, cases[i][1]);
    }
    assert_refused("sente convert h8 i9 H8 a.sgf", "move 3: h8 is occupied");
    assert_refused("sente convert h8 z1 a.sgf", "move 2: z1 is off the 15 x 15 board");
    assert_refused("sente convert --black h8 --white h8 a.sgf", "--white: h8 is given twice");
    assert_refused("sente convert game.sgf --move 4 a.sgf", "move must be from -3 to 3");
    assert_refused("sente convert game.sgf --game 2 a.sgf", "game must be from 1 to 1");
    assert_refused("sente convert game.sgf --size 15 a.sgf", "has a 7 x 7 board");
    assert_refused("sente convert game.sgf a.png", "'a.png' names no format");
    assert_refused("sente convert game.sgf", "give what to read and where to write it");
}
END_TEST

START_TEST(numpy_loads_our_boards_and_we_read_its_own) {
    enter();
    workbench_write("check.py",
                    "import json, numpy as np\n"
                    "a = np.load('ours.npy')\n"
                    "print(a.dtype, a.shape, np.argwhere(a[2]).tolist(), a[2][a[2] > 0].tolist())\n"
                    "print(json.load(open('ours.npy.json'))['games'][0]['moves'])\n"
                    "b = np.zeros((4, 6, 9))\n"
                    "b[1:, 0, 8], b[2:, 5, 1], b[3:, 2, 3] = 1, -1, 1\n"
                    "for i, kind in enumerate(['<f8', '>f4', '<f2', 'i1', '>i2', '<i8']):\n"
                    "    np.save(f'theirs{i}', np.array(b, kind, order='CF'[i % 2]))\n"
                    "with open('theirs6.npy', 'wb') as f:\n"
                    "    np.lib.format.write_array(f, (b[1:] % 3).astype('u1'), (2, 0))\n"
                    "np.save('one', b[3]); np.save('planes', [b, b]); np.save('words', [['x']])\n"
                    "np.save('edited', a[:2])\n");
    ck_assert_str_eq(output_of("sente convert game.sgf ours.npy >/dev/null && " PYTHON " check.py"),
                     "int8 (3, 7, 7) [[2, 4], [3, 3], [6, 0]] [2, 1, 1]\n['d4', 'e3', 'a7']\n");
    const char *theirs = output_of("sente convert theirs?.npy --to txt -");
    assert_contains(theirs, "size=9x6");
    ck_assert_int_eq(count_occurrences(theirs, "\ni1 b6 d3\n"), 7);
    assert_contains(output_of("sente convert one.npy --to sgf -"), "AB[if][dd]AW[ba])");
    assert_refused("sente convert planes.npy a.sgf", "its shape is (2, 4, 6, 9)");
    assert_refused("sente convert words.npy a.sgf", "its type is '<U1'");

    assert_contains(output_of("sente convert ours.npy --to sgf -"), "C[first]");
    Run edited = workbench_run("mv edited.npy ours.npy; sente convert ours.npy --to txt -");
    assert_contains(edited.errors, "it describes other boards");
    assert_contains(edited.out, "\nd4 e3\n");
}
END_TEST

START_TEST(a_picture_is_xml_in_which_names_stay_text) {
    enter();
    workbench_write("check.py", "import xml.etree.ElementTree as tree\n"
                                "svg = tree.parse('a.svg')\n"
                                "print(*[text.text for text in svg.findall('{*}text')[14:]], sep='|')\n"
                                "print(len(svg.findall('{*}circle[@r=\"15\"]')))\n");
    ck_assert_str_eq(output_of("sente convert game.sgf a.svg >/dev/null && " PYTHON " check.py"),
                     "2|1|3|<b> -  [2J, renju, White wins\n3\n");
}
END_TEST

START_TEST(replay_follows_keys_through_variations) {
    enter();
    ck_assert_str_eq(output_of("sente replay game.sgf --move 1 c5 --all"), "<b> -  [2J, renju, White wins\n"
                                                                           " 7 hi  .  .  .  .  .  .\n"
                                                                           " 6  .  .  .  .  .  .  .\n"
                                                                           " 5  .  . (O) .  .  .  .\n"
                                                                           " 4  .  .  .  X  .  .  .\n"
                                                                           " 3  .  .  .  .  .  .  .\n"
                                                                           " 2  .  .  .  .  .  .  .\n"
                                                                           " 1  .  .  .  .  .  .  .\n"
                                                                           "    a  b  c  d  e  f  g\n"
                                                                           "Move 2 of 2: white c5\n"
                                                                           "Labels: a7 hi\n\n");
    workbench_write("keys", "\r\nv 2\nk\ne\nn\n2p\n9\n0\nq\nn\n");
    Run run = workbench_run("sente replay game.sgf <keys | sed -n 's/^Move //p' | tr '\\n' '|'");
    ck_assert_str_eq(run.out, "0 of 3: black to move|1 of 3: black d4|2 of 2: white c5|2 of 3: white e3|"
                              "3 of 3: black a7|1 of 3: black d4|0 of 3: black to move|");
    ck_assert_str_eq(run.errors, "this is the end of the line\nthis line ends at move 3\n");
    const char *all = output_of("sente replay game.sgf");
    ck_assert_int_eq(count_occurrences(all, "Move "), 4);
    assert_contains(all, "first\nVariations: 1 e3, 2 c5\n");
}
END_TEST

START_TEST(replay_marks_forbidden_points) {
    enter();
    assert_contains(output_of("sente replay --rule renju --black f8,g8,h9,h10 --side black"), "X X ! .");
    const Json *step =
        workbench_parse(output_of("sente replay --rule renju --black f8,g8,h9,h10 --side b --json"));
    ck_assert_str_eq(json_at(step, "forbidden.0"), "h8");
    ck_assert_str_eq(json_at(step, "black_stones.3"), "h10");
}
END_TEST

START_TEST(a_terminal_gets_arrow_keys_and_colour_unless_refused) {
    enter();
    workbench_write("terminal.py", "import os, pty, subprocess, termios\n"
                                   "ours, theirs = pty.openpty()\n"
                                   "before = termios.tcgetattr(theirs)\n"
                                   "replay = subprocess.Popen(['sente', 'replay', 'game.sgf'],\n"
                                   "                          stdin=theirs, stdout=theirs, stderr=theirs)\n"
                                   "for key in [b'\\x1b[C', b'\\x1bOC', b'\\x1b[B', b'\\x03']:\n"
                                   "    screen = b''\n"
                                   "    while b'quit' not in screen:\n"
                                   "        screen += os.read(ours, 9999)\n"
                                   "    os.write(ours, key)\n"
                                   "print(replay.wait(), termios.tcgetattr(theirs) == before,\n"
                                   "      b'white c5' in screen, b'[38;5;' in screen)\n");
    ck_assert_str_eq(output_of("NO_COLOR= TERM=xterm " PYTHON " terminal.py"), "0 True True True\n");
    ck_assert_str_eq(output_of("NO_COLOR=1 TERM=xterm " PYTHON " terminal.py"), "0 True True False\n");
}
END_TEST

Suite *test_suite(void) {
    return suite_of("record commands",
                    (const TTest *[]){
                        nothing_is_replaced_unasked_or_left_half_written,
                        losses_are_reported_and_strict_refuses_them, collections_are_joined_split_and_piped,
                        a_position_comes_from_moves_a_record_or_stones,
                        numpy_loads_our_boards_and_we_read_its_own, a_picture_is_xml_in_which_names_stay_text,
                        replay_follows_keys_through_variations, replay_marks_forbidden_points,
                        a_terminal_gets_arrow_keys_and_colour_unless_refused, NULL});
}
