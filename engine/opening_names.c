#include "engine/opening_names.h"

#include "engine/symmetry.h"

#include <stddef.h>

static const NamedOpening OPENINGS[] = {
    {"D1", "Kansei", {0, 2}},      {"D2", "Keigetsu", {1, 2}},  {"D3", "Sosei", {2, 2}},
    {"D4", "Kagetsu", {1, 1}},     {"D5", "Zangetsu", {2, 1}},  {"D6", "Ugetsu", {1, 0}},
    {"D7", "Kinsei", {2, 0}},      {"D8", "Shogetsu", {0, -1}}, {"D9", "Kyugetsu", {1, -1}},
    {"D10", "Shingetsu", {2, -1}}, {"D11", "Zuisei", {0, -2}},  {"D12", "Sangetsu", {1, -2}},
    {"D13", "Yusei", {2, -2}},     {"I1", "Chosei", {2, 2}},    {"I2", "Kyogetsu", {2, 1}},
    {"I3", "Kosei", {2, 0}},       {"I4", "Suigetsu", {2, -1}}, {"I5", "Ryusei", {2, -2}},
    {"I6", "Ungetsu", {1, 0}},     {"I7", "Hogetsu", {1, -1}},  {"I8", "Rangetsu", {1, -2}},
    {"I9", "Gingetsu", {0, -1}},   {"I10", "Myojo", {0, -2}},   {"I11", "Shagetsu", {-1, -1}},
    {"I12", "Meigetsu", {-1, -2}}, {"I13", "Suisei", {-2, -2}},
};

// The point at that offset from the centre, after a symmetry about the centre.
static Point turned(Point centre, Symmetry symmetry, int x, int y) {
    enum { SIDE = 5, MIDDLE = SIDE / 2 };
    return centre + symmetry_apply(symmetry, point_at(MIDDLE + x, MIDDLE + y), SIDE, SIDE) -
           point_at(MIDDLE, MIDDLE);
}

const NamedOpening *named_opening_find(const Point *moves, int count, int width, int height) {
    Point centre = point_at(width / 2, height / 2);
    for (size_t i = 0; count >= 3 && moves[0] == centre && i < sizeof OPENINGS / sizeof *OPENINGS; i++) {
        const NamedOpening *opening = &OPENINGS[i];
        for (Symmetry symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
            if (moves[1] == turned(centre, symmetry, opening->code[0] == 'I', 1) &&
                moves[2] == turned(centre, symmetry, opening->third[0], opening->third[1])) {
                return opening;
            }
        }
    }
    return NULL;
}
