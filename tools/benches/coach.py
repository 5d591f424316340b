#!/usr/bin/env python3
"""Measure the coach on people's games. docs/figures.md gives the method.

Usage: tools/benches/coach.py GAMES [PROGRAM]

GAMES is a file of replays, one a line, each with its `kind` and labels.
"""

import json
import re
import subprocess
import sys
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from stage import ROOT, built

BLAMED = {"mistake", "blunder"}
FAULTED = BLAMED | {"inaccuracy"}


@dataclass
class Reviewed:
    game: dict[str, Any]
    pieces: list[dict[str, Any]]
    accuracy: float
    seconds: float

    def labelled(self) -> list[dict[str, Any]]:
        first, last = self.game.get("sound") or [self.game.get("slip", 1), self.game.get("slip", len(self.pieces))]
        return self.pieces[first - 1 : last]

    def is_held_aside(self) -> bool:
        """A third of the games, with all that comes from one match or one opener on the same side."""
        origin = self.game.get("setup") or re.search(r"[a-z]+-\d+|$", self.game["name"])[0]  # type: ignore[index]
        return zlib.crc32(origin.encode()) % 3 == 0


def review(program: Path, line: str) -> Reviewed:
    start = time.monotonic()
    output = subprocess.check_output([program, "review", "-"], input=line, text=True)
    *pieces, last = map(json.loads, output.splitlines())
    return Reviewed(json.loads(line), pieces, last["accuracy"], time.monotonic() - start)


def review_all(program: Path, games: Path) -> list[Reviewed]:
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(lambda line: review(program, line), games.read_text().splitlines()))


def counts(reviews: list[Reviewed]) -> dict[str, tuple[int, int]]:
    """For each measure, how many of how many."""

    def moves(grades: set[str], is_wanted: Callable[[dict[str, Any]], bool]) -> tuple[int, int]:
        pieces = [piece for one in reviews if is_wanted(one.game) for piece in one.labelled()]
        return sum(piece["grade"] in grades for piece in pieces), len(pieces)

    runs = [one.pieces for one in reviews if one.game["kind"] == "textbook"]
    return {
        "textbook runs blamed": (sum(any(piece["grade"] in BLAMED for piece in run) for run in runs), len(runs)),
        "sound moves blamed": moves(BLAMED, lambda game: game["kind"] == "expert"),
        "clean sprint moves faulted": moves(FAULTED, lambda game: game.get("rule") == "clean sprint"),
        "slips blamed": moves(BLAMED, lambda game: game["kind"] == "slip"),
    }


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    if len(sys.argv) == 2:
        subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    reviews = review_all(Path(sys.argv[2]) if sys.argv[2:] else built("release"), Path(sys.argv[1]))
    for name, is_aside in [("tuned on", False), ("held aside", True)]:
        print(name)
        for measure, (some, of) in counts([one for one in reviews if one.is_held_aside() == is_aside]).items():
            print(f"  {measure}: {some} of {of}, {100 * some / max(of, 1):.1f}%")
    sprints = [one for one in reviews if one.game.get("rule") == "clean sprint"]
    print("accuracy of the clean sprints:", {one.game["name"]: one.accuracy for one in sprints})
    slowest = max(one.seconds / len(one.pieces) for one in reviews if len(one.pieces) >= 50)
    print(f"the slowest game takes {100 * slowest:.2f} s for 100 pieces")


if __name__ == "__main__":
    main()
