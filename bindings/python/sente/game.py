"""A game under one rule: its moves, its result and its records."""

from __future__ import annotations

import ctypes
import enum
import functools
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Union

from . import _native
from ._native import call, integer, text


class Colour(enum.IntEnum):
    """The values are those of Game.board(), where an empty point is 0."""

    BLACK = 1
    WHITE = 2

    @property
    def other(self) -> Colour:
        return Colour(3 - self)


BLACK = Colour.BLACK
WHITE = Colour.WHITE


class Result(enum.Enum):
    BLACK_WINS = 1
    WHITE_WINS = 2
    DRAW = 3


class Point(NamedTuple):
    """h8 is Point(7, 7), and a1 is Point(0, 0)."""

    x: int
    y: int

    @classmethod
    def parse(cls, name: str) -> Point:
        point = _import(name)
        return cls(point.x, point.y)

    def __str__(self) -> str:
        name = ctypes.create_string_buffer(8)
        _native.point_name(_import(self), name)
        return name.value.decode() or f"{self.x},{self.y}"


PASS = Point(-1, -1)

Move = Union[str, "tuple[int, int]"]
"""A name such as "h8" or "pass", a Point, or (x, y)."""

# From the library's colours to those of Game.board().
_COLOURS = bytes.maketrans(b"\0\1\2", bytes([BLACK, WHITE, 0]))


def _import(move: Move) -> _native.Point:
    return _convert(move if isinstance(move, (str, tuple)) else tuple(move))


@functools.lru_cache(maxsize=4096)
def _convert(move: Move) -> _native.Point:
    if not isinstance(move, str):
        x, y = move
        return _native.Point(integer(x), integer(y))
    point = _native.Point()
    call(_native.point_parse, text(move), point)
    return point


def export_points(points: Any, count: int) -> list[Point]:
    return [Point(point.x, point.y) for point in points[:count]]


def _listed(moves: str | Iterable[Move]) -> Iterable[Move]:
    return moves.split() if isinstance(moves, str) else moves


class Tags:
    """A game's facts under their SGF names, such as "PB" and "PW". One that is not set is empty."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def __getitem__(self, name: str) -> str:
        value: bytes = _native.game_tag(self._game, text(name))
        return value.decode(errors="replace")

    def __setitem__(self, name: str, value: str) -> None:
        call(_native.game_set_tag, self._game, text(name), text(value))


class Game:
    """The rule is freestyle, standard, renju, caro or caro-overline. A size is one side, or (width, height)."""

    # ctypes passes this in place of the object, which therefore lives for as long as the call.
    _as_parameter_ = ctypes.c_void_p()

    def __init__(
        self, rule: str = "freestyle", size: int | Sequence[int] = 15, moves: str | Iterable[Move] = ()
    ) -> None:
        width, height = size if isinstance(size, Sequence) else (size, size)
        self._own(call(_native.game_create, text(rule), integer(width), integer(height)))
        for move in _listed(moves):
            self.play(move)

    def _own(self, address: int) -> Game:
        self._as_parameter_ = ctypes.c_void_p(address)
        return self

    def __del__(self, destroy: Any = _native.game_destroy) -> None:
        destroy(self._as_parameter_)

    def copy(self) -> Game:
        return self.__new__(type(self))._own(call(_native.game_copy, self))

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).parse, (self.write(),)

    def play(self, move: Move) -> None:
        """Raises IllegalMoveError for an occupied or forbidden point, and after the end."""
        error = _native.Error()
        if not _native.game_play(self._as_parameter_, _import(move), error):
            raise error.exception()

    def undo(self) -> None:
        error = _native.Error()
        if not _native.game_undo(self._as_parameter_, error):
            raise error.exception()

    def set_up(self, stones: Iterable[tuple[Move, Colour]], turn: Colour = BLACK) -> None:
        """Starts anew from these stones."""
        listed = [_native.Stone(_import(point), Colour(colour) - 1) for point, colour in stones]
        call(_native.game_set_up, self, (_native.Stone * len(listed))(*listed), len(listed), Colour(turn) - 1)

    @property
    def rule(self) -> str:
        return str(_native.game_state(self).rule.decode())

    @property
    def width(self) -> int:
        return int(_native.game_state(self).width)

    @property
    def height(self) -> int:
        return int(_native.game_state(self).height)

    @property
    def turn(self) -> Colour:
        return Colour(_native.game_state(self).side + 1)

    @property
    def result(self) -> Result | None:
        """By the rule, and None while play goes on. A resignation is only in tags["RE"]."""
        result = _native.game_state(self).result
        return Result(result) if result else None

    @property
    def tags(self) -> Tags:
        return Tags(self)

    def _points(self, function: Any, room: int) -> list[Point]:
        points = (_native.Point * room)()
        return export_points(points, function(self, points, room))

    @property
    def moves(self) -> list[Point]:
        return self._points(_native.game_moves, _native.game_state(self).move_count)

    @property
    def legal_moves(self) -> list[Point]:
        """Without the pass, which is always allowed in an unfinished game."""
        return self._points(_native.game_legal, _native.MAX_POINTS)

    @property
    def forbidden_points(self) -> list[Point]:
        """Those that Renju forbids to Black, whoever is to move."""
        return self._points(_native.game_forbidden, _native.MAX_POINTS)

    def board(self) -> Any:
        """0, BLACK or WHITE at [y][x]: an array of int8 where NumPy is present, and else lists."""
        count = self.width * self.height
        stones = ctypes.create_string_buffer(count)
        _native.game_stones(self, stones, count)
        colours = (ctypes.c_int8 * count).from_buffer_copy(stones.raw.translate(_COLOURS))
        return _native.shaped(colours, self.height, self.width)

    def write(self, format: str = "sgf") -> str:
        """As sgf, psq, json, txt, svg or diagram. A RecordWarning names what the format cannot hold."""
        error = _native.Error()
        address = _native.game_write(self, text(format), error)
        if not address:
            raise error.exception()
        written = _native.take_text(address)
        error.warn(stacklevel=2)
        return written

    @classmethod
    def parse(
        cls, record: str | bytes, *, rule: str | None = None, size: int = 0, encoding: str | None = None
    ) -> Game:
        """The main line of a record's first game. `rule` and `encoding` override the record's."""
        if isinstance(record, str):
            record, encoding = record.encode(), "UTF-8"
        address = _read(_native.game_read, record, _reading("", rule, size, encoding))
        return cls.__new__(cls)._own(address)

    @classmethod
    def read(
        cls, path: str | os.PathLike[str], *, rule: str | None = None, size: int = 0, encoding: str | None = None
    ) -> Game:
        """The same from a file."""
        reading = _reading(Path(path).name, rule, size, encoding)
        return cls.__new__(cls)._own(_read(_native.game_read, Path(path).read_bytes(), reading))

    @classmethod
    def read_all(
        cls, path: str | os.PathLike[str], *, rule: str | None = None, size: int = 0, encoding: str | None = None
    ) -> Iterator[Game]:
        """Every game of a file."""
        # They wait as text, which takes a fiftieth of the memory.
        records: list[str] = []
        failures: list[BaseException] = []

        def take(_context: int, address: int) -> bool:
            try:
                records.append(cls.__new__(cls)._own(address).write())
            except BaseException as failure:  # ctypes would print it, and go on
                failures.append(failure)
            return not failures

        reading = _reading(Path(path).name, rule, size, encoding)
        _read(_native.games_read, Path(path).read_bytes(), reading, _native.Take(take), None)
        if failures:
            raise failures[0]
        return map(cls.parse, records)

    def __str__(self) -> str:
        return self.write("diagram").rstrip("\n")

    def __repr__(self) -> str:
        moves = " ".join(map(str, self.moves))
        return f"<Game {self.rule} {self.width}x{self.height}{': ' if moves else ''}{moves}>"

    def _repr_svg_(self) -> str:
        return self.write("svg")


def _reading(name: str, rule: str | None, size: int, encoding: str | None) -> _native.Reading:
    return _native.Reading(
        text(name), text(rule) if rule else None, text(encoding) if encoding else None, integer(size)
    )


def _read(function: Any, record: bytes, *arguments: Any) -> Any:
    error = _native.Error()
    result = function(record, len(record), *arguments, error)
    if not result:
        raise error.exception()
    error.warn(stacklevel=3)
    return result
