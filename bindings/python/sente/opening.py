"""The first moves of a game, under a tournament's opening rule."""

from __future__ import annotations

import ctypes
import weakref
from collections.abc import Sequence
from typing import NoReturn

from . import _native
from ._native import call, integer, text
from .game import Game, Move, Point, export_points

_STEPS = (None, "stone", "swap", "declare", "offer", "choose")


class Opening:
    """Two players, 0 and 1, of whom 0 begins as Black.

    The opening rule is pro, long-pro, swap, swap2, rif, yamaguchi, soosorv-N or taraguchi-10.
    """

    def __init__(self, opening_rule: str, rule: str = "renju", size: int | Sequence[int] = 15) -> None:
        width, height = size if isinstance(size, Sequence) else (size, size)
        address = call(_native.opening_create, text(opening_rule), text(rule), integer(width), integer(height))
        self._as_parameter_ = ctypes.c_void_p(address)
        weakref.finalize(self, _native.opening_destroy, address).atexit = False

    def __reduce__(self) -> NoReturn:
        raise TypeError("an Opening cannot be copied or pickled")

    @property
    def step(self) -> str | None:
        """What is due: "stone", "swap", "declare", "offer" or "choose". None once the opening is over."""
        step: int = _native.opening_state(self).step
        return _STEPS[step]

    @property
    def actor(self) -> int | None:
        """The player who is to act."""
        actor: int = _native.opening_state(self).actor
        return None if actor < 0 else actor

    @property
    def black(self) -> int:
        """The player who has Black now."""
        black: int = _native.opening_state(self).black
        return black

    @property
    def offers(self) -> list[Point]:
        state = _native.opening_state(self)
        return export_points(state.offers, state.offer_count)

    @property
    def offers_due(self) -> int:
        due: int = _native.opening_state(self).offers_due
        return due

    def act(self, action: Move | int) -> None:
        """A point to place, offer or choose; a number to declare; or "swap", "keep", "add" or "offer"."""
        call(_native.opening_act, self, text(str(action if isinstance(action, (str, int)) else Point(*action))))

    def game(self) -> Game:
        """A new game with the stones so far, whose records keep the rule and the decisions."""
        return Game.__new__(Game)._own(call(_native.opening_game, self))
