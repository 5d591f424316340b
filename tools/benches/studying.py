#!/usr/bin/env python3
"""Time the coach, the board and the report. docs/figures.md gives the method.

Usage: tools/benches/studying.py FOLDER [PROFILE]    (a folder of .ttrm.gz files; the profile is release or debug)
Run `cargo wasm` and `cargo build --release` first.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from library import command, copies
from light import row
from playwright.sync_api import Browser, Page, sync_playwright

from stage import PAGE, built, until

WIDTH, HEIGHT = 1280, 720
TIMELINE = HEIGHT - 50
# The time that the game itself takes in each frame.
TIME_FRAMES = """{
    window.frame_times = [];
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (frame) => request((now) => {
        const start = performance.now();
        frame(now);
        frame_times.push(performance.now() - start);
    });
}"""
HAS_REVIEW = """async () => {
    const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
    const database = await done(indexedDB.open("fangkuai"));
    const names = await done(database.transaction("files").objectStore("files").getAllKeys());
    database.close();
    return [...names, ...Object.keys(localStorage)].some((name) => name.includes("reviews/"));
}"""


def reviewed(browser: Browser, replay: Path) -> tuple[Page, float]:
    """The page with this game on the board, and the seconds until its review was stored."""
    page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, locale="en-GB")
    page.add_init_script(TIME_FRAMES)
    page.goto(PAGE.as_uri())
    page.wait_for_function("history.state?.visit")
    page.wait_for_timeout(500)
    page.evaluate("frame_times.length = 0")
    start = time.monotonic()
    page.set_input_files("#picker", replay)
    page.wait_for_function("history.state.depth > 0")
    until(lambda: page.evaluate(HAS_REVIEW), "the review", 300)
    seconds = time.monotonic() - start
    page.keyboard.press("Space")
    return page, seconds


def in_chromium(game: Path, folder: Path) -> None:
    short, long = folder / "short.json", folder / "long.json"
    # The bot takes just over five minutes for the longer game.
    for replay, pieces in [(short, "100"), (long, "1050")]:
        subprocess.run([game, "bot", "modern", "--pieces", pieces, "--record", replay], capture_output=True, check=True)
    natively, _ = command(game, folder / "home", "review", short)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, seconds = reviewed(browser, short)
        row("Reviewing 100 pieces in Chromium, beside `review`", 1000 * seconds, 1000 * natively, "ms")
        frames = page.evaluate("frame_times")
        row("… its longest frame, beside the median", max(frames), statistics.median(frames), "ms")
        page.close()
        page, _ = reviewed(browser, long)
        page.mouse.move(40, TIMELINE)
        page.mouse.down()
        page.evaluate("frame_times.length = 0")
        for x in range(40, 3 * WIDTH // 4 - 60, 6):
            page.mouse.move(x, TIMELINE)
        frames = page.evaluate("frame_times")
        row("Scrubbing: the longest frame, beside the median", max(frames), statistics.median(frames), "ms")


def main() -> None:
    paths = sorted(Path(sys.argv[1]).glob("*.ttrm.gz"))
    game = built(sys.argv[2] if len(sys.argv) > 2 else "release")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        in_chromium(game, folder)
        few, many = (
            command(game, folder / "home", "report", "--figures", copies(paths, count, folder / str(count)))
            for count in (100, 1000)
        )
        row("`report --figures` of 1,000 matches, beside 100", many[0], few[0], "s")
        row("… and its memory", many[1], few[1], "MB")


if __name__ == "__main__":
    main()
