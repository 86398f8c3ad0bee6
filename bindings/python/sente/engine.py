"""The engine: moves, analyses, static values and forced wins."""

from __future__ import annotations

import contextlib
import ctypes
import dataclasses
import math
import os
import queue
import threading
from collections.abc import Iterable
from typing import Any, Callable, Literal, NamedTuple, Union

from . import _native
from ._native import call, integer, text
from .errors import Error
from .game import Game, Point, export_points
from .opening import Opening

Option = Union[int, str, "os.PathLike[str]"]

_BATCH = 256


@dataclasses.dataclass(frozen=True)
class Line:
    """A move and what follows it, judged for the side to move."""

    move: Point
    win_rate: float
    score: int
    win_in: int | None
    """Plies to a proven win, or negative to a proven loss."""
    depth: int
    nodes: int
    time: float
    moves: list[Point]


@dataclasses.dataclass(frozen=True)
class Solution:
    won: bool | None
    """False if every attack of the kind was tried, and None if the limits ran out first."""
    line: Line | None
    nodes: int
    proof: str | None
    """Checked, as SGF. None if none was asked for, or the limits ran out before it was whole."""


class Evaluation(NamedTuple):
    win_rate: Any
    policy: Any


def _export(line: _native.Line) -> Line:
    moves = export_points(line.moves, line.length)
    move = Point(line.move.x, line.move.y)
    seconds = line.microseconds / 1e6
    return Line(move, line.win_rate, line.score, line.win_in or None, line.depth, line.nodes, seconds, moves)


def _limits(time: float | None, nodes: int | None, depth: int | None) -> _native.Search:
    if not all(limit is None or limit > 0 for limit in (time, nodes, depth)):
        raise Error("a limit must be above zero")
    milliseconds = math.ceil(min(1000 * (time or 0), _native.FOREVER))
    return _native.Search(milliseconds, integer(nodes or 0, 64), integer(depth or 0))


def _copy(game: Game) -> Game:
    """Another thread may play on while the engine looks at the position."""
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game, not {type(game).__name__}")
    return game.copy()


class _Handle:
    """Frees the engine once no call uses it."""

    _as_parameter_ = ctypes.c_void_p()

    def __init__(self) -> None:
        self._as_parameter_ = ctypes.c_void_p(call(_native.engine_create))

    def __del__(self, destroy: Any = _native.engine_destroy) -> None:
        destroy(self._as_parameter_)


class Engine:
    """Takes the options of `pbrain-sente --help`, such as level=3, thread_num=4 or max_memory=2**26.

    `time` is in seconds, and may be math.inf. With no limit, a question takes 5 seconds. Other threads run
    meanwhile, and Ctrl-C ends it. An engine answers one question at a time; engines are independent.
    """

    def __init__(self, **options: Option) -> None:
        self._open: _Handle | None = _Handle()
        self.configure(**options)

    @property
    def _handle(self) -> _Handle:
        handle = self._open
        if handle is None:
            raise Error("the engine is closed")
        return handle

    def close(self) -> None:
        self.stop()
        self._open = None

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def configure(self, **options: Option) -> None:
        # Weights are read for the evaluation that is chosen at the time.
        for name in sorted(options, key=lambda name: name != "evaluation"):
            call(_native.engine_set, self._handle, text(name), text(str(options[name])))

    def clear(self) -> None:
        """Forgets earlier searches."""
        _native.engine_clear(self._handle)

    def stop(self) -> None:
        """From any thread, or from on_progress: makes the question in progress return what it has."""
        _native.engine_stop(self._open)

    def _ask(
        self, function: Any, search: _native.Search, on_progress: Callable[[list[Line]], object] | None, *rest: Any
    ) -> Any:
        """Python handles signals only between its own instructions, so the C code runs on another thread."""
        handle = self._handle
        news: queue.SimpleQueue[list[Line] | None] = queue.SimpleQueue()
        error = _native.Error()
        results = []

        def work() -> None:
            try:
                results.append(function(handle, *rest, error))
            finally:
                news.put(None)

        if on_progress:
            search.on_progress = _native.OnProgress(
                lambda _context, lines, count: news.put([_export(line) for line in lines[:count]])
            )
        thread = threading.Thread(target=work, name="sente", daemon=True)
        try:
            thread.start()
            while True:
                # A signal that lands on another thread does not end the wait.
                with contextlib.suppress(queue.Empty):
                    lines = news.get(timeout=0.1)
                    if lines is None:
                        break
                    if on_progress:
                        on_progress(lines)
        finally:
            # The search may not have begun yet.
            while not results and thread.is_alive():
                _native.engine_stop(handle)
                thread.join(0.01)
        if not results[0]:
            raise error.exception()
        return results[0]

    def search(
        self,
        game: Game,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        on_progress: Callable[[Line], object] | None = None,
    ) -> Line:
        """The move to play."""
        search = _limits(time, nodes, depth)
        best = _native.Line()
        show = on_progress

        def show_first(lines: list[Line]) -> object:
            return show and show(lines[0])

        self._ask(_native.engine_search, search, show_first if show else None, _copy(game), search, best)
        return _export(best)

    def analyse(
        self,
        game: Game,
        lines: int = 3,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        on_progress: Callable[[list[Line]], object] | None = None,
    ) -> list[Line]:
        """Up to 32 moves, the best first."""
        search = _limits(time, nodes, depth)
        found = (_native.Line * _native.MAX_LINES)()
        count = self._ask(_native.engine_analyse, search, on_progress, _copy(game), search, found, integer(lines))
        return [_export(line) for line in found[:count]]

    def decide(
        self, opening: Opening, *, time: float | None = None, nodes: int | None = None, depth: int | None = None
    ) -> None:
        """Acts for the player whose turn it is. No other thread may use the opening meanwhile."""
        search = _limits(time, nodes, depth)
        self._ask(_native.engine_decide, search, None, opening, search)

    def solve(
        self,
        game: Game,
        kind: Literal["VCF", "VCT"] = "VCT",
        *,
        proof: bool = True,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
    ) -> Solution:
        """Looks for a forced win of at most `depth` plies for the side to move."""
        kinds = ["VCF", "VCT"]
        if str(kind).upper() not in kinds:
            raise Error(f"the kind must be VCF or VCT, not {kind!r}")
        search = _limits(time, nodes, depth)
        found = _native.Solution()
        address = ctypes.c_void_p()
        try:
            arguments = (_copy(game), kinds.index(kind.upper()), search, found, address if proof else None)
            self._ask(_native.engine_solve, search, None, *arguments)
        finally:
            sgf = _native.take_text(address.value) if address.value else None
        won = (False, True, None)[found.outcome]
        return Solution(won, _export(found.line) if won else None, found.line.nodes, sgf)

    def evaluate(self, game: Game) -> Evaluation:
        """With no search: the win rate of the side to move, and at [y][x] each move's chance to be the best."""
        win_rates, policies = self.evaluate_all([game])
        return Evaluation(float(win_rates[0]), policies[0])

    def evaluate_all(self, games: Iterable[Game]) -> Evaluation:
        """The same for games of one size, at [game] and [game][y][x]: float32 arrays, or lists without NumPy."""
        games = list(games)
        sizes = {(game.height, game.width) for game in games}
        if len(sizes) > 1:
            raise Error("the games differ in size")
        height, width = sizes.pop() if sizes else (0, 0)
        win_rates = (ctypes.c_float * len(games))()
        policies = (ctypes.c_float * (len(games) * height * width))()
        for start in range(0, len(games), _BATCH):
            batch = [_copy(game) for game in games[start:start + _BATCH]]
            handles = (ctypes.c_void_p * len(batch))(*(game._as_parameter_ for game in batch))
            offset = start * ctypes.sizeof(ctypes.c_float)
            places = ctypes.byref(win_rates, offset), ctypes.byref(policies, offset * height * width)
            call(_native.engine_evaluate, self._handle, handles, len(batch), *places)
        return Evaluation(_native.shaped(win_rates, len(games)), _native.shaped(policies, len(games), height, width))


def check_proof(proof: str | bytes) -> None:
    """Raises RecordError, naming the hole, unless the proof is whole. It uses the rules alone."""
    data = proof.encode() if isinstance(proof, str) else proof
    call(_native.proof_check, data, len(data))
