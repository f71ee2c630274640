"""`/sheet edit`: a whole sheet in one box, to change or to paste a stat block into."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.play.characters import sheet_pages, sheets, which_game
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Download, Form, Listing
from bot.store.people import Character
from rules.base.request import Box
from rules.errors import Refusal
from rules.frozen import replace
from rules.games import GAMES
from rules.reading.numbers import signed
from rules.reading.sheet_values import parse_values, read_values
from rules.reading.stat_blocks import pairs_in
from rules.text import listed, parse_name, tidy

BOX_LENGTH = 4000
"""The most that Discord lets a box hold."""
NAMES_IN_A_NOTE = 6
NAME_BOX = Box("name", "Name", "The character's name", required=True)
VALUES_BOX = Box(
    "values",
    "Skills and numbers",
    "Each skill with its number, or a whole stat block",
    required=True,
    long=True,
    most=BOX_LENGTH,
)


@dataclass(frozen=True)
class EditSheet(Button):
    """Change a whole sheet in a form. Without a key, the form makes a new character."""

    ID = "editsheet"

    game: str
    character_key: str | None = None


def open_form(ctx: Context, name: str | None, game: str | None) -> Form:
    """Open the sheet that is named or played here, or an empty one if there is none."""
    character = _character_meant(ctx, name, game)
    if character is None:
        game = game or which_game.game_in_play(ctx)
        if game is None:
            raise Refusal("Say which game the new character is for.", "game: Rise")
        name_box = NAME_BOX._replace(filled=parse_name(name) if name else "")
        return Form(f"New {GAMES[game].title} sheet", EditSheet(game), (name_box, VALUES_BOX))
    text = "\n".join(_lines(character))
    if len(text) > BOX_LENGTH:
        raise Refusal("That sheet is too long for a form. Change it with /sheet set and unset.")
    button = EditSheet(character.game, character.key)
    return Form(f"Edit {character.name}", button, (VALUES_BOX._replace(filled=text),))


def _character_meant(ctx: Context, name: str | None, game: str | None) -> Character | None:
    if name is not None:
        exists = sheets.callers_characters(ctx, parse_name(name), game)
        return sheets.callers_character(ctx, name, game) if exists else None
    played_keys = sheet_pages.played_keys(ctx)
    own = sheets.callers_characters(ctx, game=game)
    played = [one for one in own if one.key in played_keys and not one.npc]
    if len(played) <= 1:
        return played[0] if played else None
    for character in played:
        if character.game == which_game.game_in_play(ctx):
            return character
    raise Refusal("You play in more than one game here. Say whom.", f"name: {played[0].name}")


def _lines(character: Character) -> dict[str, str]:
    """Return each line of the box, with the name of the value that it shows."""
    return {f"{name} {value:+}": name for name, value in character.sheet.values.items()}


def reopen(ctx: Context, button: EditSheet) -> Form:
    """Open the form for the character that a button names."""
    name = _own_character(ctx, button.character_key).name if button.character_key else None
    return open_form(ctx, name, button.game)


def submit(ctx: Context, button: EditSheet, boxes: Mapping[str, str]) -> Listing | Download:
    """Make the sheet hold what the box does. If that fails, give the text back with the cause."""
    typed = boxes.get(VALUES_BOX.name, "")
    try:
        before = _character_to_change(ctx, button, boxes)
        after, notes = _edited(before, typed)
    except Refusal as refusal:
        # Discord closes a form as it is sent, and a long stat block would be lost.
        text = f"{refusal.reason} Nothing was changed, and what you wrote is in this file."
        return Download(text, "unsaved-sheet.txt", typed.encode(errors="replace"))
    changes = _describe_changes(before.sheet.values, after.sheet.values)
    ctx.store.put(after)
    if button.character_key is None:
        notes += sheets.start_playing(ctx, after)
    return sheet_pages.one_sheet(ctx, after, notes=[*changes, *notes])


def _character_to_change(ctx: Context, button: EditSheet, boxes: Mapping[str, str]) -> Character:
    if button.character_key:
        return _own_character(ctx, button.character_key)
    name = parse_name(boxes.get(NAME_BOX.name, ""))
    if sheets.callers_characters(ctx, name, button.game):
        raise Refusal(f"You already have {name}. Open that sheet with /sheet edit name: {name}.")
    return sheets.named_or_new(ctx, button.game, name, npc=False)


def _own_character(ctx: Context, character_key: str) -> Character:
    character = ctx.store.get(Character, ctx.server_id, character_key)
    if character is None or character.user_id != ctx.user:
        raise Refusal("That sheet has been deleted.")
    return character


def _edited(character: Character, typed: str) -> tuple[Character, list[str]]:
    """Return the character with the box's values, and notes on how they were read.

    A line that was left alone is not read again, so that no stored name changes by itself.
    """
    if not tidy(typed):
        raise Refusal("The box is empty. To remove a whole character, use /sheet delete.")
    shown = _lines(character)
    lines = [line.strip() for line in typed.splitlines()]
    kept = {shown[line]: character.sheet.values[shown[line]] for line in lines if line in shown}
    changed = "\n".join(line for line in lines if line not in shown)
    skills = GAMES[character.game].skills
    if kept:  # so the other lines need hold no value
        values, notes = read_values(pairs_in(changed, skills), skills)
    else:
        values, notes = parse_values(changed, skills)
    sheet = replace(character.sheet, values=kept).with_values(values)
    return replace(character, sheet=sheet), notes


def _describe_changes(before: Mapping[str, int], after: Mapping[str, int]) -> list[str]:
    by_verb: dict[str, list[str]] = {"Added": [], "Changed": [], "Removed": []}
    for name, value in after.items():
        if name not in before:
            by_verb["Added"].append(f"{name} {signed(value)}")
        elif before[name] != value:
            by_verb["Changed"].append(f"{name} from {signed(before[name])} to {signed(value)}")
    for name, value in before.items():
        if name not in after:
            by_verb["Removed"].append(f"{name} {signed(value)}")
    notes = []
    for verb, changes in by_verb.items():
        for start in range(0, len(changes), NAMES_IN_A_NOTE):
            notes.append(f"{verb} {listed(changes[start : start + NAMES_IN_A_NOTE])}.")
    return notes or ["Nothing changed."]
