"""`checkwright demo` as a real process."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from threading import Timer

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 120
ON_ANOTHER_DAY = """
import datetime, runpy, time_machine
time_machine.travel(datetime.datetime.fromisoformat("{now}")).start()
runpy.run_module("bot", run_name="__main__")
"""


class Demo:
    def __init__(self, process):
        self.process = process

    def read_until(self, ending):
        """What it prints, up to the line that holds `ending`."""
        printed = ""
        while ending not in printed:
            line = self.process.stdout.readline()
            assert line, f"it ended after printing: {printed}{self.process.stderr.read()}"
            printed += line
        return printed

    def ready(self):
        """The first address that it prints, once it is serving."""
        return re.search(r"http://\S+", self.read_until("Ctrl+C stops."))[0]

    def finish(self):
        """Its exit status and its errors."""
        return self.process.wait(), self.process.stderr.read()


@contextmanager
def run_demo(
    folder, *arguments, stdin=subprocess.DEVNULL, patience=PATIENCE_SECONDS, now=None, **variables
):
    """Runs in `folder`, which takes its temporary files too. Its clock starts at `now`."""
    program = ["-c", ON_ANOTHER_DAY.format(now=now)] if now else ["-m", "bot"]
    with subprocess.Popen(
        [sys.executable, *program, "demo", "--no-browser", *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(folder)} | variables,
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        # A hang then fails its test, and does not hold up the rest.
        watchdog = Timer(patience, process.kill)
        watchdog.start()
        try:
            yield Demo(process)
        finally:
            watchdog.cancel()
            process.kill()
