"""Real TETR.IO and Jstris replays from ../shared, against the placements and totals that come with them."""

import gzip
import json
import re
import subprocess

import pytest

from conftest import GAME, SHARED, needs_shared

pytestmark = needs_shared
REPLAYS = sorted((SHARED / "people" / "replays").glob("*.gz"))
# What is known not to reach its totals, as docs/figures.md says. Each must say so itself.
DRIFTS = {("solo-05", 1, 1), ("match-10", 1, 2)}
FUMEN_ROWS = 23


def lines_of(*arguments):
    return [json.loads(line) for line in subprocess.check_output([GAME, *arguments], text=True).splitlines()]


def boards_before_each_piece(entry):
    rows, boards = [], []
    for number, (_, *cells) in enumerate(entry["placements"]):
        for after, count, hole in entry.get("garbage", []):
            rows[:0] = [set(range(10)) - {hole} for _ in range(count * (after == number))]
        boards.append(["".join(".#"[col in row] for col in range(10)) for row in reversed(rows[:FUMEN_ROWS])])
        for row, col in cells:
            rows += [set() for _ in range(row + 1 - len(rows))]
            rows[row].add(col)
        rows = [row for row in rows if len(row) < 10]
    return boards


def test_the_replays_are_there():
    assert len(REPLAYS) >= 21


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: path.name)
def test_a_real_replay_matches_piece_for_piece(path):
    name = path.name.split(".")[0]
    expected = json.loads(path.with_name(f"{name}.expect.json").read_text())
    run = subprocess.run([GAME, "import", path], capture_output=True, text=True, check=False)
    text = gzip.decompress(path.read_bytes()).decode()
    if '"boardheight":50' in text.replace(" ", ""):
        assert run.returncode == 1 and "50 high" in run.stderr
        return
    for entry, line in zip(expected, map(json.loads, run.stdout.splitlines()), strict=True):
        if (name, entry["round"], entry["player"]) in DRIFTS:
            assert line["verified"] is False and line["warning"]
            continue
        assert all(line[field] == entry[field] for field in ["round", "player", "pieces", "lines"])
        assert line["verified"] is (None if name.startswith("jstris") else True) and "warning" not in line
        assert line["board"] == entry.get("board", line["board"])[-20:]
        if not entry.get("placements"):
            continue
        part = ["--round", str(entry["round"]), "--player", str(entry["player"])]
        pages = lines_of("fumen", subprocess.check_output([GAME, "fumen", "--from", path, *part], text=True))
        boards = boards_before_each_piece(entry)
        for page, board, (kind, *cells) in zip(pages, boards, entry["placements"], strict=True):
            # The placements have garbage rise at once, even where the game lets it in row by row.
            assert page["board"] == (board[: len(page["board"])] if '"continuous"' in text else board)
            if all(row < FUMEN_ROWS for row, _ in cells):
                assert page["pieces"] == kind
            else:
                assert "pieces" not in page, "a fumen cannot hold a piece above its rows"


@pytest.mark.parametrize("name", ["match-06.ttrm.gz", "jstris-02.txt.gz"])
def test_the_coach_reviews_a_real_replay(name):
    path = REPLAYS[0].with_name(name)
    assert len(lines_of("review", path)) == lines_of("import", path)[0]["pieces"] + 1


@pytest.mark.parametrize("name", ["solo-03", "solo-07", "solo-08"])
def test_finesse_faults_are_as_many_as_tetrio_counts(name):
    path = SHARED / "people" / "replays" / f"{name}.ttr.gz"
    text = gzip.decompress(path.read_bytes()).decode()
    placed, perfect = (int(re.findall(rf'"{field}": ?(\d+)', text)[-1]) for field in ["piecesplaced", "perfectpieces"])
    assert len(lines_of("review", path)[-1]["finesse"]) == placed - perfect
