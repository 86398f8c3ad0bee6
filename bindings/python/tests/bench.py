"""make bench-library. Figures are in CPU time, and the three searches share one core at the same moment."""

import os
import re
import statistics
import subprocess
import sys
import time

import sente

MOVES = "h8 i9 j6 g10"
NODES = 1_000_000
ROUNDS = 9


def start(*command):
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def nodes_and_seconds(process):
    said = ""
    while not re.fullmatch(r"\d+,\d+\n|", line := process.stdout.readline()):
        said = line
    process.stdin.close()
    usage = os.wait4(process.pid, 0)[2]
    return int(re.search(r"nodes (\d+)", said)[1]), usage.ru_utime + usage.ru_stime


def compare_searches(brain_path, bench_path):
    """Each starts a new engine, and builds the rule's tables."""
    stones = "".join(f"{x},{y},{1 + ply % 2}\n" for ply, (x, y) in enumerate(sente.Game(moves=MOVES).moves))
    brain = start(brain_path)
    print(f"START 15\nINFO max_node {NODES}\nBOARD\n{stones}DONE", file=brain.stdin, flush=True)
    c = start(bench_path, MOVES, str(NODES))
    python = start(sys.executable, __file__)
    nodes, seconds = nodes_and_seconds(brain)
    c_nodes, c_seconds = nodes_and_seconds(c)
    python_nodes, python_seconds = python.communicate()[0].split()
    assert nodes == c_nodes == int(python_nodes)
    return 100 * seconds / c_seconds, 100 * seconds / float(python_seconds)


def search():
    before = time.process_time()
    with sente.Engine() as engine:
        nodes = engine.search(sente.Game(moves=MOVES), nodes=NODES).nodes
    print(nodes, time.process_time() - before)


def rate(work, count):
    before = time.process_time()
    work()
    return count / (time.process_time() - before)


def report(what, samples):
    print(f"{what}: median {statistics.median(samples):.1f}, from {min(samples):.1f} to {max(samples):.1f}")


def main(brain_path, bench_path):
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    shares = [compare_searches(brain_path, bench_path) for _ in range(ROUNDS)]
    for language, samples in zip(("C", "Python"), zip(*shares)):
        report(f"{language}, percent of the brain's speed", samples)
    subprocess.run([bench_path], check=True)

    game = sente.Game("renju", moves=MOVES)
    moves = game.legal_moves * 200

    def play_and_undo():
        for move in moves:
            game.play(move)
            game.undo()

    rates = [rate(play_and_undo, len(moves) / 1000) for _ in shares]
    report("Python, thousand moves played and undone a second", rates)
    games = [sente.Game("renju", moves=[*game.moves, move]) for move in game.legal_moves] * 10
    engine = sente.Engine()
    rates = [rate(lambda: engine.evaluate_all(games), len(games) / 1000) for _ in shares]
    report("Python, thousand positions evaluated a second", rates)


if __name__ == "__main__":
    if sys.argv[1:]:
        main(*sys.argv[1:])
    else:
        search()
