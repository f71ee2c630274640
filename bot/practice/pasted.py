"""Reading a slash command that was pasted or typed out in full, by the bot's command tree."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from discord.app_commands import Command, CommandTree, Parameter

from bot.practice.option_values import Person, UnreadableError, listed, read_value, require_typable

QUOTED_OR_LABEL = re.compile(
    r"""
    (?<!\S)
    (?: ["“] [^"”]* ["”]                  # a colon between quotes is only text
      | (?P<label>[^\W\d][\w-]*) :(?!//)  # as is the one in a link
    )
    """,
    re.VERBOSE,
)
LIKENESS = 0.75
"""How like a name a word must be, from 0 to 1, to count as a misspelling of it."""

AnyCommand = Command[Any, ..., Any]


@dataclass(frozen=True)
class PastedCommand:
    """A command's full name, such as `rise check`, and the values of its options."""

    name: str
    options: dict[str, object]


def is_command(text: str) -> bool:
    """Say whether a chat message was meant as a command."""
    return text.lstrip().startswith("/")


def read_command(text: str, tree: CommandTree[Any], people: Sequence[Person]) -> PastedCommand:
    """Read a command, or raise `UnreadableError` with the cause. `people` may be named in it."""
    commands = {
        command.qualified_name: command
        for command in tree.walk_commands()
        if isinstance(command, Command)
    }
    _require_one_command(text, commands)
    command, rest = _find_command(text, commands)
    options = {option.display_name: option for option in command.parameters}

    unnamed, typed = _split_options(rest, command.qualified_name, options)
    if unnamed:
        name = _option_for_unnamed_text(unnamed, command)
        if name in typed:
            raise UnreadableError(
                f"Put an option name before `{unnamed}`, in the form `option: value`."
            )
        typed[name] = unnamed

    values = {name: read_value(options[name], value, people) for name, value in typed.items()}
    _require_options(command, values)
    return PastedCommand(command.qualified_name, values)


def _require_one_command(text: str, commands: Iterable[str]) -> None:
    """Refuse a block of commands, whose later lines would pass for the first one's last value."""
    first_words = {f"/{name.split()[0]}" for name in commands}
    for line in text.strip().splitlines()[1:]:
        words = line.lower().split()
        if words and words[0] in first_words:
            raise UnreadableError("That is more than one command. Send them one at a time.")


def _find_command(text: str, commands: Mapping[str, AnyCommand]) -> tuple[AnyCommand, str]:
    """Return the command that the text starts with, and the text after its name."""
    text = text.strip().removeprefix("/")
    for name, command in commands.items():
        name_pattern = r"\s+".join(map(re.escape, name.split()))
        match = re.match(rf"{name_pattern}(?!\S)", text, re.IGNORECASE)
        if match:
            return command, text[match.end() :]
    raise UnreadableError(_no_such_command(text.lower().split(), commands))


def _no_such_command(words: list[str], commands: Iterable[str]) -> str:
    """Say that a command is unknown, and what may have been meant."""
    first_word = "".join(words[:1])
    in_group = [f"/{name}" for name in commands if name.split()[0] == first_word]
    if in_group:
        typed = " ".join(words[:2])
        return f"There is no command `/{typed}`. Try {listed(in_group)}."

    first_words = {name.split()[0] for name in commands}
    hint = _did_you_mean(first_word, first_words, "/{}")
    return f"There is no command `/{first_word}`.{hint} Type `/` for the list."


def _split_options(
    text: str, command_name: str, options: Mapping[str, Parameter]
) -> tuple[str, dict[str, str]]:
    """Return the text before the first option's name, and the text of each named option."""
    labels: list[re.Match[str]] = []
    for match in QUOTED_OR_LABEL.finditer(text):
        label = match["label"]
        if not label:
            continue
        opens_a_value = bool(labels) and text[labels[-1].end() : match.start()].isspace()
        if label.lower() in options:
            labels.append(match)
        elif command_name == "r":
            continue  # its line takes a game's options, as in `devices 10 time: 10 min`
        elif _looks_like_an_option(label, options) and not opens_a_value:
            raise UnreadableError(_no_such_option(label, command_name, options))

    edges = [match.start() for match in labels] + [len(text)]
    typed: dict[str, str] = {}
    for match, end in zip(labels, edges[1:], strict=True):
        name = match["label"].lower()
        if name in typed:
            raise UnreadableError(f"`{name}:` is given twice.")
        typed[name] = text[match.end() : end].strip()
    return text[: edges[0]].strip(), typed


def _looks_like_an_option(label: str, options: Iterable[str]) -> bool:
    """Tell a wrong option from text with a colon, such as `Climb: 4`.

    Discord would swallow a misspelt option into the value before it, and roll the wrong check.
    """
    return label.islower() or bool(get_close_matches(label.lower(), options, cutoff=LIKENESS))


def _no_such_option(label: str, command_name: str, options: Mapping[str, Parameter]) -> str:
    """Say that an option is unknown, and what may have been meant."""
    if not options:
        return f"`/{command_name}` has no options. Remove `{label}:`."
    hint = _did_you_mean(label.lower(), options, "{}:")
    if not hint:
        hint = f' It takes {listed(options)}. Text with a colon in it goes between "quotes".'
    return f"`/{command_name}` has no option `{label}:`.{hint}"


def _did_you_mean(word: str, names: Iterable[str], form: str) -> str:
    """Return a sentence that offers the name most like `word`, or nothing if none is close."""
    closest = get_close_matches(word, names, n=1, cutoff=LIKENESS)
    if not closest:
        return ""
    return f" Did you mean `{form.format(closest[0])}`?"


def _option_for_unnamed_text(text: str, command: AnyCommand) -> str:
    """Return the option that needs no name: the only required one, or the only one there is."""
    required = [option for option in command.parameters if option.required]
    for candidates in (required, command.parameters):
        if len(candidates) == 1:
            return candidates[0].display_name

    name = command.qualified_name
    if not command.parameters:
        raise UnreadableError(f"`/{name}` has no options. Remove `{text}`.")
    labels = [f"{option.display_name}:" for option in command.parameters]
    raise UnreadableError(
        f"Put an option name before `{text}`. The options for `/{name}` are {listed(labels)}."
    )


def _require_options(command: AnyCommand, given: Mapping[str, object]) -> None:
    """Refuse a command that lacks any required option."""
    missing = []
    for option in command.parameters:
        if option.required and option.display_name not in given:
            require_typable(option)
            missing.append(f"{option.display_name}:")
    if missing:
        raise UnreadableError(f"`/{command.qualified_name}` needs {listed(missing, 'and')}.")
