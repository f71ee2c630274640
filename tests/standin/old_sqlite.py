"""A target for `BotProcess`: the `checkwright` command, on a SQLite that reports version 3.34."""

import sqlite3

from bot.hosting import cli


def main(argv):
    for module in (sqlite3, sqlite3.dbapi2):
        module.sqlite_version = "3.34.1"
        module.sqlite_version_info = (3, 34, 1)
    return cli.main(argv)
