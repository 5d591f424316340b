#!/usr/bin/env python3
"""Remake the embedded fonts from Noto Sans CJK, keeping only the characters that src/ uses.

Usage: tools/fonts.py [FOLDER]
FOLDER holds NotoSansCJK-Regular.ttc and NotoSansCJK-Bold.ttc; the default is where Debian's fonts-noto-cjk puts them.
Needs fonttools.
"""

# mypy: disable-error-code="import-not-found, import-untyped"
import subprocess
import sys
from pathlib import Path

from fontTools.pens.roundingPen import RoundingPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parent.parent
FONTS = ROOT / "src" / "frame" / "paint" / "fonts"
ASCII = {chr(code) for code in range(0x20, 0x7F)}
SPANISH = set("áéíóúñ¡¿ÁÉÍÓÚÑ")
# What other layouts have on their keys: Latin-1, and the Greek and Cyrillic capitals.
KEY_CAPS = {chr(code) for code in [*range(0xA1, 0xE0), *range(0x391, 0x3AA), 0x401, *range(0x410, 0x430)]}
FIRST_KANA = 0x3041
GRID = 4  # in thousandths of a glyph's size
SANS_SC, MONO_SC = 2, 7  # places in the collection


def subset(source: Path, number: int, characters: set[str], name: str) -> None:
    codes = ",".join(f"{ord(character):x}" for character in sorted(characters))
    options = ["--layout-features=", "--no-hinting", "--desubroutinize", "--drop-tables+=BASE,VORG,vhea,vmtx"]
    output = f"--output-file={FONTS / name}"
    command = ["pyftsubset", str(source), f"--font-number={number}", f"--unicodes={codes}", *options, output]
    subprocess.run(command, check=True)


def coarsen(name: str) -> None:
    """Moves each point of the Chinese and Japanese glyphs by up to 0.2% of their size, so that they pack smaller."""
    font = TTFont(FONTS / name, recalcTimestamp=False)
    glyphs, outlines = font.getGlyphSet(), font["CFF "].cff.topDictIndex[0].CharStrings
    for glyph in {glyph for code, glyph in font.getBestCmap().items() if code >= FIRST_KANA}:
        pen = T2CharStringPen(None, None)
        glyphs[glyph].draw(RoundingPen(pen, roundFunc=lambda place: GRID * round(place / GRID)))
        outlines[glyph] = pen.getCharString(outlines[glyph].private, outlines[glyph].globalSubrs)
    font.save(FONTS / name)


def main() -> None:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/fonts/opentype/noto")
    sources = [path for path in (ROOT / "src").rglob("*.rs") if path.parent.name != "tests" and path.stem != "tests"]
    sources.append(ROOT / "src" / "openers" / "openers.toml")
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    used = ASCII | SPANISH | KEY_CAPS | {character for character in text if not character.isascii()}
    subset(folder / "NotoSansCJK-Regular.ttc", SANS_SC, used, "regular.otf")
    coarsen("regular.otf")
    subset(folder / "NotoSansCJK-Bold.ttc", SANS_SC, ASCII | SPANISH, "bold.otf")
    subset(folder / "NotoSansCJK-Regular.ttc", MONO_SC, ASCII | SPANISH, "mono.otf")


if __name__ == "__main__":
    main()
