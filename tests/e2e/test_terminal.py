"""`--tty` through a pseudo-terminal, read by a terminal emulator."""

import contextlib
import fcntl
import json
import os
import random
import select
import signal
import struct
import subprocess
import termios
import time

import pyte
import pytest

from conftest import GAME, first_piece, sim
from stage import until


class Terminal:
    def __init__(self, home, *arguments, size=(100, 40), reports_releases=False, command=None):
        self.master, self.slave = os.openpty()
        self.screen, self.output, self.reports_releases = pyte.Screen(*size), b"", reports_releases
        self.emulator = pyte.ByteStream(self.screen)
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        environment = {"FANGKUAI_HOME": str(home), "TERM": "xterm-256color", "LANG": "en_US.UTF-8"}
        environment["PATH"] = os.environ["PATH"]
        command = ["setsid", "--ctty", *(command or [GAME, "--tty", *arguments])]
        self.process = subprocess.Popen(
            command, env=environment, stdin=self.slave, stdout=self.slave, stderr=self.slave
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))

    def read(self, seconds=0.0):
        """Returns what was written in this time."""
        start, deadline = len(self.output), time.monotonic() + seconds
        while select.select([self.master], [], [], max(0, deadline - time.monotonic()))[0]:
            chunk = os.read(self.master, 1 << 16)
            self.output += chunk
            if b"\x1b[?u" in chunk:
                self.type("\x1b[?0u" * self.reports_releases + "\x1b[?62c")
            self.emulator.feed(chunk.replace(b"\x1b[?u", b"").replace(b"\x1b[<1u", b""))
        return self.output[start:]

    def type(self, text):
        os.write(self.master, text.encode())

    def wait_for(self, text):
        until(lambda: self.read() is not None and any(text in line for line in self.screen.display), text)

    def cells(self, mark, rows, columns, top, left):
        self.read()
        places = [(row, col) for row in rows for col in range(columns)]
        return {(row, col) for row, col in places if self.screen.buffer[top + row][left + 2 * col].data == mark}

    def is_as_it_was(self):
        self.read()
        pairs = [(b"\x1b[?1049l", b"\x1b[?1049h"), (b"\x1b[?25h", b"\x1b[?25l"), (b"\x1b[<1u", b"\x1b[>11u")]
        undone = all(self.output.count(undo) == self.output.count(do) for undo, do in pairs)
        return undone and termios.tcgetattr(self.slave) == self.modes


@pytest.mark.parametrize(
    ("edition", "keys", "mark", "well"),
    [
        ("terminal", "xaa" + "s" * 28, "[", (30, 24, 1, 2)),
        ("console", "\x1b[B" * 4 + "\x1b[D" * 2 + "\x1b[B" * 20, "□", (20, 16, 0, 2)),
        ("duel", "\raa" + "s" * 20, "□", (20, 10, 1, 2)),
    ],
    ids=["terminal", "console", "duel"],
)
def test_a_piece_locks_where_sim_says(tmp_path, edition, keys, mark, well):
    rows, *place = well
    with Terminal(tmp_path, edition, "--seed", "5", "--lang", "zh") as terminal:
        terminal.wait_for("菜")
        terminal.type(keys)
        expected = first_piece(edition, 5, rows)
        until(lambda: terminal.cells(mark, range(rows - 4, rows), *place) == expected, "the piece in its place")


def test_a_still_screen_writes_nothing_and_a_move_writes_little(tmp_path):
    with Terminal(tmp_path, "terminal") as terminal:
        terminal.wait_for("Press any key")
        terminal.read(0.3)
        assert terminal.read(1) == b""
        terminal.type("x")
        terminal.read(0.3)
        terminal.type("a")
        assert 0 < len(terminal.read(0.3)) < 400


@pytest.mark.parametrize("reports_releases", [True, False])
def test_a_key_is_held_only_where_releases_are_reported(tmp_path, reports_releases):
    with Terminal(tmp_path, "terminal", "--seed", "5", reports_releases=reports_releases) as terminal:
        terminal.wait_for("Press any key")
        terminal.read(0.3)
        terminal.type("x\x1b[97u" if reports_releases else "xa")
        terminal.read(1.5)
        leftmost = min(col for _, col in terminal.cells("[", range(10), 24, 1, 2))
        assert (leftmost == 0) == reports_releases


def test_too_small_a_terminal_is_told_the_size_and_waits(tmp_path):
    with Terminal(tmp_path, "console", size=(40, 20)) as terminal:
        terminal.wait_for("46x23")
        terminal.read(2.5)
        assert json.loads((tmp_path / "save.json").read_text())["until"] == 0
        terminal.resize(46, 23)
        terminal.wait_for("Score: 0")


@pytest.mark.parametrize("way", ["q", "\x03", signal.SIGTERM, signal.SIGINT, "menu"])
def test_every_way_out_leaves_the_terminal_as_it_was(tmp_path, way):
    with Terminal(tmp_path, "console", reports_releases=True) as terminal:
        terminal.wait_for("Score")
        terminal.read(0.3)
        assert not terminal.is_as_it_was()
        if way == "menu":
            terminal.type("\x1b[27u")
            terminal.wait_for("Resume")
            terminal.type("\x1b[A\r")
        elif isinstance(way, str):
            terminal.type(way)
        else:
            terminal.process.send_signal(way)
        terminal.process.wait(20)
        assert terminal.is_as_it_was()


def test_suspending_gives_the_terminal_back_and_pauses(tmp_path):
    with Terminal(tmp_path, "console") as terminal:
        terminal.wait_for("Score")
        terminal.type("\x1a")
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        assert terminal.is_as_it_was()
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_for("Paused")


def test_kill_ends_a_suspended_game_in_the_background(tmp_path):
    script = f"set -m; {GAME} --tty console; kill %1; while kill -0 %1 2>/dev/null; do sleep 0.1; done; echo gone"
    with Terminal(tmp_path, command=["bash", "-c", script]) as terminal:
        terminal.wait_for("Score")
        terminal.type("\x1a")
        terminal.wait_for("gone")


def test_a_hang_up_ends_the_game_and_saves_it_even_with_the_signal_ignored(tmp_path):
    with Terminal(tmp_path, command=["bash", "-c", f"trap '' HUP; {GAME} --tty console; true"]) as terminal:
        terminal.wait_for("Score")
        terminal.type("s")
        terminal.read(0.3)
        os.close(terminal.master)
        terminal.master = os.open(os.devnull, os.O_RDONLY)
        terminal.process.wait(20)
    assert len(json.loads((tmp_path / "save.json").read_text())["keys"]) == 1


def test_being_killed_while_saving_loses_no_record_and_damages_no_file(tmp_path):
    """Each round ends games and changes a setting as fast as it can, and is killed at the sight of a draft file."""
    chance, records, caught_writing = random.Random(1), set(), 0
    for _ in range(200):
        with Terminal(tmp_path, "duel") as terminal:
            terminal.wait_for("Choose the speed")
            drafts, wanted, seen = set(tmp_path.rglob("*.unfinished")), chance.randint(1, 4), set()
            deadline = time.monotonic() + 1
            terminal.type("\rm" + "s" * 200 + "m")
            while len(seen) < wanted and time.monotonic() < deadline:
                with contextlib.suppress(FileNotFoundError):
                    if new := set(tmp_path.rglob("*.unfinished")) - drafts - seen:
                        seen |= new
                        # The writes come close together, so after a gap there are no more.
                        deadline = time.monotonic() + 0.1
            terminal.process.kill()
        caught_writing += len(set(tmp_path.rglob("*.unfinished")) - drafts)
        for draft in tmp_path.rglob("*.unfinished"):
            draft.unlink()
        assert b"fangkuai:" not in terminal.output and not list(tmp_path.glob("*.kept"))
        finished = {path.name for path in tmp_path.glob("replays/*.json")}
        assert records <= finished
        records = finished
    for path in [tmp_path / "save.json", *tmp_path.glob("replays/*.json")]:
        line = json.loads(path.read_text())
        assert sim(line) == line["expect"]
    assert records and caught_writing > 0
    print(f"{caught_writing} of 200 kills came in the middle of a write")
