"""`python -m benchmarks [NAME ...]`. It exits with 1 if a target is missed."""

import argparse
import asyncio
import inspect

from benchmarks import (
    history,
    lines,
    memory,
    neighbours,
    odds,
    parsers,
    postgres,
    sheet_files,
    speed,
    stages,
    upgrade,
)
from benchmarks.report import Report

MODULES = (
    lines,
    odds,
    parsers,
    sheet_files,
    speed,
    stages,
    neighbours,
    postgres,
    history,
    memory,
    upgrade,
)
BENCHMARKS = {module.__name__.removeprefix("benchmarks."): module for module in MODULES}

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(BENCHMARKS)}")
names = parser.parse_args().names or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    parser.error(f"no such benchmark: {', '.join(unknown)}")

report = Report()
for name in names:
    if inspect.iscoroutine(running := BENCHMARKS[name].run(report)):
        asyncio.run(running)
raise SystemExit(bool(report.missed))
