"""The window and Chromium play each other through the real relay, and pass a challenge between them."""

import json
import os
import re
import socket
import subprocess

import pytest
import zxingcpp

import stage
from conftest import GAME, sim
from stage import PAGE, ROOT, until, window
from test_page import browser, loaded, press, stored, visit  # noqa: F401

TO_FRIENDS = "Escape" + " Tab" * 6 + " Return"
CLIPBOARD = "navigator.clipboard.writeText = async (text) => { window.copied = text }"
SAMPLES = ROOT / "tests" / "formats" / "4"
LOCAL = {"FANGKUAI_LISTEN": "127.0.0.1:0"}


@pytest.fixture
def open_page(browser):  # noqa: F811
    """Opens an address. `page.asked` lists what it has requested, and `page.said` what it has sent."""
    context, errors = browser.new_context(viewport={"width": 700, "height": 500}, locale="en-GB"), []

    def open_at(address):
        page = context.new_page()
        page.asked, page.said = [], []
        page.on("pageerror", errors.append)
        page.on("request", lambda sent: sent.url.startswith("blob:") or page.asked.append(sent.url))
        page.on(
            "websocket", lambda line: page.asked.append(line.url) or line.on("framesent", lambda t: page.said.append(t))
        )
        page.add_init_script(CLIPBOARD)
        page.goto(address)
        return loaded(page)

    yield open_at
    context.close()
    assert errors == []


def has_said(page, word):
    page.wait_for_timeout(50)
    return sum(text.count(word) for text in page.said)


def paste(game, text):
    command = ["xclip", "-selection", "clipboard", "-loops", "1"]
    subprocess.run(command, input=text, text=True, env=os.environ | {"DISPLAY": game.display}, check=True)
    game.keys("ctrl+v")


def kept(home):
    return [json.loads(path.read_text()) for path in sorted((home / "replays").glob("*.json"))]


def assert_one_round(ours, theirs, winner):
    assert (ours["keys"], ours["rival_keys"]) == (theirs["rival_keys"], theirs["keys"])
    assert ours["expect"]["board"] == theirs["expect"]["rival"]["board"] != ours["expect"]["rival"]["board"]
    assert ours["expect"]["winner"] == winner != theirs["expect"]["winner"]
    assert [sim(ours), sim(theirs)] == [ours["expect"], theirs["expect"]]


def test_the_page_opens_a_room_and_the_window_joins_for_two_rounds_and_a_reload(open_page, display, tmp_path):
    with stage.relay(GAME, "--page", PAGE) as relay, window(GAME, display, tmp_path) as game:
        page = open_page(f"http://{relay}/")
        press(page, TO_FRIENDS.replace("Return", "Enter"))
        page.wait_for_timeout(500)
        assert page.asked == [f"http://{relay}/"]
        press(page, "Enter")
        until(lambda: has_said(page, "hello"), "the room open")
        press(page, "Enter")
        link = until(lambda: page.evaluate("window.copied"), "its link")
        game.keys(TO_FRIENDS + " Down Return")
        game.xdotool("type", link)
        game.keys("Return")
        until(lambda: has_said(page, "terms"), "the window come")
        page.wait_for_timeout(500)
        press(page, "Enter")
        game.keys("Return")
        until(lambda: has_said(page, "clock"), "the round begin")
        page.on("dialog", lambda question: question.accept())
        page.reload()
        until(lambda: press(page, "ArrowLeft") or game.keys("space") or kept(tmp_path), "the window top out", 90)
        assert_one_round(kept(tmp_path)[0], until(lambda: stored(page, "replays"), "its replay")[0], "right")

        page.wait_for_timeout(2000)
        press(page, "KeyR")
        game.keys("r")
        until(lambda: press(page, "Space") or len(stored(page, "replays")) == 2, "the page top out", 90)
        theirs = next(line for line in stored(page, "replays") if line.get("tally") == [1, 0])
        assert_one_round(until(lambda: kept(tmp_path)[1:], "the second replay")[0], theirs, "left")


def test_the_window_hosts_by_qr_code_and_a_hidden_tab_plays_on(open_page, display, tmp_path):
    with window(GAME, display, tmp_path, **LOCAL) as game:
        game.keys(TO_FRIENDS + " Return")
        link = until(lambda: zxingcpp.read_barcode(game.picture()), "a QR code").text
        page = open_page(link)
        until(lambda: has_said(page, "pass"), "the page come")
        page.wait_for_timeout(500)
        press(page, "Enter")
        until(lambda: has_said(page, "ready"), "the page get ready")
        # As in a hidden tab: no animation frames.
        page.evaluate("""window.requestAnimationFrame = () => 0;
            Object.defineProperty(document, 'hidden', {value: true});
            document.dispatchEvent(new Event('visibilitychange'))""")
        game.keys("Return")
        until(lambda: game.keys("space") or kept(tmp_path), "the window top out", 90)
        assert_one_round(kept(tmp_path)[0], until(lambda: stored(page, "replays"), "its replay")[0], "right")
        assert "forfeit" not in kept(tmp_path)[0]

        page.close()
        port = int(link.split("/")[2].split(":")[1])

        def is_closed():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port))

        until(is_closed, "the relay stop with its room")


def test_a_reload_in_a_room_asks_first_and_keeps_the_seat_and_leaving_forfeits(open_page, display, tmp_path):
    with stage.relay(GAME, "--page", PAGE) as relay, window(GAME, display, tmp_path) as game:
        link = f"http://{relay}/abcdefgh23456789"
        page, questions = open_page(link), []
        page.on("dialog", lambda ask: questions.append(ask.type) or (ask.accept() if questions[1:] else ask.dismiss()))
        until(lambda: has_said(page, "hello"), "the room open")
        paste(game, link)
        until(lambda: has_said(page, "terms"), "the window come")
        page.wait_for_timeout(500)
        press(page, "Enter")
        game.keys("Return")
        until(lambda: has_said(page, "clock") and re.search(r'"clock":\d{3}', page.said[-1]), "the countdown end")
        press(page, "Space")
        game.keys("space")

        page.evaluate("setTimeout(() => location.reload())")
        until(lambda: page.wait_for_timeout(50) or questions, "the question")
        presses = has_said(page, "press")
        until(lambda: press(page, "ArrowRight") or has_said(page, "press") > presses, "the round go on")
        assert not kept(tmp_path)

        page.reload()
        presses = has_said(loaded(page), "press")
        until(lambda: press(page, "ArrowLeft") or has_said(page, "press") > presses, "the round go on again")
        assert not kept(tmp_path) and questions == ["beforeunload"] * 2

        page.close()
        assert until(lambda: kept(tmp_path), "the forfeit", 40)[0]["expect"]["winner"] == "left"


@pytest.mark.parametrize("arguments", [[], ["replay", str(SAMPLES / "challenge.json")]])
def test_the_window_races_a_challenge_from_a_link_or_a_file(display, tmp_path, arguments):
    with window(GAME, display, tmp_path, *arguments) as game:
        if not arguments:
            paste(game, "Beat this: https://example.org/" + (SAMPLES / "challenge-link.txt").read_text())
        until(lambda: game.picture().getpixel((3, 3)) == (13, 16, 25), "the challenge")
        game.keys("Return")
        until(lambda: game.keys("space") or kept(tmp_path), "the race end")
    assert kept(tmp_path)[0]["seed"] == json.loads((SAMPLES / "challenge.json").read_text())["seed"]


@pytest.mark.parametrize("day", [0, 3])
def test_the_day_s_puzzle_in_chromium_is_the_desktop_s(visit, day):  # noqa: F811
    days = (SAMPLES / "dailies.txt").read_text().split()[::2]
    page = loaded(visit(before=f"{CLIPBOARD}; Date.now = () => 1798200000000 + {day} * 86400000"))
    press(page, TO_FRIENDS.replace("Return", "Enter") + " ArrowDown ArrowDown Enter ArrowDown ArrowDown Enter")
    copy = "dispatchEvent(new Event('copy')), window.copied ?? ''"
    until(lambda: days[3 * day + 2] in page.evaluate(copy), "the same board", 60)
