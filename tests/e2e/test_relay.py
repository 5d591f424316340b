"""`fangkuai serve` on loopback, against a WebSocket client that we did not write, and with two bots in a room."""

import http.client
import json
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import stage
from conftest import GAME, sim


@pytest.fixture
def relay(tmp_path):
    (tmp_path / "page.html").write_text("<p>the page")
    (tmp_path / "secret.txt").write_text("not for serving")
    with stage.relay(GAME, "--page", tmp_path / "page.html") as address:
        yield address


def dial(relay):
    host, port = relay.split(":")
    return socket.create_connection((host, int(port)), timeout=20)


@contextmanager
def player(relay, room, secret, version=1, **options):
    with connect(f"ws://{relay}/{room}", proxy=None, close_timeout=0.1, **options) as line:
        line.send(json.dumps({"hello": {"version": version, "secret": secret * 16}}))
        yield line


def hear(line):
    while (message := json.loads(line.recv(20))) == "beat":
        pass
    return message


def get(relay, path, method="GET"):
    connection = http.client.HTTPConnection(relay, timeout=20)
    connection.request(method, path)
    response = connection.getresponse()
    return response.status, response.read()


def bot(url, *arguments, edition="modern"):
    command = [GAME, "--lang", "en", "bot", edition, "--join", url, *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_it_serves_the_page_and_no_other_file(relay, tmp_path):
    for path in ["/", "/index.html", "/some-room", "/?lang=zh"]:
        assert get(relay, path) == (200, b"<p>the page")
    for path in ["/secret.txt", "/page.html", "/../secret.txt", "/%2e%2e/secret.txt", f"/{tmp_path}/secret.txt"]:
        assert get(relay, path)[0] == 404
    assert get(relay, "/", "PUT")[0] == 405


def test_a_room_has_two_seats_and_a_dropped_one_is_held_for_its_secret(relay):
    with player(relay, "room", "a") as first:
        assert hear(first) == {"seated": 0}
        with player(relay, "room", "b") as second:
            assert [hear(second), hear(second), hear(first)] == [{"seated": 1}, "together", "together"]
            second.send('{"pass":"hi"}')
            assert hear(first) == {"pass": "hi"}
        assert hear(first) == "apart"
        with player(relay, "room", "c") as third, player(relay, "room", "b", version=2) as newer:
            assert [hear(third), hear(newer)] == [{"refused": "full"}, {"refused": "version"}]
        with player(relay, "room", "b") as second:
            assert [hear(second), hear(first)] == [{"seated": 1}, "together"]


@pytest.mark.parametrize("messages", [[json.dumps({"pass": "x" * 4096})], [b"binary"], ["{"], ['"beat"'] * 900])
def test_a_message_that_is_too_long_malformed_or_too_soon_is_refused(relay, messages):
    with player(relay, "room", "a") as line:
        hear(line)
        with suppress(ConnectionClosed):
            for message in messages:
                line.send(message)
        assert hear(line) == {"refused": "message"}


def test_one_address_gets_64_connections_and_silent_ones_are_closed(relay):
    with ExitStack() as stack:
        silent = [stack.enter_context(dial(relay)) for _ in range(64)]
        assert stack.enter_context(dial(relay)).recv(99).startswith(b"HTTP/1.1 429")
        for connection in silent:
            while connection.recv(999):
                pass
    assert get(relay, "/")[0] == 200


@pytest.mark.parametrize(("flags", "last"), [([], {"refused": "busy"}), (["--behind-proxy"], {"seated": 0})])
def test_a_forwarded_address_counts_only_behind_a_proxy(flags, last):
    with stage.relay(GAME, *flags) as relay:
        for number in range(33):
            with player(relay, number, "a", additional_headers={"X-Forwarded-For": f"127.0.1.{number}"}) as line:
                answer = hear(line)
    assert answer == last


def test_a_player_who_stops_reading_is_dropped(relay):
    small = dial(relay)
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    with player(relay, "room", "a") as talker, player(relay, "room", "b", sock=small, max_queue=1) as deaf:
        for _ in range(600):
            with suppress(ConnectionClosed):
                deaf.send('"beat"')
            talker.send(json.dumps({"pass": "x" * 3000}))
            time.sleep(0.1)
            with suppress(TimeoutError):
                if talker.recv(0) == '"apart"':
                    return
    pytest.fail("the relay is still holding messages for it")


def test_two_bots_play_a_round_and_record_the_same_file(relay, tmp_path):
    files = [tmp_path / "one.json", tmp_path / "five.json"]
    bots = [bot(f"ws://{relay}/bots", "--strength", n, "--record", file) for n, file in zip("15", files, strict=True)]
    weak, strong = (json.loads(process.communicate(timeout=300)[0]) for process in bots)
    assert [process.returncode for process in bots] == [0, 0]
    assert weak["winner"] == strong["winner"] == strong["seat"] != weak["seat"]
    line = json.loads(files[0].read_text())
    assert files[0].read_text() == files[1].read_text() and line["arrivals"] and sim(line) == line["expect"]


def test_a_full_room_a_dead_address_and_a_taken_port_are_named(relay):
    with player(relay, "room", "a") as first, player(relay, "room", "b") as second:
        hear(first), hear(second)
        assert "that room is full" in bot(f"{relay}/room").communicate(timeout=30)[1]
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        process = bot(f"127.0.0.1:{unheard.getsockname()[1]}/room")
        assert "the relay may be down" in process.communicate(timeout=30)[1] and process.returncode == 1
    again = subprocess.run(
        [GAME, "--lang", "en", "serve", "--listen", relay], capture_output=True, check=False, timeout=30
    )
    assert again.returncode == 1 and f"cannot listen on {relay}" in again.stderr.decode()


def test_a_proxy_whose_relay_is_down_is_not_called_something_else():
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        process = bot(f"127.0.0.1:{proxy.getsockname()[1]}/room")
        with proxy.accept()[0] as asked:
            asked.recv(4096)
            asked.sendall(b"HTTP/1.1 502 Bad Gateway\r\ncontent-length: 0\r\n\r\n")
    assert "the relay may be down, or the address may be wrong" in process.communicate(timeout=30)[1]
