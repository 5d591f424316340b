import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))
import stage

GAME = stage.built("debug")
YELLOW = (255, 255, 85)
SHARED = stage.ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="it needs the public files in ../shared")


def quick_cargo(folder, command, *arguments):
    """Builds a copy of the game unoptimised, on the dependencies that are already built, and leaves ours alone."""
    places = {"CARGO_TARGET_DIR": str(folder / "target"), "CARGO_BUILD_BUILD_DIR": str(GAME.parents[1])}
    options = ["--config", "profile.dev.package.fangkuai.opt-level=0"]
    line = ["cargo", command, *options, *arguments]
    return subprocess.run(line, cwd=folder, env=os.environ | places, capture_output=True, text=True, check=False)


def sim(line):
    return json.loads(subprocess.check_output([GAME, "sim"], input=json.dumps(line), text=True))


def locked_cells(result, rows):
    top = rows - len(result["board"])
    return {(top + r, c) for r, row in enumerate(result["board"]) for c, mark in enumerate(row) if mark == "#"}


def first_piece(edition, seed, rows):
    """Where the first piece locks after going down four rows, two columns left and then down."""
    for downs in range(rows + 8):
        result = sim({"edition": edition, "seed": seed, "moves": "DDDDLL" + "D" * downs + "H" * (edition == "modern")})
        if result["board"]:
            return locked_cells(result, rows)
    raise AssertionError("it never locked")


def yellow_cells(picture, left=0.0, top=0.0, scale=1.0):
    picture = picture.convert("RGB")
    cells = [(row, col) for row in range(20) for col in range(10)]
    centre = {(r, c): (left + (30 + 20 * c) * scale, top + (30 + 20 * r) * scale) for r, c in cells}
    return {cell for cell in cells if picture.getpixel(centre[cell]) == YELLOW}


@pytest.fixture(scope="session")
def display():
    with stage.x_server() as name:
        yield name
