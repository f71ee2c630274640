import json
import signal
import socket
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.practice.demo import run_demo

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
fetch = build_opener(ProxyHandler({})).open


def enter(address):
    """Follow an address to its page, and ask for what that page would show."""
    with fetch(address) as page:
        origin, capability = page.url.split("/#")
    headers = {"X-Simcord-Capability": capability, "Origin": origin}
    headers["Content-Type"] = "application/json"
    with fetch(Request(f"{origin}/api/pages", b"{}", headers)) as reply:
        return json.dumps(json.load(reply)["messages"])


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
