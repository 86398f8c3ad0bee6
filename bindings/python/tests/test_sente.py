"""Runs against the installed wheel, with pbrain-sente and sente on the PATH."""

import math
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import xml.etree.ElementTree

import numpy
import pytest

import sente

QUIET = "h8 i9 j6 g10"
DOUBLE_THREE = "g8 a1 i8 a3 h7 a5 h9 a7"


def test_a_game_follows_its_rule():
    game = sente.Game("renju", moves=DOUBLE_THREE)
    assert game.turn is sente.BLACK and game.result is None
    assert [str(point) for point in game.forbidden_points] == ["h8"]
    assert len(game.legal_moves) == 225 - 8 - 1
    with pytest.raises(sente.IllegalMoveError, match="h8 is forbidden"):
        game.play((7, 7))
    game.undo()
    game.play("pass")
    assert game.moves[-1] == sente.PASS
    assert sente.Game(size=(5, 9), moves="a1 b1 a2 b2 a3 b3 a4 b4 a5").result is sente.Result.BLACK_WINS


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: sente.Game(size=2**32 + 15),
        lambda: sente.Game("renju\0"),
        lambda: sente.Game().play((2**32, 0)),
        lambda: sente.Game().undo(),
        lambda: sente.Game.parse("no game"),
        lambda: sente.Engine(level=0),
        lambda: sente.Engine(colour="red"),
        lambda: sente.Engine().search(sente.Game(), time=math.nan),
        lambda: sente.Engine().evaluate_all([sente.Game(), sente.Game(size=20)]),
    ],
)
def test_mistakes_raise(mistake):
    with pytest.raises(sente.Error):
        mistake()


def test_arrays_with_and_without_numpy(monkeypatch):
    game = sente.Game(size=(7, 5), moves=["b1", numpy.array([6, 4])])
    board = game.board()
    assert board.dtype == numpy.int8 and board.shape == (5, 7)
    assert (board[0, 1], board[4, 6], board.sum()) == (sente.BLACK, sente.WHITE, 3)
    engine = sente.Engine()
    win_rates, policies = engine.evaluate_all([sente.Game(size=(7, 5))] * 300 + [game])
    assert policies.shape == (301, 5, 7) and numpy.allclose(policies.sum(axis=(1, 2)), 1)
    assert not policies[-1][board > 0].any()
    assert engine.evaluate_all([]).win_rate.shape == (0,)
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert game.board() == board.tolist()
    assert engine.evaluate(game) == (win_rates[-1], policies[-1].tolist())


def test_records_and_pictures(tmp_path):
    game = sente.Game("caro")
    game.set_up([("c3", sente.WHITE)], sente.WHITE)
    game.play("d4")
    game.tags["PB"] = "<Åsa]"
    copy = pickle.loads(pickle.dumps(game))
    assert (repr(copy), str(copy), copy.tags["PB"]) == ("<Game caro 15x15: d4>", str(game), "<Åsa]")
    assert xml.etree.ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    with pytest.warns(sente.RecordWarning):
        game.write("psq")
    path = tmp_path / "two.sgf"
    path.write_text(game.write() + sente.Game(moves=QUIET).write(), encoding="utf-8")
    assert [len(read.moves) for read in sente.Game.read_all(path)] == [1, 4]
    assert sente.Game.read(path).rule == "caro"


def test_a_search_has_the_brains_node_count():
    game = sente.Game(moves=QUIET)
    stones = "".join(f"{x},{y},{1 + ply % 2}\n" for ply, (x, y) in enumerate(game.moves))
    dialogue = f"START 15\nINFO max_node 20000\nBOARD\n{stones}DONE\n"
    with subprocess.Popen(["pbrain-sente"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as brain:
        print(dialogue, end="", file=brain.stdin, flush=True)
        said = []
        while not re.fullmatch(r"\d+,\d+\n|", line := brain.stdout.readline()):
            said.append(line)
    best = sente.Engine().search(game, nodes=20000)
    assert line == f"{best.move.x},{best.move.y}\n"
    assert f"nodes {best.nodes} " in said[-1]


def test_a_win_is_proven():
    with sente.Engine() as engine:
        solution = engine.solve(sente.Game("renju", moves="h7 g7 h8 h9 i9 i7 i10 i11 j10 j7"), time=math.inf)
        assert engine.solve(sente.Game(moves=QUIET), "VCF").won is False
    assert solution.won and solution.line.win_in > 0
    sente.check_proof(solution.proof)
    with pytest.raises(sente.Error, match="closed"):
        engine.clear()


def test_an_endless_search_ends_by_ctrl_c_a_thread_or_an_exception():
    engine = sente.Engine(max_memory=20_000_000)
    game = sente.Game("renju", moves=QUIET)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        engine.search(game, time=math.inf)
    signal.signal(signal.SIGINT, handler)

    def stop_from_a_thread(lines):
        threading.Thread(target=engine.stop).start()

    assert len(engine.analyse(game, 2, time=math.inf, on_progress=stop_from_a_thread)) == 2
    with pytest.raises(ZeroDivisionError):
        engine.search(game, time=math.inf, on_progress=lambda line: 1 / 0)
    assert engine.search(game, nodes=5000).nodes >= 5000


def test_an_opening_is_played_by_its_rule():
    opening = sente.Opening("soosorv-8")
    for action in ["h8", (7, 8), sente.Point(7, 5), "swap", "h10", 3, "keep"]:
        opening.act(action)
    assert (opening.step, opening.actor, opening.black, opening.offers_due) == ("offer", 1, 1, 3)
    with pytest.raises(sente.IllegalMoveError, match="occupied"):
        opening.act("h8")
    with sente.Engine(evaluation="classic") as engine:
        while opening.step:
            engine.decide(opening, nodes=2000)
    game = opening.game()
    assert len(opening.offers) == 3 and game.moves[4] in opening.offers and opening.actor is None
    assert game.tags["OR"] == "soosorv-8"


def test_a_function_is_a_brain():
    program = "import sente; sente.gomocup.serve(lambda game, time: print(repr(game)) or game.legal_moves[0], 'A')"
    dialogue = [
        ("TURN 1,1", "ERROR START must come first"),
        ("START 4", "ERROR the board is 4 x 4, but its sides must be from 5 to 26"),
        ("start 15", "OK"),
        ("INFO rule 4\n\nTURN 0,0", "1,0"),
        ("TURN 1,0", "ERROR b1 has two stones"),
        ("TAKEBACK 1,0", "OK"),
        ("BOARD\n0,0,1\n1,0,2\nDONE", "2,0"),
        ("ABOUT", 'name="A"'),
        ("SWAP", "UNKNOWN SWAP"),
    ]
    commands = "".join(f"{command}\r\n" for command, _ in dialogue)
    brain = subprocess.run([sys.executable, "-c", program], input=commands, capture_output=True, text=True)
    assert brain.stdout.splitlines() == [reply for _, reply in dialogue]
    assert brain.stderr.splitlines() == ["<Game renju 15x15: a1>", "<Game renju 15x15: a1 b1>"]
