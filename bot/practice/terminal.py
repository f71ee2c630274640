"""What the practice table prints, and the room names that may be typed back."""

import signal
import sys
import webbrowser
from collections.abc import Collection
from contextlib import suppress
from threading import Thread

from bot.practice.cast import GM, SHEETS, TO_TRY, TO_TRY_AS_GM


def start(address: str, rooms: Collection[str], *, open_browser: bool) -> None:
    """Print the welcome, open the table in a browser if asked to, and listen for room names."""
    print(_welcome(address, rooms), flush=True)
    if open_browser:
        _open_in_browser(f"{address}/")
    if not sys.stdin:
        return
    if sys.platform != "win32":
        # A background job that reads its terminal is otherwise suspended.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    Thread(target=_follow_typing, args=(address, rooms, open_browser), daemon=True).start()


def _open_in_browser(url: str) -> None:
    # Some browsers' commands return only when their window closes.
    Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def _follow_typing(address: str, rooms: Collection[str], open_browser: bool) -> None:
    """Answer each room name that is typed with its address, until the input ends."""
    # Unbuffered, because Python cannot exit while a thread holds sys.stdin's lock.
    with (
        suppress(OSError, ValueError),
        open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard,
    ):
        for line in keyboard:
            typed = line.decode(errors="replace")
            name = typed.strip().lstrip("#").lower()
            if name in rooms:
                url = f"{address}/{name}"
                print(f"Open {url}", flush=True)
                if open_browser:
                    _open_in_browser(url)
            elif name:
                print(f"Type one of: {', '.join(rooms)}. Ctrl+C stops.", flush=True)


def _welcome(address: str, rooms: Collection[str]) -> str:
    lines = [
        f"The practice table is at {address}/",
        "",
        f'{GM} is the GM; {", ".join(SHEETS)} play. "Viewing as" picks who you are.',
        "Type or paste these in the message box:",
        *(f"  {command}" for command in TO_TRY),
        "",
        f"To run the game, open the GM's DM at {address}/{GM.lower()} and try:",
        *(f"  {command}" for command in TO_TRY_AS_GM),
        f"Switch between the channel and the DMs at {address}/rooms",
    ]
    if sys.stdin and sys.stdin.isatty():
        lines.append(f"or type a name here: {', '.join(rooms)}")
    lines += ["", "Nothing is saved. Ctrl+C stops."]
    return "\n".join(lines)
