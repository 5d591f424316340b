"""Train, with real keys and fingers, and the puzzles that people's games leave."""

import json
import subprocess

from conftest import GAME, SHARED, needs_shared, sim
from stage import ROOT, until, window
from test_page import PHONE, browser, picture, press, visit  # noqa: F401

SAMPLES = ROOT / "tests" / "formats" / "3"
SAMPLE = json.loads((SAMPLES / "training.json").read_text())
PAGE_KEYS = {"L": "ArrowLeft", "R": "ArrowRight", "D": "ArrowDown", "T": "KeyX", "B": "KeyZ", "H": "Space", "K": "KeyC"}
WINDOW_KEYS = {"L": "Left", "R": "Right", "D": "Down", "T": "x", "B": "z", "H": "space", "K": "c"}
TO_PUZZLES_DUE = "Escape Tab Tab Return"


@needs_shared
def test_people_s_slips_leave_puzzles_that_sim_bears_out():
    lines = (SHARED / "people" / "coach.jsonl").read_text().splitlines()
    tasks = []
    for game in [line for line in lines if json.loads(line)["kind"] == "slip"][::3]:
        output = subprocess.check_output([GAME, "puzzles", "-"], input=game, text=True)
        for puzzle in map(json.loads, output.splitlines()):
            assert sim(puzzle) == puzzle["expect"] and puzzle["goal"]
            assert 1 <= puzzle["moves"].count("H") == puzzle["aim"]["pieces"] <= 5
            tasks.append(puzzle["aim"]["task"])
    assert len(tasks) >= 20 and len(set(tasks)) >= 3


def test_a_puzzle_that_is_due_is_solved_in_the_window(display, tmp_path):
    kept = SAMPLE["puzzles"][0]
    stored = tmp_path / "training.json"
    stored.write_text(json.dumps(SAMPLE | {"puzzles": [kept]}))
    with window(GAME, display, tmp_path, "--lang", "en") as game:
        game.keys(TO_PUZZLES_DUE, 100)
        until(lambda: game.picture().size == (640, 700), "the window take modern's size")
        game.xdotool("sleep", "0.5")
        game.keys(" ".join(WINDOW_KEYS[move] for move in kept["line"]["moves"]), 15)
        step = until(lambda: json.loads(stored.read_text())["puzzles"][0]["step"], "the puzzle put off")
    assert step == 3


def test_a_puzzle_s_link_is_missed_and_kept_in_the_browser(visit):  # noqa: F811
    page = visit((SAMPLES / "puzzle-link.txt").read_text().strip(), viewport={"width": 640, "height": 700})
    page.wait_for_timeout(300)
    press(page, "Space " * 5)
    training = json.loads(until(lambda: page.evaluate("localStorage['fangkuai/training.json']"), "the miss"))
    assert [kept["step"] for kept in training["puzzles"]] == [0]
    page.reload()
    page.wait_for_function("document.title == 'Fangkuai'")
    page.wait_for_timeout(300)
    press(page, " ".join(PAGE_KEYS[move] for move in training["puzzles"][0]["line"]["moves"]))
    well_done = (0x74, 0xE0, 0x8C)
    until(lambda: bytes(well_done) in picture(page).convert("RGB").crop((180, 140, 460, 230)).tobytes(), "praise", 5)


def test_a_finger_paints_a_board_that_outlasts_a_reload(visit):  # noqa: F811
    page = visit(**PHONE)
    press(page, "Escape" + " Tab" * 7 + " Enter ArrowUp ArrowUp Enter")
    page.wait_for_timeout(700)
    page.touchscreen.tap(25, 420)
    page.reload()
    board = until(lambda: page.evaluate("localStorage['fangkuai/training.json']"), "the board")
    assert json.loads(json.loads(board)["board"])["board"][0] == "#........."
