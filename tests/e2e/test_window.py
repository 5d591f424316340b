"""Real keys in a real window, with the pixels read back."""

import array
import json
import os
import shutil
import subprocess
import time

import pytest
from PIL import Image, ImageChops
from Xlib import X
from Xlib.protocol.event import ClientMessage, SelectionNotify

from conftest import GAME, first_piece, sim, yellow_cells
from stage import ROOT, built, running, until, window, x_server

# Each edition's rows and columns, its first cell's corner and a cell's size, in pixels at scale 1.
WELLS = {
    "tall": (30, 15, 30, 30, 20),
    "console": (20, 16, 20, 0, 20),
    "terminal": (30, 24, 20, 20, 20),
    "duel": (20, 10, 20, 20, 20),
    "modern": (20, 10, 170, 50, 30),
}


def saved(home):
    return json.loads((home / "save.json").read_text())


def test_the_window_shows_what_the_snapshot_holds(display, tmp_path):
    snapshot = Image.open(ROOT / "tests" / "snapshots" / "classic-zh.png").convert("RGB")
    with window(GAME, display, tmp_path, "--scale", "1", "--lang", "zh") as game:
        game.keys("Left")
        # The frame's corner, the well's edge and the heading are the same in every game.
        pair = [picture.crop((200, 0, 350, 55)) for picture in (game.picture(), snapshot)]
    assert sum(ImageChops.difference(*pair).convert("L").histogram()[8:]) == 0


def test_a_classic_piece_locks_yellow_where_sim_says(display, tmp_path):
    with window(GAME, display, tmp_path, "--seed", "5", "--scale", "1", "--lang", "zh") as game:
        assert game.picture().size == (350, 440)
        assert game.xdotool("getwindowname", game.id) == "俄罗斯方块"
        game.keys("Left Left")
        game.xdotool("keydown", "Down")
        cells = until(lambda: yellow_cells(game.picture()), "a locked piece")
        game.xdotool("keyup", "Down")
        assert cells == first_piece("classic", 5, 20)


@pytest.mark.parametrize("edition", WELLS)
def test_a_piece_locks_where_sim_says(display, tmp_path, edition):
    rows, columns, left, top, size = WELLS[edition]

    def lit_near_the_floor(picture):
        def is_lit(row, col):
            x, y = left + col * size, top + row * size
            return max(high for _, high in picture.crop((x + 2, y + 4, x + size - 2, y + size - 4)).getextrema()) > 120

        return {(row, col) for row in range(rows - 4, rows) for col in range(columns) if is_lit(row, col)}

    (tmp_path / "settings.toml").write_text('ghost = "off"\n')
    with window(GAME, display, tmp_path, edition, "--seed", "5", "--scale", "1") as game:
        openings = {"tall": "x Left Left", "terminal": "x Left Left", "duel": "Return a a"}
        game.keys(openings.get(edition, "Down Down Down Down Left Left"))
        drop = {"duel": "s", "modern": "space"}.get(edition, "Down")
        game.xdotool("keydown", drop)
        until(lambda: saved(tmp_path)["expect"]["board"], "a lock")
        game.xdotool("keyup", drop)
        until(lambda: lit_near_the_floor(game.picture()) == first_piece(edition, 5, rows), "the piece in its place")


def test_a_game_played_to_its_end_is_kept_and_enter_plays_again(display, tmp_path):
    with window(GAME, display, tmp_path, "--seed", "1", "--scale", "1") as game:
        game.keys("Down " * 150)
        (replay,) = until(lambda: list(tmp_path.glob("replays/*.json")), "its replay")
        line = json.loads(replay.read_text())
        assert sim(line) == line["expect"] and line["expect"]["over"]
        until(lambda: yellow_cells(game.picture()), "the stack")
        game.keys("Return")
        until(lambda: not yellow_cells(game.picture()), "an empty well")


def test_the_tutorial_example_plays_in_a_titled_window(display, tmp_path):
    assert len((ROOT / "examples" / "tutorial.rs").read_text().splitlines()) <= 150
    with window(built("debug", "examples/tutorial"), display, tmp_path) as game:
        assert game.xdotool("getwindowname", game.id) == "Fangkuai tutorial"
        game.keys("Left Left Up")
        cells = until(lambda: game.keys("Down") or yellow_cells(game.picture()), "a locked piece")
        assert len(cells) == 4 and max(cells)[0] == 19 and min(col for _, col in cells) < 3


def test_in_the_tutorial_a_held_key_repeats_and_esc_quits(display, tmp_path):
    with window(built("debug", "examples/tutorial"), display, tmp_path) as game:
        game.xdotool("keydown", "Right", "sleep", "1.5", "keyup", "Right")
        cells = until(lambda: game.keys("Down") or yellow_cells(game.picture()), "a locked piece")
        assert max(col for _, col in cells) == 9
        game.keys("Escape")
        assert game.process.wait(20) == 0


def test_it_keeps_its_proportions_when_resized(display, tmp_path):
    with window(GAME, display, tmp_path, "--seed", "5", "--scale", "1") as game:
        game.xdotool("windowsize", "--sync", game.id, "1100", "880")
        game.keys("Left Left " + "Down " * 20)
        until(lambda: yellow_cells(game.picture(), 200, 0, 2) == first_piece("classic", 5, 20), "it at twice the size")


def test_f11_fills_the_screen_and_comes_back(tmp_path):
    with x_server() as display, running(["openbox"], os.environ | {"DISPLAY": display}):
        manager = ["xprop", "-display", display, "-root", "_NET_SUPPORTING_WM_CHECK"]
        until(lambda: b"window id" in subprocess.check_output(manager), "the window manager")
        with window(GAME, display, tmp_path) as game:
            for size in ["1400x1400", "525x660"]:
                game.xdotool("windowactivate", "--sync", game.id)
                time.sleep(1)
                game.keys("F11")
                until(lambda size=size: size in game.xdotool("getwindowgeometry", game.id), size)


def test_lost_focus_pauses_and_closing_saves(display, tmp_path):
    with window(GAME, display, tmp_path, "--seed", "5") as game:
        game.keys("Left")
        game.connection.set_input_focus(0, 0, 0)
        game.connection.sync()
        until(lambda: saved(tmp_path)["keys"], "a save")
        time.sleep(1)
        paused = saved(tmp_path)
        time.sleep(2.5)
        assert saved(tmp_path) == paused

        game.xdotool("windowfocus", "--sync", game.id)
        game.keys("p Right")
        time.sleep(0.5)
        target, atom = game.connection.create_resource_object("window", int(game.id)), game.connection.intern_atom
        close = (32, [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0])
        target.send_event(ClientMessage(window=target, client_type=atom("WM_PROTOCOLS"), data=close))
        game.connection.flush()
        assert game.process.wait(20) == 0 and game.process.stderr.read() == ""
        assert [key for _, key, _ in saved(tmp_path)["keys"]] == ["L", "R"]


def test_sigterm_loses_nothing(display, tmp_path):
    with window(GAME, display, tmp_path, "--seed", "5") as game:
        game.keys("Left Left Right", 50)
        game.process.terminate()
        game.process.wait(20)
    assert [key for _, key, _ in saved(tmp_path)["keys"]] == ["L", "L", "R"]


def test_a_start_without_opengl_says_so_and_changes_no_game(display, tmp_path):
    (tmp_path / "save.json").write_text('{"edition":"modern","mode":"zen","keys":[[5,"H",6]],"until":99}')
    broken = {"LIBGL_DRIVERS_PATH": "/absent", "__GLX_VENDOR_LIBRARY_NAME": "absent", "LANGUAGE": "en"}
    environment = os.environ | {"DISPLAY": display, "FANGKUAI_HOME": str(tmp_path)} | broken
    for _ in range(2):
        run = subprocess.run([GAME, "tall"], env=environment, capture_output=True, text=True, timeout=30, check=False)
        assert run.returncode == 1 and "OpenGL" in run.stderr and "no display" not in run.stderr
    assert len(list(tmp_path.glob("saves/*"))) == 1 and not list(tmp_path.glob("replays/*"))


def offer(game, selection, text):
    """Owns a selection, as another program would. Returns its window, and a function that answers requests."""
    server = game.connection
    owner = server.screen().root.create_window(0, 0, 1, 1, 0, 0)
    owner.set_selection_owner(server.intern_atom(selection), 0)
    server.sync()

    def answer():
        while server.pending_events():
            if (asked := server.next_event()).type == X.SelectionRequest:
                asked.requestor.change_property(asked.property, asked.target, 8, text.encode())
                fields = ["time", "requestor", "selection", "target", "property"]
                asked.requestor.send_event(SelectionNotify(**{name: getattr(asked, name) for name in fields}))
                server.flush()

    return owner, answer


def test_a_fumen_can_be_pasted(display, tmp_path):
    with window(GAME, display, tmp_path) as game:
        game.keys("ctrl+v")
        assert "not a fumen" in game.process.stderr.readline()
        _, answer = offer(game, "CLIPBOARD", "v115@bhI8KeAgH")
        game.keys("ctrl+v")
        until(lambda: answer() or saved(tmp_path).get("board") == ["#########."], "the board")


def drop(game, text):
    """Returns a function that answers the game's request for what was dropped."""
    source, answer = offer(game, "XdndSelection", text)
    target, atom = game.connection.create_resource_object("window", int(game.id)), game.connection.intern_atom
    for kind, data in [("Enter", [5 << 24, atom("UTF8_STRING"), 0, 0]), ("Position", [0] * 4), ("Drop", [0] * 4)]:
        message = ClientMessage(window=target, client_type=atom(f"Xdnd{kind}"), data=(32, [source.id, *data]))
        target.send_event(message)
    game.connection.flush()
    return answer


def test_a_drop_of_only_addresses_goes_through_the_proxy_as_from_thunar(display, tmp_path):
    with window(GAME, display, tmp_path) as game:
        source, answer = offer(game, "XdndSelection", (ROOT / "tests" / "formats" / "1" / "save.json").as_uri())
        server, atom = game.connection, game.connection.intern_atom
        target = server.create_resource_object("window", int(game.id))
        found = until(lambda: target.get_full_property(atom("XdndProxy"), X.AnyPropertyType), "the proxy")
        proxy = server.create_resource_object("window", found.value[0])
        for kind, data in [("Enter", [5 << 24, atom("text/uri-list"), 0, 0]), ("Position", [0] * 4), ("Drop", [0] * 4)]:
            proxy.send_event(
                ClientMessage(window=target, client_type=atom(f"Xdnd{kind}"), data=(32, [source.id, *data]))
            )
        server.flush()
        until(lambda: answer() or game.picture().size == (1120, 700), "the window take the board's size")


def test_a_dropped_replay_opens(display, tmp_path):
    with window(GAME, display, tmp_path) as game:
        answer = drop(game, str(ROOT / "tests" / "formats" / "1" / "save.json"))
        until(lambda: answer() or game.picture().size == (1120, 700), "the window take the board's size")


def test_a_folder_and_a_file_dropped_together_are_all_added(display, tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "formats" / "1" / "replays", tmp_path / "我的 games")
    match = ROOT / "tests" / "imports" / "match.ttrm"
    with window(GAME, display, tmp_path, "--lang", "en") as game:
        answer = drop(game, f"{folder.as_uri()}\r\n{match.as_uri()}\r\n")
        until(lambda: answer() or len(list(tmp_path.glob("replays/*.json"))) == 5, "five replays")
        assert game.process.stderr.readline() == "fangkuai: Added: 5. Already there: 0. Refused: 0.\n"


def test_sound_reaches_the_device_and_no_device_is_quiet(display, tmp_path):
    recording, config = tmp_path / "heard.raw", tmp_path / "alsa.conf"
    config.write_text(f'pcm.!default {{ type file; slave.pcm {{ type null }}; file "{recording}"; format raw }}\n')
    with window(GAME, display, tmp_path, "modern", ALSA_CONFIG_PATH=str(config)) as game:
        game.keys("Left Up space")
        until(lambda: recording.exists() and recording.stat().st_size > 20000, "sound")
        assert 1000 < max(array.array("h", recording.read_bytes()[:20000])) < 25000

    config.write_text("")
    with window(GAME, display, tmp_path, "modern", ALSA_CONFIG_PATH=str(config)) as game:
        game.keys("Left Up space")
        until(lambda: saved(tmp_path)["expect"]["board"], "the game go on")
        game.process.kill()
        assert game.process.stderr.read() == ""


def test_a_recording_at_full_volume_neither_clips_nor_clicks(display, tmp_path):
    recording, config = tmp_path / "heard.raw", tmp_path / "alsa.conf"
    config.write_text(f'pcm.!default {{ type file; slave.pcm {{ type null }}; file "{recording}"; format raw }}\n')
    (tmp_path / "settings.toml").write_text("volume = 100\nmusic = 100\n")
    with window(GAME, display, tmp_path, "modern", ALSA_CONFIG_PATH=str(config)) as game:
        game.keys("Left Up c Right space " * 6, 80)
        until(lambda: recording.exists() and recording.stat().st_size > 400_000, "sound")
        heard = array.array("h", recording.read_bytes()[:400_000])
    bends = [abs(a - 2 * b + c) for a, b, c in zip(heard, heard[1:], heard[2:], strict=False)]
    assert 3000 < max(map(abs, heard)) < 31000 and max(bends) < 0.08 * 32768


def test_a_display_that_is_not_there_gets_one_line(tmp_path):
    with x_server() as gone:
        pass
    environment = os.environ | {"DISPLAY": gone, "FANGKUAI_HOME": str(tmp_path)}
    run = subprocess.run([GAME], env=environment, capture_output=True, text=True, timeout=30, check=False)
    assert run.returncode == 1 and len(run.stderr.splitlines()) == 1 and "--tty" in run.stderr
