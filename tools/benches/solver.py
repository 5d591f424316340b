#!/usr/bin/env python3
"""Time the perfect-clear solver beside others, on one thread. docs/figures.md gives the method.

Usage: tools/benches/solver.py QUESTIONS [PEER...]

QUESTIONS is a file of `solve` lines, each with its `expect`. A PEER is a program that reads lines of
`ROWS BOARD QUEUE QUEUE...`, the board's rows joined top first, and prints how many of the queues it solves with hold.
"""

import json
import os
import resource
import subprocess
import sys
from itertools import permutations, product
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from stage import ROOT, built

Question = dict[str, Any]
# pcf takes no more.
MAX_ROWS = 6
# The peers would take hours over every pattern.
SAMPLED = 8


def queues(pattern: str) -> list[str]:
    parts = []
    for part in pattern.split(","):
        letters, _, length = part.replace("*", "IJLOSTZ").partition("p")
        parts.append(["".join(order) for order in permutations(letters.strip("[]"), int(length or 1))])
    return ["".join(choice) for choice in product(*parts)]


def for_a_peer(question: Question) -> str:
    board = "".join(question["board"]) or "." * 10
    return " ".join([str(question["rows"]), board, *queues(question["queue"])])


def one_by_one(question: Question) -> list[Question]:
    """Each queue as a question of its own, so that nothing learnt from one helps with the next."""
    return [question | {"queue": ",".join(queue)} for queue in queues(question["queue"])]


def timed(command: list[str], lines: list[str]) -> tuple[float, list[str]]:
    def seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = seconds()
    output = subprocess.check_output(command, input="\n".join(lines) + "\n", text=True)
    return seconds() - start, output.splitlines()


def compare(name: str, questions: list[Question], peers: list[str]) -> None:
    expected = [question["expect"]["solved"] for question in questions]
    print(f"{name}: {len(questions)} questions, {sum(question['expect']['of'] for question in questions)} queues")
    solve = [str(built("release")), "solve"]
    ours, answers = timed(solve, [json.dumps(question) for question in questions])
    wrong = sum(json.loads(answer)["solved"] != right for answer, right in zip(answers, expected, strict=True))
    print(f"  fangkuai: {ours:.2f} s, {wrong} wrong", flush=True)
    apart, _ = timed(solve, [json.dumps(single) for question in questions for single in one_by_one(question)])
    print(f"  fangkuai, each queue on its own line: {apart:.2f} s", flush=True)
    for peer in peers:
        theirs, counts = timed([peer], [for_a_peer(question) for question in questions])
        wrong = sum(int(count) != right for count, right in zip(counts, expected, strict=True))
        print(f"  {Path(peer).name}: {theirs:.2f} s, {wrong} wrong, {theirs / ours:.1f} times ours", flush=True)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    questions = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
    questions = [question for question in questions if question.get("use_hold", True) and question["rows"] <= MAX_ROWS]
    patterns = [question for question in questions if question["expect"]["of"] > 1]
    compare("patterns", patterns[::SAMPLED], sys.argv[2:])
    compare("single queues", [question for question in questions if question["expect"]["of"] == 1], sys.argv[2:])


if __name__ == "__main__":
    main()
