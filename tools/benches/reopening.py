#!/usr/bin/env python3
"""Time opening a finished report, in a library of 1,000 matches. docs/figures.md gives the method.

Usage: tools/benches/reopening.py FOLDER [PROFILE]    (a folder of .ttrm.gz files; the profile is release or debug)
Run `cargo wasm` and `cargo build --release` first.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from library import MATCHES, command, copies, give, open_in, open_natively
from light import row
from playwright.sync_api import sync_playwright

from stage import PAGE, built, until, window, x_server

SUMS = "reviews/sums.json"
TO_THE_REPORT_BUTTON = ["Escape", "Tab", "Tab", "Tab", "Tab"]
STORE = """([name, text]) => new Promise((resolve) => indexedDB.open("fangkuai").onsuccess = ({target}) => {
    const transaction = target.result.transaction("files", "readwrite");
    transaction.objectStore("files").put(text, name);
    transaction.oncomplete = resolve;
})"""
# From the key until the frame after the one that got the findings.
OPEN = """async (findings) => {
    const get = IDBObjectStore.prototype.get;
    const found = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error("the keys did not open the report")), 30000);
        IDBObjectStore.prototype.get = function (name) {
            const request = get.call(this, name);
            if (name === findings) request.addEventListener("success", resolve);
            return request;
        };
    });
    const start = performance.now();
    for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, {code: "Enter", key: "Enter"}));
    await found;
    for (const _ of "123") await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def be(home: Path, names: list[str]) -> None:
    (home / "settings.toml").write_text(f"my_names = {json.dumps(names)}\n")


def keys_to_the_report(home: Path) -> list[str]:
    """Once the report has named a habit, the menu has one more button on the way."""
    training = home / "training.json"
    has_a_habit = training.exists() and "habit" in json.loads(training.read_text())
    return TO_THE_REPORT_BUTTON + ["Tab"] * has_a_habit


def finish_the_report(game: Path, home: Path) -> Any:
    """The coach's findings, once their file has stopped changing."""
    file = home / SUMS
    with x_server() as display, window(game, display, home, "classic") as shown:
        shown.keys(" ".join([*keys_to_the_report(home), "Return"]), 100)
        until(lambda: file.exists() and time.time() - file.stat().st_mtime > 15, "the report", 900)
    return json.loads(file.read_text())


def share_with_the_copies(home: Path, findings: Any) -> int:
    """A copy has the same moves, so it gets the same findings. That saves the coach most of an hour."""
    pieces = {}
    for path in (home / "summaries").iterdir():
        summary = json.loads(path.read_text())
        for side, figures in enumerate(summary["sides"]):
            pieces[f"{summary['id']:016x}.{side}"] = (side, figures["pieces"])
    found = {pieces[name]: each for name, each in findings["of"].items()}
    findings["of"] = {name: found[count] for name, count in pieces.items() if count in found}
    (home / SUMS).write_text(json.dumps(findings, separators=(",", ":")))
    return len(findings["of"]) // 2


def in_chromium(game: Path, home: Path) -> float:
    backup = home.with_suffix(".json")
    command(game, home, "backup", backup)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch_persistent_context(
            home.with_suffix(".chromium"), executable_path=shutil.which("chromium"), locale="en-GB"
        ).new_page()
        page.goto(PAGE.as_uri())
        page.wait_for_function("history.state?.visit")
        give(page, [backup], "restored")
        page.evaluate(STORE, [SUMS, (home / SUMS).read_text()])
        return open_in(page, keys_to_the_report(home), OPEN, SUMS)


def main() -> None:
    paths = sorted(Path(sys.argv[1]).glob("*.ttrm.gz"))
    game = built(sys.argv[2] if len(sys.argv) > 2 else "release")
    person = json.loads(subprocess.check_output([game, "report", "--figures", *paths]))["name"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        few, many = folder / "few", folder / "many"
        for home, count in [(few, len(paths)), (many, MATCHES)]:
            command(game, home, "add", copies(paths, count, folder / str(count)))
            be(home, [f"0{person}"])
            findings = finish_the_report(game, home)
        be(many, [f"{copy}{person}" for copy in range(MATCHES // len(paths))])
        label = f"Reopening a report on {share_with_the_copies(many, findings)} matches"
        # With the copies in it, the report may name another habit.
        finish_the_report(game, many)
        natively = [open_natively(game, home, keys_to_the_report(home)) for home in (many, few)]
        row(f"{label} natively, beside one without the copies", natively[0], natively[1], "ms")
        row("… in Chromium", in_chromium(game, many), in_chromium(game, few), "ms")


if __name__ == "__main__":
    main()
