#!/usr/bin/env python3
"""Measure the bot's strength. docs/figures.md gives the method.

Usage: tools/benches/bot.py tutorials | defence | attack REFEREE PEER_COMMAND... | versus VERSUS PEER_COMMAND...
"""

import json
import random
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from stage import ROOT, built

GAME = built("release")
ARMS = {"I": "-10 10 20", "J": "-10 10 -11", "L": "-10 10 11", "O": "10 01 11", "S": "-10 01 11", "T": "-10 10 01"}
ARMS["Z"] = "-11 01 10"


def tutorials() -> None:
    for edition in ["classic", "tall", "console", "terminal", "duel"]:
        commands = [[str(GAME), "bot", edition, "--seed", str(seed), "--pieces", "100000"] for seed in range(1, 6)]
        games = [json.loads(subprocess.check_output(command)) for command in commands]
        print(f"{edition}: {[game['pieces'] for game in games]} pieces, {sum(game['over'] for game in games)} lost")


def cells(location: dict[str, Any]) -> list[tuple[int, int]]:
    arms = [(0, 0)] + [(int(arm[:-1]), int(arm[-1])) for arm in ARMS[location["type"]].split()]
    for _ in range(["north", "east", "south", "west"].index(location["orientation"])):
        arms = [(y, -x) for x, y in arms]
    return [(location["x"] + x, location["y"] + y) for x, y in arms]


def survive(seed: int, pieces: int) -> tuple[int, int]:
    """Pieces placed and the greatest height, with a row of garbage that nothing cancels after every third piece."""
    chance, highest = random.Random(seed), 0
    queue = [piece for _ in range(pieces // 7 + 3) for piece in chance.sample(list(ARMS), 7)]
    board: list[list[str | None]] = []
    hold, combo, back_to_back = None, 0, False
    with subprocess.Popen([GAME, "tbp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        assert bot.stdout and bot.stdout.readline()
        for placed in range(pieces):
            board += [[None] * 10 for _ in range(40 - len(board))]
            start = {"hold": hold, "queue": queue[:6], "combo": combo, "back_to_back": back_to_back, "board": board}
            print(json.dumps({"type": "start"} | start), '{"type":"suggest"}', sep="\n", file=bot.stdin, flush=True)
            moves = json.loads(bot.stdout.readline())["moves"]
            if not moves or any(
                board[y][x] for x, y in cells({"type": queue[0], "orientation": "north", "x": 4, "y": 20})
            ):
                return placed, highest
            if moves[0]["location"]["type"] != (falling := queue.pop(0)):
                queue, hold = queue if hold else queue[1:], falling
            for x, y in cells(moves[0]["location"]):
                board[y][x] = "G"
            cleared, board = sum(map(all, board)), [row for row in board if any(row) and not all(row)]
            combo = combo + 1 if cleared else 0
            back_to_back = cleared == 4 or moves[0]["spin"] != "none" if cleared else back_to_back
            if placed % 3 == 2:
                hole = chance.randrange(10)
                board.insert(0, [None if x == hole else "G" for x in range(10)])
            highest = max(highest, len(board))
    return pieces, highest


def defence() -> None:
    for seed in range(1, 6):
        print("seed {}: {} pieces, at most {} rows high".format(seed, *survive(seed, 5000)), flush=True)


def attack(referee: str, peer: list[str]) -> None:
    """The peer thinks in the background, so its wait is raised until it has used no less CPU than our bot."""

    def judge(wait: int, command: list[str]) -> dict[str, float]:
        options = ["--games", "10", "--pieces", "1000", "--seed", "7000", "--wait-ms", str(wait)]
        result: dict[str, float] = json.loads(
            subprocess.check_output([sys.executable, referee, *options, "--", *command])
        )
        print(Path(command[0]).name, f"waiting {wait} ms:", result, flush=True)
        return result

    ours, wait = judge(0, [str(GAME), "tbp"]), 10
    while (theirs := judge(wait, peer))["cpu_ms_per_piece"] < ours["cpu_ms_per_piece"]:
        wait += 2
    print(f"ratio {ours['attack_per_piece'] / theirs['attack_per_piece']:.3f}")


def versus(script: str, peer: list[str]) -> None:
    """The same way, the peer's time is raised until it has used no less CPU."""
    for think_ms in range(6, 100, 2):
        options = ["--games", "100", "--think-ms", "0", str(think_ms)]
        bots = [shlex.join([str(GAME), "tbp"]), shlex.join(peer)]
        result = json.loads(subprocess.check_output([sys.executable, script, *options, *bots]))
        print(f"the peer thinking for {think_ms} ms:", result, flush=True)
        ours, theirs = result["cpu_ms_per_piece"]
        if ours <= theirs:
            return


def main() -> None:
    subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    match sys.argv[1:]:
        case ["tutorials"]:
            tutorials()
        case ["defence"]:
            defence()
        case ["attack", referee, *peer] if peer:
            attack(referee, peer)
        case ["versus", script, *peer] if peer:
            versus(script, peer)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
