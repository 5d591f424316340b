"""The guide's seven exercises, applied to a copy of the project as they are printed, and then played."""

import json
import re
import shutil
import subprocess
import tomllib

import pytest

from conftest import quick_cargo, yellow_cells
from stage import ROOT, until, window

TUTORIAL = ["--no-default-features", "--example", "tutorial"]
AS_IT_COMES = {
    "points": [0, 10, 20, 30, 40],
    "row_times": [500, 500, 500],
    "shapes": 7,
    "hard_drop": {"locks": False, "points": 0},
}
CHANGES = [
    {"points": [0, 100, 300, 500, 800]},
    {"row_times": [500, 400, 300]},
    {"hard_drop": {"locks": True, "points": 0}},
    {"shapes": 8},
    {},
    {},
    {},
]


def exercises(guide):
    return re.findall(r"```diff\n(.*?)```", (ROOT / "docs" / guide).read_text(), re.DOTALL)


def edit(path, old, new):
    text = path.read_text()
    assert text.count(old) == 1, f"{old} in {path}"
    path.write_text(text.replace(old, new))


def apply(project, diff):
    for part in diff.split("--- ")[1:]:
        name, *lines = part.splitlines()
        old, new = ("".join(line[1:] + "\n" for line in lines if line[0] in marks) for marks in [" -", " +"])
        edit(project / name, old, new)


@pytest.fixture
def project(tmp_path):
    # With new dates, or Cargo would take the last exercise's build for this one's.
    for folder in ["src", "examples", "tools", ".cargo"]:
        shutil.copytree(ROOT / folder, tmp_path / folder, copy_function=shutil.copyfile)
    (tmp_path / "tests").mkdir()
    for file in ["Cargo.toml", "Cargo.lock", "tests/cases.rs", "tests/cli.rs"]:
        shutil.copy(ROOT / file, tmp_path / file)
    shutil.copy(ROOT / "tests" / "e2e" / "homework.rs", tmp_path / "examples")
    return tmp_path


def build(project, *arguments):
    run = quick_cargo(project, "build", *arguments)
    assert run.returncode == 0, run.stderr
    return project / "target" / "debug"


def test_both_guides_give_the_same_seven():
    assert exercises("from-cpp.md") == exercises("from-cpp.zh.md") and len(exercises("from-cpp.md")) == 7


def test_the_tutorial_builds_only_macroquad_and_the_heart():
    tree = ["cargo", "tree", "--no-default-features", "--depth", "1", "--prefix", "none"]
    names = [line.split()[0] for line in subprocess.check_output(tree, cwd=ROOT, text=True).splitlines()]
    assert names == ["fangkuai", "macroquad"]


@pytest.mark.parametrize("number", range(7))
def test_an_exercise_does_what_it_says_and_nothing_else(display, project, number):
    apply(project, exercises("from-cpp.md")[number])
    examples = build(project, *TUTORIAL, "--example", "homework") / "examples"
    assert tomllib.loads(subprocess.check_output([examples / "homework"], text=True)) == AS_IT_COMES | CHANGES[number]
    with window(examples / "tutorial", display, project) as game:

        def floor():
            return {game.picture().getpixel((30 + 20 * col, 410)) for col in range(10)} - {(255, 255, 255)}

        if number == 5:
            until(lambda: game.picture().crop((235, 240, 335, 275)).convert("L").getextrema()[0] < 99, "two more lines")
        if number == 6:
            assert until(floor, "the ghost", 3) <= {(199, 199, 199), (198, 198, 198), (200, 200, 200)}
        game.keys("space" if number == 2 else "Down " * 22, 40)
        until(floor, "a piece on the floor", 5)
        game.keys("Down Down", 40)
        assert bool(yellow_cells(game.picture())) == (number != 4) and floor()


def test_the_homework_changes_no_other_edition(project):
    for diff in exercises("from-cpp.md"):
        apply(project, diff)
    game = build(project) / "fangkuai"
    for path in (ROOT / "tests" / "cases").glob("*.jsonl"):
        cases = [json.loads(line) for line in path.read_text().splitlines()]
        results = map(json.loads, subprocess.check_output([game, "sim", path], text=True).splitlines())
        changed = {
            case["edition"] for case, result in zip(cases, results, strict=True) if result | case["expect"] != result
        }
        assert changed <= {"classic"} and (changed or path.stem != "classic")


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("src/editions/classic.rs", "width: 10", "width: 12", "[[bool; 10]; 20]"),
        ("src/editions/classic.rs", "Gravity::Fixed(500)", "Gravity::ByRows(0, &[500])", "a step above 0"),
        ("src/editions/classic.rs", "Action::Turn]", "Action::Turn, Action::Undo]", "belong to zen"),
        ("examples/tutorial.rs", "Up, Action::Turn", "Up, Action::HardDrop", "add it to `actions`"),
    ],
)
def test_a_rule_that_could_have_no_effect_does_not_compile(project, file, old, new, complaint):
    edit(project / file, old, new)
    run = quick_cargo(project, "build", *TUTORIAL)
    assert run.returncode != 0 and complaint in run.stderr
