#!/usr/bin/env python3
"""Time adding many matches, and opening a library of 1,000. docs/figures.md gives the method.

Usage: tools/benches/library.py FOLDER [PROFILE]    (a folder of .ttrm.gz files; the profile is release or debug)
Run `cargo wasm` and `cargo build --release` first.
"""

import gzip
import itertools
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from light import row
from playwright.sync_api import Page, sync_playwright

from stage import PAGE, built, until, window, x_server

MATCHES = 1000
TO_THE_LIBRARY_BUTTON = ["Escape", "Up", "Up", "Left", "Enter", "Down"]
# The window's menu also has Quit, so there Up and Up lead straight to Records.
TO_IT_NATIVELY = ["Escape", "Up", "Up", "Enter", "Down"]
COUNT_FRAMES = """() => {
    window.frames_at = [];
    const note = () => (frames_at.push(performance.now()), requestAnimationFrame(note));
    note();
}"""
# From the key until the frame after the one that opened the screen.
OPEN = """async () => {
    const start = performance.now();
    for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, {code: "Enter", key: "Enter"}));
    while (history.state.depth !== 3) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def copies(paths: list[Path], count: int, folder: Path) -> Path:
    """Whole real matches. Each time round, the players have other ids and names, so the matches differ."""
    folder.mkdir()
    for number, path in enumerate(itertools.islice(itertools.cycle(paths), count)):
        text = gzip.decompress(path.read_bytes()).decode()
        renamed = re.sub('"(id|username)":"', rf"\g<0>{number // len(paths)}", text)
        (folder / f"{number}.ttrm").write_text(renamed)
    return folder


def command(game: Path, home: Path, *arguments: str | Path) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    start = time.monotonic()
    line: list[str | Path] = ["/usr/bin/time", "-f", "%M", game, *arguments]
    done = subprocess.run(line, env=os.environ | {"FANGKUAI_HOME": str(home)}, capture_output=True, check=True)
    return time.monotonic() - start, int(done.stderr) / 1000


def open_natively(game: Path, home: Path, to_the_button: list[str]) -> float:
    times = []
    with x_server() as display:
        for _ in range(5):
            with window(game, display, home, "classic", "--scale", "1") as shown:
                shown.keys(" ".join(to_the_button).replace("Enter", "Return"), 100)
                time.sleep(1)
                before = shown.picture()
                start = time.monotonic()
                shown.keys("Return")
                while shown.picture() == before:
                    pass
                times.append(1000 * (time.monotonic() - start))
    return statistics.median(times)


def open_in(page: Page, keys: list[str], script: str, argument: str = "") -> float:
    """The keys lead to a button. The script presses it, and returns the time that its screen takes."""
    times = []
    for _ in range(5):
        page.reload()
        page.wait_for_function("!document.getElementById('loading') && history.state?.depth === 0")
        for key in keys:
            page.keyboard.press(f"Arrow{key}" if key in ("Up", "Down", "Left", "Right") else key)
        page.wait_for_timeout(1000)
        times.append(float(page.evaluate(script, argument)))
    return statistics.median(times)


def give(page: Page, paths: list[Path], notice: str) -> float:
    start = time.monotonic()
    page.set_input_files("#picker", paths)
    until(lambda: notice in (page.text_content("#notices") or ""), notice, 900)
    seconds = time.monotonic() - start
    # The page now goes back in its history, and Chromium drops a reload that comes meanwhile.
    page.wait_for_timeout(500)
    return seconds


def in_chromium(paths: list[Path], backup: Path, native_seconds: float, profile: Path) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), viewport={"width": 350, "height": 440}, locale="en-GB"
        ).new_page()
        page.goto(PAGE.as_uri())
        empty = open_in(page, TO_THE_LIBRARY_BUTTON, OPEN)
        page.evaluate(COUNT_FRAMES)
        row(f"Adding {len(paths)} in Chromium, beside `add`", give(page, paths, "Added"), native_seconds, "s")
        frames = page.evaluate("frames_at")
        longest = max(after - before for before, after in itertools.pairwise(frames))
        print(f"| … the page drew {len(frames)} frames, and the longest took {longest:.0f} ms | | | |")
        print(f"| Restoring {backup.stat().st_size / 1e6:.0f} MB | {give(page, [backup], 'restored'):.0f} s | | |")
        full = open_in(page, TO_THE_LIBRARY_BUTTON, OPEN)
        row(f"Opening {MATCHES + len(paths)} in Chromium, beside none", full, empty, "ms")


def main() -> None:
    paths = sorted(Path(sys.argv[1]).glob("*.ttrm.gz"))
    game = built(sys.argv[2] if len(sys.argv) > 2 else "release")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        few = command(game, folder / "few", "add", *paths)
        many = command(game, folder / "many", "add", copies(paths, MATCHES, folder / "copies"))
        row(f"`add` of {MATCHES}, beside {len(paths)}", many[0], few[0], "s")
        row("… and its memory", many[1], few[1], "MB")
        opening = [open_natively(game, folder / home, TO_IT_NATIVELY) for home in ["many", "none"]]
        row(f"Opening {MATCHES} natively, beside none", opening[0], opening[1], "ms")
        command(game, folder / "many", "backup", folder / "backup.json")
        in_chromium(paths, folder / "backup.json", few[0], folder / "chromium")


if __name__ == "__main__":
    main()
