#!/bin/sh
# Plays the installed Sente against another brain under c-gomoku-cli, and writes the games to games.sgf.
# The environment may set RULE (0, 1 or 4), SIZE, PAIRS, JOBS and CLOCK (seconds a game/seconds a move).
set -eu

opponent=${1:?usage: match.sh OPPONENT}
rule=${RULE:-0}
size=${SIZE:-15}
pairs=${PAIRS:-20}
openings=$(mktemp)
trap 'rm -f "$openings"' EXIT

sente openings --rule "$rule" --size "$size" --count "$pairs" --offsets >"$openings"
c-gomoku-cli -each tc="${CLOCK:-10/1}" -engine name=Sente cmd=pbrain-sente -engine cmd="$opponent" \
    -rule "$rule" -boardsize "$size" -games $((2 * pairs)) -repeat -concurrency "${JOBS:-1}" \
    -openings file="$openings" type=offset -sgf games.sgf
