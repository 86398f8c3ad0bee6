#include "record/formats/psq.h"

#include "record/formats/plain_line.h"

// With its separators, a name such as "1,2,3" would be read as one more move.
static void add_name(const char *name, Buffer *out) {
    for (; *name; name++) {
        buffer_add_char(out, *name == ',' || *name == ';' || (unsigned char)*name < ' ' ? ' ' : *name);
    }
    buffer_add(out, "\r\n");
}

// Returns the length of the opening, which shows in the file only as the moves that took 0 ms.
static int add_moves(const PlainLine *line, Buffer *out) {
    int opening = 0;
    while (opening < line->count && line->moves[opening].time_ms == NO_TIME) {
        opening++;
    }
    for (int i = 0; i < line->count; i++) {
        int least = i == opening;
        buffer_add_integer(out, point_x(line->moves[i].point) + 1);
        buffer_add_char(out, ',');
        buffer_add_integer(out, point_y(line->moves[i].point) + 1);
        buffer_add_char(out, ',');
        buffer_add_integer(out, line->moves[i].time_ms > least ? line->moves[i].time_ms : least);
        buffer_add(out, "\r\n");
    }
    return opening;
}

// The tournament's name is the only place for the rule.
static const char *tournament(const GameTree *tree) {
    const char *event = node_text(tree->root, "EV");
    Rule rule = RULE_FREESTYLE;
    bool agrees = rule_from_title(event, &rule) ? tree->rule_known && rule == tree->rule : !tree->rule_known;
    return agrees ? event : tree->rule_known ? rule_name(tree->rule) : "";
}

void psq_write_tree(const GameTree *tree, Buffer *out) {
    PlainLine line;
    plain_line_from_tree(&line, tree, false);
    buffer_print(out, "Piskvorky %dx%d, 11:11, 0\r\n", tree->width, tree->height);
    int opening = add_moves(&line, out);
    add_name(node_text(tree->root, "PB"), out);
    add_name(node_text(tree->root, "PW"), out);
    buffer_add(out, "-1\r\n");
    Result result = tree_result(tree);
    if (result != RESULT_UNKNOWN) {
        // 0 for a draw, 1 if the winner moved first after the opening, else 2.
        int code = result == RESULT_DRAW ? 0 : result == result_win_for((Colour)(opening % 2)) ? 1 : 2;
        buffer_print(out, "%d,", code);
        add_name(tournament(tree), out);
    }
}

void psq_write(const Record *record, Buffer *out) {
    GameTree tree = tree_from_record(record, NULL);
    psq_write_tree(&tree, out);
    tree_free(&tree);
}
