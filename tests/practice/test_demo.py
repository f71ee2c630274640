import json
import re
import signal
import socket
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.practice.demo import run_demo

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
fetch = build_opener(ProxyHandler({})).open


class Page:
    """The page that an address leads to, asked as its own script asks."""

    def __init__(self, address):
        with fetch(address) as page:
            self.origin, capability = page.url.split("/#")
        self.headers = {
            "X-Simcord-Capability": capability,
            "Origin": self.origin,
            "Content-Type": "application/json",
        }
        self.shown = self._ask("pages", {})
        self.headers["X-Simcord-Context"] = self.shown["context"]["id"]

    def paste(self, line):
        """Send the page's first line, and return the newest message after it."""
        action = {
            "protocol_version": self.shown["protocolVersion"],
            "sequence": 1,
            "request_id": "first",
            "generation": self.shown["context"]["generation"],
            "bot_generation": self.shown["botGeneration"],
            "published_revision": self.shown["publishedRevision"],
            "kind": "send_message",
            "content": line,
        }
        self._ask("action", action)
        messages = self._ask("state")["messages"]
        return messages[max(messages, key=int)]

    def _ask(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        with fetch(Request(f"{self.origin}/api/{path}", data, self.headers)) as reply:
            return json.load(reply)


def enter(address):
    """Follow an address to its page, and ask for what that page would show."""
    return json.dumps(Page(address).shown["messages"])


@pytest.mark.parametrize("days_on", [0, 3653], ids=["today", "ten years on"])
def test_a_check_is_played_and_dated_on_any_day(tmp_path, days_on):
    now = datetime.now(UTC) + timedelta(days=days_on)
    check = play_a_check(tmp_path, now)
    assert abs(datetime.fromisoformat(check["timestamp"]) - now) < timedelta(hours=1)


def test_a_check_is_played_on_a_machine_whose_clock_was_never_set(tmp_path):
    play_a_check(tmp_path, datetime(1970, 1, 2, tzinfo=UTC))


def play_a_check(folder, now):
    with run_demo(folder, now=now) as demo:
        check = Page(demo.ready()).paste("/r climb 5 for the sea wall")
    # Rina's sheet has Climb +4, so no face of the die fails.
    assert re.search(r"Rina.*success", json.dumps(check), re.IGNORECASE)
    return check


@posix_only
def test_it_serves_with_no_input_and_leaves_nothing_behind(tmp_path):
    (tmp_path / ".env").write_bytes(b"\xff not even text")
    settings = {
        "DATABASE_URL": f"sqlite:///{tmp_path / 'real.db'}",
        "SHARD_COUNT": "4",
        "SHARD_IDS": "9",
        "LOG_LEVEL": "loud",
    }
    with run_demo(tmp_path, **settings) as demo:
        address = demo.ready()
        assert address.startswith("http://127.0.0.1:")
        assert "Welcome!" in enter(address)
        assert "/table use" in enter(f"{address}gwen")
        assert "Secrets from the GM" in enter(f"{address}ann")
        assert "Welcome!" in enter(address)
        with fetch(f"{address}rooms") as rooms:
            assert 'href="/cy"' in rooms.read().decode()
        with pytest.raises(HTTPError, match="404"):
            enter(f"{address}nobody")
        assert list(tmp_path.glob("checkwright-*/practice.db"))

        demo.process.terminate()
        assert demo.finish() == (0, "")
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


@posix_only
def test_a_typed_name_gives_its_room_and_ctrl_c_stops_while_input_is_awaited(tmp_path):
    with run_demo(tmp_path, stdin=subprocess.PIPE) as demo:
        address = demo.ready()
        print("nobody", "Gwen", sep="\n", file=demo.process.stdin, flush=True)
        assert "table, gwen, ann, bo, cy" in demo.read_until("Type one of")
        assert f"{address}gwen" in demo.read_until("Open")

        demo.process.send_signal(signal.SIGINT)
        assert demo.finish() == (0, "")


def test_a_port_in_use_gets_a_short_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with run_demo(tmp_path, "--port", str(port)) as demo:
            status, errors = demo.finish()
    assert status == 1
    assert errors.startswith(f"Port {port} is in use") and errors.count("\n") == 1
