"""Offering to put a corrected number on the sheet, so that it need not be corrected again."""

from dataclasses import dataclass

from bot.play.characters import actors, sheets
from bot.play.core.context import Context
from bot.play.core.replies import Expired, Notice
from bot.play.rolls import records
from bot.store.rolls import Record
from rules.base.check import Check
from rules.errors import Refusal
from rules.text import signed


@dataclass(frozen=True)
class SaveNumber(records.RollButton):
    """Put the number that a check was corrected to on its character's sheet."""

    ID = "savenumber"
    LABEL = "Save to sheet"

    number: int


def offer(ctx: Context, record: Record, check: Check) -> Notice | None:
    """Offer to save a check's modifier, if the caller's own sheet lacks its skill."""
    if check.modifier is None or not _is_callers(ctx, record, check):
        return None
    if not check.skill or not ctx.game_of(check).is_skill(check.skill):
        return None
    if _is_on_sheet(ctx, record, check):
        return None
    number = check.modifier.value
    question = f" has no {check.name_on_sheet} on a sheet. Keep {signed(number)} for next time?"
    return Notice(record.actor, question, private=True, buttons=[SaveNumber(record.id, number)])


def press(ctx: Context, button: SaveNumber) -> Notice:
    """Save the number, unless the sheet has been given one since."""
    record = records.load(ctx, button.record_id)
    check = record.check
    if check is None or not _is_callers(ctx, record, check):
        raise Refusal(f"You have no sheet for {record.actor} to save that on.", "/sheet set")
    if _is_on_sheet(ctx, record, check):
        raise Expired(
            f"{record.actor}'s sheet already has {check.name_on_sheet}, so I didn't save this "
            "number. To change it, use /sheet set."
        )
    if check.modifier is None or check.modifier.value != button.number:
        raise Expired(
            "That check was edited after I asked, so I didn't save the number to your sheet."
        )
    sheets.save_number(ctx, record.actor, check, button.number)
    ctx.outbox.dead = "the button"
    saved = f"Saved {check.name_on_sheet} {signed(button.number)} for "
    return Notice(saved, record.actor, ".", private=True)


def _is_callers(ctx: Context, record: Record, check: Check) -> bool:
    """Say whether a roll was for a sheet of the caller's, or for themselves with none yet."""
    if character := actors.character_of(ctx, record.actor):
        return character.user_id == ctx.user
    return record.actor.key == actors.first_key(ctx, ctx.user, check.game)


def _is_on_sheet(ctx: Context, record: Record, check: Check) -> bool:
    """Say whether the skill has a number of its own, and does not borrow its attribute's."""
    for name in (check.skill, check.name_on_sheet):
        entry = actors.sheet_of(ctx, record.actor).number(name, ctx.game(check.game).skills)
        if entry and name in (entry.name, ctx.game(check.game).skills.exactly(entry.name)):
            return True
    return False
