// First guesses at how hard a move's win is to prove and to disprove. They steer the search, and never
// decide anything.
#pragma once

#include "threat/vcf.h"

// How well the attacker stands, `ply` plies into the search. The same for every move of a position.
int attacker_prospects(const Board *board, Colour attacker, int ply);

// `known` says that the attack wins, or the defence loses, in a like position.
Edge proof_numbers_of_attack(const Board *board, Point move, int prospects, const Leads *leads,
                             Point last_attack, bool known);
Edge proof_numbers_of_defence(const Board *board, Point move, int prospects, bool known);
