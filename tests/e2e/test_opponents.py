"""Playing under fire and against a ranked bot, with real keys and a finger."""

import json

from conftest import GAME, sim
from stage import until, window
from test_page import PHONE, browser, press, saved, visit  # noqa: F401


def test_under_fire_garbage_rises_in_the_window_and_r_starts_again(display, tmp_path):
    fire = {"edition": "modern", "mode": "fire", "fire": "X+", "keys": [[1, "H", 2]], "until": 6000}
    save = tmp_path / "save.json"
    save.write_text(json.dumps(fire))

    def game_now():
        return json.loads(save.read_text())

    with window(GAME, display, tmp_path, "--lang", "en") as game:
        game.keys("p")
        game.xdotool("sleep", "2")
        game.keys("Left Left Left Left space", 30)
        until(lambda: any(row.count("#") == 9 for row in sim(game_now())["board"]), "garbage rise")
        game.keys("r")
        until(lambda: game_now()["seed"] != 0, "a new game")
        assert game_now()["fire"]["attack"] == 150


def test_a_finger_plays_under_fire_in_the_page(visit):  # noqa: F811
    page = visit("?mode=fire&rules=league", **PHONE)
    page.wait_for_timeout(2500)
    page.touchscreen.tap(150, 400)
    page.wait_for_timeout(200)
    game = saved(page)
    assert (game["mode"], game["rules"], [key for _, key, _ in game["keys"]]) == ("fire", "league", ["T"])


def test_a_ranked_bot_plays_in_the_page(visit):  # noqa: F811
    page = visit("?mode=ladder", before="localStorage['fangkuai/settings.toml'] = 'ladder = \"X\"'")
    page.wait_for_timeout(7000)
    press(page, "Space")
    game = saved(page)
    pace = sum(key == "H" for _, key, _ in game["rival_keys"]) / game["until"] * 1000
    assert game["ranks"] == [None, "X"] and 1.5 < pace < 3.5
    assert sim(game) == game["expect"]
