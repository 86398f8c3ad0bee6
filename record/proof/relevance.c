#include "record/proof/relevance.h"

enum { HALF_WINDOW = 2 };

// Loops over rows stop here: the rest are walls, and empty in every set.
static int end_row(const ProofBoard *board) {
    return BORDER + board->height;
}

// Which points of a row have a member of the set `distance` steps on.
static inline uint32_t row_along(const PointSet *set, int row, int direction, int distance) {
    static const int across[DIRECTION_COUNT] = {1, 0, 1, 1};
    static const int up[DIRECTION_COUNT] = {0, 1, 1, -1};
    uint32_t bits = set->rows[row + distance * up[direction]];
    return distance < 0 ? bits << -distance * across[direction] : bits >> distance * across[direction];
}

// The windows that hold one of the set's points; or, for a set of windows, all their points.
static PointSet spread(const PointSet *set, const ProofBoard *board, int direction) {
    PointSet wide = {0};
    for (int row = BORDER, end = end_row(board); row < end; row++) {
        uint32_t bits = 0;
        for (int distance = -HALF_WINDOW; distance <= HALF_WINDOW; distance++) {
            bits |= row_along(set, row, direction, distance);
        }
        wide.rows[row] = bits;
    }
    return wide;
}

void proof_board_start(ProofBoard *board, Rule rule, int width, int height, Colour attacker) {
    *board =
        (ProofBoard){.width = width, .height = height, .attacker = attacker, .defender = opponent(attacker)};
    grid_clear(&board->grid, rule, width, height);
    for (int row = BORDER; row < end_row(board); row++) {
        board->points.rows[row] = ((1U << width) - 1) << BORDER;
    }
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        for (int row = BORDER; row < end_row(board); row++) {
            board->windows[direction].rows[row] = row_along(&board->points, row, direction, -HALF_WINDOW) &
                                                  row_along(&board->points, row, direction, HALF_WINDOW);
        }
    }
}

void proof_board_set(ProofBoard *board, Point point, Colour content) {
    if (point == PASS) {
        return;
    }
    set_remove(&board->stones[BLACK], point);
    set_remove(&board->stones[WHITE], point);
    board->grid.at[point] = content;
    if (content != EMPTY) {
        set_add(&board->stones[content], point);
    }
}

// In Renju a white stone may lift a foul that White's win relies on.
bool proof_board_is_monotonic(const ProofBoard *board) {
    return rule_row_wins(board->grid.rule, board->attacker, 6, false) &&
           !rule_has_fouls(board->grid.rule, board->defender);
}

static PointSet empty_points(const ProofBoard *board) {
    PointSet empty = board->points;
    set_subtract(&empty, &board->stones[BLACK]);
    set_subtract(&empty, &board->stones[WHITE]);
    return empty;
}

// These points must stay exactly as they are.
static void freeze(Relevance *zone, const ProofBoard *board, const PointSet *points) {
    PointSet empty = empty_points(board);
    for (int row = BORDER; row < end_row(board); row++) {
        zone->barred.rows[row] |= points->rows[row] & empty.rows[row];
        zone->needed.rows[row] |= points->rows[row] & board->stones[board->defender].rows[row];
    }
}

void relevance_of_five(Relevance *zone, const ProofBoard *board, Point five) {
    *zone = (Relevance){.plies = 1};
    set_add(&zone->barred, five);
    if (rule_row_wins(board->grid.rule, board->attacker, 5, true)) {
        return;
    }
    // In caro it must not become enclosed.
    int step = grid_winning_step(&board->grid, five, board->attacker);
    for (int sign = -1; sign <= 1; sign += 2) {
        Point end = grid_row_end(&board->grid, five, sign * step, board->attacker);
        if (board->grid.at[end] == EMPTY) {
            set_add(&zone->barred, end);
        }
    }
}

void relevance_add_attack(Relevance *zone, ProofBoard *board, Point move) {
    zone->plies++;
    set_add(&zone->barred, move);
    if (rule_has_fouls(board->grid.rule, board->attacker) && !grid_allows_black_anyhow(&board->grid, move)) {
        PointSet grounds = {0};
        grid_add_foul_grounds(&board->grid, move, &grounds);
        freeze(zone, board, &grounds);
    }
}

// Whether the defender could fill the window and still not win by it.
static bool is_void(Relevance *zone, const ProofBoard *board, Point centre, int step) {
    const Grid *grid = &board->grid;
    Point ends[2] = {centre - (HALF_WINDOW + 1) * step, centre + (HALF_WINDOW + 1) * step};
    for (int i = 0; i < 2; i++) {
        if (grid->at[ends[i]] == board->defender && !rule_row_wins(grid->rule, board->defender, 6, false)) {
            set_add(&zone->needed, ends[i]);
            return true;
        }
    }
    return grid->at[ends[0]] == board->attacker && grid->at[ends[1]] == board->attacker &&
           !rule_row_wins(grid->rule, board->defender, 5, true);
}

// The defender must not be able to make five: a window that is open to it may hold three stones at most.
static Point limit_windows(Relevance *zone, const ProofBoard *board, int direction) {
    PointSet blocked = spread(&board->stones[board->attacker], board, direction);
    PointSet fours = {0};
    for (int row = BORDER, end = end_row(board); row < end; row++) {
        // [n]: the open windows with n stones or more
        uint32_t filled[ROOM_LEVELS + 1] = {board->windows[direction].rows[row] & ~blocked.rows[row]};
        for (int distance = -HALF_WINDOW; distance <= HALF_WINDOW; distance++) {
            uint32_t stones = row_along(&board->stones[board->defender], row, direction, distance);
            for (int count = ROOM_LEVELS; count > 0; count--) {
                filled[count] |= filled[count - 1] & stones;
            }
        }
        fours.rows[row] = filled[ROOM_LEVELS];
        for (int room = 0; room < ROOM_LEVELS; room++) {
            zone->tight[room][direction].rows[row] = filled[ROOM_LEVELS - 1 - room] & ~filled[ROOM_LEVELS];
        }
    }
    int step = direction_step(direction);
    for (Point centre = NO_POINT; (centre = set_next(&fours, centre));) {
        if (!is_void(zone, board, centre, step)) {
            return grid_row_end(&board->grid, centre - (HALF_WINDOW + 1) * step, step, board->defender);
        }
    }
    return NO_POINT;
}

Point relevance_start_defence(Relevance *zone, const ProofBoard *board, PointSet *open) {
    *zone = (Relevance){0};
    *open = empty_points(board);
    set_add(open, PASS);
    Point five = NO_POINT;
    for (int direction = 0; direction < DIRECTION_COUNT && five == NO_POINT; direction++) {
        five = limit_windows(zone, board, direction);
    }
    return five;
}

// Any other move is, to the branch, one stone more and one less.
PointSet relevance_cover(const Relevance *branch, const ProofBoard *board, Point move) {
    PointSet cover = {0};
    if (!set_contains(&branch->needed, move)) {
        cover = empty_points(board);
        set_add(&cover, PASS);
        set_subtract(&cover, &branch->barred);
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            PointSet full = spread(&branch->tight[0][direction], board, direction);
            set_subtract(&cover, &full);
        }
    }
    set_add(&cover, move);
    return cover;
}

// The branch that covers PASS also covers a move on the point of a missing stone, which is no extra stone.
void relevance_add_branch(Relevance *zone, const ProofBoard *board, const Relevance *branch, Point move,
                          PointSet *open) {
    PointSet cover = relevance_cover(branch, board, move);
    PointSet extra = *open;
    set_subtract(open, &cover);
    set_subtract(&extra, open);
    set_remove(&extra, move);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        // These windows must keep room for the move itself.
        PointSet entered = spread(&extra, board, direction);
        for (int room = 0; room < ROOM_LEVELS; room++) {
            const PointSet *tight = &branch->tight[room][direction];
            const PointSet *looser = room + 1 < ROOM_LEVELS ? &branch->tight[room + 1][direction] : tight;
            for (int row = BORDER, end = end_row(board); row < end; row++) {
                zone->tight[room][direction].rows[row] |=
                    tight->rows[row] | (looser->rows[row] & entered.rows[row]);
            }
        }
    }
    set_unite(&zone->barred, &branch->barred);
    set_unite(&zone->needed, &branch->needed);
    set_remove(&zone->needed, move);
    zone->plies = branch->plies >= zone->plies ? branch->plies + 1 : zone->plies;
}

void relevance_add_fouls(Relevance *zone, ProofBoard *board, PointSet *open) {
    if (!rule_has_fouls(board->grid.rule, board->defender)) {
        return;
    }
    for (Point move = PASS; (move = set_next(open, move));) {
        if (!grid_allows(&board->grid, move, board->defender)) {
            PointSet grounds = {0};
            grid_add_foul_grounds(&board->grid, move, &grounds);
            freeze(zone, board, &grounds);
            set_remove(open, move);
        }
    }
}

PointSet set_image(const PointSet *set, const ProofBoard *board, Symmetry symmetry) {
    if (!symmetry) {
        return *set;
    }
    PointSet image = {0};
    Point origin = symmetry_apply(symmetry, point_at(0, 0), board->width, board->height);
    int across = symmetry_apply(symmetry, point_at(1, 0), board->width, board->height) - origin;
    int up = symmetry_apply(symmetry, point_at(0, 1), board->width, board->height) - origin;
    for (int y = 0; y < board->height; y++) {
        for (uint32_t bits = set->rows[BORDER + y] >> BORDER; bits; bits &= bits - 1) {
            set_add(&image, origin + __builtin_ctz(bits) * across + y * up);
        }
    }
    return image;
}

static int direction_image(int direction, Symmetry symmetry) {
    bool mirrored = (symmetry ^ symmetry >> 1) & 1;
    return direction ^ (direction < 2 ? symmetry_swaps_axes(symmetry) : mirrored);
}

// False if a window has no room for the stone.
static bool add_extra_stone(Relevance *zone, Point stone) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        for (int distance = -HALF_WINDOW; distance <= HALF_WINDOW; distance++) {
            Point window = stone + distance * direction_step(direction);
            if (set_contains(&zone->tight[0][direction], window)) {
                return false;
            }
            for (int room = 0; room + 1 < ROOM_LEVELS; room++) {
                if (set_contains(&zone->tight[room + 1][direction], window)) {
                    set_add(&zone->tight[room][direction], window);
                }
            }
        }
    }
    return !set_contains(&zone->barred, stone);
}

bool relevance_from_lemma(Relevance *zone, const ProofBoard *board, const Lemma *lemma, Symmetry symmetry) {
    const PointSet *attackers = &board->stones[board->attacker];
    PointSet own = set_image(&lemma->stones[board->attacker], board, symmetry);
    zone->needed = set_image(&lemma->zone.needed, board, symmetry);
    if (!set_includes(attackers, &own) ||
        (!proof_board_is_monotonic(board) && !set_includes(&own, attackers)) ||
        !set_includes(&board->stones[board->defender], &zone->needed)) {
        return false;
    }
    zone->plies = lemma->zone.plies < 2 * MAX_STONES ? lemma->zone.plies : 2 * MAX_STONES;
    zone->barred = set_image(&lemma->zone.barred, board, symmetry);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int image = direction_image(direction, symmetry);
        PointSet blocked = spread(attackers, board, image);
        for (int room = 0; room < ROOM_LEVELS; room++) {
            zone->tight[room][image] = set_image(&lemma->zone.tight[room][direction], board, symmetry);
            set_subtract(&zone->tight[room][image], &blocked);
        }
    }
    PointSet extra = board->stones[board->defender];
    PointSet foreseen = set_image(&lemma->stones[board->defender], board, symmetry);
    set_subtract(&extra, &foreseen);
    for (Point stone = NO_POINT; (stone = set_next(&extra, stone));) {
        if (!add_extra_stone(zone, stone)) {
            return false;
        }
    }
    return true;
}
