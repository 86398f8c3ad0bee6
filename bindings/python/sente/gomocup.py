"""Makes a function a Gomocup brain, which `sente match` and Piskvork can run."""

from __future__ import annotations

import contextlib
import re
import sys
from collections.abc import Iterator
from typing import Callable

from .errors import Error
from .game import BLACK, PASS, WHITE, Game, Move, Point

Player = Callable[[Game, float], Move]
"""Gets the position and the seconds that it should take at most, and returns its move."""

_CONTINUOUS = 2
_RENJU = 4
_MOVES_TO_PLAN_FOR = 20
# Of a move's time, kept back for Python and the manager.
_MARGIN = 0.2


def _numbers(words: str, count: int) -> list[int]:
    fields = re.split(r"\s*,\s*|\s+", words.strip())
    if len(fields) != count or not all(re.fullmatch(r"-?\d{1,18}", field) for field in fields):
        raise Error(f"expected {count} whole number(s), not {words[:40]!r}")
    return [int(field) for field in fields]


class _Brain:
    def __init__(self, player: Player, name: str, lines: Iterator[str]) -> None:
        self.player = player
        self.name = name
        self.lines = lines
        self.size: list[int] = []
        self.stones: list[tuple[Point, bool]] = []  # with whether it is the brain's own
        self.info = {"rule": 0, "timeout_turn": 5000, "timeout_match": 0}

    def seconds(self) -> float:
        turn = float(self.info["timeout_turn"])
        if self.info["timeout_match"] or "time_left" in self.info:
            turn = min(turn, self.info.get("time_left", self.info["timeout_match"]) / _MOVES_TO_PLAN_FOR)
        return max(turn * (1 - _MARGIN), 1) / 1000

    def position(self, stones: list[tuple[Point, bool]]) -> Game:
        if not self.size:
            raise Error("START must come first")
        bits = self.info["rule"]
        if bits & _CONTINUOUS:
            raise Error("the continuous game is not supported")
        game = Game(str(_RENJU if bits & _RENJU else bits), self.size)
        turn = WHITE if len(stones) % 2 else BLACK
        coloured = [(point, turn if own else turn.other) for point, own in stones]
        if all(point != PASS and colour == (BLACK, WHITE)[ply % 2] for ply, (point, colour) in enumerate(coloured)):
            # The stones need not be listed in the order of play, and then a move may look forbidden.
            with contextlib.suppress(Error):
                return Game(game.rule, self.size, [point for point, _ in stones])
        game.set_up(coloured, turn)
        return game

    def move(self, stones: list[tuple[Point, bool]]) -> str:
        game = self.position(stones)
        if game.result:
            raise Error("the game is over")
        choice = self.player(game, self.seconds())
        point = Point.parse(choice) if isinstance(choice, str) else Point(*choice)
        if point == PASS:
            raise Error("the protocol has no pass")
        self.stones = [*stones, (point, True)]
        return f"{point.x},{point.y}"

    def read_board(self) -> list[tuple[Point, bool]]:
        rows = list(iter(lambda: next(self.lines, "DONE").strip().upper(), "DONE"))
        fields = [_numbers(row, 3) for row in rows if row]
        if any(owner not in (1, 2) for _, _, owner in fields):
            raise Error("a stone's owner must be 1 or 2")
        return [(Point(x, y), owner == 1) for x, y, owner in fields]

    def start(self, size: list[int]) -> str:
        Game(size=size)
        self.size, self.stones = size, []
        self.info.pop("time_left", None)
        return "OK"

    def answer(self, command: str, rest: str) -> str | None:
        if command == "INFO":
            key, _, value = rest.partition(" ")
            if key.lower() in (*self.info, "time_left"):
                # The protocol allows no reply.
                with contextlib.suppress(Error):
                    self.info[key.lower()] = _numbers(value, 1)[0]
            return None
        if command == "START":
            return self.start(2 * _numbers(rest, 1))
        if command == "RECTSTART":
            return self.start(_numbers(rest, 2))
        if command == "RESTART" and self.size:
            return self.start(self.size)
        if command == "BEGIN":
            return self.move(self.stones)
        if command == "TURN":
            return self.move([*self.stones, (Point(*_numbers(rest, 2)), False)])
        if command == "BOARD":
            return self.move(self.read_board())
        if command == "TAKEBACK":
            point = Point(*_numbers(rest, 2))
            if point not in dict(self.stones):
                raise Error(f"there is no stone at {rest}")
            self.stones = [stone for stone in self.stones if stone[0] != point]
            return "OK"
        if command == "ABOUT":
            return 'name="{}"'.format(re.sub(r'["\s]', " ", self.name))
        return f"UNKNOWN {command[:40]}"


def serve(player: Player, name: str = "Python") -> None:
    """Talks with a manager on standard input and output, until END. What the player prints goes to stderr."""
    out = sys.stdout
    lines = iter(sys.stdin)
    brain = _Brain(player, name, lines)
    with contextlib.redirect_stdout(sys.stderr):
        for line in lines:
            command, _, rest = " ".join(line.split()).partition(" ")
            if command.upper() == "END":
                return
            try:
                reply = brain.answer(command.upper(), rest) if command else None
            except Error as error:
                reply = f"ERROR {error}"
            if reply:
                print(reply, file=out, flush=True)
