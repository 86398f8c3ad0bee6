// Scores, lines and positions in words and in JSON, the same way in every analysis, explanation and review.
#pragma once

#include "base/json.h"
#include "engine/notation.h"
#include "player/player.h"

enum { STUDY_FORMAT_VERSION = 1 };

typedef struct {
    char text[16];
} ScoreName;

// "62%", "win in 5" or "loss in 4", counting the moves of both sides. An estimate never reads 0% or 100%.
ScoreName score_name(int score);

// Parted by blanks. Past `limit`, "..." stands for the rest.
void words_add_points(Buffer *out, const int16_t *points, int count, int limit);
void words_add_line(Buffer *out, const SearchResult *line);

// How many moves words_add_line lists.
int words_line_length(const SearchResult *line);

// Opens an object, with "format", "version" and the "position".
void json_begin_study(JsonWriter *writer, const char *format, const Board *board);

// "black" or "white", or else null.
void json_write_side(JsonWriter *writer, const char *key, Colour side);

// Null for NO_POINT.
void json_write_point(JsonWriter *writer, const char *key, Point point);
void json_write_points(JsonWriter *writer, const char *key, const int16_t *points, int count);

// Members of an open object: "win_rate", and one of "score", "win_in" and "loss_in".
void json_write_score(JsonWriter *writer, int score);

// An object with the move, its score and its line. Null if there is no move.
void json_write_line(JsonWriter *writer, const char *key, const SearchResult *line);
