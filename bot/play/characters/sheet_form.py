"""`/sheet edit`: a whole sheet in one box, to change or to paste a stat block into."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.play.characters import (
    homes,
    sheet_changes,
    sheet_doubts,
    sheet_pages,
    sheet_text,
    sheets,
    which_game,
)
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.play.core.replies import Download, Form, Listing
from bot.store.people import Character
from rules.boxes import Box
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.notes import summed_up
from rules.text import parse_name

BOX_LENGTH = 4000
"""The most that Discord lets a box hold."""
NAME_BOX = Box("name", "Name", "The character's name", required=True)
VALUES_BOX = Box(
    "values",
    "Skills and numbers",
    "Each skill with its number, or a whole stat block. A saved roll is: axe = attack +1",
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
    npc: bool | None = None
    """Whether the character is to be an NPC, or `None` if the command did not say."""


def open_form(ctx: Context, name: str | None, game: str | None, npc: bool | None) -> Form:
    """Return a form for the named sheet or the one played here, or else a blank form."""
    character = _character_meant(ctx, name, game, npc=bool(npc))
    if character is None:
        game = game or which_game.game_meant(ctx, None)
        if name:
            new = sheets.named_or_new(ctx, game, parse_name(name), npc=bool(npc))
            sheet_doubts.confirm_new_character(ctx, new)
        name_box = NAME_BOX._replace(filled=parse_name(name) if name else "")
        title = f"New {ctx.game(game).title} {'NPC' if npc else 'sheet'}"
        button = EditSheet(game, "", npc)  # an id has no place for a key of `None`
        return Form(title, button, (name_box, VALUES_BOX))
    return _form_for(ctx, character, npc)


def _form_for(ctx: Context, character: Character, npc: bool | None) -> Form:
    text = sheet_text.as_text(character.sheet, ctx.game(character.game))
    if len(text) > BOX_LENGTH:
        raise Refusal("That sheet is too long for a form. Change it with /sheet set and unset.")
    button = EditSheet(character.game, character.key, npc)
    return Form(f"Edit {character.name}", button, (VALUES_BOX._replace(filled=text),))


def _character_meant(
    ctx: Context, name: str | None, game: str | None, *, npc: bool
) -> Character | None:
    if name is not None:
        return sheets.changeable(ctx, parse_name(name), game, npc=npc)
    if npc:
        return None
    played_keys = sheet_pages.played_keys(ctx)
    own = sheets.callers_characters(ctx, game=game)
    played = [one for one in own if one.key in played_keys and not one.npc]
    if len(played) <= 1:
        return played[0] if played else None
    for character in played:
        if character.game == which_game.game_in_play(ctx):
            return character
    raise Refusal(
        "You have characters in more than one game here. Name the character that you mean.",
        f"name: {played[0].name}",
    )


def reopen(ctx: Context, button: EditSheet) -> Form:
    """Open the form for the character that a button names."""
    if button.character_key:
        return _form_for(ctx, _load_changeable(ctx, button.character_key), button.npc)
    return open_form(ctx, None, button.game, button.npc)


def submit(ctx: Context, button: EditSheet, boxes: Mapping[str, str]) -> Listing | Download:
    """Save the text of a submitted form as the character's whole sheet.

    If the text is refused, return it as a file, with the reason.
    """
    typed = boxes.get(VALUES_BOX.name, "")
    try:
        before = _character_to_change(ctx, button, boxes)
        game = ctx.game(before.game)
        sheet, notes = sheet_text.edited(before.sheet, game, typed)
    except Refusal as refusal:
        # Discord closes a form as it is sent, and a long stat block would be lost.
        text = f"{refusal.reason} Nothing was changed, and what you wrote is in this file."
        return Download(text, "unsaved-sheet.txt", typed.encode(errors="replace"))
    sheet = sheet_doubts.with_scores_settled(ctx, before.game, before.sheet, sheet)
    npc = before.npc if button.npc is None else button.npc
    after = sheets.put_sheet_and_tell_owner(ctx, replace(before, npc=npc), sheet)
    if not button.character_key:
        said = [sheet_changes.NEW, *summed_up(notes), *sheets.start_playing(ctx, after)]
    else:
        changes = sheet_changes.changes(game, before.sheet, sheet)
        if npc != before.npc:
            changes.append("It is now an NPC." if npc else "It is no longer an NPC.")
        said = [*(changes or ["Nothing changed."]), *summed_up(notes)]
    return sheet_pages.one_sheet(ctx, after, notes=said)


def _character_to_change(ctx: Context, button: EditSheet, boxes: Mapping[str, str]) -> Character:
    if button.character_key:
        return _load_changeable(ctx, button.character_key)
    name = parse_name(boxes.get(NAME_BOX.name, ""))
    namesake = sheets.changeable(ctx, name, button.game, npc=bool(button.npc))
    if namesake:
        whose = "You already have" if namesake.user_id == ctx.user else "A player here has"
        raise Refusal(f"{whose} {name}. Open that sheet with /sheet edit name: {name}.")
    return sheets.named_or_new(ctx, button.game, name, npc=bool(button.npc))


def _load_changeable(ctx: Context, character_key: str) -> Character:
    character = ctx.store.get(Character, ctx.server_id, character_key)
    if character is None:
        raise Refusal("That sheet has been deleted.")
    if not homes.may_change_sheet(ctx, character):
        raise Refusal(
            "Only the character's player, or a GM of the character's campaign, can edit that sheet."
        )
    return character
