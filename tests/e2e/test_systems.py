"""Other keyboard layouts, X11's clipboard, Firefox, and the Windows build under Wine."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
import zxingcpp
from PIL import Image
from Xlib import X
from Xlib.display import Display

from conftest import GAME, first_piece, yellow_cells
from stage import PAGE, ROOT, relay, running, until, window, x_server

WINDOWS_GAME = ROOT / "target" / "ci" / "cross" / "x86_64-pc-windows-gnu" / "wine" / "fangkuai.exe"
# X's codes for the keys that a US keyboard has in these places.
W, A, Z, X_KEY, C, PERIOD, SLASH = "25", "38", "52", "53", "54", "60", "61"
# A tap is often over within one frame. A finger never is.
SLOW_COPY = ["keydown", "ctrl", "keydown", "c", "sleep", "0.3", "keyup", "c", "keyup", "ctrl", "sleep", "0.3"]


def saved(home):
    return json.loads((home / "save.json").read_text())


def letters(home, side="keys"):
    return "".join(key for _, key, _ in saved(home)[side]) if (home / "save.json").exists() else ""


def run_on(display, *command, **options):
    environment = os.environ | {"DISPLAY": display}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=30, check=False, **options)


@pytest.mark.parametrize("layout", ["ru", "gr", "de", "fr"])
def test_a_key_is_its_place_in_every_layout(tmp_path, layout):
    with x_server() as display:
        assert run_on(display, "setxkbmap", layout).returncode == 0
        with window(GAME, display, tmp_path / "one", "--mode", "zen") as game:
            game.keys(f"{Z} {X_KEY} {A} {C} space")
            until(lambda: letters(tmp_path / "one") == "BTFKH", "each key do its job")
        with window(GAME, display, tmp_path / "two", "--mode", "versus") as game:
            until(lambda: game.keys(W) or letters(tmp_path / "two"), "the countdown end")
            game.keys(f"{SLASH} {PERIOD} 10 12")
            until(lambda: letters(tmp_path / "two", "rival_keys") == "BFLR", "the right player's keys work")


@pytest.mark.parametrize("layout", ["us", "de", "fr", "ru,us"])
def test_an_address_typed_within_one_frame_keeps_its_order(tmp_path, layout):
    with x_server() as display, socket.create_server(("127.0.0.1", 0)) as server:
        run_on(display, "setxkbmap", layout)
        server.settimeout(20)
        with window(GAME, display, tmp_path) as game:
            game.process.send_signal(signal.SIGSTOP)
            game.keys("Escape" + " Tab" * 6 + " Return Down Return")
            game.xdotool("type", f"ws://127.0.0.1:{server.getsockname()[1]}/az_qx")
            game.keys("BackSpace y Return")
            game.process.send_signal(signal.SIGCONT)
            with server.accept()[0] as request:
                assert request.recv(99).startswith(b"GET /az_qy ")


def test_a_key_stored_by_its_letter_stays_where_it_was(tmp_path):
    (tmp_path / "settings.toml").write_text('[keys.modern]\nhold = ["W"]\n')
    with x_server() as display:
        run_on(display, "setxkbmap", "fr")
        with window(GAME, display, tmp_path, "--mode", "zen") as game:
            game.keys(Z)
            until(lambda: letters(tmp_path) == "K", "a hold")


def test_a_held_key_is_one_press(display, tmp_path):
    with window(GAME, display, tmp_path, "--mode", "zen") as game:
        game.xdotool("keydown", "Left", "sleep", "1.2", "keyup", "Left", "key", "space")
        until(lambda: letters(tmp_path) == "LH", "one press")


def test_a_copy_lists_its_formats_as_qt_asks(display, tmp_path):
    with window(GAME, display, tmp_path, "--mode", "zen") as game:
        game.keys("space ctrl+c")
        paste = ["xclip", "-selection", "clipboard", "-o", "-t"]
        until(lambda: "UTF8_STRING" in run_on(display, *paste, "TARGETS").stdout, "the formats")
        assert "v115@" in run_on(display, *paste, "UTF8_STRING").stdout


@pytest.mark.parametrize("keys", ["space", "space p"], ids=["playing", "paused"])
def test_a_copy_outlasts_its_keys_being_held(display, tmp_path, keys):
    with window(GAME, display, tmp_path, "--mode", "zen") as game:
        game.keys(keys)
        game.xdotool(*SLOW_COPY)
        until(lambda: "v115@" in run_on(display, "xclip", "-selection", "clipboard", "-o").stdout, "the copy")


def test_a_clipboard_owner_that_never_answers_does_not_freeze_the_game(display, tmp_path):
    with window(GAME, display, tmp_path, "--mode", "zen") as game:
        owner = game.connection.screen().root.create_window(0, 0, 1, 1, 0, 0)
        owner.set_selection_owner(game.connection.intern_atom("CLIPBOARD"), 0)
        game.connection.sync()
        game.keys("ctrl+v space")
        until(lambda: letters(tmp_path) == "H", "play go on")


@contextmanager
def desktop(size="1400x1400"):
    """A display with a window manager."""
    with x_server(size) as display, running(["openbox"], os.environ | {"DISPLAY": display}):
        until(lambda: "window id" in run_on(display, "xprop", "-root", "_NET_SUPPORTING_WM_CHECK").stdout, "openbox")
        yield display


def find_window(display, title):
    found = until(lambda: run_on(display, "xdotool", "search", "--onlyvisible", "--name", title).stdout, title, 120)
    run_on(display, "xdotool", "windowactivate", "--sync", found.split()[0])
    return found.split()[0]


def find_game(display):
    """Under Wine, a key sent before the first frame can be lost."""
    game = find_window(display, "^Fangkuai$")
    until(lambda: len(picture_of(display, game).convert("L").getcolors()) > 2, "the first frame")
    return game


def picture_of(display, window_id):
    server = Display(display)
    target = server.create_resource_object("window", int(window_id))
    size = target.get_geometry()
    pixels = target.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFFFF).data
    server.close()
    return Image.frombytes("RGB", (size.width, size.height), pixels, "raw", "BGRX")


@contextmanager
def in_firefox(profile, address, cookies=0):
    """Yields the display and the window. Offline, Firefox reaches only loopback."""
    quiet = {"browser.aboutwelcome.enabled": "false", "datareporting.policy.dataSubmissionEnabled": "false"}
    quiet |= {"termsofuse.bypassNotification": "true", "browser.preonboarding.enabled": "false"}
    quiet["network.cookie.cookieBehavior"] = cookies
    (profile / "user.js").write_text("".join(f'user_pref("{name}", {value});\n' for name, value in quiet.items()))
    command = ["firefox-esr", "--offline", "--profile", profile, "--kiosk", address + "?seed=5&lang=zh"]
    with desktop("700x880") as display, running(command, os.environ | {"DISPLAY": display, "HOME": str(profile)}):
        yield display, find_window(display, "俄罗斯方块")


def lose_to_the_bot(display, url, record):
    """Enter gets ready, and Space drops every piece where it appears."""
    with running([GAME, "bot", "modern", "--join", url, "--strength", "1", "--record", record], os.environ) as bot:
        keys = ["xdotool", "key", "--delay", "100", "Return", "space"]
        until(lambda: run_on(display, *keys) and bot.poll() is not None, "the round end", 120)
        assert bot.returncode == 0, bot.stderr.read()
    line = json.loads(record.read_text())
    assert line["expect"]["winner"] == ["right", "left"][line["friend"]] and "forfeit" not in line


def test_firefox_plays_a_round_in_a_room(tmp_path):
    with relay(GAME, "--page", PAGE) as address, in_firefox(tmp_path, f"http://{address}/room") as (display, _):
        lose_to_the_bot(display, f"{address}/room", tmp_path / "round.json")


@pytest.mark.parametrize("blocks_cookies", [False, True])
def test_firefox_plays_a_piece_and_opens_no_quick_find(tmp_path, blocks_cookies):
    with (
        relay(GAME, "--page", PAGE) as address,
        in_firefox(tmp_path, f"http://{address}/" if blocks_cookies else PAGE.as_uri(), 2 * blocks_cookies) as (
            display,
            firefox,
        ),
    ):
        until(lambda: picture_of(display, firefox).size == (700, 880), "the whole screen")
        # Quick Find would take the keys that follow.
        run_on(display, "xdotool", "key", "KP_Divide", "Left", "a", "keydown", "Down")
        cells = until(lambda: yellow_cells(picture_of(display, firefox), scale=2), "a locked piece", 60)
        assert cells == first_piece("classic", 5, 20)


@contextmanager
def wine(display, folder):
    """Yields the command and the environment that start the Windows build."""
    shutil.copy(WINDOWS_GAME, folder)
    # Rust's random numbers come from a library that Wine 8 lacks.
    shim = ["x86_64-w64-mingw32-gcc", "-shared", "-o", folder / "bcryptprimitives.dll"]
    subprocess.run([*shim, ROOT / "tests" / "e2e" / "process_prng.c", "-ladvapi32"], check=True)
    environment = os.environ | {"DISPLAY": display, "WINEPREFIX": str(folder / "wine"), "WINEDEBUG": "-all"}
    environment |= {"WINEDLLOVERRIDES": "mscoree,mshtml=", "FANGKUAI_HOME": f"Z:{folder}"}
    try:
        yield ["wine", folder / "fangkuai.exe"], environment
    finally:
        subprocess.run(["wineserver", "-k"], env=environment, check=False)


def test_the_windows_build_fits_the_screen_plays_saves_copies_and_comes_back_from_f11(tmp_path):
    with (
        desktop("1280x640") as display,
        wine(display, tmp_path) as (command, environment),
        running([*command, "--mode", "zen", "--lang", "en"], environment),
    ):
        find_game(display)

        def size():
            shown = run_on(display, "xdotool", "search", "--onlyvisible", "--name", "^Fangkuai$", "getwindowgeometry")
            return tuple(int(side) for side in shown.stdout.split()[-1].split("x")) if shown.stdout else (0, 0)

        until(lambda: 500 < size()[1] < 640, "the window fit the screen")
        time.sleep(1)
        fitted = size()
        run_on(display, "xdotool", "key", "Left", "z", "space")
        run_on(display, "xdotool", *SLOW_COPY)
        until(lambda: letters(tmp_path) == "LBH", "a save")
        until(lambda: "v115@" in run_on(display, "xclip", "-selection", "clipboard", "-o").stdout, "the copy")
        for expected in [(1280, 640), fitted]:
            run_on(display, "xdotool", "key", "F11")
            until(lambda expected=expected: size() == expected, f"a window of {expected}")
            time.sleep(1)
        with running(["xclip", "-quiet", "-selection", "clipboard", fumen_file(tmp_path)], environment):
            time.sleep(2)
            run_on(display, "xdotool", "key", "ctrl+v")
            until(lambda: saved(tmp_path).get("board") == ["#########."], "the pasted board")


def fumen_file(folder):
    (folder / "fumen.txt").write_text("v115@bhI8KeAgH")
    return folder / "fumen.txt"


def test_the_windows_build_hosts_a_round(tmp_path):
    shutil.copy(PAGE, tmp_path)
    with (
        desktop() as display,
        wine(display, tmp_path) as (command, environment),
        running([*command, "--lang", "en"], environment | {"FANGKUAI_LISTEN": "127.0.0.1:0"}),
    ):
        game = find_game(display)
        run_on(display, "xdotool", "key", "--delay", "100", "Escape", *["Tab"] * 6, "Return", "Return")
        link = until(lambda: zxingcpp.read_barcode(picture_of(display, game)), "a QR code").text
        lose_to_the_bot(display, link, tmp_path / "round.json")
