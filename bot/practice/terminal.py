"""What the practice table prints, and the room names that may be typed back."""

import signal
import sys
import webbrowser
from collections.abc import Collection
from contextlib import suppress
from threading import Thread

from bot.practice.cast import GM, SHEETS, TO_TRY, TO_TRY_IN_SECRET


def start(address: str, rooms: Collection[str], *, open_browser: bool) -> None:
    def visit(url: str) -> None:
        if open_browser:
            # Some browsers' commands return only when their window closes.
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    def follow_typing() -> None:
        # Unbuffered, because Python cannot exit while a thread holds sys.stdin's lock.
        with (
            suppress(OSError, ValueError),
            open(sys.stdin.fileno(), "rb", 0, closefd=False) as keys,
        ):
            for line in keys:
                name = line.decode(errors="replace").strip().lstrip("#").lower()
                if name in rooms:
                    print(f"Open {address}/{name}", flush=True)
                    visit(f"{address}/{name}")
                elif name:
                    print(f"Type one of: {', '.join(rooms)}. Ctrl+C stops.", flush=True)

    print(_welcome(address, rooms), flush=True)
    visit(f"{address}/")
    if sys.stdin:
        if sys.platform != "win32":
            # A background job that reads its terminal is otherwise suspended.
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        Thread(target=follow_typing, daemon=True).start()


def _welcome(address: str, rooms: Collection[str]) -> str:
    lines = [
        f"The practice table is at {address}/",
        "",
        f'{GM} is the GM; {", ".join(SHEETS)} play. "Viewing as" picks who you are.',
        "Type / in the message box, and try:",
        *(f"  {command}" for command in TO_TRY),
        "",
        f"For a hidden check, open the GM's DM at {address}/{GM.lower()} and try:",
        f"  {TO_TRY_IN_SECRET}",
        f"Switch between the channel and the DMs at {address}/rooms",
    ]
    if sys.stdin and sys.stdin.isatty():
        lines.append(f"or type a name here: {', '.join(rooms)}")
    return "\n".join([*lines, "", "Nothing is saved. Ctrl+C stops."])
