"""target/web/index.html in Chromium, opened from disk."""

import gzip
import io
import json
import shutil
import subprocess

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from conftest import GAME, first_piece, sim, yellow_cells
from stage import PAGE, ROOT, until

FILL_LOCAL_STORAGE = """for (let size = 1 << 22, i = 0; size; i++)
    try { localStorage[i] = 'x'.repeat(size) } catch { size >>= 1 }"""
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens the page, and fails the test if it logs an error or asks for anything else."""
    contexts, complaints = [], []

    def open_page(address="", before="", starts=True, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 350, "height": 440}, "locale": "en-GB"} | options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda sent: sent.url.startswith((PAGE.as_uri(), "blob:")) or complaints.append(sent.url))
        page.add_init_script(before)
        page.goto(PAGE.as_uri() + address)
        if starts:
            page.wait_for_function("['Fangkuai', '俄罗斯方块'].includes(document.title)")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


def picture(page):
    return Image.open(io.BytesIO(page.screenshot()))


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def share(page, keys):
    """On the board, `keys` go along the row that shares the whole game."""
    page.wait_for_function("history.state.depth > 0")
    # The first row is a link to the position, which needs its verdict. The board also ignores a tap for half a second.
    until(lambda: files_in(page, "reviews"), "the review")
    press(page, "Home")
    page.wait_for_timeout(1000)
    page.mouse.click(page.viewport_size["width"] - 50, 30)
    page.wait_for_timeout(200)
    press(page, f"ArrowDown ArrowDown {keys}")


def saved(page):
    """The game as it stands. Losing the focus pauses it and saves it."""
    return json.loads(page.evaluate("dispatchEvent(new Event('blur')), localStorage['fangkuai/save.json']"))


def test_the_page_is_small():
    assert len(gzip.compress(PAGE.read_bytes())) <= 1_500_000


def test_a_classic_piece_locks_yellow_where_sim_says(visit):
    page = visit("?seed=5", viewport={"width": 1100, "height": 880})
    press(page, "ArrowLeft KeyA")
    page.keyboard.down("ArrowDown")
    assert until(lambda: yellow_cells(picture(page), 200, 0, 2), "a locked piece") == first_piece("classic", 5, 20)


def test_a_game_played_to_its_end_is_kept_and_enter_plays_again(visit):
    page = visit("?seed=1", locale="zh-CN")
    press(page, "ArrowDown " * 150)
    assert until(lambda: stored(page, "replays"), "its replay")[0]["edition"] == "classic"
    assert page.title() == "俄罗斯方块" and yellow_cells(picture(page))
    press(page, "Enter")
    until(lambda: not yellow_cells(picture(page)), "an empty well")


def test_a_long_replay_is_stored_compressed_and_opens_from_the_library(visit):
    page = visit("?seed=1")
    page.evaluate("""for (let i = 0; i < 1500; i++) for (const type of ['keydown', 'keyup'])
        dispatchEvent(new KeyboardEvent(type, {code: 'ArrowUp'}))""")
    press(page, "ArrowDown " * 170)
    [replay] = until(lambda: files_in(page, "replays"), "its replay").values()
    assert replay.startswith("#replay=")
    with page.expect_download() as download:
        press(page, "Escape ArrowUp ArrowUp ArrowLeft Enter ArrowDown Enter Enter")
        page.wait_for_function("history.state.depth === 4")
        share(page, "ArrowRight ArrowRight ArrowLeft Enter")
    line = json.loads(download.value.path().read_text())
    assert len(line["keys"]) > 1500 and sim(line) == line["expect"]


def test_game_keys_never_scroll_and_the_browser_keeps_its_own(visit):
    page = visit()
    page.evaluate("window.taken = []; addEventListener('keydown', e => e.defaultPrevented && taken.push(e.code))")
    press(page, "ArrowDown Space NumpadDivide Tab F2 F6 Control+KeyK Alt+ArrowUp")
    assert page.evaluate("taken") == ["ArrowDown", "Space", "NumpadDivide", "Tab", "AltLeft"]


def test_ctrl_is_the_game_s_once_it_is_bound(visit):
    page = visit("?mode=zen", """localStorage['fangkuai/settings.toml'] = '[keys.modern]\\nturn_back = ["Ctrl"]'""")
    page.wait_for_timeout(200)
    press(page, "Control+KeyC Control+Space")
    assert [key for _, key, _ in saved(page)["keys"]] == ["B", "K", "B", "H"]


def test_a_browser_without_depth_textures_gets_no_alert(visit):
    lacking = """const real = WebGLRenderingContext.prototype.getExtension;
        WebGLRenderingContext.prototype.getExtension = function (name) {
            return name === 'WEBGL_depth_texture' ? null : real.call(this, name) };
        window.alert = (text) => console.error(text)"""
    page = visit("?seed=5", lacking)
    assert page.evaluate("document.querySelector('input[type=file]').isConnected")


def test_a_pad_with_no_standard_mapping_is_read_as_its_driver_numbers_it(visit):
    pad = """window.pad = {mapping: '', axes: [0, 0, -1, 0, 0, -1, 0, 0], buttons: Array.from({length: 11}, () => ({}))};
        navigator.getGamepads = () => [pad]"""
    page = visit("?mode=zen", pad)
    for change in ["pad.axes[6] = ON", "pad.axes[5] = ON", "pad.buttons[9].pressed = ON", "pad.axes[7] = -ON"]:
        for value in "10":
            page.evaluate(change.replace("ON", value))
            page.wait_for_timeout(120)
    assert [key for _, key, _ in saved(page)["keys"]] == ["R", "K", "H"]


def test_the_backdrop_stands_still_while_the_system_asks_for_reduced_motion(visit):
    page = visit("?mode=zen", viewport={"width": 900, "height": 700}, reduced_motion="reduce")

    def sky_moves():
        before = picture(page).crop((0, 60, 140, 400)).tobytes()
        page.wait_for_timeout(600)
        return picture(page).crop((0, 60, 140, 400)).tobytes() != before

    until(lambda: picture(page).convert("RGB").getpixel((5, 690)) == (13, 16, 25), "the game")
    page.wait_for_timeout(300)
    assert not sky_moves()
    page.emulate_media(reduced_motion="no-preference")
    assert sky_moves()


def test_a_bad_value_is_named_as_text(visit):
    page = visit("?edition=<img src=x>&seed=abc")
    notices = page.text_content("#notices")
    assert "'<img src=x>'" in notices and "'abc'" in notices and page.locator("img").count() == 0


def test_a_browser_that_is_too_old_is_told_which_versions_will_do(visit):
    page = visit(before="delete window.DecompressionStream", starts=False, locale="ja-JP")
    assert "Safari 16.4" in page.inner_text("#trouble") and "ブラウザ" in page.inner_text("#trouble")


def test_the_picture_comes_back_in_place_after_webgl_was_lost(visit):
    page = loaded(visit("?seed=5"))
    press(page, "ArrowDown " * 22 + "KeyP")
    page.wait_for_timeout(300)
    before = picture(page)
    page.evaluate("window.loser = gl.getExtension('WEBGL_lose_context')")
    for _ in range(2):
        page.evaluate("loser.loseContext()")
        until(lambda: not yellow_cells(picture(page)), "the picture go")
        page.evaluate("loser.restoreContext()")
        until(lambda: picture(page) == before, "the same picture", 10)


def test_a_hidden_tab_paints_nothing(visit):
    page = loaded(visit("?edition=modern"))
    draws = """(hidden) => {
      Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
      let count = 0;
      gl.drawElementsInstanced = () => count++;
      wasm_exports.frame();
      return count;
    }"""
    assert page.evaluate(draws, True) == 0 < page.evaluate(draws, False)


def test_a_plain_socket_that_fails_late_on_https_is_explained(browser):
    page = browser.new_page(locale="en-GB")
    page.route("**/*", lambda route: route.fulfill(path=PAGE))
    page.add_init_script(
        "window.WebSocket = class { constructor() { setTimeout(() => this.onclose(), 50) } close() {} }"
    )
    page.goto("https://localhost/")
    loaded(page).evaluate("""() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text', 'http://127.0.0.1:7878/abcdefghjkmnpqrs');
      window.kinds = [];
      const encode = TextEncoder.prototype.encode;
      TextEncoder.prototype.encode = function (text) {
        kinds.push(String(text).split('\\n')[0]);
        return encode.call(this, text);
      };
      document.dispatchEvent(new ClipboardEvent('paste', {clipboardData}));
    }""")
    page.wait_for_function("kinds.includes('insecure')", timeout=10_000)
    page.close()


def test_missing_webgl_is_explained(visit):
    page = visit(before="HTMLCanvasElement.prototype.getContext = () => null", starts=False)
    assert "needs WebGL" in page.inner_text("#trouble")


def test_refused_storage_gets_one_notice(visit):
    page = visit("?seed=5", "Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused') }})")
    press(page, "KeyM " + "ArrowDown " * 22)
    until(lambda: yellow_cells(picture(page)), "play go on")
    assert page.text_content("#notices") == "Cannot save, but play goes on: refused\n"


def test_a_hidden_tab_pauses_and_a_closed_one_comes_back_as_it_was(visit):
    page = visit("?edition=modern")
    press(page, "Space KeyC")
    page.evaluate("""Object.defineProperty(document, 'hidden', {value: true});
        document.dispatchEvent(new Event('visibilitychange'))""")
    hidden = json.loads(page.evaluate("localStorage['fangkuai/save.json']"))
    page.wait_for_timeout(1200)
    assert saved(page) == hidden and hidden["expect"]["hold"]
    press(page, "KeyP")
    page.wait_for_timeout(1600)
    press(page, "Space")
    page.goto(PAGE.as_uri())
    page.wait_for_function("document.title === 'Fangkuai'")
    back = saved(page)
    assert [key for _, key, _ in back["keys"]] == ["H", "K", "H"] and sim(back) == back["expect"]


@pytest.mark.parametrize("viewport", [(390, 844), (844, 390)])
def test_touch_plays_and_works_the_menu(visit, viewport):
    page = visit("?mode=zen&seed=5", **PHONE | {"viewport": dict(zip(["width", "height"], viewport, strict=True))})
    devtools, (x, y) = page.context.new_cdp_session(page), (viewport[0] / 2, 100)

    def swipe(right, down, pause):
        devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        for step in [0.5, 1]:
            page.wait_for_timeout(pause)
            point = {"x": x + right * step, "y": y + down * step}
            devtools.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
        page.wait_for_timeout(pause)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(-70, 0, 200)
    page.touchscreen.tap(x, y)
    swipe(0, 70, 400)
    # In one go, because on a busy machine three calls would be too slow for a flick.
    flick = """([x, y]) => ['start', 'move', 'end'].forEach((stage, step) => canvas.dispatchEvent(
        new TouchEvent(`touch${stage}`, {changedTouches: [
            new Touch({identifier: 9, target: canvas, clientX: x, clientY: y + 50 * step})]})))"""
    page.evaluate(flick, [x, y])
    page.wait_for_timeout(200)
    keys = "".join(key for _, key, _ in saved(page)["keys"])
    assert "".join(dict.fromkeys(keys)) == "LTDH"

    page.touchscreen.tap(30, 810 if viewport[0] == 390 else 30)
    page.wait_for_timeout(500)
    page.touchscreen.tap(45, 685 if viewport[0] == 390 else 360)
    until(lambda: saved(page)["edition"] == "classic", "the menu start classic")
    assert page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def test_two_simulated_pads_share_a_duel(visit):
    pads = """window.pads = [0, 1].map(() => (
        {mapping: 'standard', axes: [0, 0], buttons: Array.from({length: 16}, () => ({}))}));
        navigator.getGamepads = () => pads"""
    page = visit("?edition=duel", pads)
    for change in ["pads[0].buttons[0].pressed = ON", "pads[0].buttons[14].pressed = ON", "pads[1].axes[0] = ON"]:
        for value in "10":
            page.evaluate(change.replace("ON", value))
            page.wait_for_timeout(150)
    game = saved(page)
    assert [[key for _, key, _ in game[side]] for side in ["keys", "rival_keys"]] == [["L"], ["R"]]


def loaded(page):
    page.wait_for_function("history.state?.visit && ['Fangkuai', '俄罗斯方块'].includes(document.title)")
    return page


def files_in(page, folder):
    """localStorage is read first, so a file that is moving to IndexedDB is found in one or the other."""
    read_all = """async () => {
      const local = Object.entries(localStorage).map(([key, text]) => [key.replace('fangkuai/', ''), text]);
      const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
      const database = await done(indexedDB.open('fangkuai'));
      const files = database.transaction('files').objectStore('files');
      const [names, texts] = await Promise.all([done(files.getAllKeys()), done(files.getAll())]);
      database.close();
      return [...names.map((name, place) => [name, texts[place]]), ...local];
    }"""
    return {name: text for name, text in page.evaluate(read_all) if name.startswith(f"{folder}/")}


def stored(page, folder):
    return [json.loads(text) for text in files_in(page, folder).values()]


def playing(page):
    """The game in this tab, as it stands."""
    name = f"fangkuai/saves/{json.loads(page.evaluate('history.state.visit'))['game']:08x}.json"
    return json.loads(page.evaluate("name => (dispatchEvent(new Event('blur')), localStorage[name] ?? 'null')", name))


@pytest.mark.parametrize("way", ["reload", "back"])
def test_coming_back_to_an_address_keeps_the_game_and_its_tally(visit, way):
    page = loaded(visit("?edition=duel&seed=1"))
    press(page, "Enter" + " KeyS" * 150)
    until(lambda: stored(page, "replays"), "the first round end")
    press(page, "Enter KeyA")
    page.wait_for_timeout(200)
    game = playing(page)
    if way == "reload":
        page.reload()
    else:
        page.goto("about:blank")
        page.go_back()
    assert playing(loaded(page)) == game and game["tally"] == [0, 1] and len(game["keys"]) == 1

    page.goto(PAGE.as_uri() + "?edition=duel&seed=2")
    assert playing(loaded(page)) is None and stored(page, "saves") == [game]


def test_a_reload_keeps_the_language_that_was_chosen_and_a_closed_replay_closed(visit):
    link = (ROOT / "tests" / "formats" / "1" / "link.txt").read_text().strip()
    page = loaded(visit("?lang=zh" + link))
    page.wait_for_function("history.state.depth === 1")
    press(page, "Escape Escape ArrowUp Enter Escape")
    page.wait_for_function("document.title === 'Fangkuai' && history.state.depth === 0")
    page.reload()
    loaded(page).wait_for_timeout(300)
    assert page.title() == "Fangkuai" and page.evaluate("history.state.depth") == 0


def test_an_idle_tab_closed_last_neither_loses_a_game_nor_brings_one_back(visit):
    page = loaded(visit("?seed=1"))
    press(page, "ArrowLeft " + "ArrowDown " * 25)
    page.wait_for_timeout(200)
    playing(page)
    idle = page.context.new_page()
    idle.goto(PAGE.as_uri())
    loaded(idle)
    page.bring_to_front()
    press(page, "KeyP " + "ArrowDown " * 170)
    until(lambda: stored(page, "replays"), "its replay")
    idle.bring_to_front()
    press(idle, "KeyP " + "ArrowDown " * 5)
    idle.close(run_before_unload=True)
    page.reload()
    assert len(stored(loaded(page), "replays")) == 1
    assert all(len(save["keys"]) <= 5 for save in stored(page, "saves"))


def test_back_closes_one_screen_at_a_time_and_then_leaves(visit):
    page = loaded(visit(**PHONE))
    press(page, "Escape ArrowUp ArrowUp Enter")
    page.wait_for_function("history.state.depth === 2")
    for depth in [1, 0]:
        page.go_back()
        page.wait_for_timeout(300)
        assert page.evaluate("history.state.depth") == depth
    press(page, "ArrowLeft")
    page.wait_for_timeout(200)
    assert len(playing(page)["keys"]) == 1
    page.go_back()
    assert page.url == "about:blank"


def test_a_double_tap_on_back_changes_nothing_beneath(visit):
    page = loaded(visit(**PHONE))
    press(page, "Escape ArrowUp ArrowUp ArrowLeft Enter")
    page.wait_for_function("history.state.depth === 2")
    for _ in range(2):
        page.touchscreen.tap(345, 35)
    page.wait_for_function("history.state.depth < 2")
    page.wait_for_timeout(400)
    assert page.evaluate("history.state.depth") == 1 and page.title() == "Fangkuai"


def test_a_refused_clipboard_is_not_called_copied(visit):
    page = loaded(visit("?mode=zen", "navigator.clipboard.writeText = () => Promise.reject(new Error('no'))"))
    page.evaluate("dispatchEvent(new Event('copy'))")
    until(lambda: "Not copied" in page.text_content("#notices"), "the refusal")


def test_with_local_storage_full_a_record_is_still_stored(visit):
    page = loaded(visit("?seed=1"))
    page.evaluate(FILL_LOCAL_STORAGE)
    press(page, "ArrowDown " * 170)
    until(lambda: stored(page, "replays"), "the record")


def test_sound_plays_from_the_first_key_and_again_after_it_was_suspended(visit):
    listener = """window.loudest = 0;
        const connect = AudioNode.prototype.connect;
        AudioNode.prototype.connect = function (to) {
          window.context = this.context;
          const ear = window.ear ??= new AnalyserNode(context, {fftSize: 32768}), heard = new Float32Array(32768);
          window.listening ??= setInterval(() => {
            ear.getFloatTimeDomainData(heard);
            loudest = Math.max(...heard);
          }, 20);
          connect.call(this, ear);
          return connect.call(this, to);
        }"""
    page = visit("?mode=zen", listener)
    for _ in range(2):
        press(page, "Space")
        page.wait_for_function("loudest > 0.05")
        page.wait_for_function("loudest === 0")
        page.evaluate("context.suspend()")


def test_a_native_replay_ends_the_same_here_and_is_shared_whole(visit, tmp_path):
    recorded = tmp_path / "game.json"
    subprocess.run([GAME, "bot", "modern", "--seed", "3", "--pieces", "200", "--record", recorded], check=True)
    clipboard = "navigator.clipboard.writeText = async (text) => { window.copied = text }"
    for path in [recorded, *(ROOT / "tests" / "formats" / "1" / "replays").iterdir()]:
        page = visit(before=clipboard, viewport={"width": 600, "height": 760})
        drop = """(text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], 'game.json'));
          dispatchEvent(new DragEvent('drop', {dataTransfer}));
        }"""
        page.evaluate(drop, path.read_text())
        share(page, "ArrowRight ArrowRight Enter")
        link = until(lambda page=page: page.evaluate("window.copied"), "a link")
        page.close()

        assert link.startswith("#replay="), "a path on this disk is of no use to a friend"
        page = visit(link, viewport={"width": 600, "height": 760})
        with page.expect_download() as download:
            share(page, "ArrowRight ArrowRight ArrowLeft Enter")
        exported, original = (json.loads(file.read_text()) for file in [download.value.path(), path])
        assert exported == original
        assert page.text_content("#notices") == ""
        page.close()


def test_a_picked_match_opens_and_is_kept(visit):
    page = visit()
    page.set_input_files("#picker", ROOT / "tests" / "imports" / "match.ttrm")
    [name] = until(lambda: files_in(page, "replays"), "the match")
    assert name.startswith("replays/modern-imported_") and page.get_attribute("#picker", "accept") is None
    page.wait_for_function("history.state.depth === 1")
