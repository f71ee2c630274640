"""Telling whether a typed check answers an open call or contest, and rolling it if it does."""

from collections.abc import Set
from dataclasses import dataclass, replace

from bot.play.characters import actors
from bot.play.core import prompts, secrecy
from bot.play.core.context import Context
from bot.play.core.replies import Reply
from bot.play.core.secrecy import PUBLIC
from bot.play.groups import entering, lookup, places
from bot.play.groups.kinds import kind_of
from bot.store.people import Actor
from bot.store.prompts import Pending, PendingCheck, PendingEntry
from bot.store.rolls import GroupRoll
from rules.check import Check
from rules.games import game_of
from rules.text import key, listed
from rules.typed_skills import read_skill


@dataclass(frozen=True)
class TypedCheck:
    """A check that someone typed, and the names of the fields that they gave."""

    actor: Actor
    check: Check
    given: Set[str]


def group_answered(ctx: Context, typed: TypedCheck) -> GroupRoll | None:
    """Find the open roll that waits for this skill. A check with another purpose answers none."""
    waiting = [group for group in lookup.known_open(ctx) if _waits_for(ctx, group, typed)]
    if not waiting:
        return None
    check = typed.check
    on_sheet = actors.sheet_of(ctx, typed.actor).values
    skill = read_skill(check.skill, check.SKILLS, on_sheet, has_number=True).name
    fitting = []
    for group in waiting:
        asked = _asked_of(group, typed.actor)
        has_other_purpose = check.purpose and asked.purpose and not _same_purpose(group, check)
        if key(asked.skill) == key(skill) and not has_other_purpose:
            fitting.append(group)
    # Among equals, `min` gives the oldest.
    return min(
        fitting,
        key=lambda group: (not _same_purpose(group, check), is_in_doubt(group, typed)),
        default=None,
    )


def answer_or_ask(ctx: Context, group: GroupRoll, typed: TypedCheck) -> Reply | None:
    """Roll a typed check in the group roll, or ask first if it may be meant as another check."""
    asked = _asked_of(group, typed.actor)
    check = typed.check.answering(asked)
    if check.modifier is None:
        check = replace(check, modifier=asked.modifier)
    known = secrecy.check_as_seen(group, PUBLIC)
    notes = notes_on_terms(kind_of(group).NAME, known, typed.check, typed.given)
    entry = PendingEntry(
        kind="entry", actor=typed.actor, check=check, group_id=group.id, notes=notes
    )
    if is_in_doubt(group, typed):
        own = PendingCheck(kind="check", actor=typed.actor, check=typed.check)
        text = f"The {lookup.title(group)} is open. Is this your roll for it, or another check?"
        answers: dict[str, Pending] = {
            f"Roll for the {kind_of(group).NAME}": entry,
            "Another check": own,
        }
        return prompts.ask(ctx, text, answers)
    return entering.enter(ctx, entry) or lookup.entered(ctx, group, notes)


def notes_on_terms(setter: str, known: Check, typed: Check, given: Set[str]) -> tuple[str, ...]:
    """Say which typed options give way to the terms that the `setter`, such as a call, has set.

    `known` holds those terms as the table knows them, so a secret one always differs.
    """
    replaced = []
    for term in typed.TERMS:
        if term in given and not known.has_same_term(typed, term):
            is_difficulty = term == "difficulty"
            replaced.append(game_of(typed).difficulty_name if is_difficulty else term)
    if not replaced:
        return ()
    options = listed(replaced).replace("_", " ")
    return (f"The {setter} sets the {options}, so what was typed there is not used.",)


def _waits_for(ctx: Context, group: GroupRoll, typed: TypedCheck) -> bool:
    """One that is open to all is not for its GM, nor for a player's second character."""
    actor = typed.actor
    if not kind_of(group).TAKES_TYPED_CHECKS or type(group.check) is not type(typed.check):
        return False
    if typed.check.role != "check" or places.place_for(group, actor) is None:
        return False
    if group.invited_only:
        return True
    if actor.user_id in ctx.gms:
        return False
    have_rolled = [entrant.actor.user_id for entrant in group.entrants if not entrant.actor.npc]
    return actor.npc or actor.user_id not in have_rolled


def _asked_of(group: GroupRoll, actor: Actor) -> Check:
    return places.check_for(group, places.require_place(group, actor))


def _same_purpose(group: GroupRoll, check: Check) -> bool:
    return key(group.check.purpose or "") == key(check.purpose or "")


def is_in_doubt(group: GroupRoll, typed: TypedCheck) -> bool:
    """Say whether a typed check may be meant as another check, and not as an answer.

    It may if it names a purpose or a difficulty that the table can't see to be the group's own.
    Comparing it with a secret one would let a player guess until the question stopped.
    """
    known = secrecy.check_as_seen(group, PUBLIC)
    term = typed.check.DIFFICULTY_TERM
    if term in typed.given and not known.has_same_term(typed.check, term):
        return True
    if typed.check.purpose and not group.check.purpose:
        return True
    return not group.invited_only and not kind_of(group).IS_FOR_EVERYONE
