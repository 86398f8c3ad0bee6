#include "engine/opening.h"

#include "engine/notation.h"
#include "engine/symmetry.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
#define STONE(who, square) {STEP_STONE, who, .within = (square)}
#define STONE_OUTSIDE(who, square) {STEP_STONE, who, .outside = (square)}
#define SWAP(who, third_way) {STEP_SWAP, who, .branch = (third_way)}
#define DECLARE(who) {STEP_DECLARE, .actor = (who)}
#define OVER {STEP_OVER, .actor = EMPTY}
#define THREE_STONES STONE(BLACK, 0), STONE(BLACK, 0), STONE(BLACK, 0)
#define ONE_OF_THE_26 STONE(BLACK, 1), STONE(BLACK, 3), STONE(BLACK, 5)
#define OFFERS {STEP_OFFER, .actor = BLACK}, {STEP_CHOOSE, .actor = WHITE}, OVER
#define STEPS(...) ((const OpeningStep[]){__VA_ARGS__})

static const OpeningStep TWO_MORE_STONES[] = {STONE(WHITE, 0), STONE(WHITE, 0), SWAP(BLACK, NULL), OVER};
static const OpeningStep TEN_OFFERS[] = {OFFERS};

static const struct {
    const char *name;
    int offers;
    int least_side; // leaves room for the squares, and for the most offers
    const OpeningStep *steps;
} RULES[OPENING_KIND_COUNT] = {
    [OPENING_FREE] = {"free", 0, MIN_SIDE, STEPS(OVER)},
    [OPENING_PRO] = {"pro", 0, 7, STEPS(STONE(BLACK, 1), STONE(WHITE, 0), STONE_OUTSIDE(BLACK, 5), OVER)},
    [OPENING_LONG_PRO] = {"long-pro", 0, 9, STEPS(STONE(BLACK, 1), STONE(WHITE, 0), STONE_OUTSIDE(BLACK, 7), OVER)},
    [OPENING_SWAP] = {"swap", 0, MIN_SIDE, STEPS(THREE_STONES, SWAP(WHITE, NULL), OVER)},
    [OPENING_SWAP2] = {"swap2", 0, MIN_SIDE, STEPS(THREE_STONES, SWAP(WHITE, TWO_MORE_STONES), OVER)},
    [OPENING_RIF] = {"rif", 2, 13, STEPS(ONE_OF_THE_26, SWAP(WHITE, NULL), STONE(WHITE, 0), OFFERS)},
    [OPENING_YAMAGUCHI] = {"yamaguchi", MAX_OFFERS, 13,
        STEPS(ONE_OF_THE_26, DECLARE(BLACK), SWAP(WHITE, NULL), STONE(WHITE, 0), OFFERS)},
    [OPENING_SOOSORV] = {"soosorv", 8, 13,
        STEPS(ONE_OF_THE_26, SWAP(WHITE, NULL), STONE(WHITE, 0), DECLARE(WHITE), SWAP(BLACK, NULL), OFFERS)},
    [OPENING_TARAGUCHI] = {"taraguchi", 10, 13,
        STEPS(STONE(BLACK, 1), SWAP(WHITE, NULL), STONE(WHITE, 3), SWAP(BLACK, NULL), STONE(BLACK, 5), SWAP(WHITE, NULL),
              STONE(WHITE, 7), SWAP(BLACK, TEN_OFFERS), STONE(BLACK, 9), SWAP(WHITE, NULL), OVER)},
};
// clang-format on

static const char *const ACTION_WORDS[ACTION_NUMBER] = {
    [ACTION_SWAP] = "swap", [ACTION_KEEP] = "keep", [ACTION_ADD] = "add", [ACTION_OFFER] = "offer"};

OpeningWord opening_rule_name(OpeningRule rule) {
    OpeningWord name;
    if (rule.kind == OPENING_SOOSORV || rule.kind == OPENING_TARAGUCHI) {
        snprintf(name.text, sizeof name.text, "%s-%d", RULES[rule.kind].name, rule.offers);
    } else {
        snprintf(name.text, sizeof name.text, "%s", RULES[rule.kind].name);
    }
    return name;
}

bool opening_rule_parse(const char *text, OpeningRule *rule, Error *error) {
    static const char ESTONIAN[] = "soos\xC3\xB5rv";
    for (int kind = 0; kind < OPENING_KIND_COUNT; kind++) {
        bool is_soosorv = kind == OPENING_SOOSORV;
        const char *name = is_soosorv && text_begins_with(text, ESTONIAN) ? ESTONIAN : RULES[kind].name;
        if (!text_begins_with(text, name)) {
            continue;
        }
        const char *rest = text + strlen(name);
        int64_t offers = RULES[kind].offers;
        if (!*rest || (text_to_integer(rest + (*rest == '-'), &offers) && offers >= 1 &&
                       (is_soosorv ? offers <= MAX_OFFERS
                                   : offers == RULES[kind].offers && kind == OPENING_TARAGUCHI))) {
            *rule = (OpeningRule){(OpeningKind)kind, (int)offers};
            return true;
        }
    }
    return error_set(error, "'%.40s' is no opening rule: expected " OPENING_RULE_NAMES ", with N up to %d",
                     text, MAX_OFFERS);
}

int opening_least_side(OpeningRule rule) {
    return RULES[rule.kind].least_side;
}

int opening_length(OpeningRule rule) {
    const OpeningStep *step = RULES[rule.kind].steps;
    int stones = 0;
    for (; step->kind != STEP_OVER; step = step->branch ? step->branch : step + 1) {
        stones += step->kind == STEP_STONE || step->kind == STEP_CHOOSE;
    }
    return stones;
}

bool opening_start(OpeningState *state, OpeningRule rule, int width, int height, Error *error) {
    *state = (OpeningState){.rule = rule,
                            .width = width,
                            .height = height,
                            .step = RULES[rule.kind].steps,
                            .offers_due = rule.offers};
    int least = opening_least_side(rule);
    return (width >= least && height >= least) ||
           error_set(error, "the %s opening needs a board of at least %d x %d", opening_rule_name(rule).text,
                     least, least);
}

Point opening_centre(const OpeningState *state) {
    return point_at(state->width / 2, state->height / 2);
}

int opening_distance_from_centre(const OpeningState *state, Point point) {
    int across = abs(point_x(point) - point_x(opening_centre(state)));
    int along = abs(point_y(point) - point_y(opening_centre(state)));
    return across > along ? across : along;
}

static bool is_among(const int16_t *points, int count, Point point) {
    for (int i = 0; i < count; i++) {
        if (points[i] == point) {
            return true;
        }
    }
    return false;
}

// The image of a point under a symmetry and then a shift, or NO_POINT if that is off the board.
static Point image_of(const OpeningState *state, Symmetry symmetry, const int shift[2], Point point) {
    Point turned = symmetry_apply(symmetry, point, state->width, state->height);
    int x = point_x(turned) + shift[0];
    int y = point_y(turned) + shift[1];
    return x >= 0 && x < state->width && y >= 0 && y < state->height ? point_at(x, y) : NO_POINT;
}

// A map that keeps the stones keeps their centre of gravity, so no other shift can.
static void find_shift(const OpeningState *state, Symmetry symmetry, int shift[2]) {
    for (int i = 0; i < state->stone_count; i++) {
        Point turned = symmetry_apply(symmetry, state->stones[i], state->width, state->height);
        shift[0] += point_x(state->stones[i]) - point_x(turned);
        shift[1] += point_y(state->stones[i]) - point_y(turned);
    }
    if (state->stone_count) {
        shift[0] /= state->stone_count;
        shift[1] /= state->stone_count;
    }
}

static bool keeps_stones(const OpeningState *state, Symmetry symmetry, const int shift[2]) {
    for (int i = 0; i < state->stone_count; i++) {
        Point image = image_of(state, symmetry, shift, state->stones[i]);
        int same_colour = i % 2;
        while (same_colour < state->stone_count && state->stones[same_colour] != image) {
            same_colour += 2;
        }
        if (same_colour >= state->stone_count) {
            return false;
        }
    }
    return true;
}

void opening_list_images(const OpeningState *state, Point point, SymmetryReading reading, PointList *images) {
    int symmetries = reading == READING_WIDE ? SYMMETRY_COUNT : symmetry_count(state->width, state->height);
    images->count = 0;
    for (Symmetry symmetry = 1; symmetry < symmetries; symmetry++) {
        int shift[2] = {0, 0};
        if (reading == READING_WIDE) {
            find_shift(state, symmetry, shift);
        }
        Point image =
            keeps_stones(state, symmetry, shift) ? image_of(state, symmetry, shift, point) : NO_POINT;
        if (image != NO_POINT && image != point && !is_among(images->points, images->count, image)) {
            list_add(images, image);
        }
    }
}

static bool has_better_image(const OpeningState *state, Point point, const PointSet *excluded) {
    PointList images;
    opening_list_images(state, point, READING_WIDE, &images);
    for (int i = 0; i < images.count; i++) {
        Point image = images.points[i];
        int further = opening_distance_from_centre(state, point) - opening_distance_from_centre(state, image);
        if (!set_contains(excluded, image) && (further > 0 || (further == 0 && image > point))) {
            return true;
        }
    }
    return false;
}

void opening_exclude_images(const OpeningState *state, PointSet *excluded) {
    for (int i = 0; i < state->width * state->height; i++) {
        Point point = point_at(i % state->width, i / state->width);
        if (has_better_image(state, point, excluded)) {
            set_add(excluded, point);
        }
    }
}

static bool check_offer(const OpeningState *state, Point point, Error *error) {
    if (is_among(state->offers, state->offer_count, point)) {
        return error_set(error, "%s is already offered", point_name(point).text);
    }
    PointList images;
    opening_list_images(state, point, READING_NARROW, &images);
    for (int i = 0; i < images.count; i++) {
        if (is_among(state->offers, state->offer_count, images.points[i])) {
            return error_set(error, "%s is symmetric to the offer %s", point_name(point).text,
                             point_name(images.points[i]).text);
        }
    }
    return true;
}

static bool check_square(const OpeningState *state, Point point, Error *error) {
    const OpeningStep *step = state->step;
    int square = 2 * opening_distance_from_centre(state, point) + 1;
    int move = state->stone_count + 1;
    if (step->within == 1 && square > 1) {
        return error_set(error, "move %d must be the centre, %s", move,
                         point_name(opening_centre(state)).text);
    }
    if (step->within && square > step->within) {
        return error_set(error, "move %d must lie in the central %d x %d square", move, step->within,
                         step->within);
    }
    return square > step->outside || error_set(error, "move %d must lie outside the central %d x %d square",
                                               move, step->outside, step->outside);
}

static bool check_point(const OpeningState *state, Point point, Error *error) {
    if (point_x(point) < 0 || point_x(point) >= state->width || point_y(point) < 0 ||
        point_y(point) >= state->height) {
        return error_set(error, "expected a point of the board");
    }
    if (is_among(state->stones, state->stone_count, point)) {
        return error_set(error, "%s is occupied", point_name(point).text);
    }
    if (state->step->kind == STEP_CHOOSE) {
        return is_among(state->offers, state->offer_count, point) ||
               error_set(error, "%s is not among the offers", point_name(point).text);
    }
    return state->step->kind == STEP_OFFER ? check_offer(state, point, error)
                                           : check_square(state, point, error);
}

static bool check(const OpeningState *state, OpeningAction action, Error *error) {
    switch (state->step->kind) {
    case STEP_OVER:
        return error_set(error, "the opening is over");
    case STEP_SWAP:
        if (action.kind == ACTION_SWAP || action.kind == ACTION_KEEP) {
            return true;
        }
        return state->step->branch ? action.kind == opening_branch(state).kind ||
                                         error_set(error, "expected swap, keep or %s",
                                                   ACTION_WORDS[opening_branch(state).kind])
                                   : error_set(error, "expected swap or keep");
    case STEP_DECLARE:
        return (action.kind == ACTION_NUMBER && action.value >= 1 && action.value <= state->rule.offers) ||
               error_set(error, "expected a number of fifth moves from 1 to %d", state->rule.offers);
    default:
        return check_point(state, action.kind == ACTION_POINT ? action.value : NO_POINT, error);
    }
}

bool opening_allows(const OpeningState *state, OpeningAction action) {
    Error unused;
    return check(state, action, &unused);
}

bool opening_act(OpeningState *state, OpeningAction action, Error *error) {
    if (error ? !check(state, action, error) : !opening_allows(state, action)) {
        return false;
    }
    const OpeningStep *step = state->step;
    state->actions[state->action_count++] = action;
    state->step = action.kind == ACTION_ADD || action.kind == ACTION_OFFER ? step->branch : step + 1;
    if (action.kind == ACTION_SWAP) {
        state->swapped = !state->swapped;
    } else if (action.kind == ACTION_NUMBER) {
        state->offers_due = action.value;
    } else if (step->kind == STEP_OFFER) {
        state->offers[state->offer_count++] = (int16_t)action.value;
        state->step = state->offer_count < state->offers_due ? step : step + 1;
    } else if (action.kind == ACTION_POINT) {
        state->stones[state->stone_count++] = (int16_t)action.value;
    }
    return true;
}

void opening_rewind(OpeningState *state, int actions) {
    const OpeningState later = *state;
    opening_start(state, later.rule, later.width, later.height, &(Error){""});
    for (int i = 0; i < actions; i++) {
        opening_act(state, later.actions[i], NULL);
    }
}

bool opening_follow(OpeningState *state, const Point *moves, int count, int offers, Error *error) {
    while (state->stone_count < count) {
        const OpeningStep *step = state->step;
        OpeningAction action = {ACTION_POINT, moves[state->stone_count]};
        if (step->kind == STEP_SWAP) {
            // Taraguchi's fifth move leaves its square only as an offer. In Swap2, more moves may be the two
            // added.
            bool branches =
                step->branch && (step->branch->kind == STEP_STONE ||
                                 2 * opening_distance_from_centre(state, action.value) > step[1].within);
            action = branches ? opening_branch(state) : (OpeningAction){ACTION_KEEP, 0};
        } else if (step->kind == STEP_DECLARE && offers) {
            action = (OpeningAction){ACTION_NUMBER, offers};
        } else if (step->kind != STEP_STONE && step->kind != STEP_CHOOSE) {
            break;
        }
        if (!opening_act(state, action, error)) {
            return false;
        }
    }
    return true;
}

OpeningWord opening_action_name(OpeningAction action) {
    OpeningWord name;
    if (action.kind == ACTION_NUMBER) {
        snprintf(name.text, sizeof name.text, "%d", action.value);
    } else if (action.kind == ACTION_POINT) {
        snprintf(name.text, sizeof name.text, "%s", point_name(action.value).text);
    } else {
        snprintf(name.text, sizeof name.text, "%s", ACTION_WORDS[action.kind]);
    }
    return name;
}

bool opening_action_parse(const char *text, OpeningAction *action) {
    for (int kind = ACTION_SWAP; kind < ACTION_NUMBER; kind++) {
        if (text_equals(text, ACTION_WORDS[kind])) {
            *action = (OpeningAction){(ActionKind)kind, 0};
            return true;
        }
    }
    int64_t number = 0;
    if (text_to_integer(text, &number)) {
        *action = (OpeningAction){ACTION_NUMBER, number > 0 && number <= MAX_OFFERS ? (int)number : 0};
        return true;
    }
    *action = (OpeningAction){ACTION_POINT, NO_POINT};
    return notation_read_point(&text, &action->value) && !*text;
}

ActionList opening_list_actions(const OpeningState *state) {
    ActionList list = {""};
    for (int i = 0; i < state->action_count; i++) {
        size_t length = strlen(list.text);
        snprintf(list.text + length, sizeof list.text - length, "%s%s", i ? " " : "",
                 opening_action_name(state->actions[i]).text);
    }
    return list;
}
