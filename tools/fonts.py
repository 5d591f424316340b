#!/usr/bin/env python3
"""Remake the embedded fonts from Noto Sans CJK, keeping only the characters that src/ uses.

Usage: tools/fonts.py [FOLDER]
FOLDER holds NotoSansCJK-Regular.ttc and NotoSansCJK-Bold.ttc; the default is where Debian's fonts-noto-cjk puts them.
Needs `pyftsubset`, from fonttools.
"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ASCII = {chr(code) for code in range(0x20, 0x7F)}
SPANISH = set("áéíóúñ¡¿ÁÉÍÓÚÑ")
# What other layouts have on their keys: Latin-1, and the Greek and Cyrillic capitals.
KEY_CAPS = {chr(code) for code in [*range(0xA1, 0xE0), *range(0x391, 0x3AA), 0x401, *range(0x410, 0x430)]}
SANS_SC, MONO_SC = 2, 7  # places in the collection


def subset(source: Path, number: int, characters: set[str], name: str) -> None:
    codes = ",".join(f"{ord(character):x}" for character in sorted(characters))
    options = ["--layout-features=", "--no-hinting", "--desubroutinize", "--drop-tables+=BASE,VORG,vhea,vmtx"]
    output = f"--output-file={ROOT / 'assets' / name}"
    subprocess.run(
        ["pyftsubset", source, f"--font-number={number}", f"--unicodes={codes}", *options, output], check=True
    )


def main() -> None:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/fonts/opentype/noto")
    sources = [path for path in (ROOT / "src").rglob("*.rs") if path.parent.name != "tests" and path.stem != "tests"]
    sources.append(ROOT / "assets" / "openers.toml")
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    used = ASCII | SPANISH | KEY_CAPS | {character for character in text if not character.isascii()}
    subset(folder / "NotoSansCJK-Regular.ttc", SANS_SC, used, "regular.otf")
    subset(folder / "NotoSansCJK-Bold.ttc", SANS_SC, ASCII | SPANISH, "bold.otf")
    subset(folder / "NotoSansCJK-Regular.ttc", MONO_SC, ASCII | SPANISH, "mono.otf")


if __name__ == "__main__":
    main()
