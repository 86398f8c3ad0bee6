#include "tools/solve/answer.h"

#include "base/heap.h"
#include "engine/notation.h"
#include "record/escape.h"
#include "study/wording.h"
#include "tools/position/screen.h"

#include <stdlib.h>

// How a move fares, when every move is asked about. The rest are of no interest.
typedef enum { GROUP_WINS, GROUP_DEFENCES, GROUP_FOURS, GROUP_UNDECIDED, GROUP_REST } Group;

static const char *const GROUP_NAMES[GROUP_REST] = {"wins", "defences", "fours", "undecided"};

const char *outcome_name(ProofOutcome outcome) {
    return outcome == PROOF_WON ? "win" : outcome == PROOF_NONE ? "none" : "unknown";
}

static Group group_of(const MoveOutcome *fate, const Question *question, const Board *board) {
    if (fate->outcome == PROOF_UNKNOWN) {
        return GROUP_UNDECIDED;
    }
    if (question->all) {
        return fate->outcome == PROOF_WON ? GROUP_WINS : GROUP_REST;
    }
    // A four ends a VCF only in that the block is no four: the threat may well be back a move later.
    bool delays = question->kind == PROOF_VCF && board_threatens(board, fate->move, board->side, THREAT_FOUR);
    return fate->outcome == PROOF_WON ? GROUP_REST : delays ? GROUP_FOURS : GROUP_DEFENCES;
}

static bool shows_group(const Answer *answer, const Question *question, Group group) {
    return answer->proof.outcome == PROOF_WON &&
           (question->all ? group == GROUP_WINS || group == GROUP_UNDECIDED
                          : question->defences && group != GROUP_WINS);
}

// Returns how many moves it added.
static int add_group(Buffer *out, const Answer *answer, const Question *question, const Board *board,
                     Group group) {
    int count = 0;
    for (const MoveOutcome *fate = answer->outcomes; fate < answer->outcomes + answer->outcome_count;
         fate++) {
        if (group_of(fate, question, board) == group) {
            buffer_print(out, "%s%s", count++ ? " " : "", point_name(fate->move).text);
            if (group == GROUP_WINS) {
                buffer_print(out, "(%d)", fate->plies);
            }
        }
    }
    return count;
}

static void add_verdict(Buffer *out, const Answer *answer, const Question *question) {
    const Proof *proof = &answer->proof;
    const char *kind = question->kind == PROOF_VCF ? "VCF" : "VCT";
    const char *side = side_name(answer->attacker);
    buffer_add(out, outcome_name(proof->outcome));
    if (proof->outcome == PROOF_WON) {
        buffer_print(out, " for %s by %s in %d %s", side, kind, proof->plies,
                     proof->plies == 1 ? "ply" : "plies");
        buffer_add(out, !question->shortest   ? ""
                        : answer->is_shortest ? ", the shortest"
                                              : ", the shortest found");
    } else {
        buffer_print(out,
                     proof->outcome == PROOF_NONE ? " for %s: there is no %s"
                                                  : " for %s: no %s found within the limits",
                     side, kind);
    }
    if (question->defences) {
        buffer_print(out, ", if %s passes", side_name(opponent(answer->attacker)));
    }
    buffer_add_char(out, '\n');
}

// The line is numbered from 1. Defences are shown in its place.
static void print_diagram(const Answer *answer, const Question *question, const Board *board) {
    Diagram *diagram = heap_allocate(1, sizeof *diagram);
    diagram_from_board(diagram, board);
    diagram->numbered = true;
    diagram->last = NO_POINT;
    for (Point point = 0; point < POINT_COUNT; point++) {
        diagram->spots[point].number = 0;
    }
    const PointList *line = &answer->proof.line;
    for (int i = 0; i < line->count && !question->defences; i++) {
        diagram->spots[line->points[i]] =
            (Spot){.stone = (Colour)(answer->attacker ^ i % 2), .number = i + 1};
    }
    for (const MoveOutcome *fate = answer->outcomes; fate < answer->outcomes + answer->outcome_count;
         fate++) {
        if (question->defences && group_of(fate, question, board) == GROUP_DEFENCES) {
            diagram->spots[fate->move].mark = MARK_CIRCLE;
        }
    }
    screen_print_diagram(diagram);
    free(diagram);
}

void answer_print(const Answer *answer, const Question *question, const Board *board) {
    Buffer text = {0};
    Buffer moves = {0};
    add_verdict(&text, answer, question);
    if (answer->proof.outcome == PROOF_WON) {
        buffer_add(&text, "line: ");
        words_add_points(&text, answer->proof.line.points, answer->proof.line.count, MAX_STONES);
        buffer_add_char(&text, '\n');
    }
    for (Group group = 0; group < GROUP_REST; group++) {
        buffer_clear(&moves);
        if (shows_group(answer, question, group) &&
            (add_group(&moves, answer, question, board, group) || group == GROUP_DEFENCES)) {
            buffer_print(&text, "%s: %s\n", GROUP_NAMES[group], moves.length ? moves.bytes : "none proven");
        }
    }
    printf("%s\n", buffer_text(&text));
    print_diagram(answer, question, board);
    printf("\nrule: %s%s\n", rule_name(board->rule), answer->rule_assumed ? " (assumed)" : "");
    printf("nodes: %.0f\ntime: %.2f ms\n", (double)answer->nodes, (double)answer->elapsed_us / 1000);
    buffer_free(&moves);
    buffer_free(&text);
}

void answer_write_row(const Answer *answer, const Question *question, const Board *board, const char *id,
                      Buffer *out) {
    buffer_print(out, "%s\t", outcome_name(answer->proof.outcome));
    escape_line(id, out);
    buffer_print(out, "\t%d\t%.0f\t%.2f\t", answer->proof.plies, (double)answer->nodes,
                 (double)answer->elapsed_us / 1000);
    words_add_points(out, answer->proof.line.points, answer->proof.line.count, MAX_STONES);
    for (Group group = 0; group < GROUP_REST; group++) {
        if (shows_group(answer, question, group)) {
            buffer_print(out, "\t%s: ", GROUP_NAMES[group]);
            add_group(out, answer, question, board, group);
        }
    }
    buffer_add_char(out, '\n');
}

static void write_group(JsonWriter *writer, const Answer *answer, const Question *question,
                        const Board *board, Group group) {
    json_begin_array(writer, GROUP_NAMES[group]);
    for (const MoveOutcome *fate = answer->outcomes; fate < answer->outcomes + answer->outcome_count;
         fate++) {
        if (group_of(fate, question, board) != group) {
            continue;
        }
        if (group == GROUP_WINS) {
            json_begin_object(writer, NULL);
            json_write_point(writer, "move", fate->move);
            json_write_integer(writer, "plies", fate->plies);
            json_end_object(writer);
        } else {
            json_write_point(writer, NULL, fate->move);
        }
    }
    json_end_array(writer);
}

void answer_write_json(const Answer *answer, const Question *question, const Board *board, const char *id,
                       Buffer *out) {
    JsonWriter writer = {.out = out};
    const Proof *proof = &answer->proof;
    json_begin_study(&writer, "sente-solve", board);
    if (id) {
        json_write_string(&writer, "id", id);
    }
    json_write_boolean(&writer, "rule_assumed", answer->rule_assumed);
    json_write_string(&writer, "result", outcome_name(proof->outcome));
    json_write_string(&writer, "kind", question->kind == PROOF_VCF ? "vcf" : "vct");
    json_write_side(&writer, "attacker", answer->attacker);
    if (proof->outcome == PROOF_WON) {
        json_write_integer(&writer, "plies", proof->plies);
        json_write_boolean(&writer, "shortest", answer->is_shortest);
    }
    json_write_points(&writer, "line", proof->line.points, proof->line.count);
    for (Group group = 0; group < GROUP_REST; group++) {
        if (shows_group(answer, question, group)) {
            write_group(&writer, answer, question, board, group);
        }
    }
    json_write_integer(&writer, "nodes", (int64_t)answer->nodes);
    json_write_real(&writer, "time_ms", (double)answer->elapsed_us / 1000);
    json_end_object(&writer);
    buffer_add_char(out, '\n');
}
