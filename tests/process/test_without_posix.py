"""One import that Windows lacks would stop pytest from running any test there."""

import ast

from tests.standin.process import ROOT

POSIX_ONLY = {"fcntl", "grp", "posix", "pty", "pwd", "resource", "syslog", "termios", "tty"}


def imported_at_the_top(path):
    for statement in ast.parse(path.read_bytes()).body:
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            yield statement.module


def test_no_module_needs_posix_to_be_imported():
    paths = [path for top in ("bot", "rules", "tests") for path in (ROOT / top).rglob("*.py")]
    assert [path for path in paths if POSIX_ONLY.intersection(imported_at_the_top(path))] == []
