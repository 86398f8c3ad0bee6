// Games as JSON, which holds all that a game tree does. docs/players/records.md describes the format.
#pragma once

#include "record/formats/encoding.h"

#define GAME_JSON_FORMAT "sente-games"
enum { GAME_JSON_VERSION = 1, MAX_JSON_GAME_BYTES = 32 << 20 };

void game_json_write(const GameTree *games, int count, Buffer *out);

bool game_json_recognises(const char *text);

// JSON is UTF-8 by its standard.
bool game_json_find_declaration(const char *bytes, size_t from, Declaration *found);

// Also takes a single game, a list of games, or just a list of moves.
bool game_json_read(char *text, Reading *reading, Error *error);

// The key for a property: a word for the common ones, and else its SGF name.
const char *game_json_key(const char *property);

// The reverse, or NULL if the key stands for no property.
const char *game_json_property(const char *key);

// The colour of the move after `parent` where the file does not say.
Colour game_json_next_colour(const Node *parent);
