// The commands of the Yixin dialect. Its coordinates pass through unchanged: a board with rows and columns
// exchanged plays the same.
#include "eval/evaluator.h"
#include "player/multi_pv.h"
#include "protocol/dialogue.h"
#include "protocol/request.h"
#include "protocol/table_file.h"

#include <inttypes.h>

static bool on_show_info(Call *call) {
    Output *output = &call->brain->output;
    output->yixin = true;
    output_line(output, "MESSAGE INFO MAX_THREAD_NUM %d", MAX_THREADS);
    output_line(output, "MESSAGE INFO MAX_HASH_SIZE %d", MAX_HASH_BITS);
    return true;
}

static bool on_board(Call *call) {
    call->brain->position = call->stones;
    call->brain->fresh_set_up = true;
    return true;
}

static bool on_show_forbid(Call *call) {
    output_forbidden(&call->brain->output, brain_board(call->brain));
    return true;
}

// Analysis

static bool on_best(Call *call) {
    int64_t count = 0;
    if (!parse_numbers(call->text, &count, 1, 1, "a number of lines", &call->error)) {
        return false;
    }
    if (count < 1) {
        return error_set(&call->error, "the number of lines must be at least 1, not %" PRId64, count);
    }
    return request_lines(call->brain, count < MAX_LINES ? (int)count : MAX_LINES, call->arrival_us,
                         &call->error);
}

static bool on_defend(Call *call) {
    return request_defences(call->brain, call->arrival_us, &call->error);
}

static bool balance(Call *call, int stones) {
    int64_t score = 0;
    if (*call->text && !parse_numbers(call->text, &score, 1, 1, "a score", &call->error)) {
        return false;
    }
    score = score < -MAX_EVALUATION ? -MAX_EVALUATION : score > MAX_EVALUATION ? MAX_EVALUATION : score;
    return request_balance(call->brain, stones, (int)score, call->arrival_us, &call->error);
}

static bool on_balance_one(Call *call) {
    return balance(call, 1);
}

static bool on_balance_two(Call *call) {
    return balance(call, 2);
}

// Blocked moves

static bool add_point(Call *call, Point point) {
    if (call->points.count == MAX_STONES) {
        return error_set(&call->error, "a block lists at most %d points", MAX_STONES);
    }
    list_add(&call->points, point);
    return true;
}

bool yixin_read_point(Call *call) {
    int64_t xy[2];
    Point point = NO_POINT;
    return parse_numbers(call->text, xy, 2, 2, "x,y or DONE", &call->error) &&
           position_find_point(&call->stones, xy, &point, &call->error) && add_point(call, point);
}

// Yixin-Board's "blockpath except" names every point of its largest board, so a path may leave this one.
static bool read_path_point(Call *call) {
    int64_t xy[2];
    Point point = NO_POINT;
    return parse_numbers(call->text, xy, 2, 2, "x,y or DONE", &call->error) &&
           add_point(call, position_find_point(&call->stones, xy, &point, &call->error) ? point : NO_POINT);
}

static bool set_points(Call *call, bool blocked) {
    for (int i = 0; i < call->points.count; i++) {
        blocklist_set_point(&call->brain->blocklist, call->points.points[i], blocked);
    }
    return true;
}

static bool set_path(Call *call, bool blocked) {
    const PointList *path = &call->points;
    return !path->count || path->points[path->count - 1] == NO_POINT ||
           blocklist_set_path(&call->brain->blocklist, path, blocked) ||
           error_set(&call->error, "at most %d paths can be blocked", MAX_BLOCKED_PATHS);
}

static bool on_block(Call *call) {
    return set_points(call, true);
}

static bool on_block_undo(Call *call) {
    return set_points(call, false);
}

static bool on_path(Call *call) {
    return set_path(call, true);
}

static bool on_path_undo(Call *call) {
    return set_path(call, false);
}

static bool on_block_reset(Call *call) {
    blocklist_clear_points(&call->brain->blocklist);
    return true;
}

static bool on_path_reset(Call *call) {
    blocklist_clear_paths(&call->brain->blocklist);
    return true;
}

// The table

static bool on_hash_clear(Call *call) {
    player_new_game(call->brain->player);
    return true;
}

static bool has_table(Call *call, const TranspositionTable *table) {
    return (table && table->used) ||
           error_set(&call->error, "there is no table: nothing has been searched by alphabeta");
}

static bool on_hash_usage(Call *call) {
    enum { SAMPLED_SLOTS = 1 << 16 };
    const TranspositionTable *table = player_table(call->brain->player);
    int slots = table ? (int)table->used * BUCKET_SLOTS : 0;
    int sampled = min_int(slots, SAMPLED_SLOTS);
    int full = 0;
    for (int slot = 0; slot < sampled; slot++) {
        PackedEntry entry;
        full += tt_export(table, (size_t)slot, &entry);
    }
    output_line(&call->brain->output, "MESSAGE hash usage %.2f%% of %d KB",
                100.0 * full / max_int(sampled, 1), slots / (int)(1024 / sizeof(TtSlot)));
    return true;
}

bool yixin_may_open_files(Call *call) {
    return !call->brain->confined_nodes || error_set(&call->error, "a script cannot open files");
}

static bool report_positions(Call *call, const char *deed, uint64_t count) {
    output_line(&call->brain->output, "MESSAGE hash %s: %" PRIu64 " positions", deed, count);
    return true;
}

static bool on_hash_dump(Call *call) {
    const TranspositionTable *table = player_table(call->brain->player);
    uint64_t count = 0;
    return yixin_may_open_files(call) && has_table(call, table) &&
           table_file_save(table, player_table_identity(call->brain->player), call->text, &count,
                           &call->error) &&
           report_positions(call, "saved", count);
}

static bool on_hash_load(Call *call) {
    SearchLimits limits = brain_prepare(call->brain);
    player_reserve_table(call->brain->player, brain_board(call->brain), &limits);
    TranspositionTable *table = player_table(call->brain->player);
    uint64_t count = 0;
    bool foreign = false;
    bool loaded = yixin_may_open_files(call) && has_table(call, table) &&
                  table_file_load(table, player_table_identity(call->brain->player), call->text, &count,
                                  &foreign, &call->error) &&
                  report_positions(call, "loaded", count);
    if (loaded && foreign) {
        output_line(
            &call->brain->output,
            "MESSAGE the table is from another evaluation: its moves and proven results are kept, and no score");
    }
    return loaded;
}

const ProtocolCommand YIXIN_COMMANDS[] = {
    {"YXSHOWINFO", KEEPS_GAME, .run = on_show_info},
    {"YXBOARD", NEEDS_GAME | HAS_BLOCK, .run = on_board, .read = gomocup_read_stone},
    {"YXSHOWFORBID", NEEDS_GAME | KEEPS_GAME, .run = on_show_forbid},
    {"YXSTOP", .traits = FITS_IN_BLOCK}, // has done its work by waiting in the queue

    {"YXNBEST", NEEDS_GAME, .run = on_best},
    {"YXSEARCHDEFEND", NEEDS_GAME, .run = on_defend},
    {"YXBALANCEONE", NEEDS_GAME, .run = on_balance_one},
    {"YXBALANCETWO", NEEDS_GAME, .run = on_balance_two},

    {"YXBLOCK", NEEDS_GAME | HAS_BLOCK | KEEPS_GAME, .run = on_block, .read = yixin_read_point},
    {"YXBLOCKUNDO", NEEDS_GAME | HAS_BLOCK | KEEPS_GAME, .run = on_block_undo, .read = yixin_read_point},
    {"YXBLOCKRESET", KEEPS_GAME, .run = on_block_reset},
    {"YXBLOCKPATH", NEEDS_GAME | HAS_BLOCK | KEEPS_GAME, .run = on_path, .read = read_path_point},
    {"YXBLOCKPATHUNDO", NEEDS_GAME | HAS_BLOCK | KEEPS_GAME, .run = on_path_undo, .read = read_path_point},
    {"YXBLOCKPATHRESET", KEEPS_GAME, .run = on_path_reset},

    {"YXHASHCLEAR", 0, .run = on_hash_clear},
    {"YXSHOWHASHUSAGE", KEEPS_GAME, .run = on_hash_usage},
    {"YXHASHDUMP", HAS_FILE_NAME, .run = on_hash_dump},
    {"YXHASHLOAD", NEEDS_GAME | HAS_FILE_NAME, .run = on_hash_load},

    {"YXDBTOPOS", .traits = UNSUPPORTED | HAS_FILE_NAME},
    {"YXDBTOLIB", .traits = UNSUPPORTED | HAS_FILE_NAME},
    {"YXTXTTODB", .traits = UNSUPPORTED | HAS_FILE_NAME},
    {0},
};
