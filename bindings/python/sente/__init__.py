"""Rules, records and a strong engine for Gomoku, Renju and Caro.

>>> game = Game("renju", moves="h8 i9")
>>> with Engine() as engine:
...     game.play(engine.search(game, time=0.1).move)
"""

from . import _native, gomocup
from .engine import Engine, Evaluation, Line, Solution, check_proof
from .errors import Error, IllegalMoveError, RecordError, RecordWarning
from .game import BLACK, PASS, WHITE, Colour, Game, Move, Point, Result, Tags
from .opening import Opening

__version__: str = _native.version().decode()

__all__ = [
    "BLACK",
    "PASS",
    "WHITE",
    "Colour",
    "Engine",
    "Error",
    "Evaluation",
    "Game",
    "IllegalMoveError",
    "Line",
    "Move",
    "Opening",
    "Point",
    "RecordError",
    "RecordWarning",
    "Result",
    "Solution",
    "Tags",
    "check_proof",
    "gomocup",
]
