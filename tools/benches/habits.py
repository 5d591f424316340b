#!/usr/bin/env python3
"""Compare each person's habits in their odd matches and in their even ones. docs/report.md gives the figures.

Usage: tools/benches/habits.py PROGRAM FOLDER    (a folder of matches, with its facts.jsonl)
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

FEWEST_MATCHES = 10


def habits(program: str, person: str, paths: list[Path]) -> list[str]:
    report = json.loads(subprocess.check_output([program, "report", *map(str, paths), "--name", person]))
    return [habit["habit"] for habit in report["habits"]]


def main() -> None:
    program, folder = sys.argv[1], Path(sys.argv[2])
    matches: defaultdict[str, set[Path]] = defaultdict(set)
    for side in map(json.loads, (folder / "facts.jsonl").read_text().splitlines()):
        matches[side["person"]].add(folder / side["file"])
    for person, paths in sorted(matches.items()):
        if len(paths) >= FEWEST_MATCHES:
            odd, even = (habits(program, person, sorted(paths)[first::2]) for first in (0, 1))
            print(f"{person}, {len(paths)} matches: {len(set(odd) & set(even))} shared of {odd} and {even}", flush=True)


if __name__ == "__main__":
    main()
