// Files as programs and people write them, and damaged ones.
#include "base/random.h"
#include "record/formats/npy_array.h"
#include "tests/record/samples.h"

#define TWO_MOVES "(;SZ[15];B[hh];W[ig])"
#define HEADER "Piskvorky 15x15, 11:11, 0\r\n"

START_TEST(sgf_is_read_in_every_dialect) {
    static const Sample samples[] = {
        {"a.sgf", "\xEF\xBB\xBF(;\r\nGM[5]\r\n;B [hh]\r\n;W[ig]\r\n;)", TWO_MOVES, NULL},
        {"a.SGF", "From a mail (really):\n(;sz[15];b[HH];w[IG])\nRegards", TWO_MOVES, NULL},
        {"a.psq", "(;SiZe[15]Black[hh]White[ig])", TWO_MOVES, NULL},
        {"a.sgf", "(;AB[aa:bb]AW[ee]SZ[5:7]PL[W];W[];B[tt])",
         "(;SZ[5:7]AB[aa][ba][ab][bb]AW[ee]PL[W];W[];B[])", NULL},
        {"a.sgf", "(;SZ[20];B[tt])", "(;SZ[20];B[tt])", NULL},
        {"a.sgf", "(;RU[4];B[hh](;W[ig]LB[aa:x:y]LB[bb:z])(;W[ih]))(;RU[RIF])",
         "(;SZ[15]RU[renju];B[hh](;W[ig]LB[aa:x:y][bb:z])(;W[ih]))(;SZ[15]RU[RIF])", NULL},
        {"a.sgf", "(;B[hh]C[a\\]b\\\\\\\nc]C[d]XY[1][2];W[ig]C[12ms])",
         "(;SZ[15];B[hh]XY[1][2]C[a\\]b\\\\c\nd];W[ig]C[12 ms])", NULL},
    };
    check_samples(samples);
}
END_TEST

START_TEST(the_declared_encoding_is_used_and_none_is_guessed) {
    static const Sample samples[] = {
        {"a.sgf", "(;PB[\xCE\xE5\xD7\xD3]CA[gb2312])", "(;SZ[15]PB[\u4E94\u5B50])", NULL},
        {"a.sgf", "(;CA[KOI8-R]PB[\xE9])(;GM[4]PB[\u00E9])(;GM[4]CA[latin1]PB[\xE9])",
         "(;SZ[15]PB[\u0418])(;SZ[15]PB[\u00E9])(;SZ[15]PB[\u00E9])", NULL},
        {"a.sgf", "\xEF\xBB\xBF(;CA[gb2312]PB[\u4E94])", "(;SZ[15]PB[\u4E94])", NULL},
        // Valid UTF-8 by chance, and with second bytes that look like ] and a backslash.
        {"a.sgf", "(;CA[GB2312]PB[\xD4\xAA])", "(;SZ[15]PB[\u5143])", NULL},
        {"a.sgf", "(;CA[GBK]PB[\x81]];B[hh])", "(;SZ[15]PB[\u4E5A];B[hh])", NULL},
        {"a.sgf", "(;CA[Shift_JIS]PB[\x95\\];B[hh])", "(;SZ[15]PB[\u8868];B[hh])", NULL},
        // The moves are read whatever becomes of the text.
        {"a.sgf", "(;PB[\x95\\]PW[\x81]];B[hh])", "(;SZ[15]PB[\uFFFD\\\\]PW[\uFFFD\\]];B[hh])",
         "is not UTF-8"},
        {"a.sgf", "(;PB[H\xE4\xE4lmo];B[hh])", "(;SZ[15]PB[H\uFFFD\uFFFDlmo];B[hh])", "--encoding"},
        {"a.sgf", "(;CA[gb2312]PB[\xCE\xE5\xD7];B[hh])", "(;SZ[15]PB[\u4E94\uFFFD];B[hh])", "is not gb2312"},
        {"a.sgf", "(;CA[runes];B[hh])", "(;SZ[15];B[hh])", "no encoding 'runes'"},
        {"a.psq", HEADER "\xCE\xE5\r\nb\r\n0\r\n", "(;SZ[15]PB[\uFFFD\uFFFD]PW[b])", "--encoding"},
        {"a.json", "{\"black\":\"\xE9\",\"moves\":[]}", "(;SZ[15]PB[\uFFFD])", "--encoding"},
    };
    check_samples(samples);
    const char utf16[] = "\xFF\xFE(\0;\0P\0B\0[\0\x94\x4E]\0)\0";
    check_sample(&(Sample){"a.sgf", utf16, "(;SZ[15]PB[\u4E94])", NULL}, sizeof utf16 - 1);
}
END_TEST

START_TEST(psq_is_read_in_both_forms) {
    static const Sample samples[] = {
        {"a.psq", "PISKVORKY 15X15, 0:0, 0\n8,8,0\n\n 9, 9, 0 \n0\n", TWO_MOVES, NULL},
        {"a.psq", "Piskvorky 20x10, 11:11, 0\n1,1,5\n\nPiskvork\n1 2\n0",
         "(;SZ[20:10]PB[Piskvork]PW[1 2];B[aj]C[5 ms])", NULL},
        {"a.psq",
         HEADER "8,8,0\r\n9,9,7\r\na\r\nb\r\n-1\r\n1,Standard2\r\n" HEADER "\r\nb\r\n-1\r\n0,caro\r\n",
         "(;SZ[15]RU[standard]EV[Standard2]RE[W+]PB[a]PW[b];B[hh];W[ig]C[7 ms])(;SZ[15]RU[caro]RE[0]PW[b])",
         NULL},
        // White's first move took 0 ms and so looks like part of the opening, but the name tells.
        {"dir/3_0_1_2.psq", HEADER "8,8,0\r\n9,9,0\r\na\r\nb\r\n-1\r\n1,\r\n",
         "(;SZ[15]RE[W+]PB[a]PW[b];B[hh];W[ig]C[0 ms])", NULL},
    };
    check_samples(samples);
}
END_TEST

START_TEST(moves_are_read_as_people_type_them) {
    static const Sample samples[] = {
        {"a.txt", "H8I9", TWO_MOVES, NULL},
        {"a", "h8\r\ni9\r\n", TWO_MOVES, NULL},
        {"a.txt", "# a game\n1. h8 i9 1-0 # Black wins\n",
         "(;SZ[15]C[a game]RE[B+];B[hh];W[ig]C[Black wins])", NULL},
        {"a.txt", "['h8',\u00A0'i9']", TWO_MOVES, NULL},
        {"a.txt", "My game\n1.h8\n2.i9\n", TWO_MOVES, "line 1 is left out"},
        {"a.txt", "h8 i9 pass\na1\n", "(;SZ[15];B[hh];W[ig];B[])(;SZ[15];B[ao])", NULL},
        {"a.txt", "# size=7x5 rule=caro\na1\n\nempty\n", "(;SZ[7:5]RU[caro];B[ae])(;SZ[7:5]RU[caro])", NULL},
        {"a.json", "[\"h8\", \"I9\"]", TWO_MOVES, NULL},
        {"a.json", "{\"rule\": 9, \"RU\": \"RIF\", \"moves\": []}", "(;SZ[15]RU[caro])", NULL},
        {"a.json", "{\"version\": 1.0, \"size\": 15.0, \"moves\": [[7.0, \"7\"], [8, 8]]}", TWO_MOVES, NULL},
        {"a.json", "[[7, 7], [8, 8]]", TWO_MOVES, NULL},
        {"a.json", "{\"Moves\": \"h8i9\", \"size\": 15, \"mood\": 1}", TWO_MOVES, "unknown key 'mood'"},
    };
    check_samples(samples);
}
END_TEST

START_TEST(an_illegal_move_is_numbered_and_the_game_before_it_kept) {
    static const Sample samples[] = {
        {"a.txt", "h8 i9 h8 a1", TWO_MOVES, "move 3: h8 is occupied"},
        {"a.txt", "h8 i9 p1 a1", TWO_MOVES, "move 3: p1 is off the 15 x 15 board"},
        {"a.txt", "h8 i9 ?? a1", TWO_MOVES, "move 3: expected a point"},
        {"a.psq", HEADER "8,8,0\n9,9,0\n9,9,0\n1,1,0\n", TWO_MOVES, "move 3: i9 is occupied"},
        {"a.psq", HEADER "8,8,0\n9,9,0\n0,16,0\n1,1,0\n", TWO_MOVES, "move 3: 0,16 is off"},
        {"a.psq", HEADER "8,8,0\n9,9,0\nx,1,0\n1,1,0\n", TWO_MOVES, "move 3: 'x,1,0' is not"},
        {"a.psq", HEADER "8,8,0\n9,9,0\n7,", TWO_MOVES, "move 3: '7,' is not"},
        {"a.sgf", "(;B[hh];W[ig];B[pp](;W[aa])(;W[bb]))", TWO_MOVES, "move 3: B[pp] is not a point"},
        {"a.sgf", "(;B[hh](;W[ig])(;W[hh];B[aa]))", TWO_MOVES, "move 2 of a variation: h8 is occupied"},
        {"a.sgf", "(;B[hh];W[ig];B[a", TWO_MOVES, "line 1: a [ is never closed"},
        {"a.sgf", "(;B[hh]\n;W[ig]\n", TWO_MOVES, "line 2: the file ends"},
        {"a.sgf", "(;B[hh];W[ig]);B[aa])", TWO_MOVES, "moves outside the brackets"},
        {"a.sgf", "(;B[hh];AE[hh];W[hh])(;AB[aa];W[aa])", "(;SZ[15];B[hh];AE[hh];W[hh])(;SZ[15]AB[aa])",
         "game 2: move 1: a15 is occupied"},
        {"a.json", "[[7,7],[8,8],[15,0]]", TWO_MOVES, "move 3: [15, 0] is off"},
        {"a.sgf", "(;AB[aa:da];B[ea];W[hh])", "(;SZ[15]AB[aa][ba][ca][da];B[ea];W[hh])", "move 1: e15 wins"},
        {"a.sgf", "(;RU[renju]AB[fh][gh][hf][hg];B[hh];W[aa])",
         "(;SZ[15]RU[renju]AB[fh][gh][hf][hg];B[hh];W[aa])", "move 1: h8 is forbidden"},
        {"a.sgf", "(;AB[hh]AW[hh])", "(;SZ[15]AB[hh]AW[hh])", "h8 is set up as both black and white"},
        {"a.json", "{\"side\":\"green\",\"moves\":[]}", "(;SZ[15]PL[green])",
         "'green', is neither black nor white"},
    };
    check_samples(samples);
}
END_TEST

START_TEST(what_is_no_record_is_refused_with_the_cause) {
    static const Sample samples[] = {
        {"a.sgf", " \n", NULL, "it is empty"},
        {"a.sgf", "hello", NULL, "no SGF game"},
        {"a.sgf", "(;\nSZ[27])", NULL, "line 2: the board is 27 x 27"},
        {"a.sgf", "(;SZ[\033[2J])", NULL, "SZ[ [2J] is not a board size"},
        {"a.psq", "8,8,0\n", NULL, "line 1: expected a header"},
        {"a.txt", "hello world", NULL, "no line starts with a move"},
        {"a.txt", "# size=big\nh8", NULL, "'big' is not a board size"},
        {"a.json", "{\"version\": 2, \"games\": []}", NULL, "version 2, and this Sente reads version 1"},
        {"a.json", "{\"format\": \"sente-match\"}", NULL, "its format is 'sente-match'"},
        {"a.json", "{\"moves\": [\"h8\"], \"variations\": [{\"line\": 1, \"at\": 0}]}", NULL,
         "no earlier move"},
        {"a.json", "{\"rule\": \"chess\", \"moves\": []}", NULL, "not 'chess'; --rule"},
        {"a.svg", "<svg/>", NULL, "a picture cannot be read"},
        {"a.npy", "h8 i9", NULL, "not a NumPy array"},
        {"a.npy", "\x93NUMPY\x01", NULL, "ends within its header"},
    };
    check_samples(samples);
}
END_TEST

static void check_repeated(const char *part, int count, const char *error) {
    Buffer text = {0};
    buffer_add(&text, "(;");
    for (int i = 0; i < count; i++) {
        buffer_print(&text, part, 'A' + i / 26 % 26, 'A' + i % 26);
    }
    check_sample(&(Sample){"a.sgf", text.bytes, NULL, error}, text.length);
    buffer_free(&text);
}

START_TEST(the_limits_hold) {
    check_repeated("(", MAX_LINE_NODES, "nested deeper than the limit of 10000");
    check_repeated(";B[]", MAX_LINE_NODES + 1, "longer than the limit of 10000");
    check_repeated("X%c%c[1]", MAX_NODE_PROPERTIES + 1, "limit of 100 properties");

    Reading reading = {.items = MAX_RECORD_ITEMS - 2};
    Buffer text = {0};
    Error error;
    buffer_add(&text, "h8 i9 j10");
    ck_assert(!format_read(&text, "a.txt", &reading, &error));
    ck_assert_ptr_nonnull(strstr(error.text, "limit of 20000000"));
    reading_free(&reading);
    buffer_free(&text);
}
END_TEST

START_TEST(boards_become_moves_passes_and_set_ups) {
    enum { BOARDS = 6, CELLS = 25 };
    const signed char boards[BOARDS][CELLS] = {{0}, {1}, {1}, {1, 0, 0, 0, 0, -1}, {0, 1, 2, 0, 0, 2}, {7}};
    Buffer file = {0};
    npy_array_write_header(BOARDS, 5, 5, &file);
    buffer_add_bytes(&file, boards, sizeof boards);
    const char *outline = "(;SZ[5];B[ae];W[];W[ad];AE[ae]AB[be]AW[ce])";
    check_sample(&(Sample){"a.npy", file.bytes, outline, "move 4: board 4 is not the one before"},
                 file.length);
    check_sample(&(Sample){"a.npy", file.bytes, outline, "move 4: the value at [5, 0, 0] is 7"}, file.length);
    check_sample(&(Sample){"a.npy", file.bytes, NULL, "needs 150 bytes, and it has 149"}, file.length - 1);
    buffer_free(&file);
}
END_TEST

static void damage(Buffer *content, Random *random) {
    static const char bytes[] = "()[]{};:,\\\"\n -0129ABWaz\x80\xFF";
    for (int count = 1 + random_below(random, 3); count > 0; count--) {
        content->bytes[random_below(random, (int)content->length)] =
            bytes[random_below(random, sizeof bytes)];
    }
    content->length -= random_below(random, 4) == 0 ? (size_t)random_below(random, (int)content->length) : 0;
    buffer_text(content);
}

START_TEST(whatever_is_read_from_a_damaged_file_can_be_written_and_read) {
    Reading original = {0};
    Buffer content = {0};
    Notes losses = {0};
    Error error;
    buffer_add(&content,
               "(;SZ[5]PB[a]RE[B+]AB[aa]AW[bb];B[cc]C[5 ms\nx](;W[dd]LB[ab:c];B[];AE[aa])(;W[ee]))");
    ck_assert(format_read(&content, "", &original, &error));
    Random random = {1};
    int readable = 0;
    for (int i = 0; i < 500; i++) {
        buffer_clear(&content);
        format_write((Format)(FORMAT_PSQ + i % FORMAT_NPY), original.collection.games, 1, &content, &losses);
        damage(&content, &random);
        Reading damaged = {0};
        Reading again = {0};
        if (format_read(&content, "", &damaged, &error)) {
            readable++;
            buffer_clear(&content);
            format_write(FORMAT_JSON, damaged.collection.games, damaged.collection.count, &content, &losses);
            ck_assert_msg(format_read(&content, "", &again, &error), "%s", error.text);
            ck_assert_int_eq(node_move_number(tree_end(again.collection.games)),
                             node_move_number(tree_end(damaged.collection.games)));
        }
        reading_free(&damaged);
        reading_free(&again);
    }
    ck_assert(readable > 100 && readable < 450);
    reading_free(&original);
    notes_free(&losses);
    buffer_free(&content);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("record readers",
                    (const TTest *[]){sgf_is_read_in_every_dialect,
                                      the_declared_encoding_is_used_and_none_is_guessed,
                                      psq_is_read_in_both_forms, moves_are_read_as_people_type_them,
                                      an_illegal_move_is_numbered_and_the_game_before_it_kept,
                                      what_is_no_record_is_refused_with_the_cause, the_limits_hold,
                                      boards_become_moves_passes_and_set_ups,
                                      whatever_is_read_from_a_damaged_file_can_be_written_and_read, NULL});
}
