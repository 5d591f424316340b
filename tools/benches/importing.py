#!/usr/bin/env python3
"""Time the opening of a TETR.IO match of version 19. docs/figures.md gives the method.

Usage: tools/benches/importing.py MATCH.ttrm    (gzipped or not)
Run `cargo wasm` and `cargo build --release` first.
"""

import gzip
import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from light import GAME, cost, row
from playwright.sync_api import sync_playwright

from stage import PAGE

# From the choice of the file until it has been played and stored, and the same for JSON.parse alone.
OPEN = """async (text) => {
    const files = new DataTransfer();
    files.items.add(new File([text], "match.ttrm"));
    const picker = Object.assign(document.getElementById("picker"), {files: files.files});
    const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
    const database = await done(indexedDB.open("fangkuai"));
    const stored = () => done(database.transaction("files").objectStore("files").getAllKeys());
    const start = performance.now();
    picker.dispatchEvent(new Event("change"));
    while (!(await stored()).some((name) => name.includes("replays/"))) await new Promise((then) => setTimeout(then));
    const opened = performance.now();
    JSON.parse(text);
    return [opened - start, performance.now() - opened];
}"""


def of_size(match: str, megabytes: float) -> str:
    """The match with its rounds repeated until it is this large."""
    file = json.loads(match)
    rounds, file["replay"]["rounds"] = file["replay"]["rounds"], []
    while len(text := json.dumps(file, separators=(",", ":"))) < megabytes * 1e6:
        file["replay"]["rounds"].append(rounds[len(file["replay"]["rounds"]) % len(rounds)])
    return text


def in_the_browser(text: str) -> None:
    times = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(5):
            page = browser.new_page(viewport={"width": 525, "height": 660})
            page.goto(PAGE.as_uri())
            page.wait_for_function("history.state?.visit")
            times.append(page.evaluate(OPEN, text))
            page.close()
    opening, parsing = (statistics.median(column) for column in zip(*times, strict=True))
    row(f"Opening {len(text) / 1e6:.1f} MB in Chromium, beside JSON.parse", opening, parsing, "ms")


def scaling(match: str, folder: Path) -> None:
    file = json.loads(of_size(match, 1))
    costs = []
    for times in [1, 10]:
        path = folder / f"{times}.ttrm"
        path.write_text(json.dumps({"replay": {"rounds": times * file["replay"]["rounds"]}}, separators=(",", ":")))
        costs.append(cost([GAME, "import", path]))
    row("`import`, ten times the events", 1000 * costs[1][0], 1000 * costs[0][0], "ms")
    row("… and its memory", costs[1][1], costs[0][1], "MB")


def main() -> None:
    path = Path(sys.argv[1])
    match = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()
    in_the_browser(of_size(match, 2))
    with tempfile.TemporaryDirectory() as folder:
        scaling(match, Path(folder))


if __name__ == "__main__":
    main()
