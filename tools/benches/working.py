#!/usr/bin/env python3
"""Time the page's long work: adding matches, and the report on them. docs/figures.md gives the method.

Usage: tools/benches/working.py FOLDER [PROFILE]    (a folder of .ttrm.gz files; the profile is release or debug)
Run `cargo wasm` and `cargo build --release` first.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from library import copies
from light import row
from playwright.sync_api import Page, sync_playwright
from reopening import SUMS, TO_THE_REPORT_BUTTON
from studying import TIME_FRAMES

from stage import PAGE, built

# The report names habits from this many rounds.
ROUNDS_FOR_HABITS = 10
READ = """async (name) => {
    const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
    const database = await done(indexedDB.open("fangkuai"));
    const file = await done(database.transaction("files").objectStore("files").get(name));
    database.close();
    return file ? await new Response(file).text() : '{"of": {}}';
}"""


class Tab:
    """The page in a browser of its own, with the most memory that it has been seen to use."""

    def __init__(self, page: Page, renderers: list[int]) -> None:
        self.page = page
        self.renderers = renderers
        self.megabytes = 0.0

    def wait_for(self, is_done: Callable[[], bool]) -> None:
        while not is_done():
            sizes = [Path(f"/proc/{process}/statm") for process in self.renderers]
            pages = max(int(size.read_text().split()[1]) for size in sizes if size.exists())
            self.megabytes = max(self.megabytes, pages * os.sysconf("SC_PAGE_SIZE") / 1e6)
            self.page.wait_for_timeout(300)

    def add(self, paths: list[Path]) -> None:
        self.page.set_input_files("#picker", paths)
        self.wait_for(lambda: "Added" in (self.page.text_content("#notices") or ""))

    def open_the_report(self) -> None:
        for key in ["Escape", *TO_THE_REPORT_BUTTON]:
            self.page.keyboard.press(key)
        # The frames so far were the menu's.
        self.page.wait_for_timeout(300)
        self.longest_frame()
        self.page.keyboard.press("Enter")

    def rounds_by_side(self) -> list[int]:
        return [side["rounds"] for side in json.loads(self.page.evaluate(READ, SUMS))["of"].values()]

    def longest_frame(self) -> float:
        return float(self.page.evaluate("Math.max(...frame_times.splice(0))"))


@contextmanager
def tab_of(names: list[str]) -> Iterator[Tab]:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), viewport={"width": 1280, "height": 720}, locale="en-GB"
        )
        page = context.pages[0]
        settings = f"my_names = {json.dumps(names)}"
        page.add_init_script(f"{TIME_FRAMES}; localStorage['fangkuai/settings.toml'] ??= {json.dumps(settings)}")
        page.goto(PAGE.as_uri())
        page.wait_for_function("history.state?.visit")
        page.wait_for_timeout(1000)
        found = subprocess.check_output(["pgrep", "-f", f"type=renderer.*{profile}"])
        tab = Tab(page, [int(process) for process in found.split()])
        tab.longest_frame()
        yield tab
        # A browser that is still open writes to its profile while that is being removed.
        context.close()


def time_the_report(game: Path, paths: list[Path], person: str) -> None:
    start = time.monotonic()
    report = json.loads(subprocess.check_output(["taskset", "-c", "0", game, "report", *paths]))
    natively = time.monotonic() - start
    with tab_of([person]) as tab:
        tab.add(paths)
        print(f"| Adding {len(paths)}: the longest frame | {tab.longest_frame():.0f} ms | | |")
        start = time.monotonic()
        tab.open_the_report()
        tab.wait_for(lambda: sum(tab.rounds_by_side()) >= ROUNDS_FOR_HABITS)
        print(f"| The first habits | {time.monotonic() - start:.0f} s | | |")
        tab.wait_for(lambda: len(tab.rounds_by_side()) >= 2 * report["matches"])
        row(f"The report on {report['matches']}, beside one native core", time.monotonic() - start, natively, "s")
        print(f"| … its longest frame | {tab.longest_frame():.0f} ms | | |")


def memory_for(count: int, paths: list[Path], person: str) -> float:
    """While it adds this many matches, and reviews the first ten."""
    names = [f"{copy}{person}" for copy in range(count // len(paths) + 1)]
    with tempfile.TemporaryDirectory() as folder, tab_of(names) as tab:
        tab.add(sorted(copies(paths, count, Path(folder) / "copies").iterdir()))
        tab.open_the_report()
        tab.wait_for(lambda: len(tab.rounds_by_side()) >= 10)
        return tab.megabytes


def main() -> None:
    paths = sorted(Path(sys.argv[1]).glob("*.ttrm.gz"))
    game = built(sys.argv[2] if len(sys.argv) > 2 else "release")
    person = json.loads(subprocess.check_output([game, "report", "--figures", *paths]))["name"]
    time_the_report(game, paths, person)
    row("Memory for 1,000 matches, beside 100", memory_for(1000, paths, person), memory_for(100, paths, person), "MB")


if __name__ == "__main__":
    main()
