"""The game in a real window on a private X server, for the tests, the benchmarks and the screenshots."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from PIL import Image
from Xlib import X
from Xlib.display import Display

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "target" / "web" / "index.html"
# The game's window, and the tutorial example's.
CLASSES = "fangkuai|miniquad"
T = TypeVar("T")


def built(profile: str, name: str = "fangkuai") -> Path:
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / profile / name


def until(probe: Callable[[], T | None], what: str, seconds: float = 30) -> T:
    """Waits for something to be so, which no fixed sleep can promise on a busy machine."""
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"never saw {what}")
        time.sleep(0.02)
    return found


@contextmanager
def running(command: Sequence[str | Path], environment: Mapping[str, str]) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def x_server(size: str = "1400x1400") -> Iterator[str]:
    """Yields the name of a new display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            display = ":" + (server.stdout.readline().strip() if server.stdout else "")
            subprocess.run(["xdotool", "mousemove", "1399", "1399"], env=os.environ | {"DISPLAY": display}, check=True)
            yield display
        finally:
            server.terminate()


@contextmanager
def relay(program: Path, *arguments: str | Path) -> Iterator[str]:
    """Runs `fangkuai serve` on a free loopback port, and yields its host and port."""
    command: list[str | Path] = [program, "--lang", "en", "serve", "--listen", "127.0.0.1:0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield (server.stdout.readline() if server.stdout else "").split("/")[2]
        finally:
            server.kill()


class Window:
    def __init__(self, process: subprocess.Popen[str], display: str) -> None:
        self.process, self.display, self.connection = process, display, Display(display)
        self.id = until(lambda: self.xdotool("search", "--onlyvisible", "--class", CLASSES), "the window")
        self.xdotool("windowfocus", "--sync", self.id)
        until(lambda: self.picture().getbbox(), "the first frame")

    def xdotool(self, *arguments: str) -> str:
        environment = os.environ | {"DISPLAY": self.display}
        run = subprocess.run(["xdotool", *arguments], env=environment, capture_output=True, timeout=60, check=False)
        return run.stdout.decode().strip()

    def keys(self, names: str, gap_ms: int = 4) -> None:
        self.xdotool("key", "--delay", str(gap_ms), *names.split())

    def picture(self) -> Image.Image:
        window = self.connection.create_resource_object("window", int(self.id))
        size = window.get_geometry()
        pixels = window.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFFFF).data
        return Image.frombytes("RGB", (size.width, size.height), pixels, "raw", "BGRX")


@contextmanager
def window(program: Path, display: str, home: Path, *arguments: str, **variables: str) -> Iterator[Window]:
    environment = os.environ | {"DISPLAY": display, "FANGKUAI_HOME": str(home)} | variables
    with running([program, *arguments], environment) as process:
        game = Window(process, display)
        try:
            yield game
        finally:
            game.connection.close()
            process.kill()
            until(lambda: not game.xdotool("search", "--class", CLASSES), "the window go")
