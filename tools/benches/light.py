#!/usr/bin/env python3
"""Measure the game beside examples/tutorial.rs. docs/figures.md gives the method.

Usage: tools/benches/light.py [MINUTES_OF_BOT_PLAY]    (default 0, which leaves it out)
Run `cargo wasm` first. Needs Linux and the packages that .ci/run installs.
"""

import gzip
import json
import os
import select
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext import damage, xtest

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from stage import PAGE, ROOT, built, running, x_server

GAME, TUTORIAL, SEEK = (built("release", name) for name in ["fangkuai", "examples/tutorial", "examples/seek"])
SIZES = {"classic": (350, 440), "modern": (640, 700)}
FRAME = 1 / 60
# The menu, Bot, the highest strength, and modern.
WATCH_THE_BOT = "Escape" + " Tab" * 5 + " Return" + " Tab" * 5 + " Left Tab Tab Tab Return"
Command = Sequence[str | Path]


class Watched:
    """A program whose frames are counted by the X server, as damage to its window."""

    def __init__(self, server: Display, pid: int, started: float) -> None:
        self.server, self.pid = server, pid
        while (event := server.next_event()).type != X.MapNotify:
            pass
        self.window = event.window
        self.window.damage_create(damage.DamageReportRawRectangles)
        self.window.set_input_focus(X.RevertToNone, X.CurrentTime)
        self.first_frame = 0.0
        while not self.first_frame:
            self.next_frame(0.002)
            self.first_frame = time.monotonic() - started if any(self.pixels(0, 0, 1, 1)[:3]) else 0.0

    def pixels(self, x: int, y: int, width: int, height: int) -> bytes:
        return bytes(self.window.get_image(x, y, width, height, X.ZPixmap, 0xFFFFFFFF).data)

    def next_frame(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while (
            self.server.pending_events() or select.select([self.server], [], [], max(0, deadline - time.monotonic()))[0]
        ):
            event = self.server.next_event() if self.server.pending_events() else None
            # One frame can arrive in several strips, from the top down.
            if event and hasattr(event, "damage") and event.area.y == 0:
                return True
        return False

    def keys(self, names: str) -> None:
        for name in names.split():
            code = self.server.keysym_to_keycode(XK.string_to_keysym(name))
            xtest.fake_input(self.server, X.KeyPress, code)
            xtest.fake_input(self.server, X.KeyRelease, code)
        self.server.flush()

    def cpu(self) -> float:
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def megabytes(self, with_files: bool = True) -> float:
        """The resident set. The kernel may take back the part that is files, which can hide growth in the rest."""
        resident, files = map(int, Path(f"/proc/{self.pid}/statm").read_text().split()[1:3])
        return (resident if with_files else resident - files) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def watch(self, seconds: float) -> tuple[int, float]:
        """The frames drawn and the CPU seconds used in this time.

        Xvfb has no vertical sync, so the server is held after each frame until the next is due.
        """
        frames, cpu, deadline = 0, self.cpu(), time.monotonic() + seconds
        due = time.monotonic()
        while (left := deadline - time.monotonic()) > 0 and self.next_frame(left):
            self.server.grab_server()
            self.server.sync()
            frames += 1
            due = max(due + FRAME, time.monotonic())
            while self.next_frame(max(0, due - time.monotonic())):
                frames += 1
                due += FRAME
            self.server.ungrab_server()
            self.server.flush()
        return frames, self.cpu() - cpu


@contextmanager
def watched(display: str, command: Command) -> Iterator[Watched]:
    server = Display(display)
    server.damage_query_version()
    server.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)
    server.sync()
    with tempfile.TemporaryDirectory() as home:
        started = time.monotonic()
        with running(command, os.environ | {"DISPLAY": display, "FANGKUAI_HOME": home}) as process:
            yield Watched(server, process.pid, started)
    server.close()


def row(figure: str, ours: float, baseline: float, unit: str) -> None:
    print(f"| {figure} | {ours:,.2f} {unit} | {baseline:,.2f} {unit} | {ours / baseline:.2f} |", flush=True)


def both(edition: str) -> list[Command]:
    return [[GAME, edition, "--seed", "1", "--scale", "1"], [TUTORIAL]]


def starting(display: str) -> None:
    times: list[list[float]] = [[], []]
    for _ in range(21):
        for side, command in enumerate(both("classic")):
            with watched(display, command) as program:
                times[side].append(1000 * program.first_frame)
    row("Start to first frame", statistics.median(times[0]), statistics.median(times[1]), "ms")


def playing(display: str, edition: str, recording: Path) -> None:
    """Both windows get the keys of a recorded game, at three pieces a second."""
    costs: list[list[float]] = [[], []]
    memory, rates = [0.0, 0.0], [0.0, 0.0]
    for _ in range(3):
        for side, command in enumerate(both(edition)):
            with watched(display, command) as program:
                program.window.configure(width=SIZES[edition][0], height=SIZES[edition][1])
                program.watch(0.5)
                frames, cpu, start = 0, program.cpu(), time.monotonic()
                for keys in keys_by_piece(recording):
                    program.keys(keys)
                    frames += program.watch(0.33)[0]
                costs[side].append(1000 * (program.cpu() - cpu) / frames)
                memory[side], rates[side] = program.megabytes(), frames / (time.monotonic() - start)
    row(
        f"CPU a frame, `{edition}` ({rates[0]:.0f} and {rates[1]:.0f} frames a second)",
        statistics.median(costs[0]),
        statistics.median(costs[1]),
        "ms",
    )
    row(f"Memory, `{edition}`", memory[0], memory[1], "MB")


def keys_by_piece(recording: Path) -> list[str]:
    """The bot's keys for each piece, with a held Down turned into taps."""
    names = {"L": "Left", "R": "Right", "T": "Up", "B": "z", "F": "a", "K": "c", "H": "space"}
    line = json.loads(recording.read_text())
    pieces, keys = [], []
    for press, letter, release in line["keys"]:
        keys += [names[letter]] if letter != "D" else ["Down"] * rows_fallen(line, press, release)
        if letter == ("H" if line["edition"] == "modern" else "D"):
            pieces.append(" ".join(keys))
            keys = []
    return pieces


def rows_fallen(line: dict[str, object], press: int, release: int) -> int:
    """Enough taps to reach the ground in `modern`, and exactly enough to lock in `classic`."""
    return 22 if line["edition"] == "modern" else 2 + (release - press - 167) // 33 + release // 500 - press // 500


def resting(display: str) -> None:
    for figure, keys in [("paused", "p"), ("in the menu", "Escape")]:
        with watched(display, [GAME]) as game:
            game.keys(keys)
            game.watch(1)
            print(f"| CPU {figure} | {100 * game.watch(20)[1] / 20:.2f}% of a core | | |", flush=True)


def responding(display: str) -> None:
    counts = []
    with watched(display, [GAME, "--mode", "zen"]) as game:
        game.watch(0.5)
        for attempt in range(100):
            game.next_frame(1)
            # While the server is held no frame can pass unseen, but one may be drawn and waiting.
            game.server.grab_server()
            while game.next_frame(FRAME):
                pass
            before, frames = game.pixels(170, 60, 300, 1), 0
            game.keys(["Left", "Right"][attempt % 2])
            while frames == 0 or game.pixels(170, 60, 300, 1) == before:
                game.server.ungrab_server()
                game.server.flush()
                frames += game.next_frame(1)
                game.server.grab_server()
            game.server.ungrab_server()
            game.server.flush()
            counts.append(frames)
    print(f"| Key to picture | at most {max(counts)} frames in 100 presses | | |", flush=True)


def cost(command: Command) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    report = subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True, text=True, check=True)
    times = []
    for _ in range(3):
        start = time.monotonic()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        times.append(time.monotonic() - start)
    return min(times), int(report.stderr) / 1000


def record(folder: Path, edition: str, pieces: int) -> Path:
    path = folder / f"{edition}-{pieces}.json"
    command: Command = [GAME, "bot", edition, "--seed", "1", "--pieces", str(pieces), "--record", path]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return path


def scaling(folder: Path) -> None:
    short, long = record(folder, "modern", 1000), record(folder, "modern", 10000)
    commands: dict[str, Command] = {"`sim`": [GAME, "sim"], "Review": [GAME, "review"], "Opening and seeking": [SEEK]}
    for name, command in commands.items():
        (long_time, long_memory), (short_time, short_memory) = cost([*command, long]), cost([*command, short])
        row(f"{name}, 10,000 pieces against 1,000", 1000 * long_time, 1000 * short_time, "ms")
        row("… and its memory", long_memory, short_memory, "MB")
    minutes, seek = (
        json.loads(long.read_text())["until"] / 60000,
        float(subprocess.check_output([SEEK, long]).split()[1]),
    )
    print(f"| Slowest seek in that game of {minutes:.0f} minutes | {1000 * seek:.2f} ms | | |", flush=True)


def lasting(display: str, minutes: int) -> None:
    with watched(display, [GAME]) as game:
        game.keys(WATCH_THE_BOT)
        readings = []
        for _ in range(6):
            time.sleep(10 * minutes)
            readings.append(f"{game.megabytes():.1f} ({game.megabytes(with_files=False):.2f})")
        if game.watch(1)[0] < 10:
            sys.exit("the bot is no longer playing")
    print(f"| Memory over {minutes} minutes of bot play (and less files) | {', '.join(readings)} MB | | |")


def main() -> None:
    minutes = int(sys.argv[1]) if len(sys.argv) > 1 else 0
    programs = ["--bins", "--example", "tutorial", "--example", "seek"]
    subprocess.run(["cargo", "build", "--release", "--features", "workshop", *programs], cwd=ROOT, check=True)
    print("| Figure | Fangkuai | Beside | Ratio |\n|---|---|---|---|")
    print(f"| index.html, gzipped | {len(gzip.compress(PAGE.read_bytes())) / 1000:.0f} KB | | |", flush=True)
    with x_server() as display, tempfile.TemporaryDirectory() as folder:
        starting(display)
        for edition in SIZES:
            playing(display, edition, record(Path(folder), edition, 24))
        resting(display)
        responding(display)
        scaling(Path(folder))
        if minutes:
            lasting(display, minutes)


if __name__ == "__main__":
    main()
