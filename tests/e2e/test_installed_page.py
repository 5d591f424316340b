"""The page on a server: installing it, starting offline, a new release, and its text field."""

import functools
import http.server
import io
import json
import shutil
import threading

import pytest
from PIL import Image

from stage import PAGE, ROOT, until
from test_page import browser, loaded, press, saved, visit  # noqa: F401


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def site(browser, tmp_path):  # noqa: F811
    """The page at a folder of a server, once its service worker is ready."""
    shutil.copytree(PAGE.parent, tmp_path / "games")
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    context = browser.new_context(locale="en-GB")
    page = context.new_page()
    page.goto(f"http://localhost:{server.server_port}/games/?mode=zen")
    loaded(page).evaluate("navigator.serviceWorker.ready")
    yield page, server, tmp_path / "games"
    context.close()
    server.shutdown()


def test_it_starts_offline_and_takes_a_new_release_without_losing_the_game(site):
    page, server, folder = site
    press(page, "Space Space")
    keys = until(lambda: saved(page)["keys"], "the keys")
    index = folder / "index.html"
    index.write_text(index.read_text().replace("<body>", '<body data-release="new">'))
    # The server's dates are in whole seconds.
    page.wait_for_timeout(1100)
    index.touch()
    page.reload()
    assert loaded(page).get_attribute("body", "data-release") == "new"
    server.shutdown()
    server.server_close()
    page.goto(page.url.split("?")[0])
    assert loaded(page).get_attribute("body", "data-release") == "new"
    assert saved(page)["keys"] == keys


def test_chromium_finds_all_that_it_needs_to_install_it(site):
    page, _, folder = site
    tools = page.context.new_cdp_session(page)
    manifest = tools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in json.loads(manifest["data"])["icons"]:
        assert "{}x{}".format(*Image.open(folder / icon["src"]).size) == icon["sizes"]
    errors = {error["errorId"] for error in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert errors <= {"in-incognito"}


def test_a_file_that_the_system_opens_it_for_is_added(site):
    page, *_ = site
    page.add_init_script(
        "Object.defineProperty(window, 'launchQueue', {value: {setConsumer: (f) => window.launch = f}})"
    )
    page.reload()
    match = (ROOT / "tests" / "imports" / "match.ttrm").read_text()
    loaded(page).evaluate("(text) => launch({files: [{getFile: async () => new File([text], 'a.ttrm')}]})", match)
    page.wait_for_function("history.state.visit.includes('\"board\":{')")


def test_the_text_field_says_what_it_is_for_and_the_game_goes_on_behind_it(visit):  # noqa: F811
    page = loaded(visit(before="window.prompt = window.alert = undefined"))
    press(page, "Escape Tab Tab Enter Tab Tab Enter")
    page.wait_for_selector("#question[open]")
    assert page.text_content("#question span") == "Paste a replay, a link or a fumen"
    page.keyboard.insert_text("v115@bhI8KeAgH")
    press(page, "Enter")
    until(lambda: saved(page).get("board") == ["#########."], "the board")


def test_the_browser_draws_the_letters_that_our_font_lacks(visit, tmp_path):  # noqa: F811
    pictures = set()
    for name in ["Жук", "Щит"]:
        path = tmp_path / "match.ttrm"
        path.write_text((ROOT / "tests" / "imports" / "match.ttrm").read_text().replace('"ana"', f'"{name}"'))
        page = loaded(visit(viewport={"width": 1120, "height": 700}))
        page.set_input_files("#picker", path)
        page.wait_for_function("history.state.visit.includes('\"board\":{')")
        page.wait_for_timeout(300)
        title = page.screenshot(clip={"x": 90, "y": 8, "width": 300, "height": 24})
        pictures.add(Image.open(io.BytesIO(title)).tobytes())
    assert len(pictures) == 2
