// The opening rules against their texts, which are written out here as procedures with no table.
#include "engine/opening.h"
#include "engine/opening_names.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"

#include <stdlib.h>

enum { SIDE = 15, CENTRE = 7, A = SEAT_FIRST, B = SEAT_SECOND, ANYWHERE = 99 };

typedef struct {
    OpeningState state;
    Random random;
    int black; // the seat
    int stones;
    int grid[SIDE][SIDE]; // 0, or 1 + the colour
    bool offered[SIDE][SIDE];
    int symmetric_refusals;
} Table;

// Any action, fitting or not. Most points are central, so that shapes are often symmetric.
static OpeningAction draw(Table *table) {
    static const ActionKind words[] = {ACTION_SWAP, ACTION_KEEP, ACTION_ADD, ACTION_OFFER};
    Random *random = &table->random;
    int lot = random_below(random, 10);
    if (lot < 2) {
        return lot ? (OpeningAction){words[random_below(random, 4)], 0}
                   : (OpeningAction){ACTION_NUMBER, random_between(random, -1, MAX_OFFERS + 1)};
    }
    int reach = lot == 9 ? CENTRE + 1 : lot / 2;
    int x = CENTRE + random_between(random, -reach, reach);
    return (OpeningAction){ACTION_POINT, point_at(x, CENTRE + random_between(random, -reach, reach))};
}

static bool attempt(Table *table, int seat, OpeningAction action, bool legal) {
    OpeningState *state = &table->state;
    int before = state->action_count;
    if (opening_is_over(state) || (int)opening_actor(state) != seat ||
        (int)opening_seat(state, BLACK) != table->black || opening_act(state, action, NULL) != legal ||
        state->action_count != before + legal) {
        ck_abort_msg("%s: action %d, of kind %d", opening_rule_name(state->rule).text, before, action.kind);
    }
    return legal;
}

static bool is_empty_point(const Table *table, OpeningAction action) {
    int x = point_x(action.value);
    int y = point_y(action.value);
    return action.kind == ACTION_POINT && x >= 0 && x < SIDE && y >= 0 && y < SIDE && !table->grid[x][y];
}

static void put(Table *table, Point point) {
    ck_assert_int_eq(table->state.stones[table->stones], point);
    table->grid[point_x(point)][point_y(point)] = 1 + table->stones++ % 2;
}

static bool in_square(Point point, int side) {
    return side && abs(point_x(point) - CENTRE) <= side / 2 && abs(point_y(point) - CENTRE) <= side / 2;
}

static void place(Table *table, int seat, int inside, int outside) {
    OpeningAction action;
    do {
        action = draw(table);
    } while (!attempt(table, seat, action,
                      is_empty_point(table, action) && in_square(action.value, inside) &&
                          !in_square(action.value, outside)));
    put(table, action.value);
}

// Returns whether the seat took the third way, which is ACTION_KEEP if there is none.
static bool may_swap(Table *table, int seat, ActionKind third_way) {
    OpeningAction action;
    do {
        action = draw(table);
    } while (!attempt(table, seat, action,
                      action.kind == ACTION_SWAP || action.kind == ACTION_KEEP || action.kind == third_way));
    table->black ^= action.kind == ACTION_SWAP;
    return action.kind != ACTION_SWAP && action.kind != ACTION_KEEP;
}

static int name_number(Table *table, int seat, int most) {
    OpeningAction action;
    do {
        action = draw(table);
    } while (!attempt(table, seat, action,
                      action.kind == ACTION_NUMBER && action.value >= 1 && action.value <= most));
    return action.value;
}

// Quarter turns, after a reflection from 4 on.
static Point turn(int way, int x, int y) {
    x = way >= 4 ? SIDE - 1 - x : x;
    return way % 4 ? turn(way % 4 - 1, y, SIDE - 1 - x) : point_at(x, y);
}

static bool mirrors_an_offer(const Table *table, Point point) {
    for (int way = 0; way < 8; way++) {
        Point image = turn(way, point_x(point), point_y(point));
        bool same = table->offered[point_x(image)][point_y(image)];
        for (int i = 0; same && i < SIDE * SIDE; i++) {
            Point other = turn(way, i / SIDE, i % SIDE);
            same = table->grid[i / SIDE][i % SIDE] == table->grid[point_x(other)][point_y(other)];
        }
        if (same) {
            return true;
        }
    }
    return false;
}

static void offer(Table *table, int count) {
    OpeningAction action;
    while (count) {
        action = draw(table);
        bool empty = is_empty_point(table, action);
        if (attempt(table, table->black, action, empty && !mirrors_an_offer(table, action.value))) {
            table->offered[point_x(action.value)][point_y(action.value)] = true;
            count--;
        } else if (empty) {
            table->symmetric_refusals += !table->offered[point_x(action.value)][point_y(action.value)];
        }
    }
    do {
        action = draw(table);
    } while (!attempt(table, !table->black, action,
                      is_empty_point(table, action) &&
                          table->offered[point_x(action.value)][point_y(action.value)]));
    put(table, action.value);
}

static void play_taraguchi(Table *table) {
    for (int move = 1; move <= 5; move++) {
        int mover = move % 2 ? table->black : !table->black;
        place(table, mover, 2 * move - 1, 0);
        if (may_swap(table, !mover, move == 4 ? ACTION_OFFER : ACTION_KEEP)) {
            offer(table, 10);
            return;
        }
    }
}

static void play_by_the_text(Table *table, OpeningRule rule) {
    if (rule.kind == OPENING_PRO || rule.kind == OPENING_LONG_PRO) {
        place(table, A, 1, 0);
        place(table, B, ANYWHERE, 0);
        place(table, A, ANYWHERE, rule.kind == OPENING_PRO ? 5 : 7);
    } else if (rule.kind == OPENING_SWAP || rule.kind == OPENING_SWAP2) {
        for (int i = 0; i < 3; i++) {
            place(table, A, ANYWHERE, 0);
        }
        if (may_swap(table, B, rule.kind == OPENING_SWAP2 ? ACTION_ADD : ACTION_KEEP)) {
            place(table, B, ANYWHERE, 0);
            place(table, B, ANYWHERE, 0);
            may_swap(table, A, ACTION_KEEP);
        }
    } else if (rule.kind == OPENING_TARAGUCHI) {
        play_taraguchi(table);
    } else if (rule.kind != OPENING_FREE) {
        for (int side = 1; side <= 5; side += 2) {
            place(table, A, side, 0);
        }
        int count = rule.kind == OPENING_YAMAGUCHI ? name_number(table, A, MAX_OFFERS) : 2;
        may_swap(table, B, ACTION_KEEP);
        place(table, !table->black, ANYWHERE, 0);
        if (rule.kind == OPENING_SOOSORV) {
            count = name_number(table, !table->black, rule.offers);
            may_swap(table, table->black, ACTION_KEEP);
        }
        offer(table, count);
    }
}

static OpeningState started(const char *name) {
    OpeningRule rule;
    OpeningState state;
    Error error;
    ck_assert(opening_rule_parse(name, &rule, &error) && opening_start(&state, rule, SIDE, SIDE, &error));
    return state;
}

START_TEST(random_actions_are_judged_as_the_texts_say) {
    static const char *const names[] = {"free", "pro",       "long-pro",  "swap",      "swap2",
                                        "rif",  "yamaguchi", "soosorv-8", "soosorv-3", "taraguchi-10"};
    int symmetric_refusals = 0;
    for (int round = 0; round < 2000; round++) {
        Table table = {.state = started(names[round % 10]), .random = {(uint64_t)round}};
        ck_assert_str_eq(opening_rule_name(table.state.rule).text, names[round % 10]);
        play_by_the_text(&table, table.state.rule);
        ck_assert(opening_is_over(&table.state) && !opening_allows(&table.state, draw(&table)));
        ck_assert_int_eq(opening_seat(&table.state, BLACK), table.black);
        ck_assert_int_le(table.stones, opening_length(table.state.rule));
        symmetric_refusals += table.symmetric_refusals;
    }
    ck_assert_int_gt(symmetric_refusals, 20);
}
END_TEST

START_TEST(a_shape_off_the_centre_is_symmetric_only_in_the_wide_reading) {
    OpeningState state = started("rif");
    const Point moves[] = {point_named("h8"), point_named("h9"), point_named("h10"), point_named("i9")};
    PointList images;
    ck_assert(opening_follow(&state, moves, 4, 0, &(Error){""}));
    opening_list_images(&state, point_named("i8"), READING_WIDE, &images);
    ck_assert(images.count == 1 && images.points[0] == point_named("i10"));
    ck_assert(opening_act(&state, (OpeningAction){ACTION_POINT, point_named("i8")}, NULL));
    ck_assert(opening_act(&state, (OpeningAction){ACTION_POINT, point_named("i10")}, NULL));
}
END_TEST

START_TEST(rules_are_read_as_people_write_them) {
    ck_assert_int_eq(started("Soos\xC3\xB5rv-5").rule.offers, 5);
    ck_assert_int_eq(started("Soosorv").rule.offers, 8);
    ck_assert_int_eq(started("SWAP2").rule.kind, OPENING_SWAP2);
    static const char *const wrong[] = {"",      "soosorv-0", "soosorv-33", "soosorv--8", "taraguchi-7",
                                        "rif-2", "swap3"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        ck_assert(!opening_rule_parse(wrong[i], &(OpeningRule){0}, &(Error){""}));
    }
}
END_TEST

START_TEST(every_legal_start_is_one_of_26_in_any_orientation) {
    const NamedOpening *seen[26] = {0};
    int count = 0;
    for (int i = 0; i < 9 * 25; i++) {
        Point moves[] = {point_at(7, 7), point_at(6 + i % 3, 6 + i / 3 % 3),
                         point_at(5 + i / 9 % 5, 5 + i / 45)};
        const NamedOpening *opening = named_opening_find(moves, 3, SIDE, SIDE);
        ck_assert_int_eq(opening != NULL,
                         moves[0] != moves[1] && moves[0] != moves[2] && moves[1] != moves[2]);
        int known = 0;
        while (known < count && seen[known] != opening) {
            known++;
        }
        if (opening && known == count) {
            seen[count++] = opening;
        }
    }
    ck_assert_int_eq(count, 26);
    const Point zuisei[] = {point_named("h8"), point_named("g8"), point_named("j8")};
    ck_assert_str_eq(named_opening_find(zuisei, 3, SIDE, SIDE)->name, "Zuisei");
}
END_TEST

Suite *test_suite(void) {
    const TTest *tests[] = {random_actions_are_judged_as_the_texts_say,
                            a_shape_off_the_centre_is_symmetric_only_in_the_wide_reading,
                            rules_are_read_as_people_write_them,
                            every_legal_start_is_one_of_26_in_any_orientation, NULL};
    return suite_of("opening rules", tests);
}
