#!/usr/bin/env python3
"""Fuzz each parser with libFuzzer. Needs a C++ compiler; finds are left in target/fuzz/.

Usage: tools/fuzz.py [SECONDS_EACH [PARSER...]]
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "fuzz"
SAMPLES = ROOT / "tests" / "formats" / "1"
FRIENDS = ROOT / "tests" / "formats" / "4"
IMPORTS = ROOT / "tests" / "imports"
COVERAGE = ["level=4", "inline-8bit-counters", "pc-table", "trace-compares"]


def build() -> Path:
    host = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    flags = ["-Cpasses=sancov-module", *(f"-Cllvm-args=-sanitizer-coverage-{option}" for option in COVERAGE)]
    command = ["cargo", "build", "--example", "fuzz", "--features", "fuzz", "--target", host, "--target-dir", str(WORK)]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"RUSTFLAGS": " ".join(flags)}, check=True)
    return WORK / host / "debug" / "examples" / "fuzz"


def seeds() -> dict[str, list[str]]:
    games = [path.read_text() for path in [*SAMPLES.rglob("*.json"), FRIENDS / "remote.json"]]
    games += [
        line for path in (ROOT / "tests" / "cases").glob("*.jsonl") for line in path.read_text().splitlines()[::20]
    ]
    games.append('{"edition":"modern","mode":"dig","retunes":[{"at":5,"arr":0}],"keys":[[-9,"L",400]],"until":900}')
    move = {"location": {"type": "T", "orientation": "north", "x": 4, "y": 0}, "spin": "none"}
    messages = [
        {"type": "start", "hold": None, "queue": list("TIOS"), "combo": 0, "board": [[None] * 10] * 40},
        {"type": "play", "move": move},
        {"type": "new_piece", "piece": "Z"},
        {"type": "suggest"},
    ]
    fumens = sorted(set(re.findall(r"v115@[\w+/]+", "".join(path.read_text() for path in ROOT.glob("src/**/*.rs")))))
    return {
        "sim": games,
        "replay": games,
        "link": [
            (SAMPLES / "link.txt").read_text(),
            f"?edition=modern&mode=zen&seed=1&level=1&lang=zh&fumen={fumens[0]}",
        ],
        "settings": [(SAMPLES / "settings.toml").read_text(), "Muted = true\nkeys = {modern = {left = 'J'}}\n"],
        "theme": [path.read_text() for path in ROOT.glob("src/store/themes/*.toml")],
        "training": [path.read_text() for path in ROOT.glob("tests/formats/*/training.json")],
        "fumen": fumens,
        "tetrio": [(IMPORTS / "match.ttrm").read_text()],
        "jstris": [(IMPORTS / "jstris.txt").read_text(), '{"c":{"v":3.3,"seed":"a","m":1},"d":"AAIApwFKAeUCgwMn//8="}'],
        "messages": [(FRIENDS / "messages.txt").read_text()],
        "challenge": [(FRIENDS / "challenge.json").read_text()],
        "address": ["Play me: <http://[::1]:81/games/abc?x#y>."],
        "tbp": ["\n".join(json.dumps(message, separators=(",", ":")) for message in messages)],
    }


def main() -> None:
    seconds, program, failed = int(sys.argv[1]) if len(sys.argv) > 1 else 180, build(), False
    for parser, samples in seeds().items():
        if sys.argv[2:] and parser not in sys.argv[2:]:
            continue
        corpus = WORK / "corpus" / parser
        corpus.mkdir(parents=True, exist_ok=True)
        for number, sample in enumerate(samples):
            (corpus / f"seed-{number}").write_text(sample)
        options = [f"-max_total_time={seconds}", "-max_len=4096", "-timeout=20", f"-artifact_prefix={WORK}/{parser}-"]
        environment = os.environ | {"PARSER": parser, "RUST_BACKTRACE": "0"}
        run = subprocess.run([program, *options, corpus], env=environment, capture_output=True, check=False)
        lines = [line for line in run.stderr.decode(errors="replace").splitlines() if not line.startswith("#")]
        print(f"{parser}:", *lines[-25 if run.returncode else -1 :], sep="\n  ", flush=True)
        failed |= run.returncode != 0
    sys.exit(failed)


if __name__ == "__main__":
    main()
