// A review knows its notes again by their wording, which survives any program that keeps comments.
#include "study/review_record.h"

#include "study/review_report.h"
#include "study/wording.h"

#include <string.h>

// Patterns for whole lines: # is a number, @ a side, $ a point and * any ending.
static const char *const SCORES[] = {"@: #%", "@: win in #", "@: loss in #", "@: given", NULL};
static const char *const FAULTS[] = {"@: #%; *", "@: win in #; *", "@: loss in #; *", NULL};
static const char *const BETTER[] = {"Better was $ (#%): *", "Better was $ (win in #): *",
                                     "Better was $ (loss in #): *", NULL};
static const char *const DECISIONS[] = {"By the opening rule, @ *", NULL};
static const char *const FAULTED_STONES[] = {"By the opening rule, @ plays $: #%; *",
                                             "By the opening rule, @ chooses $: #%; *", NULL};
static const char *const SUMMARIES[] = {"The game is drawn.",
                                        "The game ends undecided, with Black at #%.",
                                        "@ won. @'s losing move was #. $.*",
                                        "@ won. @ had next to no chance *",
                                        "@ has a forced win at the end. @*",
                                        NULL};
static const char *const GIVEN[] = {"opening", "opening move", NULL};

static size_t span_of(char symbol, const char *text) {
    static const char digits[] = "0123456789";
    switch (symbol) {
    case '#':
        return strspn(text, digits);
    case '@':
        return strncmp(text, "Black", 5) == 0 || strncmp(text, "White", 5) == 0 ? 5 : 0;
    case '$':
        return strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789");
    default:
        return *text == symbol;
    }
}

static bool matches(const char *line, const char *pattern) {
    for (; *pattern && *pattern != '*'; pattern++) {
        size_t span = span_of(*pattern, line);
        if (span == 0) {
            return false;
        }
        line += span;
    }
    return *pattern == '*' || *line == '\n' || !*line;
}

static bool is_among(const char *line, const char *const *patterns) {
    while (*patterns && !matches(line, *patterns)) {
        patterns++;
    }
    return *patterns != NULL;
}

int review_opening_length(const MovePath *move_path) {
    int marked = 0;
    while (marked < move_path->length && is_among(node_text(move_path->nodes[marked], "C"), GIVEN)) {
        marked++;
    }
    int untimed = 0;
    while (untimed < move_path->length && move_path->nodes[untimed]->time_ms == NO_TIME) {
        untimed++;
    }
    return marked == 0 && untimed < move_path->length ? untimed : marked;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static void erase_comment(Node *node, bool is_start) {
    Buffer kept = {0};
    for (const char *line = node_text(node, "C"); *line; line = next_line(line)) {
        if (is_among(line, FAULTS) && is_among(next_line(line), BETTER) && !is_start) {
            line = next_line(line);
            node_set_text(node, "BM", NULL);
        } else if (is_among(line, FAULTED_STONES)) {
            node_set_text(node, "BM", NULL);
        } else if (!is_among(line, is_start ? SUMMARIES : SCORES) && !is_among(line, DECISIONS)) {
            buffer_add(&kept, kept.length > 0 ? "\n" : "");
            buffer_add_bytes(&kept, line, strcspn(line, "\n"));
        }
    }
    node_set_text(node, "C", buffer_text(&kept));
    buffer_free(&kept);
}

// The child with the next move of a listed line, or NULL.
static Node *follow(const Node *node, const char **moves) {
    Point move = PASS;
    *moves += strspn(*moves, " ");
    if (strncmp(*moves, "pass", 4) == 0) {
        *moves += 4;
    } else if (!notation_read_point(moves, &move)) {
        return NULL;
    }
    return node_find_child(node, move);
}

// The variation that a "Better was" line stands for goes, from its end back to where someone has added to it.
static void erase_variation(Node *played, const char *line) {
    Buffer listed = {0};
    buffer_add_bytes(&listed, line, strcspn(line, "\n"));
    const char *moves = strchr(listed.bytes, ':') + 1;
    Node *node = follow(played->parent, &moves);
    if (node && node != played && is_among(node_text(node, "C"), SCORES)) {
        erase_comment(node, false);
        for (Node *next = follow(node, &moves); next; next = follow(node, &moves)) {
            node = next;
        }
        while (node != played->parent && !node->first_child && !node->properties) {
            Node *parent = node->parent;
            node_delete(node);
            node = parent;
        }
    }
    buffer_free(&listed);
}

void review_erase(const MovePath *move_path) {
    erase_comment(move_path->start, true);
    for (int index = 0; index < move_path->length; index++) {
        Node *node = move_path->nodes[index];
        for (const char *line = node_text(node, "C"); *line; line = next_line(line)) {
            if (is_among(line, BETTER)) {
                erase_variation(node, line);
            }
        }
        erase_comment(node, false);
    }
}

// It has the moves that the comment lists. A move that the record already has is left as it is.
static void add_variation(Node *node, Colour side, const SearchResult *line, Buffer *text) {
    if (node_find_child(node, line->move)) {
        return;
    }
    buffer_print(text, "%s: %s", side_name(side), score_name(line->score).text);
    for (int i = 0; i < words_line_length(line); i++, side = opponent(side)) {
        node = node_add(node, line->line[i], side);
        node_add_comment(node, i == 0 ? text->bytes : "");
    }
}

static void mark_faulted_stones(const OpeningReview *opening, const MovePath *move_path) {
    for (const JudgedDecision *decision = opening->decisions; decision < opening->decisions + opening->count;
         decision++) {
        if (decision_places_stone(decision) && decision_is_faulted(decision)) {
            bool is_blunder = grade_between(decision->played.score, decision->best.score) == GRADE_BLUNDER;
            node_set_text(move_path->nodes[decision->stones], "BM", is_blunder ? "2" : "1");
        }
    }
}

void review_annotate(const Review *review, const OpeningReview *decisions, const MovePath *move_path) {
    Buffer text = {0};
    review_erase(move_path);
    review_add_summary(&text, review);
    node_add_comment(move_path->start, text.bytes);
    for (int index = 0; index < review->count; index++) {
        const ReviewedMove *move = &review->moves[index];
        Node *node = move_path->nodes[index];
        buffer_clear(&text);
        review_add_comment(&text, review, decisions, index);
        node_add_comment(node, text.bytes);
        if (review_faults(review, index)) {
            node_set_text(node, "BM",
                          reviewed_grade(move) == GRADE_BLUNDER || index == review->losing_move ? "2" : "1");
            buffer_clear(&text);
            add_variation(node->parent, move->side, reviewed_best(move), &text);
        }
    }
    if (decisions) {
        mark_faulted_stones(decisions, move_path);
    }
    buffer_free(&text);
}
