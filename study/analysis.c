#include "study/analysis.h"

#include "engine/notation.h"
#include "engine/symmetry.h"
#include "study/opening_words.h"
#include "study/wording.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static double chance_of(const Policy *policy, Point move) {
    for (int i = 0; i < policy->moves.count; i++) {
        if (policy->moves.points[i] == move) {
            return policy->chances[i];
        }
    }
    return 0;
}

// Cuts the row that began at `start` back to whole words.
static void end_row(Buffer *out, size_t start, int width) {
    if (width > 0 && out->length - start > (size_t)width) {
        out->length = start + (size_t)width;
        while (out->length > start && out->bytes[out->length] != ' ') {
            out->length--;
        }
    }
    buffer_add_char(out, '\n');
}

void analysis_add_text(Buffer *out, const Board *board, LineList list, const Policy *policy, int width) {
    size_t start = out->length;
    buffer_print(out, "%s to move, %s. %.0f nodes in %.1f s.", side_name(board->side), rule_name(board->rule),
                 (double)list.nodes, (double)list.elapsed_us / 1e6);
    end_row(out, start, width);
    start = out->length;
    buffer_add(out, "    Move    Win rate  Policy  Depth  Line");
    end_row(out, start, width);
    for (int i = 0; i < list.count; i++) {
        const SearchResult *line = &list.lines[i];
        start = out->length;
        buffer_print(out, "%2d  %-4s %11s  %5.1f%%  %5d  ", i + 1, point_name(line->move).text,
                     score_name(line->score).text, 100 * chance_of(policy, line->move), line->depth);
        words_add_line(out, line);
        PointList mirrors;
        symmetry_list_mirrors(board, line->move, &mirrors);
        if (mirrors.count) {
            buffer_print(out, "  (%s = ", point_name(line->move).text);
            words_add_points(out, mirrors.points, mirrors.count, SYMMETRY_COUNT);
            buffer_add_char(out, ')');
        }
        end_row(out, start, width);
    }
}

void analysis_write(JsonWriter *writer, const Board *board, LineList list, const Policy *policy, bool final) {
    json_begin_study(writer, "sente-analysis", board);
    opening_write_name(writer, board);
    json_write_boolean(writer, "final", final);
    json_write_integer(writer, "nodes", (int64_t)list.nodes);
    json_write_integer(writer, "ms", list.elapsed_us / 1000);
    json_begin_array(writer, "lines");
    for (int i = 0; i < list.count; i++) {
        json_write_line(writer, NULL, &list.lines[i]);
    }
    json_end_array(writer);
    json_begin_array(writer, "mirrors");
    for (int i = 0; i < list.count; i++) {
        PointList mirrors;
        symmetry_list_mirrors(board, list.lines[i].move, &mirrors);
        json_write_points(writer, NULL, mirrors.points, mirrors.count);
    }
    json_end_array(writer);
    policy_write(writer, "policy", policy);
    json_end_object(writer);
}

void policy_heat(Diagram *diagram, const Policy *policy) {
    for (int i = 0; i < policy->moves.count; i++) {
        diagram->spots[policy->moves.points[i]].heat = (float)sqrt(policy->chances[i] / policy->chances[0]);
    }
}

void analysis_label(Diagram *diagram, const MultiPv *lines) {
    for (const SearchResult *line = lines->lines; line < lines->lines + lines->count; line++) {
        ScoreName label = score_name(line->score);
        label.text[strcspn(label.text, "%")] = '\0';
        if (score_is_decisive(line->score)) {
            snprintf(label.text, sizeof label.text, "%c%d", line->score > 0 ? 'W' : 'L',
                     score_plies(line->score));
        }
        diagram_set_label(diagram, line->move, label.text);
    }
}
