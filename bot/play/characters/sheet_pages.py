"""Listing a sheet, or all of a user's characters."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from bot.play.characters import counters, effects, roster, sheet_changes, sheet_training
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Line, Listing
from bot.store.people import Character
from rules.base.game import Game
from rules.base.symbols import in_words
from rules.errors import Refusal
from rules.text import key

VALUES_IN_A_SUMMARY = 6
LINES_THAT_FIT = 30
LETTERS_THAT_FIT = 1450
"""The most characters of a sheet's text that count as fitting on one page.

It leaves room for the page's headings, the character's name, and escapes.
"""


@dataclass(frozen=True)
class SheetPage(Button):
    """Show a page of one sheet."""

    ID = "sheet"

    character_key: str
    page: int = 0


@dataclass(frozen=True)
class SheetsPage(Button):
    """Show a page of the caller's characters."""

    ID = "sheets"

    page: int = 0


def one_sheet(
    ctx: Context, character: Character, page: int = 0, notes: Sequence[str] = ()
) -> Listing:
    """List everything on a sheet, and then any notes on what has just changed."""
    sheet, game, actor = character.sheet, ctx.game(character.game), character.actor
    heading = f" · {game.title}"
    if character.npc:
        heading += " · NPC"
    attributes = [name for name in game.skills.attributes if name in sheet.values]
    others = [name for name in sheet.values if not game.is_skill(name)]
    skills = sorted(name for name in sheet.values if name not in (*attributes, *others))
    sections: dict[str, Sequence[str]] = {
        "Attributes": _in_rows(_written(game, sheet.values, attributes)),
        "Skills": _in_rows(_written(game, sheet.values, skills)),
        "Trained skills": _in_rows(sheet_training.described(game, sheet)),
        "Skills that use a stat": _in_rows([f"{one} ({its})" for one, its in sheet.stats.items()]),
        "Other numbers": _in_rows([f"{name} {sheet.values[name]}" for name in others]),
        "Saved rolls": [f"{name} = {line}" for name, line in sheet.saved_rolls.items()],
        "Starting symbols": [in_words(sheet.start)] if sheet.start else [],
        "Counters": _in_rows(counters.of(ctx, actor, game.key).worth_showing()),
        "Effects at this table": effects.described(ctx, actor),
    }
    notes = [
        *notes,
        *sheet_training.notes_on(game, sheet),
        *counters.notes_on_sheet(game, sheet),
    ]
    if not (sheet.values or sheet.trained):
        notes = [*notes, "It has no values yet."]
    # Another page is drawn without the notes, so they must be on the first.
    if _fits_on_a_page([*notes, *chain(*sections.values())]):
        sections["Notes"] = notes
    else:
        sections = {"Notes": notes} | sections
    lines: dict[str, Sequence[Line]] = {"": [[actor, heading]]}
    for title, texts in sections.items():
        lines[title] = [[text] for text in texts]
    return Listing("Character sheet", lines, page, partial(SheetPage, character.key))


def _fits_on_a_page(texts: list[str]) -> bool:
    return len(texts) <= LINES_THAT_FIT and sum(map(len, texts)) <= LETTERS_THAT_FIT


def _in_rows(texts: list[str]) -> list[str]:
    starts = range(0, len(texts), VALUES_IN_A_SUMMARY)
    return [", ".join(texts[start : start + VALUES_IN_A_SUMMARY]) for start in starts]


def all_sheets(ctx: Context, page: int = 0, notes: Sequence[str] = ()) -> Listing:
    """List the caller's characters in this server, by game."""
    characters = ctx.store.find(Character, user_id=ctx.user, server_id=ctx.server_id)
    played = played_keys(ctx)
    sections: dict[str, list[Line]] = {"": [[note] for note in notes]}
    for character in sorted(characters, key=lambda one: key(one.name)):
        line = _summary(ctx, character, is_played=character.key in played)
        sections.setdefault(ctx.game(character.game).title, []).append(line)
    if not characters:
        sections[""].append(["You have none in this server. Make one with /sheet set."])
    return Listing("Your characters", sections, page, SheetsPage)


def first_page_of_all(ctx: Context) -> Listing:
    """List the first page of the caller's characters, for `/sheet list`."""
    return all_sheets(ctx)


def show_sheet_page(ctx: Context, button: SheetPage) -> Listing:
    """Show another page of a sheet."""
    character = ctx.store.get(Character, ctx.server_id, button.character_key)
    if character is None or (character.npc and character.user_id != ctx.user):
        raise Refusal("That sheet has been deleted.")
    return one_sheet(ctx, character, button.page)


def show_list_page(ctx: Context, button: SheetsPage) -> Listing:
    """Show another page of the caller's characters."""
    return all_sheets(ctx, button.page)


def played_keys(ctx: Context) -> set[str]:
    """Return the key of whomever the caller plays here, in each game."""
    return {roster.played_by(ctx, ctx.person, game).key for game in ctx.games}


def _summary(ctx: Context, character: Character, *, is_played: bool) -> Line:
    standing = ""
    if character.npc:
        standing = " · NPC"
    elif is_played:
        standing = " · played here"
    values = _values(ctx, character)
    if len(values) > VALUES_IN_A_SUMMARY:
        values[VALUES_IN_A_SUMMARY:] = ["…"]
    return [character.actor, f"{standing} · {', '.join(values) or 'no values'}"]


def _values(ctx: Context, character: Character) -> list[str]:
    game, sheet = ctx.game(character.game), character.sheet
    values = sheet.numbers(game.skills) | sheet.values
    return _written(game, values, values)


def _written(game: Game, values: Mapping[str, int], names: Iterable[str]) -> list[str]:
    return [f"{name} {sheet_changes.written(game, name, values[name])}" for name in names]
