"""Help that has been rolled and waits in the ally's state, and the check that uses it up.

`bot.play.checks.helping` rolls it. The game's `Helping` says what it is worth.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.characters import state
from bot.play.core.buttons import Button
from bot.play.core.context import Context
from bot.store.people import Actor
from bot.store.rolls import Record, UsedHelp
from bot.store.tables import CharacterState, HelpTarget, WaitingHelp
from rules.base.check import C, Check
from rules.base.purposes import same_purpose
from rules.frozen import replace
from rules.text import key


@dataclass(frozen=True)
class Help(Button):
    """A button to help with a failed check or a group roll.

    If the group roll waits for several entrants, `ally_key` says which of them is helped.
    """

    ID = "help"

    subject_id: str
    ally_key: str | None = None


def waiting_for(ctx: Context, ally: Actor) -> list[tuple[WaitingHelp, Record]]:
    """Return the help that waits for a character, each with the helper's roll."""
    found = []
    for waiting in state.state_of(ctx, ally).help:
        record = ctx.store.get(Record, waiting.record_id)
        if record and not record.voided:
            found.append((waiting, record))
    return found


def add(ctx: Context, ally: Actor, new: WaitingHelp) -> None:
    """Leave a helper's roll waiting for an ally. Drop any waiting help whose roll was voided."""
    still_waiting = [waiting for waiting, _ in waiting_for(ctx, ally)]
    state.save(ctx, replace(state.state_of(ctx, ally), help=(*still_waiting, new)))


def target_of(check: Check, task_root_id: str | None = None) -> HelpTarget:
    """Return a check as a `HelpTarget`, to compare with the targets of waiting help.

    A check with no purpose does not match help that names a purpose.
    """
    return HelpTarget(skill=check.skill, purpose=check.purpose or "", task_root_id=task_root_id)


def could_match(one: HelpTarget, other: HelpTarget) -> bool:
    """Say whether a single check could fit both targets."""
    return (
        _agree(one.skill, other.skill)
        and _purposes_agree(one.purpose, other.purpose)
        and _agree(one.task_root_id, other.task_root_id)
    )


def _agree(one: str | None, other: str | None) -> bool:
    return one is None or other is None or key(one) == key(other)


def _purposes_agree(one: str | None, other: str | None) -> bool:
    return one is None or other is None or same_purpose(one, other)


def is_same_helper(one: Actor, other: Actor) -> bool:
    """Say whether two actors count as one helper. A player's characters do; a GM's NPCs don't."""
    if one.npc or other.npc:
        return one.key == other.key
    return one.user_id == other.user_id


def usable(
    ctx: Context, ally: Actor, check: Check, task_root_id: str, limit: int | None
) -> tuple[UsedHelp, ...]:
    """Return the help that this check would use up, and what each helper is worth to it."""
    return _weigh(ctx, waiting_for(ctx, ally), check, task_root_id, limit)


def weighed_again(
    ctx: Context, record: Record, check: Check, limit: int | None
) -> tuple[UsedHelp, ...]:
    """Return the help that an amended roll uses, and what each helper is now worth to it.

    Only help that was rolled before the roll is considered.
    """
    offered = []
    for used in record.helps:
        helper = ctx.store.get(Record, used.help.record_id)
        if helper:
            offered.append((used.help, helper))
    for waiting, helper in waiting_for(ctx, record.actor):
        if helper.at <= record.at and helper.result.difficulty is None:
            offered.append((waiting, helper))
    return _weigh(ctx, offered, check, record.task_root_id or record.id, limit)


def _weigh(
    ctx: Context,
    offered: list[tuple[WaitingHelp, Record]],
    check: Check,
    task_root_id: str,
    limit: int | None,
) -> tuple[UsedHelp, ...]:
    helping = ctx.game_of(check).helping
    if helping is None or check.role == "help":
        return ()
    target, limit = target_of(check, task_root_id), helping.limit(limit)
    used: list[UsedHelp] = []
    helpers: list[Actor] = []
    for waiting, record in offered:
        has_helped = any(is_same_helper(record.actor, helper) for helper in helpers)
        if has_helped or not could_match(waiting.target, target):
            continue
        worth = helping.worth(record.result, check)
        if worth is None:
            continue
        helpers.append(record.actor)
        if limit is not None and len(helpers) > limit:
            used.append(UsedHelp(help=waiting, over_limit=True))
        else:
            used.append(UsedHelp(help=waiting, worth=worth))
    return tuple(used)


def with_bonus(ctx: Context, check: C, helps: Sequence[UsedHelp]) -> C:
    """Return a check with what its helpers give between them."""
    helping = ctx.game_of(check).helping
    if helping is None or not helps:
        return check
    return replace(
        check, help=helping.combine([used.worth for used in helps if not used.over_limit])
    )


def use_up(carried: CharacterState, helps: Sequence[UsedHelp]) -> CharacterState:
    """Return a character's state without the waiting help that a check has used."""
    if not helps:
        return carried
    used = [one.help for one in helps]
    return replace(carried, help=tuple(one for one in carried.help if one not in used))
