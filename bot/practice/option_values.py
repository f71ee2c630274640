"""Turning the text of a pasted option into the value that Discord would send."""

import re
from collections.abc import Iterable, Sequence

import simcord
from discord import AppCommandOptionType
from discord.app_commands import Parameter

from rules.text import listed as in_a_sentence

Person = simcord.MemberActor | simcord.UserHandle

BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
TYPABLE = {
    AppCommandOptionType.string,
    AppCommandOptionType.integer,
    AppCommandOptionType.boolean,
    AppCommandOptionType.user,
}


class UnreadableError(Exception):
    """A pasted command can't be read. The message tells its sender why."""


def read_value(option: Parameter, text: str, people: Sequence[Person]) -> object:
    """Return the value that `text` gives an option. simcord checks its range and length."""
    require_typable(option)
    name = option.display_name
    if not text:
        raise UnreadableError(f"`{name}:` has no value after it.")
    if option.choices:
        return _read_choice(option, text)
    match option.type:
        case AppCommandOptionType.integer:
            return _read_integer(name, text)
        case AppCommandOptionType.boolean:
            return _read_boolean(name, text)
        case AppCommandOptionType.user:
            return _read_person(name, text, people)
    return _read_text(text)


def require_typable(option: Parameter) -> None:
    """Refuse an option, such as a file, that only the page's own controls can fill."""
    if option.type not in TYPABLE:
        raise UnreadableError(
            f"`{option.display_name}:` can't be pasted, since {option.type.name}s are not text. "
            f"Type `/{option.command.qualified_name}` and pick it from the list."
        )


def listed(names: Iterable[str], last_joint: str = "or") -> str:
    """Join names as code, in the way of "`a`, `b` or `c`"."""
    return in_a_sentence([f"`{name}`" for name in names], last_joint)


def _read_text(text: str) -> str:
    """Return text without the quotes that kept its colons from passing for options' names."""
    quoted = re.fullmatch(r'["“]([^"”]*:[^"”]*)["”]', text)
    return quoted[1] if quoted else text


def _read_choice(option: Parameter, text: str) -> object:
    for choice in option.choices:
        if text.casefold() in (choice.name.casefold(), str(choice.value).casefold()):
            return choice.value
    names = listed(choice.name for choice in option.choices)
    raise UnreadableError(f"`{option.display_name}:` takes {names}, not `{text}`.")


def _read_integer(name: str, text: str) -> int:
    digits = text.replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]+", digits):
        raise UnreadableError(f"`{name}:` takes a whole number, not `{text}`.")
    return int(digits)


def _read_boolean(name: str, text: str) -> bool:
    if text.lower() not in BOOLEANS:
        raise UnreadableError(f"`{name}:` takes `True` or `False`, not `{text}`.")
    return BOOLEANS[text.lower()]


def _read_person(name: str, text: str, people: Sequence[Person]) -> Person:
    typed_name = text.removeprefix("@").casefold()
    for person in people:
        if typed_name == person.name.casefold() or text == person.mention:
            return person
    names = listed(f"@{person.name}" for person in people)
    raise UnreadableError(f"`{name}:` takes {names}, not `{text}`.")
