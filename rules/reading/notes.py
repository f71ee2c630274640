"""Notes on how a sheet was read, and summing them up in a few lines."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.text import counted, listed, some_listed

ITEMS_IN_A_LINE = 12


class Note(NamedTuple):
    """One thing to tell the user. Notes that have the same sentence share a line."""

    sentence: str
    """The note's text, with `{}` where its items go."""
    item: str = ""
    heading: str | None = None
    """The heading that the item stood under. Only the first item under a heading is named."""


def summed_up(notes: Iterable[Note]) -> list[str]:
    """Return one line for each kind of note. Items that don't fit are counted instead of named."""
    return [
        sentence.format(some_listed(items, ITEMS_IN_A_LINE))
        for sentence, items in _by_sentence(notes).items()
    ]


def in_full(notes: Iterable[Note]) -> list[str]:
    """Return as many lines for each kind of note as it takes to name every item."""
    return [
        sentence.format(listed(items[start : start + ITEMS_IN_A_LINE]))
        for sentence, items in _by_sentence(notes).items()
        for start in range(0, len(items), ITEMS_IN_A_LINE)
    ]


def _by_sentence(notes: Iterable[Note]) -> dict[str, list[str]]:
    grouped: dict[tuple[str, str], list[str]] = {}
    for note in dict.fromkeys(notes):
        grouped.setdefault((note.sentence, note.heading or note.item), []).append(note.item)
    items: dict[str, list[str]] = {}
    for (sentence, _), (first, *others) in grouped.items():
        rest = f", and the {counted(len(others), 'other value')} listed under it" if others else ""
        items.setdefault(sentence, []).append(first + rest)
    return items
