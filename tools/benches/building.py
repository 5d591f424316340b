#!/usr/bin/env python3
"""Time each build from nothing, beside a bare macroquad project. docs/figures.md gives the figures.

Usage: tools/benches/building.py
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from stage import ROOT

BARE_MANIFEST = '[package]\nname = "bare"\nedition = "2024"\n\n[dependencies]\nmacroquad = "0.4"\n'
BARE_MAIN = '#[macroquad::main("Bare")]\nasync fn main() {\n    macroquad::window::next_frame().await\n}\n'


def seconds(project: Path, target: Path, *arguments: str) -> float:
    environment = os.environ | {"CARGO_TARGET_DIR": str(target)}
    subprocess.run(["cargo", "fetch", "--quiet"], cwd=project, check=True)
    began = time.monotonic()
    subprocess.run(["cargo", *arguments], cwd=project, env=environment, capture_output=True, check=True)
    return time.monotonic() - began


def build_of(alias: str) -> list[str]:
    """What an alias builds, without running it."""
    aliases = tomllib.loads((ROOT / ".cargo" / "config.toml").read_text())["alias"]
    return ["build", *aliases[alias].split()[1:]]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "src").mkdir()
        (folder / "src" / "main.rs").write_text(BARE_MAIN)
        (folder / "Cargo.toml").write_text(BARE_MANIFEST)
        # The same versions of macroquad and of what it needs.
        shutil.copy(ROOT / "Cargo.lock", folder)
        bare = seconds(folder, folder / "bare", "build")
        print(f"a bare macroquad project: {bare:.0f} s", flush=True)
        for label, arguments in [
            ("tutorial", build_of("tutorial")),
            ("run", ["build"]),
            ("run, unoptimised", ["build", "--config", "profile.dev.package.fangkuai.opt-level=0"]),
        ]:
            taken = seconds(ROOT, folder / label, *arguments)
            print(f"cargo {label}: {taken:.0f} s, {taken / bare:.1f} times that", flush=True)
        seconds(ROOT, folder / "run", "test", "--no-run")
        print(f"cargo test, once it is built: {seconds(ROOT, folder / 'run', 'test'):.0f} s")


if __name__ == "__main__":
    main()
