"""Many games at once, in Chromium's real storage and on the command line."""

import gzip
import json
import os
import subprocess
import zipfile

from conftest import GAME, SHARED, needs_shared
from stage import PAGE, ROOT, until
from test_page import FILL_LOCAL_STORAGE, browser, files_in, loaded, press, visit  # noqa: F401

MATCH = (ROOT / "tests" / "imports" / "match.ttrm").read_text()
OLD_REPLAYS = ROOT / "tests" / "formats" / "1" / "replays"
TO_RECORDS = "Escape ArrowUp ArrowUp ArrowLeft Enter"


def matches(folder, count):
    folder.mkdir()
    for number in range(1, count + 1):
        (folder / f"{number}.ttrm").write_text(MATCH.replace('"seed":', f'"seed":{number}0'))
    return folder


def run(home, *arguments):
    line = [GAME, "--lang", "en", *arguments]
    return subprocess.run(
        line, env=os.environ | {"FANGKUAI_HOME": str(home)}, capture_output=True, text=True, check=False
    )


def told(page, words):
    until(lambda: words in page.text_content("#notices"), words, 90)


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(PAGE.as_uri())
    return loaded(tab)


def test_old_replays_move_to_indexed_db_through_reloads_and_a_second_tab(visit):  # noqa: F811
    old = {f"replays/{path.name}": path.read_text() for path in OLD_REPLAYS.iterdir()}
    old["replays/modern-imported_2026-01-01-000000_unranked_0000000a.json"] = MATCH
    page = loaded(visit())
    for wait in [0, 20, 60, 150]:
        page.evaluate(
            "files => Object.entries(files).forEach(([n, text]) => localStorage[`fangkuai/${n}`] = text)", old
        )
        page.reload(wait_until="commit")
        page.wait_for_timeout(wait)
    page.reload(wait_until="commit")
    tab = second_tab(page)
    assert files_in(tab, "replays") == old == files_in(loaded(page), "replays")
    assert tab.evaluate("Object.keys(localStorage).filter(key => key.includes('replays/'))") == []
    tab.set_input_files("#picker", [ROOT / "tests" / "imports" / "match.ttrm", *OLD_REPLAYS.iterdir()])
    told(tab, "Added: 0. Already there: 5.")


def test_a_picked_folder_is_added_and_the_other_tab_knows_it(visit, tmp_path):  # noqa: F811
    page = loaded(visit())
    tab = second_tab(page)
    folder = matches(tmp_path / "games", 12)
    (folder / ".DS_Store").write_text("junk")
    for each, summary in [(page, "Added: 12. Already there: 0."), (tab, "Added: 0. Already there: 12.")]:
        each.bring_to_front()
        each.set_input_files("#folder-picker", folder)
        told(each, f"{summary} Refused: 0.")


def test_a_dropped_folder_is_read_to_its_last_file(visit, tmp_path):  # noqa: F811
    page = loaded(visit())
    folder = matches(tmp_path / "games", 105)
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder), str(ROOT / "README.md")], "dragOperationsMask": 1}
    for step in ["dragEnter", "dragOver", "drop"]:
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 99, "y": 99, "data": data})
    told(page, "Added: 105. Already there: 0. Refused: 1.")


def test_a_backup_goes_from_the_desktop_to_the_page_and_back(visit, tmp_path):  # noqa: F811
    folder = matches(tmp_path / "games", 20)
    (folder / "1.ttrm").write_text(MATCH.replace('"seed":', " " * 9000 + '"seed":'))
    assert (
        run(tmp_path / "a", "add", folder).returncode == run(tmp_path / "a", "backup", tmp_path / "a.json").returncode
    )
    page = loaded(visit())
    page.set_input_files("#picker", tmp_path / "a.json")
    told(page, "New games: 20")
    # The page is going back from its Restoring screen, and Chromium drops a reload that comes meanwhile.
    page.wait_for_function("history.state.depth === 0")
    page.reload()
    with page.expect_download() as download:
        press(loaded(page), f"{TO_RECORDS} ArrowDown ArrowRight Enter")
    assert run(tmp_path / "b", "restore", download.value.path()).returncode == 0
    here, there = ({path.name: path.read_bytes() for path in tmp_path.glob(f"{home}/replays/*")} for home in "ab")
    assert here == there and len(here) == 20


def test_a_restore_that_finds_no_room_changes_nothing(visit):  # noqa: F811
    page = loaded(visit())
    page.evaluate(FILL_LOCAL_STORAGE)
    page.set_input_files("#picker", ROOT / "tests" / "formats" / "2" / "backup.json")
    told(page, "Nothing was restored from backup.json: the storage is full.")
    assert files_in(page, "replays") == files_in(page, "saves") == {}


def test_past_the_browser_s_quota_files_are_refused_and_none_is_lost(visit, tmp_path):  # noqa: F811
    page = loaded(visit())
    page.set_input_files("#folder-picker", matches(tmp_path / "first", 2))
    told(page, "Added: 2.")
    before = files_in(page, "replays")
    # A full disk shows as a transaction that aborts.
    page.evaluate("""() => {
      IDBTransaction.prototype.commit = function () {
        Object.defineProperty(this, 'error', {value: new DOMException('', 'QuotaExceededError')});
        this.abort();
      };
    }""")
    page.set_input_files("#folder-picker", matches(tmp_path / "more", 5))
    told(page, "Added: 0. Already there: 2. Refused: 3.")
    assert files_in(page, "replays") == before


def test_without_indexed_db_games_are_kept_in_local_storage(visit, tmp_path):  # noqa: F811
    page = loaded(visit(before="indexedDB.open = () => { throw new Error('refused') }"))
    page.set_input_files("#folder-picker", matches(tmp_path / "games", 3))
    told(page, "Added: 3.")
    assert page.evaluate("Object.keys(localStorage).filter(key => key.includes('replays/')).length") == 3


def test_add_takes_files_folders_and_zips_and_names_what_it_refuses(tmp_path):
    folder = matches(tmp_path / "games", 3)
    with zipfile.ZipFile(tmp_path / "more.zip", "w", zipfile.ZIP_DEFLATED) as packed:
        for path in matches(tmp_path / "more", 5).iterdir():
            packed.write(path, path.name)
        packed.writestr("notes\x1b[2J.txt", "practise")
    done = run(tmp_path / "home", "add", folder, tmp_path / "more.zip", tmp_path / "absent.ttrm")
    summary = json.loads(done.stdout)
    assert (done.returncode, summary["added"], summary["already_there"]) == (1, 5, 3)
    assert [refusal["file"] for refusal in summary["refused"]] == ["more.zip/notes?[2J.txt", "absent.ttrm"]
    printed = run(tmp_path / "unused", "import", folder).stdout.splitlines()
    assert {json.loads(line)["file"] for line in printed} == {"1.ttrm", "2.ttrm", "3.ttrm"}
    assert not (tmp_path / "unused").exists()


def test_backup_fails_if_a_folder_cannot_be_read(tmp_path):
    (tmp_path / "replays").write_text("a file, where the folder should be")
    done = run(tmp_path, "backup", tmp_path / "backup.json")
    assert done.returncode == 1 and "replays" in done.stderr and not (tmp_path / "backup.json").exists()


def test_a_restore_that_cannot_finish_leaves_the_folder_as_it_was(tmp_path):
    (tmp_path / "pins").write_text("a file, where the folder should be")
    done = run(tmp_path, "restore", ROOT / "tests" / "formats" / "2" / "backup.json")
    assert done.returncode == 1 and [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["pins"]


def test_name_chooses_the_player_in_any_letter_case(tmp_path):
    match = ROOT / "tests" / "imports" / "match.ttrm"
    for command in [["review"], ["puzzles"], ["fumen", "--from"]]:
        by_name = run(tmp_path, *command, match, "--round", "2", "--name", "BO")
        assert by_name.returncode == 0
        assert by_name.stdout == run(tmp_path, *command, match, "--round", "2", "--player", "2").stdout
    assert "'ana', 'bo'" in run(tmp_path, "replay", match, "--name", "cy").stderr


@needs_shared
def test_what_people_really_hand_us(tmp_path):
    faults = SHARED / "faults"
    for address in (faults / "pasted-replay-addresses.txt").read_text().split():
        for command in ["replay", "import", "review", "add", "fumen", "--fumen"]:
            assert "This is the address of a replay, not the replay" in run(tmp_path, command, address).stderr
    with zipfile.ZipFile(faults / "zipped-match.ttrm.zip") as packed:
        inner = packed.extract(packed.namelist()[0], tmp_path)
    assert (
        run(tmp_path, "import", faults / "zipped-match.ttrm.zip").stdout == run(tmp_path, "import", inner).stdout != ""
    )
    done = run(tmp_path, "import", faults / "empty-last-round.ttrm")
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 4) and "nobody played in round 3" in done.stderr


@needs_shared
def test_forty_real_matches_are_added_once(tmp_path):
    paths = sorted((SHARED / "people" / "matches").glob("*.ttrm.gz"))
    assert json.loads(run(tmp_path, "add", *paths).stdout)["added"] == len(paths) - 1 == 39, "05 and 06 are one match"
    theirs = json.loads(gzip.decompress(paths[0].read_bytes()))
    for sides in theirs["replay"]["rounds"]:
        sides.reverse()
    (tmp_path / "theirs.ttrm").write_text(json.dumps(theirs))
    assert json.loads(run(tmp_path, "add", tmp_path / "theirs.ttrm").stdout)["already_there"] == 1


def test_the_page_holds_two_thousand_own_games_and_records_one_more(visit, tmp_path):  # noqa: F811
    replays = tmp_path / "home" / "replays"
    replays.mkdir(parents=True)
    run(tmp_path / "home", "bot", "modern", "--pieces", "100", "--record", tmp_path / "game.json")
    game = json.loads((tmp_path / "game.json").read_text())
    for number in range(2000):
        name = f"modern-marathon_2026-01-01-000000_unranked_{number:08x}.json"
        (replays / name).write_text(json.dumps(game | {"name": str(number)}))
    assert run(tmp_path / "home", "backup", tmp_path / "backup.json").returncode == 0
    page = loaded(visit("?seed=1"))
    page.set_input_files("#picker", tmp_path / "backup.json")
    told(page, "New games: 2000")
    page.wait_for_function("history.state.depth === 0")
    before = files_in(page, "replays")
    page.reload()
    press(loaded(page), "Enter " + "ArrowDown " * 150)
    until(lambda: len(files_in(page, "replays")) == 2001, "the new game")
    page.reload()
    assert before.items() < files_in(loaded(page), "replays").items()
