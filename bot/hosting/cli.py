"""The `checkwright` command."""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec

from pydantic import ValidationError
from sqlalchemy import URL

from bot.hosting import doctor, erasing, running
from bot.hosting.running import SetupError
from bot.settings import Settings
from bot.store.backup import back_up
from bot.store.engine import StoreError, describe, parse_url
from bot.store.erasing import Erasure


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that `argv` names, and return the exit status."""
    arguments = _build_parser().parse_args(argv)
    try:
        match arguments.command:
            case "run":
                running.run(_read_settings())
            case "demo":
                _demo(arguments.port, open_browser=not arguments.no_browser)
            case "doctor":
                healthy = doctor.examine(_read_settings())
                if not healthy:
                    return 1
            case "backup":
                _backup(_read_settings(), arguments.dest)
            case "forget":
                _forget(_read_settings(), arguments.user, arguments.server)
    except (SetupError, StoreError) as problem:
        print(problem, file=sys.stderr)
        return 1
    return 0


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="checkwright",
        description="A Discord bot that referees checks in Rise, Dino-Pirates and RPGmello.",
    )
    parser.add_argument("--version", action="version", version=version("checkwright"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="connect to Discord and serve")
    demo = commands.add_parser(
        "demo", help="play at a practice table in the browser, with no token"
    )
    demo.add_argument("--port", type=int, default=0, help="the port on 127.0.0.1; any by default")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    commands.add_parser("doctor", help="check the settings, database and token")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument(
        "dest", metavar="DEST", help="a new SQLite file, or an empty database's URL"
    )
    forget = commands.add_parser("forget", help="erase a user's or a server's data, for good")
    whose = forget.add_mutually_exclusive_group(required=True)
    whose.add_argument("--user", type=_discord_id, metavar="ID", help="as /privacy forget does")
    whose.add_argument("--server", type=_discord_id, metavar="ID", help="its tables and sheets")
    return parser


def _discord_id(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text) < 2**63):
        raise argparse.ArgumentTypeError(
            "that is not a Discord id. With Developer Mode on, right-click and choose Copy ID"
        )
    return int(text)


def _read_settings() -> Settings:
    """Read the settings, turning any mistake in them into advice."""
    try:
        return Settings()
    except ValidationError as error:
        problems = _describe_problems(error)
        raise SetupError(f"Mend this in the environment or .env. {problems}") from None
    except (UnicodeError, OSError):
        raise SetupError("Cannot read .env. Save it as UTF-8, readable by this user.") from None


def _describe_problems(error: ValidationError) -> str:
    """List what is wrong, each after the name of its variable if it concerns just one."""
    problems = []
    for problem in error.errors():
        message = problem["msg"].removeprefix("Value error, ")
        if problem["loc"]:
            variable = str(problem["loc"][0]).upper()
            message = f"{variable}: {message}"
        problems.append(message)
    return "; ".join(problems)


def _demo(port: int, *, open_browser: bool) -> None:
    if find_spec("simcord") is None or find_spec("markdown_it") is None:
        raise SetupError(
            "The practice table needs the demo extra. "
            'In Checkwright\'s folder, run: pip install ".[demo]"'
        )
    from bot.practice import serve  # so that `run` never imports simcord

    serve(port, open_browser=open_browser)


def _backup(settings: Settings, destination: str) -> None:
    copy_url = _destination_url(destination)
    row_counts = back_up(parse_url(settings.database_url), copy_url)
    rolls = row_counts["records"]
    sheets = row_counts["characters"]
    print(f"Copied {rolls:,} rolls and {sheets:,} sheets to {describe(copy_url)}")


def _forget(settings: Settings, user: int | None, server: int | None) -> None:
    if user:
        erasure = Erasure(of="user", subject_id=user)
    else:
        erasure = Erasure(of="server", subject_id=server or 0)
    print(asyncio.run(erasing.forget(settings.database_url, erasure)))


def _destination_url(destination: str) -> URL:
    """Read a backup's destination, which is a database's URL or else a SQLite file's path."""
    if "://" in destination:
        return parse_url(destination)
    return URL.create("sqlite", database=destination)
