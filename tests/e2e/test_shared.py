"""Public test files and tools, which live in ../shared and are not part of this repository."""

import gzip
import json
import subprocess
import sys
from collections import Counter

from conftest import GAME, SHARED, needs_shared
from stage import ROOT

sys.path.insert(0, str(ROOT / "tools" / "benches"))
import coach

pytestmark = needs_shared


def test_the_public_fumen_vectors():
    vectors = json.loads((SHARED / "fumen.json").read_text())["vectors"]
    assert vectors
    for vector in vectors:
        run = subprocess.run([GAME, "fumen", vector["fumen"]], capture_output=True, text=True, check=False)
        if "error" in vector["reference_decode"]:
            assert (run.returncode, run.stdout) == (1, "") and "page" in run.stderr, vector["name"]
            continue
        pages = [(line["tints"], line.get("pieces")) for line in map(json.loads, run.stdout.splitlines())]
        expected = [
            (
                [row.replace("_", ".").replace("X", "#") for row in page["field"]],
                page["piece"] and page["piece"]["type"],
            )
            for page in vector["reference_decode"]
        ]
        assert pages == expected, vector["name"]


def test_every_recorded_case():
    subprocess.run([sys.executable, SHARED / "tools" / "check_cases.py", GAME, *SHARED.glob("cases/*")], check=True)


def test_every_league_case():
    check = [sys.executable, SHARED / "tools" / "check_cases.py", GAME, SHARED / "people" / "league.jsonl"]
    assert subprocess.check_output(check, text=True) == "197 passed, 0 failed\n"


def test_the_referee_accepts_every_move_of_the_bot():
    referee = [sys.executable, SHARED / "tools" / "referee.py", "--games", "2", "--pieces", "200"]
    result = json.loads(subprocess.check_output([*referee, "--", GAME, "tbp", "--nodes", "5000"]))
    assert (result["pieces"], result["deaths"]) == (400, 0) and result["attack_per_piece"] > 0.7


def answers(command, lines):
    output = subprocess.check_output([GAME, command], input="\n".join(map(json.dumps, lines)), text=True)
    return [json.loads(line) for line in output.splitlines()]


def test_every_published_perfect_clear_count():
    questions = [json.loads(line) for line in (SHARED / "perfect-clears.jsonl").read_text().splitlines()]
    assert len(questions) == 981
    games = []
    for question, answer in zip(questions, answers("solve", questions), strict=True):
        assert {"solved": answer["solved"], "of": answer["of"]} == question["expect"], question["source"]
        if question["expect"] == {"solved": 1, "of": 1}:
            pieces = question["queue"].replace(",", " ")
            games.append({"edition": "modern", "board": question["board"], "pieces": pieces, "moves": answer["moves"]})
    assert games and all(report["board"] == [] and report["lines"] > 0 for report in answers("sim", games))


def test_the_coach_believes_people_and_finds_their_slips():
    reviews = coach.review_all(GAME, SHARED / "people" / "coach.jsonl")
    shares = {measure: some / of for measure, (some, of) in coach.counts(reviews).items()}
    assert shares["textbook runs blamed"] <= 0.1
    assert shares["sound moves blamed"] <= 0.02
    assert shares["clean sprint moves faulted"] <= 0.15
    assert shares["slips blamed"] >= 0.93
    assert next(one.accuracy for one in reviews if one.game["name"] == "jstris-01") >= 90


def test_a_round_lost_to_a_great_spike_is_not_put_down_to_a_small_fault():
    command = [GAME, "review", SHARED / "people" / "matches" / "40.ttrm.gz", "--round", "3", "--player", "2"]
    *pieces, last = map(json.loads, subprocess.check_output(command, text=True).splitlines())
    assert last["cause"] == "spike" and pieces[30]["grade"] == "inaccuracy"
    assert last["lost_at"] is None or pieces[last["lost_at"] - 1]["grade"] in coach.BLAMED


def test_the_bot_forfeits_no_game_of_versus():
    bot = f"{GAME} tbp --nodes"
    versus = [sys.executable, SHARED / "tools" / "versus.py", "--games", "4", f"{bot} 5000", f"{bot} 100"]
    assert json.loads(subprocess.check_output(versus))["forfeits"] == [0, 0]


def test_a_report_s_totals_are_the_matches_own():
    folder = SHARED / "people" / "matches"
    own = {}
    cancelled, received = Counter(), Counter()
    for path in set(folder.glob("*.ttrm.gz")) - {folder / "06.ttrm.gz"}:
        for sides in json.loads(gzip.decompress(path.read_bytes()))["replay"]["rounds"]:
            for side in sides:
                stats = side["replay"]["results"]["stats"]
                figures = Counter(rounds=1, wins=int(side["alive"]), pieces=stats["piecesplaced"])
                figures.update(attack=stats["garbage"]["attack"], dug=stats["garbage"]["cleared"])
                cancelled[side["username"]] += stats["garbage"]["attack"] - stats["garbage"]["sent"]
                received[side["username"]] += stats["garbage"]["received"]
                own.setdefault(side["username"], Counter()).update(figures)
    assert len(own) == 10
    for name in sorted(own)[::3]:
        files = sorted(folder.glob("*.ttrm.gz"))
        report = json.loads(subprocess.check_output([GAME, "report", *files, "--name", name, "--figures"]))
        assert {figure: report[figure] for figure in own[name]} == dict(own[name]), name
        # The file also counts as received what was still waiting at the end of a round.
        assert abs(report["style"]["cancelled"] - cancelled[name] / received[name]) < 0.06, name


def reviewed(path, *part):
    output = subprocess.check_output([GAME, "review", SHARED / "people" / path, *part], text=True)
    return [json.loads(line) for line in output.splitlines()]


def test_some_moves_that_the_coach_once_misread():
    solo = reviewed("replays/solo-01.ttr.gz")
    assert solo[57]["cost"] < 10 and solo[60]["cost"] < 10
    honey_cup = reviewed("matches/30.ttrm.gz", "--round", "6", "--player", "1")[4]
    assert honey_cup["grade"] in ("best", "good") and "misdrop" not in honey_cup["reason"]
    delayed = reviewed("matches/34.ttrm.gz", "--round", "1", "--player", "1")[25]
    assert "one piece late" in delayed["reason"]
