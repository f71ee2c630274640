"""Suggestions as someone types, and reading their choice back.

Discord may send a suggestion's value, its label, or any other text, so `pick` takes all three.
Each feature lists its own suggestions.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.errors import Meaning, Refusal, Unsure
from rules.text import key, listed, quoted, tidy

RECENT = 100
"""How many of the latest rolls or tasks are offered."""
TAG_LENGTH = 6
NAMED_IN_A_REFUSAL = 5


class Suggestion(NamedTuple):
    """One thing to offer: what is sent if it is chosen, and how it is shown."""

    value: str
    label: str
    aliases: tuple[str, ...] | None = None
    """Other names for something that is chosen by its id. `None` for plain text."""

    @property
    def tag(self) -> str:
        """The end of the suggestion's id, to tell similar labels apart. Empty for plain text."""
        if self.aliases is None:
            return ""
        return f" #{self.value[-TAG_LENGTH:]}"


def of_names(names: Iterable[str]) -> list[Suggestion]:
    """Suggest each name once, as plain text."""
    return [Suggestion(name, name) for name in dict.fromkeys(names)]


def matching(typed: str, offered: Iterable[Suggestion]) -> list[Suggestion]:
    """Return the suggestions that contain what was typed. Those that start with it come first."""
    wanted = key(typed)
    found = []
    for one in offered:
        # Only the start of a tag counts: any short text is somewhere inside some random id.
        is_its_tag = bool(one.tag) and one.tag.lstrip().startswith(typed.strip().lower())
        if wanted in key(one.label) or is_its_tag:
            found.append(one)
    return sorted(found, key=lambda one: not key(one.label).startswith(wanted))


def completing(typed: str, offered: Iterable[Suggestion]) -> list[Suggestion]:
    """Return the suggestions that match the typed text, with that text itself first.

    Enter takes the first suggestion, which must not turn `Guard` into Guard captain. The text is
    not added if nothing matches, or if the suggestions are chosen by id.
    """
    found, text = matching(typed, offered), tidy(typed)
    if not text or not found or found[0].tag:
        return found
    same = (one for one in found if text.lower() in (one.value.lower(), one.label.lower()))
    first = next(same, Suggestion(text, text))
    return [first, *(one for one in found if one != first)]


def as_id(typed: str) -> str:
    """Return typed text with only the characters that an id can have."""
    return re.sub("[^0-9a-z]", "", typed.lower())[:32]


def pick(typed: str | None, offered: Sequence[Suggestion], what: str) -> str:
    """Return the value of the one suggestion that `typed` means, or else ask or refuse.

    `typed` may be `None` if only one is offered. `what` names the kind of thing in any message.
    """
    if not offered:
        raise Refusal(f"There is no {what} to choose here. /table show lists what is under way.")
    found = offered if typed is None else meant_by(typed, offered)
    if len(found) == 1:
        return found[0].value
    problem = f"Which {what}?" if found else f"No {what} here matches {quoted(typed or '')}."
    named = (found or offered)[:NAMED_IN_A_REFUSAL]
    labels_repeat = len({one.label for one in named}) < len(named)
    examples = [quoted(one.label) + (one.tag if labels_repeat else "") for one in named]
    reason = f"{problem} Pick one of the suggestions, such as {listed(examples, 'or')}."
    if typed and found:
        meanings = [
            Meaning(one.label + (one.tag if labels_repeat else ""), one.value) for one in named
        ]
        raise Unsure(reason, meanings, typed)
    raise Refusal(reason)


def meant_by(typed: str, offered: Sequence[Suggestion]) -> list[Suggestion]:
    """Return the suggestions that `typed` matches by id, else by name, else by part of a name."""
    text = typed.strip()
    by_id = [one for one in offered if has_id(one, text)]
    if by_id:
        return by_id
    by_name = [one for one in offered if _has_name(one, text)]
    looks_like_an_id = text.startswith(("#", "<#")) and not key(text).isalpha()
    if by_name or looks_like_an_id or not key(text):
        return by_name
    return matching(text, offered)


def has_id(one: Suggestion, text: str) -> bool:
    """Say whether text is a suggestion's value or tag, or ends in its tag as a label does."""
    bare_tag = one.tag.removeprefix(" #")
    return text in (one.value, bare_tag) or bool(one.tag and f" {text}".endswith(one.tag))


def _has_name(one: Suggestion, text: str) -> bool:
    names = (one.label, *(one.aliases or ()))
    return key(text) in map(key, names)
