"""The page's storage when the browser fails, and what each release stored."""

import json
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from conftest import GAME, SHARED, needs_shared
from stage import PAGE, ROOT, until
from test_library import TO_RECORDS, matches, run, told
from test_page import browser, files_in, loaded, press, visit  # noqa: F401

EXPORT_EVERYTHING = f"{TO_RECORDS} ArrowDown ArrowRight Enter"
# While `failures` lasts, the database does not open. `connections` lets a test close it as iOS does.
FLAKY_DATABASE = """
    window.connections = [];
    const open = indexedDB.open.bind(indexedDB);
    indexedDB.open = (...given) => {
      if (sessionStorage.failures > 0) {
        sessionStorage.failures--;
        throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
      }
      const opening = open(...given);
      opening.addEventListener("success", () => connections.push(opening.result));
      return opening;
    };"""
CLOSE_IT = "connections.forEach((connection) => connection.close())"
RELEASES = sorted(path.name for path in SHARED.glob("released/*/"))


def with_three_games(open_page, tmp_path):
    page = loaded(open_page(before=FLAKY_DATABASE))
    page.set_input_files("#folder-picker", matches(tmp_path / "three", 3))
    told(page, "Added: 3.")
    return page


def exported_games(page):
    with page.expect_download() as download:
        press(page, EXPORT_EVERYTHING)
    return [name for name in json.loads(download.value.path().read_text())["files"] if name.startswith("replays/")]


@pytest.mark.parametrize("failures", [1, 2])
def test_a_database_that_opens_at_a_later_try_is_backed_up_whole(visit, tmp_path, failures):  # noqa: F811
    page = with_three_games(visit, tmp_path)
    page.evaluate(f"sessionStorage.failures = {failures}")
    page.reload()
    assert len(exported_games(loaded(page))) == 3


def test_a_database_that_stays_shut_is_named_and_no_backup_is_made(visit, tmp_path):  # noqa: F811
    page = with_three_games(visit, tmp_path)
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    page.evaluate("sessionStorage.failures = 99")
    page.reload()
    told(loaded(page), "The browser did not open your stored games")
    press(page, EXPORT_EVERYTHING)
    told(page, "No backup was made, because it would not be whole: Connection to Indexed Database server lost")
    assert downloads == []


def test_a_database_that_the_browser_closed_is_opened_again(visit, tmp_path):  # noqa: F811
    page = with_three_games(visit, tmp_path)
    page.reload()
    loaded(page).evaluate(CLOSE_IT)
    page.set_input_files("#folder-picker", matches(tmp_path / "five", 5))
    told(page, "Added: 2. Already there: 3. Refused: 0.")
    page.reload()
    loaded(page).evaluate(CLOSE_IT)
    assert len(exported_games(page)) == 5


def test_a_damaged_game_is_left_out_of_a_backup_and_mended(visit, tmp_path):  # noqa: F811
    page = with_three_games(visit, tmp_path)
    whole = files_in(page, "replays")
    name = min(whole)
    page.evaluate("name => connections[0].transaction('files', 'readwrite').objectStore('files').put('', name)", name)
    until(lambda: files_in(page, "replays")[name] == "", "the damage")
    page.reload()
    assert len(exported_games(loaded(page))) == 2
    told(page, f"{name} is damaged")
    page.set_input_files("#folder-picker", tmp_path / "three")
    told(page, "Added: 1. Already there: 2.")
    assert files_in(page, "replays") == whole


def test_a_restore_that_is_cut_off_is_finished_by_the_next_start(visit):  # noqa: F811
    page = loaded(visit())
    # The page never learns that IndexedDB has the games, as if it had been closed just then.
    page.evaluate("Object.defineProperty(IDBTransaction.prototype, 'oncomplete', {set() {}}), 0")
    page.set_input_files("#picker", ROOT / "tests" / "formats" / "2" / "backup.json")
    until(lambda: files_in(page, "replays"), "the games")
    assert files_in(page, "saves") == {}
    page.reload()
    assert len(files_in(loaded(page), "saves")) == 2


@pytest.fixture
def served():
    handler = partial(SimpleHTTPRequestHandler, directory=PAGE.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.mark.parametrize("is_on_disk", [False, True])
def test_a_dropped_downloads_folder_is_read_or_points_to_open_a_folder(browser, served, tmp_path, is_on_disk):  # noqa: F811
    downloads = matches(tmp_path / "Downloads", 3)
    chromium = browser.browser_type.launch(executable_path=shutil.which("chromium"), env={"HOME": str(tmp_path)})
    try:
        page = chromium.new_page(locale="en-GB")
        page.goto(PAGE.as_uri() if is_on_disk else served)
        devtools = loaded(page).context.new_cdp_session(page)
        data = {"items": [], "files": [str(downloads)], "dragOperationsMask": 1}
        for step in ["dragEnter", "dragOver", "drop"]:
            devtools.send("Input.dispatchDragEvent", {"type": step, "x": 99, "y": 99, "data": data})
        told(page, "choose it with Open a folder" if is_on_disk else "Added: 3.")
    finally:
        chromium.close()


@needs_shared
@pytest.mark.parametrize("release", RELEASES)
def test_what_a_release_stored_goes_whole_through_a_backup(tmp_path, release):
    old = SHARED / "released" / release
    home = shutil.copytree(old / "home", tmp_path / "home", copy_function=shutil.copyfile)
    subprocess.run(["chmod", "-R", "u+w", home], check=True)
    backed_up = run(home, "backup", tmp_path / "new.json")
    assert (backed_up.returncode, backed_up.stderr) == (0, "")
    for number, backup in enumerate([tmp_path / "new.json", *old.glob("backup.json")]):
        assert json.loads(run(home, "restore", backup).stdout) == {"new_games": 0}
        assert run(tmp_path / str(number), "restore", backup).returncode == 0
        for replay in (old / "home" / "replays").iterdir():
            assert (tmp_path / str(number) / "replays" / replay.name).read_bytes() == replay.read_bytes()
    assert json.loads(run(home, "add", old / "home" / "replays").stdout)["added"] == 0


@needs_shared
@pytest.mark.parametrize("release", RELEASES)
def test_a_release_s_commands_answer_as_they_did(tmp_path, release):
    old = SHARED / "released" / release
    for case in map(json.loads, (old / "commands.jsonl").read_text().splitlines()):
        words = [word.replace("HOME", str(old / "home")).replace("SHARED", str(SHARED)) for word in case["args"]]
        done = subprocess.run(
            [GAME, *words],
            input=case.get("input"),
            env={"FANGKUAI_HOME": tmp_path},
            capture_output=True,
            text=True,
            check=False,
        )
        rows = [json.loads(line) if line.startswith("{") else line for line in done.stdout.splitlines()]
        assert set(case.get("fields", [])) <= {name for row in rows for name in row}, case["args"]
        for expected, row in zip(case["rows"], rows, strict=True) if "rows" in case else []:
            assert is_part_of(expected, row), case["args"]


def is_part_of(expected, got):
    """New fields may appear."""
    if isinstance(expected, dict):
        return all(name in got and is_part_of(value, got[name]) for name, value in expected.items())
    return expected == got


@needs_shared
@pytest.mark.parametrize("release", [name for name in RELEASES if (SHARED / "released" / name / "page.json").exists()])
def test_what_a_release_s_page_stored_is_all_in_its_backup(visit, release):  # noqa: F811
    old = json.loads((SHARED / "released" / release / "page.json").read_text())
    local, database = old.get("local", old), old.get("database", {})
    page = loaded(visit(before=FLAKY_DATABASE))
    page.evaluate(
        """([local, database]) => new Promise((done) => {
          Object.assign(localStorage, local);
          const writing = connections[0].transaction("files", "readwrite");
          for (const [name, text] of Object.entries(database)) writing.objectStore("files").put(text, name);
          writing.oncomplete = () => done();
        })""",
        [local, database],
    )
    tab = page.context.new_page()
    tab.goto(PAGE.as_uri() + "?edition=classic&lang=en")
    names = [name.removeprefix("fangkuai/") for name in [*local, *database]]
    assert sorted(exported_games(loaded(tab))) == sorted(name for name in names if name.startswith("replays/"))
