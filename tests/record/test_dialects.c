// Records from other programs, and those that bend their format.
#include "base/random.h"
#include "engine/notation.h"
#include "tests/record/samples.h"

#define TWO ";B[hh];W[ig]"
#define FOUR TWO ";B[ji];W[gi]"
#define GAME(rest) "(;SZ[15]" rest ")"

START_TEST(sgf_survives_bare_brackets_and_missing_punctuation) {
    static const Sample samples[] = {
        {"a.sgf", "(;PB[a [3d]]PW[b]" TWO ")", GAME("PB[a [3d\\]]PW[b]" TWO), NULL},
        {"a.sgf", "(;C[see [1] and [2]; (or [3][4]) too]" TWO ")",
         GAME("C[see [1\\] and [2\\]; (or [3\\][4\\]) too]" TWO), NULL},
        {"a.sgf", "(;C[fine :] really]" TWO ")", GAME("C[fine :\\] really]" TWO), "a ] without a backslash"},
        {"a.sgf", "(;C[a [b]XY[[][c]" TWO ")\n:]", GAME("XY[[][c]C[a [b]" TWO), NULL},
        {"a.sgf", "(;C[oops" TWO ")", GAME("C[oops]" TWO), "a text lacks its ]"},
        {"a.sgf", "(;C[see ;B\\[hh])", GAME("C[see ;B\\[hh]"), NULL},
        {"a", "(FF[4]SZ[15]" TWO ")", GAME(TWO), NULL},
        {"a.sgf", "(;B[hh](W[ig])(W[aa]))", GAME(";B[hh](;W[ig])(;W[aa])"), NULL},
        {"a.sgf", "(;B[hh]\n(;GM[4]" TWO ")", GAME(";B[hh]") GAME(TWO), "the next game starts before"},
        {"a.sgf", "(;B[hh]?(;W[aa]))\n(" TWO ")", GAME(";B[hh]") GAME(TWO), "expected a property"},
    };
    check_samples(samples);
}
END_TEST

START_TEST(a_list_ends_its_games_where_a_person_would) {
    static const Sample samples[] = {
        {"a.txt", "h8_i9", GAME(TWO), NULL},
        {"a.txt", "1. h8 i9 2. j7\ng7", GAME(FOUR), NULL},
        {"a.txt", "1. h8 i9 2.\n\nj7 g7", GAME(FOUR), NULL},
        {"a.txt", "1. h8\n1... i9", GAME(TWO), NULL},
        {"a.txt", "1. h8 i9\n\n2. j7 g7", GAME(FOUR), NULL},
        {"a.txt", "1\th8\ti9\n2\tj7\tg7", GAME(FOUR), NULL},
        {"a.txt", "1. h8 i9 2. j7 g7\n1. a1 a2\n1. h8 i9", GAME(FOUR) GAME(";B[ao];W[an]") GAME(TWO), NULL},
        {"a.txt", "1. h8 i9 j7 g7\n2. a1 a2\n3. h8 i9", GAME(FOUR) GAME(";B[ao];W[an]") GAME(TWO), NULL},
        {"a.txt", "1. h8 i9\n2. h8 i9 j7 g7", GAME(TWO) GAME(FOUR), NULL},
        {"a.txt", "Game 1: h8 i9", GAME("GN[Game 1]" TWO), NULL},
        {"a.txt", "h8 i9 0-1 # resigned\nh8 i9 1/2-1/2", GAME("RE[W+]" TWO "C[resigned]") GAME("RE[0]" TWO),
         NULL},
        {"a.txt", "1. h8 {a #1\nchoice} i9\n1-0\n# so", GAME("RE[B+];B[hh]C[a #1 choice];W[ig]C[so]"), NULL},
        {"a.txt", "h8 i9 white resigns", GAME(TWO), "not 'white'"},
    };
    check_samples(samples);
}
END_TEST

#define TAGS "[Event \"?\"]\n[Black \"a\"]\n[White \"b\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n\n"

START_TEST(playok_seats_follow_the_swap) {
    static const Sample samples[] = {
        {"a.txt", TAGS "1. h8 i9 2. j7 white 3. -- g7 1-0\n\n" TAGS "1. h8 i9",
         GAME("PB[a]PW[b]RE[B+]" FOUR) GAME("PB[a]PW[b]RE[B+]" TWO), NULL},
        {"a.pgn", TAGS "1. h8 i9 2. j7 black\n3. g7 1-0", GAME("PW[a]PB[b]RE[W+]" FOUR), NULL},
        {"a.txt", "[GameType \"61,9\"] [Time \"noon\"]\n1. a1", "(;SZ[9]GC[Time: noon];B[ai])", NULL},
    };
    check_samples(samples);
}
END_TEST

START_TEST(other_programs_files_are_read) {
    static const Sample samples[] = {
        {"a.sav", "15\n15\n2\n7 7\n6 8\n", GAME(TWO), NULL},
        {"-", "15\r\n15\r\n3\r\n7 7\r\n6 8", GAME(TWO), "announces 3 moves, but has 2"},
        {"a.sav", "15\n15\n3\n7 7\n6 8\n15 0\n", GAME(TWO), "move 3: 15 0 is off"},
        {"a.sav", "15\n", NULL, "two sides and the number of moves"},
        {"a.pos", "\x03\x70\x62\xF0", GAME(TWO ";B[]"), NULL},
        {"a.pos", "\x03\x70\x62\xE1", GAME(TWO), "the byte 225 is no point"},
        {"a.pos", "h8i9", GAME(TWO), NULL},
        {"a.rec", "a.exe\nb.exe\n0,0,0\n19,19,12\n0\n", "(;SZ[20]PB[a.exe]PW[b.exe];B[at];W[ta]C[12 ms])",
         NULL},
        {"-", "a\nb\n0,0,0\n20,0,0\n0\n", "(;SZ[20]PB[a]PW[b];B[at])", "20,0,0 is off"},
        {"a.txt",
         "{[C5][甲][乙][后手胜][2024.08.10 北京][决赛];B(H,8);W(I,9)MARK[-1]}\n{{C5}[a][b][2024.1.2];b(h,8)}",
         GAME("PB[甲]PW[乙]RE[W+]DT[2024.08.10 北京]EV[决赛]" TWO "C[mark -1]")
             GAME("PB[a]PW[b]DT[2024.1.2];B[hh]"),
         NULL},
        {"a.txt", "{[C5];B(H,8);W(I,9);B(P,1)}", GAME(TWO), "B(P,1) is off"},
        {"a.tsv", "ID\trule\tmoves\twin\n\t\t\nx\t4\th8i9\t7\n", GAME("RU[renju]GN[x]GC[win: 7]" TWO), NULL},
        {"-", "Puzzles\nid,moves\n\"a \"\"b\"\"\",\"h8,i9\"\n", GAME("GN[a \"b\"]" TWO),
         "line 1 is left out"},
        {"a.tsv", "id\tsize\tmoves\n\"a\nb\"\t15.0\th8i9\n", GAME("GN[a b]" TWO), NULL},
        {"a.tsv", "moves\n\033[2J\n", NULL, "not ' [2J'"},
        {"a.psq", "A title\nPiskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n", GAME(TWO), "'A title' is left out"},
    };
    check_samples(samples);
}
END_TEST

START_TEST(renjunet_games_get_their_players_and_rules) {
    static const Sample samples[] = {
        {"a.rif",
         "<?xml version=\"1.0\"?>\n<database><rules><rule id=\"1\" name=\"Classic\" category=\"1\"><info>x</info></rule>"
         "<rule id=\"2\" name=\"Gomoku - Swap2\" category=\"2\"/></rules><games>"
         "<game id=\"9\" rule=\"1\" black=\"2\" white=\"1\" tournament=\"1\" bresult=\"0\" alt=\"a1\">"
         "<move>h8 i9</move><info>a &lt; b</info></game><game rule=\"2\" bresult=\"0.5\"><move/></game></games>"
         "<players><player id=\"2\" name=\"A\" surname=\"\u00D5\"/><player id=\"1\" name=\"B\"/></players>"
         "<tournaments><tournament id=\"1\" name=\"Cup\" start=\"2020-01-02\"/></tournaments></database>",
         GAME(
             "RU[renju]GN[9]PB[A \u00D5]PW[B]EV[Cup]DT[2020-01-02]GC[rule: Classic\nalt: a1]RE[W+]C[a < b]" TWO)
             GAME("RU[Gomoku - Swap2]RE[0]"),
         NULL},
        {"a.rif", "<database>\n<game><move>h8</game>", NULL, "line 2: mismatched tag"},
        {"a.rif", "<html/>", NULL, "not RenjuNet's"},
        {"a.rif", "<!DOCTYPE d [<!ENTITY a \"b\">]><database/>", NULL, "DOCTYPE"},
    };
    check_samples(samples);
}
END_TEST

START_TEST(a_long_json_file_is_read_and_one_game_can_be_kept_alone) {
    enum { GAMES = 1100 };
    Buffer content = {0};
    buffer_add(&content, "{\"games\":[");
    for (int i = 1; i <= GAMES; i++) {
        buffer_print(&content, "{\"title\":\"%d\",\"moves\":\"h8\"}%4000s", i, i < GAMES ? "," : "]}");
    }
    ck_assert(content.length > JSON_MAX_BYTES);
    Reading reading = {.only_game = 700};
    Error error;
    ck_assert_msg(format_read(&content, "a.json", &reading, &error), "%s", error.text);
    ck_assert_int_eq(reading.collection.count, GAMES);
    ck_assert_str_eq(node_text(reading.collection.games[699].root, "GN"), "700");
    ck_assert_ptr_null(reading.collection.games[698].root->first_child);
    reading_free(&reading);
    buffer_free(&content);
}
END_TEST

START_TEST(numbered_games_read_alike_however_they_are_wrapped) {
    Random random = {21};
    for (int round = 0; round < 200; round++) {
        Buffer text = {0};
        int lengths[3];
        int per_number = 1 + random_below(&random, 2);
        for (int game = 0; game < 3; game++) {
            lengths[game] = 1 + random_below(&random, 30);
            int start = random_below(&random, 225);
            for (int i = 0; i < lengths[game]; i++) {
                int cell = (start + 7 * i) % 225;
                if (i % per_number == 0) {
                    buffer_print(&text, "%d.%c", i / per_number + 1, random_below(&random, 8) ? ' ' : '\n');
                }
                buffer_print(&text, "%s%c", point_name(point_at(cell % 15, cell / 15)).text,
                             random_below(&random, 4) ? ' ' : '\n');
            }
            buffer_add_char(&text, '\n');
        }
        Reading reading = {0};
        Error error;
        Buffer content = {0};
        buffer_add(&content, text.bytes);
        ck_assert(format_read(&content, "a.txt", &reading, &error));
        ck_assert_msg(reading.collection.count == 3, "%s", text.bytes);
        for (int game = 0; game < 3; game++) {
            ck_assert_msg(node_move_number(tree_end(&reading.collection.games[game])) == lengths[game], "%s",
                          text.bytes);
        }
        reading_free(&reading);
        buffer_free(&content);
        buffer_free(&text);
    }
}
END_TEST

Suite *test_suite(void) {
    return suite_of("record dialects",
                    (const TTest *[]){sgf_survives_bare_brackets_and_missing_punctuation,
                                      a_list_ends_its_games_where_a_person_would,
                                      playok_seats_follow_the_swap, other_programs_files_are_read,
                                      renjunet_games_get_their_players_and_rules,
                                      a_long_json_file_is_read_and_one_game_can_be_kept_alone,
                                      numbered_games_read_alike_however_they_are_wrapped, NULL});
}
