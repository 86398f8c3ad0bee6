"""include/sente.h, through ctypes."""

from __future__ import annotations

import ctypes
import operator
import warnings
from ctypes import POINTER, c_bool, c_char, c_char_p, c_double, c_int, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any

from . import errors

MAX_POINTS = 26 * 26
MAX_LINES = 32
MAX_LINE = 160
MAX_OFFERS = 32
FOREVER = 2**31 - 1


class Error(ctypes.Structure):
    _fields_ = [("code", c_int), ("message", c_char * 512)]

    def exception(self) -> Exception:
        kinds = (errors.Error, errors.IllegalMoveError, errors.RecordError, MemoryError)
        exception: Exception = kinds[self.code - 1](self.message.decode())
        return exception

    def warn(self, stacklevel: int) -> None:
        for note in self.message.decode().splitlines():
            warnings.warn(note, errors.RecordWarning, stacklevel=stacklevel + 1)


class Point(ctypes.Structure):
    _fields_ = [("x", c_int), ("y", c_int)]


class Stone(ctypes.Structure):
    _fields_ = [("point", Point), ("colour", c_int)]


class State(ctypes.Structure):
    _fields_ = [
        ("rule", c_char_p),
        ("width", c_int),
        ("height", c_int),
        ("side", c_int),
        ("move_count", c_int),
        ("result", c_int),
    ]


class Reading(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("rule", c_char_p), ("encoding", c_char_p), ("size", c_int)]


class Line(ctypes.Structure):
    _fields_ = [
        ("move", Point),
        ("win_rate", c_double),
        ("score", c_int),
        ("win_in", c_int),
        ("depth", c_int),
        ("nodes", c_int64),
        ("microseconds", c_int64),
        ("length", c_int),
        ("moves", Point * MAX_LINE),
    ]


OnProgress = ctypes.CFUNCTYPE(None, c_void_p, POINTER(Line), c_int)
Take = ctypes.CFUNCTYPE(c_bool, c_void_p, c_void_p)


class Search(ctypes.Structure):
    _fields_ = [
        ("milliseconds", c_int64),
        ("nodes", c_int64),
        ("depth", c_int),
        ("on_progress", OnProgress),
        ("should_stop", c_void_p),
        ("context", c_void_p),
    ]


class OpeningState(ctypes.Structure):
    _fields_ = [
        ("step", c_int),
        ("actor", c_int),
        ("black", c_int),
        ("offers_due", c_int),
        ("offer_count", c_int),
        ("offers", Point * MAX_OFFERS),
    ]


class Solution(ctypes.Structure):
    _fields_ = [("outcome", c_int), ("line", Line), ("proof_moves", c_int64)]


_PATH = str(Path(__file__).with_name("libsente.so.1"))
# Quick calls keep the interpreter's lock, which also makes a Game safe to share between threads.
_QUICK = ctypes.PyDLL(_PATH)
_SLOW = ctypes.CDLL(_PATH)


def _declare(library: ctypes.CDLL, name: str, result: Any, *arguments: Any) -> Any:
    function = library[f"sente_{name}"]
    function.restype = result
    function.argtypes = arguments
    return function


_ERROR = POINTER(Error)
_QUESTION = (c_void_p, c_void_p, POINTER(Search))

version = _declare(_QUICK, "version", c_char_p)
free = _declare(_QUICK, "free", None, c_void_p)
point_parse = _declare(_QUICK, "point_parse", c_bool, c_char_p, POINTER(Point), _ERROR)
point_name = _declare(_QUICK, "point_name", c_char_p, Point, c_char_p)

game_create = _declare(_QUICK, "game_create", c_void_p, c_char_p, c_int, c_int, _ERROR)
game_copy = _declare(_QUICK, "game_copy", c_void_p, c_void_p, _ERROR)
game_destroy = _declare(_QUICK, "game_destroy", None, c_void_p)
game_play = _declare(_QUICK, "game_play", c_bool, c_void_p, Point, _ERROR)
game_undo = _declare(_QUICK, "game_undo", c_bool, c_void_p, _ERROR)
game_set_up = _declare(_QUICK, "game_set_up", c_bool, c_void_p, POINTER(Stone), c_int, c_int, _ERROR)
game_state = _declare(_QUICK, "game_state", State, c_void_p)
game_moves = _declare(_QUICK, "game_moves", c_int, c_void_p, POINTER(Point), c_int)
game_legal = _declare(_QUICK, "game_legal", c_int, c_void_p, POINTER(Point), c_int)
game_forbidden = _declare(_QUICK, "game_forbidden", c_int, c_void_p, POINTER(Point), c_int)
game_stones = _declare(_QUICK, "game_stones", c_int, c_void_p, c_void_p, c_int)
game_tag = _declare(_QUICK, "game_tag", c_char_p, c_void_p, c_char_p)
game_set_tag = _declare(_QUICK, "game_set_tag", c_bool, c_void_p, c_char_p, c_char_p, _ERROR)
game_write = _declare(_QUICK, "game_write", c_void_p, c_void_p, c_char_p, _ERROR)
game_read = _declare(_SLOW, "game_read", c_void_p, c_char_p, c_size_t, POINTER(Reading), _ERROR)
games_read = _declare(_SLOW, "games_read", c_bool, c_char_p, c_size_t, POINTER(Reading), Take, c_void_p, _ERROR)

opening_create = _declare(_QUICK, "opening_create", c_void_p, c_char_p, c_char_p, c_int, c_int, _ERROR)
opening_destroy = _declare(_QUICK, "opening_destroy", None, c_void_p)
opening_state = _declare(_QUICK, "opening_state", OpeningState, c_void_p)
opening_act = _declare(_QUICK, "opening_act", c_bool, c_void_p, c_char_p, _ERROR)
opening_game = _declare(_QUICK, "opening_game", c_void_p, c_void_p, _ERROR)

engine_create = _declare(_SLOW, "engine_create", c_void_p, _ERROR)
engine_destroy = _declare(_SLOW, "engine_destroy", None, c_void_p)
engine_set = _declare(_SLOW, "engine_set", c_bool, c_void_p, c_char_p, c_char_p, _ERROR)
engine_clear = _declare(_SLOW, "engine_clear", None, c_void_p)
engine_stop = _declare(_QUICK, "engine_stop", None, c_void_p)
engine_search = _declare(_SLOW, "engine_search", c_bool, *_QUESTION, POINTER(Line), _ERROR)
engine_analyse = _declare(_SLOW, "engine_analyse", c_int, *_QUESTION, POINTER(Line), c_int, _ERROR)
engine_decide = _declare(_SLOW, "engine_decide", c_bool, *_QUESTION, _ERROR)
engine_evaluate = _declare(
    _SLOW, "engine_evaluate", c_bool, c_void_p, POINTER(c_void_p), c_int, c_void_p, c_void_p, _ERROR
)
engine_solve = _declare(
    _SLOW,
    "engine_solve",
    c_bool,
    c_void_p,
    c_void_p,
    c_int,
    POINTER(Search),
    POINTER(Solution),
    POINTER(c_void_p),
    _ERROR,
)
proof_check = _declare(_SLOW, "proof_check", c_bool, c_char_p, c_size_t, _ERROR)


def call(function: Any, *arguments: Any) -> Any:
    """Adds the error argument, and raises what it reports."""
    error = Error()
    result = function(*arguments, error)
    if not result:
        raise error.exception()
    return result


def integer(value: int, bits: int = 32) -> int:
    """ctypes would keep only the low bits of a larger one."""
    largest: int = 2 ** (bits - 1) - 1
    return max(-largest, min(operator.index(value), largest))


def text(value: str) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"expected a str, not {type(value).__name__}")
    if "\0" in value:
        raise errors.Error("a text may not hold a zero character")
    return value.encode(errors="surrogateescape")


def take_text(address: int) -> str:
    try:
        return ctypes.string_at(address).decode()
    finally:
        free(address)


def shaped(values: Any, *shape: int) -> Any:
    """A flat ctypes array as a NumPy array where NumPy is present, and else as nested lists."""
    try:
        import numpy
    except ImportError:
        nested = list(values)
        for length in reversed(shape[1:]):
            nested = [nested[start:start + length] for start in range(0, len(nested), length or 1)]
        return nested
    return numpy.ctypeslib.as_array(values).reshape(shape)
