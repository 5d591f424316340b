#!/usr/bin/env python3
"""Remake screenshots/ from the running game. Needs Linux and the packages that .ci/run installs."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import zxingcpp
from PIL import Image

from stage import ROOT, Window, built, running, until, window, x_server

GAME, FOLDER = built("debug"), ROOT / "screenshots"
CALL_OUTS, WELL = (22, 170, 150, 300), (170, 50, 470, 650)
INSTANT_DROP = 'soft_drop = "instant"'
TO_BOTS, TO_FRIENDS, TO_TRAIN = ("Escape" + " Tab" * tabs + " Return" for tabs in (5, 6, 7))
Line = dict[str, Any]


def recorded(*arguments: str) -> Line:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.json"
        subprocess.run([GAME, "bot", *arguments, "--record", path], stdout=subprocess.DEVNULL, check=True)
        line: Line = json.loads(path.read_text())
    return {name: value for name, value in line.items() if name not in ("expect", "bots")}


def bot_game(edition: str, seed: int, pieces: int) -> Line:
    return recorded(edition, "--seed", str(seed), "--pieces", str(pieces))


def with_a_slip(line: Line) -> Line:
    """The bot keeps a cleaner well than anyone. So one of its sideways keys is left out, and the rest no longer fit."""
    sideways = [key for key in line["keys"] if key[1] in "LR"]
    slip = sideways[len(sideways) * 2 // 3]
    return line | {"keys": [key for key in line["keys"] if key is not slip]}


def persons_game(seed: int, pieces: int) -> Line:
    """The start of a round by a bot that moves like a person, before any garbage has come."""
    line = recorded("modern", "--seed", str(seed), "--rank", "S+", "--against", "D")
    until = [release for _, letter, release in line["keys"] if letter == "H"][pieces - 1] + 1
    keys = [key for key in line["keys"] if key[0] < until]
    return {name: line[name] for name in ("edition", "seed", "handling")} | {"keys": keys, "until": until}


@contextmanager
def resumed(display: str, line: Line | None, *arguments: str, settings: str = "") -> Iterator[Window]:
    """The game, started on a save."""
    with tempfile.TemporaryDirectory() as home:
        (Path(home) / "settings.toml").write_text(settings)
        if line:
            (Path(home) / "save.json").write_text(json.dumps(line))
        with window(GAME, display, Path(home), *arguments) as game:
            time.sleep(3 if line else 0.5)  # For the notice about the save to go.
            yield game


def capture(game: Window, name: str, keys: str, wait: float = 0.3) -> None:
    game.keys(keys, 20)
    time.sleep(wait)
    game.picture().save(FOLDER / f"{name}.png", optimize=True)


def is_still(game: Window) -> bool:
    before = game.picture()
    time.sleep(8)
    return game.picture() == before


def editions(display: str) -> None:
    scenes = [("classic", 12, 33, "zh"), ("tall", 5, 38, "zh"), ("console", 3, 37, "zh"), ("terminal", 4, 50, "en")]
    for edition, seed, pieces, lang in scenes:
        with resumed(display, with_a_slip(bot_game(edition, seed, pieces)), "--lang", lang) as game:
            game.keys("p")
            capture(game, edition, "Up" + " Down" * (0 if edition == "tall" else 6), 2.2)
            if edition == "classic":
                capture(game, "menu", "Escape")
    with resumed(display, None, "--seed", "5", "--lang", "en") as game:
        capture(game, "duel", TO_BOTS + " Tab" * 5 + " Right Right" + " Tab" * 7 + " Return", 25)


def lit(frame: Image.Image, area: tuple[int, int, int, int]) -> int:
    return sum(frame.crop(area).convert("L").histogram()[110:])


def has_the_same_call_out(before: Image.Image, now: Image.Image) -> bool:
    return abs(lit(before, CALL_OUTS) - lit(now, CALL_OUTS)) < lit(now, CALL_OUTS) / 10


def modern(display: str) -> None:
    line = persons_game(8, 34) | {"mode": "marathon"}
    with resumed(display, line, "--lang", "en") as game:
        game.keys("p space space Left space" + " Left x space" * 2 + " space" * 9, 150)
        capture(game, "results", "", 1.5)

    with resumed(display, persons_game(8, 20) | {"mode": "marathon", "ranks": ["U", None]}, "--lang", "en") as game:
        game.keys("p")
        time.sleep(8)
        frames = []
        for _ in range(110):
            start = time.monotonic()
            frames.append(game.picture())
            time.sleep(max(0, 0.07 - (time.monotonic() - start)))
    # The fullest well among the frames whose call-out has been up for long enough for the sparks to have gone.
    settled = [now for before, now in zip(frames, frames[11:], strict=False) if has_the_same_call_out(before, now)]
    best = max(settled, key=lambda frame: lit(frame, WELL) + 20 * lit(frame, CALL_OUTS))
    best.save(FOLDER / "modern.png", optimize=True)
    small = [frame.resize((416, 455), Image.Resampling.LANCZOS) for frame in frames]
    palette = small[len(small) // 2].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in small)
    first.save(FOLDER / "play.gif", save_all=True, append_images=rest, duration=70, loop=0)


def inside(display: str) -> None:
    """A turn, a step at a time."""
    with resumed(display, bot_game("classic", 12, 33), "--lang", "en") as game:
        game.keys("p Down Down Down Down i 3", 100)
        time.sleep(1.5)
        frames = []
        for key in ["Down", "Up", "period", "period", "period"]:
            game.keys(key)
            time.sleep(0.3)
            frames.append(game.picture().resize((896, 560), Image.Resampling.LANCZOS))
    frames[0].save(FOLDER / "inside.gif", save_all=True, append_images=frames[1:], duration=1500, loop=0)


def against_the_bot(display: str) -> None:
    """The left seat's first pieces are a recording; the right one is the bot, playing live."""
    line = persons_game(6, 12) | {"mode": "versus", "rival_keys": [], "ranks": [None, "SS"]}
    with resumed(display, line, "--lang", "en") as game:
        capture(game, "versus", "p", 6)


def friends(display: str) -> None:
    """In the round, the left seat's keys are the bot's for the same pieces, and the friend is the bot too."""

    with tempfile.TemporaryDirectory() as home:
        (Path(home) / "settings.toml").write_text(INSTANT_DROP)
        arguments = ["--seed", "6", "--lang", "en"]
        with window(GAME, display, Path(home), *arguments, FANGKUAI_LISTEN="127.0.0.1:7878") as game:
            capture(game, "host", TO_FRIENDS + " Return", 1)
            link = until(lambda: zxingcpp.read_barcode(game.picture()), "a QR code, which needs `cargo wasm` first")
            with running([GAME, "bot", "modern", "--join", link.text, "--strength", "2"], os.environ):
                time.sleep(1)
                game.keys("Return")
                time.sleep(2.5)
                play(game, persons_game(6, 27))
                capture(game, "friend", "")
    challenge = ROOT / "tests" / "formats" / "4" / "challenge.json"
    with resumed(display, None, "--lang", "en", "replay", str(challenge), settings=INSTANT_DROP) as game:
        game.keys("Return space", 100)
        time.sleep(2.5)
        play(game, persons_game(json.loads(challenge.read_text())["seed"], 24))
        capture(game, "race", "")


def play(game: Window, line: Line) -> None:
    names = {"L": "Left", "R": "Right", "T": "Up", "B": "z", "F": "a", "K": "c", "H": "space"}
    for _, letter, _ in line["keys"]:
        if letter == "D":
            game.xdotool("keydown", "Down", "sleep", "0.1", "keyup", "Down")
        else:
            game.keys(names[letter], 110)


def studying(display: str) -> None:
    """The rounds are the ladder's bots', so that no person's game is shown."""
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        (home / "replays").mkdir()
        for seed in range(30):
            day = date.today() - timedelta(days=30 - seed)
            path = home / "replays" / f"modern-versus_{day}-120000_unranked_{seed:08x}.json"
            ranks = ["--rank", "B" if seed < 15 else "A-", "--against", ["S-", "S", "S+"][seed % 3]]
            options = ["--rules", "league", *ranks, "--seed", str(seed), "--record", str(path)]
            subprocess.run([GAME, "bot", "modern", *options], stdout=subprocess.DEVNULL, check=True)
            line = json.loads(path.read_text())
            line["ranks"][0] = None
            path.write_text(json.dumps(line))
        with window(GAME, display, home, "classic", "--lang", "en") as game:
            game.keys("Escape" + " Tab" * 4 + " Return", 20)
            until(lambda: is_still(game), "the coach finish", 600)
            capture(game, "report", "")
            game.keys("Tab Return Down Return", 300)
            capture(game, "review", "", 3)


def importing(display: str) -> None:
    games = [ROOT / "tests" / "imports", ROOT / "tests" / "formats" / "1" / "replays"]
    with resumed(display, None, "--lang", "en", "replay", *map(str, games), settings='my_names = ["ana"]') as game:
        time.sleep(1)
        capture(game, "library", "Return Right Return")


def training(display: str) -> None:

    with resumed(display, None, "--seed", "4", "--lang", "en") as game:
        capture(game, "train", TO_TRAIN)
        capture(game, "opener", "Tab " * 9 + "Return Down Right Return", 1)
    with resumed(display, None, "--seed", "4", "--lang", "en") as game:
        game.keys(TO_TRAIN + " Tab Tab Return", 20)
        time.sleep(2)
        capture(game, "puzzle", "h")
    with tempfile.TemporaryDirectory() as home:
        (Path(home) / "log.jsonl").write_text("".join(json.dumps(line) + "\n" for line in weeks_of_play()))
        with window(GAME, display, Path(home), "--lang", "en") as game:
            capture(game, "progress", "Escape" + " Tab" * 8 + " Return Up Left Return")


def themes(display: str) -> None:
    line = persons_game(8, 23) | {"mode": "zen"}
    sheet = Image.new("RGB", (4 * 320, 350))
    for i, theme in enumerate(["night", "paper", "neon", "contrast"]):
        with resumed(display, line, "--lang", "en", settings=f'theme = "{theme}"') as game:
            game.keys("p space Left Left Left space x Right Right Right space", 100)
            time.sleep(0.5)
            sheet.paste(game.picture().resize((320, 350), Image.Resampling.LANCZOS), (320 * i, 0))
    sheet.save(FOLDER / "themes.png", optimize=True)


def weeks_of_play() -> Iterator[Line]:
    """A made-up player who gets better."""
    for week in [0, 1, 2, 4, 5, 6, 7, 8, 10, 11]:
        day = date.today() - timedelta(weeks=11 - week)
        line = {"version": 1, "id": week, "at": f"{day}-120000", "pieces": 104}
        ms = 118_000 - 4700 * week + 3100 * (week % 3)
        yield line | {"game": "modern-sprint", "ms": ms, "result": ms, "finesse_faults": 48 - 3 * week + week % 4}
        accuracy = 74 + 1.4 * week - week % 3
        yield line | {"game": "review", "accuracy": accuracy, "scale": 4, "faults": {"holes": 3, "towers": 1}}


def main() -> None:
    subprocess.run(["cargo", "build"], cwd=ROOT, check=True)
    FOLDER.mkdir(exist_ok=True)
    with x_server() as display:
        editions(display)
        inside(display)
        modern(display)
        against_the_bot(display)
        friends(display)
        studying(display)
        importing(display)
        training(display)
        themes(display)


if __name__ == "__main__":
    main()
