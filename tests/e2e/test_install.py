"""Each way of installing gives the one program, which plays with no file beside it."""

import subprocess
import tarfile

import pytest

from conftest import quick_cargo, yellow_cells
from stage import ROOT, until, window


@pytest.mark.parametrize("source", ["path", "git", "package"])
def test_installing(display, tmp_path, monkeypatch, source):
    origin = ["--git", ROOT.as_uri()] if source == "git" else ["--path", ROOT]
    if source == "package":
        package = ["cargo", "package", "--no-verify", "--allow-dirty", "--target-dir", tmp_path]
        subprocess.run(package, cwd=ROOT, check=True)
        (crate,) = tmp_path.glob("package/*.crate")
        with tarfile.open(crate) as archive:
            archive.extractall(tmp_path, filter="data")
        origin = ["--path", tmp_path / crate.stem]
    installing = quick_cargo(tmp_path, "install", *origin, "--locked", "--debug", "--root", tmp_path / "root")
    assert installing.returncode == 0, installing.stderr
    (program,) = (tmp_path / "root" / "bin").iterdir()
    monkeypatch.chdir(tmp_path)
    with window(program, display, tmp_path / "home", "--scale", "1") as game:
        game.keys("Down " * 22)
        assert program.name == "fangkuai" and until(lambda: yellow_cells(game.picture()), "a locked piece")
