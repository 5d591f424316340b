#!/usr/bin/env python3
"""Let another bot play on from blamed moves and from the coach's. docs/coach.md gives the method.

Usage: tools/benches/second_opinion.py SHARED PROGRAM PEER_COMMAND...

The peer speaks the Tetris Bot Protocol. The referee in SHARED/tools plays and scores its moves.
"""

# mypy: disable-error-code="import-not-found"
import json
import random
import statistics
import subprocess
import sys
import time
from multiprocessing import Pool
from pathlib import Path
from typing import Any

SHARED, PROGRAM, PEER = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
sys.path.insert(0, str(SHARED / "tools"))
from referee import Bot, first_legal
from rules_model import Game

# The coach's method was chosen by its figures on the first sample. The moves after those are a check.
SAMPLE = 300
MOVES, PLAYOUTS, PIECES, THINK = 2 * SAMPLE, 4, 14, 0.004
TOP_OUT = 20
Line = dict[str, Any]


def run(*arguments: str | Path, lines: list[Line] | None = None) -> list[Line]:
    given = "\n".join(map(json.dumps, lines or []))
    output = subprocess.check_output([PROGRAM, *arguments], input=given, text=True)
    return [json.loads(line) for line in output.splitlines()]


def blamed_moves(chance: random.Random) -> list[Line]:
    """From the matches with T-spin rules. The referee's pieces enter lower, so the stack must leave them room."""
    folder = SHARED / "people" / "matches"
    sides = [json.loads(line) for line in (folder / "facts.jsonl").read_text().splitlines()]
    chance.shuffle(sides)
    moves: list[Line] = []
    for side in (side for side in sides if not side["league"]):
        which = ["--round", str(side["round"]), "--player", str(side["player"])]
        for piece in run("review", folder / side["file"], *which, "--boards")[:-1]:
            is_low = len(piece["position"].get("board", [])) <= 16
            if piece["grade"] in ("mistake", "blunder") and piece["better"] and piece["moves"] and is_low:
                moves.append(piece)
        if len(moves) >= MOVES:
            break
    return moves[:MOVES]


def dug_by(game: Game, cells: list[list[int]], garbage: int) -> int:
    filled = game.map | {(row, column) for row, column in cells}
    return sum(all((row, column) in filled for column in range(10)) for row in range(20 - garbage, 20))


def after_first_move(position: Line, moves: str, later: list[str]) -> tuple[Game, list[str], int, int]:
    """The game, its pieces, the rows sent and dug so far, and its rows of garbage."""
    first = moves[: moves.index("H")]
    quiet: Line = position | {"garbage": []}
    landed, locked = run("sim", lines=[quiet | {"moves": first + "D" * 24}, quiet | {"moves": first + "H"}])
    garbage = sum("#" in row for row in position.get("tints", []))
    dug = dug_by(Game({"edition": "modern", "board": position.get("board", [])}), landed["block"], garbage)
    pieces = position["pieces"].split()[1 + ("K" in first and "hold" not in position) :] + later
    game = Game({"edition": "modern", "board": locked["board"], "pieces": " ".join(pieces), "hold": locked["hold"]})
    game.queue = iter(pieces[1:])
    game.b2b = locked["chain"] > 0
    game.combo = position.get("combo", 0) + 1 if locked["lines"] else 0
    waiting = [column for count, column, *_ in position.get("garbage", []) for _ in range(count)]
    game.waiting = waiting[locked["attack"] :]
    garbage -= dug
    if not locked["lines"]:
        garbage += len(game.waiting)
        game.take_garbage()
        game.spawn(pieces[0])
    return game, pieces, locked["attack"] + dug, garbage


def play_on(peer: Bot, position: Line, moves: str, seed: int) -> int:
    """The rows sent and dug, less a full well for topping out."""
    chance = random.Random(seed)
    later = [piece for _ in range(4) for piece in chance.sample("IJLOSTZ", 7)]
    game, pieces, rows, garbage = after_first_move(position, moves, later)
    for _ in range(PIECES):
        board = [["G" if (19 - y, x) in game.map else None for x in range(10)] for y in range(40)]
        peer.say("start", hold=game.hold, queue=pieces[:6], combo=game.combo, back_to_back=game.b2b, board=board)
        time.sleep(THINK)
        move, used = (None, 0) if game.over else first_legal(game, peer.suggest())
        peer.say("stop")
        if not move:
            return rows - TOP_OUT
        dug, lines, waiting = dug_by(game, game.at(), garbage), game.lines, len(game.waiting)
        game.lock()
        rows += dug
        garbage += (waiting if game.lines == lines else 0) - dug
        pieces = pieces[used:]
    return int(rows + game.attack)


def gain(number: int, piece: Line) -> float:
    """How many more rows the peer makes from the coach's move than from the player's."""
    peer = Bot(PEER)
    peer.hear("info")
    peer.say("rules")
    peer.hear("ready")
    seeds = range(PLAYOUTS * number, PLAYOUTS * (number + 1))
    theirs, ours = (
        statistics.fmean(play_on(peer, piece["position"], moves, seed) for seed in seeds)
        for moves in (piece["moves"], piece["better"][0]["moves"])
    )
    peer.child.kill()
    return ours - theirs


def main() -> None:
    pieces = blamed_moves(random.Random(1))
    with Pool() as pool:
        all_gains = pool.starmap(gain, enumerate(pieces), 5)
    for first in range(0, len(pieces), SAMPLE):
        gains = all_gains[first : first + SAMPLE]
        costs = [piece["cost"] for piece in pieces[first : first + SAMPLE]]
        better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
        print(f"of {len(gains)} blamed moves, the coach's did better in {better} and worse in {worse}")
        print(f"it gained {statistics.fmean(gains):.1f} rows on average, and had said {statistics.fmean(costs):.1f}")


if __name__ == "__main__":
    main()
