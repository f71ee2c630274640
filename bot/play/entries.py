"""Entering a roll in a group roll, for oneself or on someone's behalf."""

from collections.abc import Iterable
from dataclasses import replace

from bot.play import actors, attempts, groups, settling
from bot.play.attempts import Attempt, Terms
from bot.play.turn import Turn
from bot.store.rolls import Entrant, GroupRoll, Record, Veil


def terms_for(turn: Turn, group: GroupRoll, entrant: Entrant) -> Terms:
    terms = Terms.of(group)
    if group.kind == "kept" and not entrant.acting:
        # The kept total is this roll's difficulty, and it must stay covered for the next observer.
        return replace(terms, veil=Veil.DIFFICULTY)
    if group.kind != "call" and group.starter.user_id not in turn.gms:
        # Players can't give themselves, or each other, another try by starting a contest.
        return replace(terms, invited=False)
    return terms


def enter(
    turn: Turn, group: GroupRoll, entrant: Entrant, attempt: Attempt
) -> tuple[GroupRoll, Record]:
    """Roll an entrant's attempt. The caller stores the group that comes back."""
    if group.kind == "call":
        attempt = replace(attempt, notes=(*attempt.notes, "Answers the call, on its terms."))
    record = attempts.make(turn, attempt)
    if group.kind == "kept" and not entrant.acting:
        record = settling.meet(turn, group, record)
    return groups.with_roll(group, entrant, record), record


def prepare_for(turn: Turn, group: GroupRoll, entrant: Entrant) -> Attempt:
    """The attempt of an entrant who is not asked to adjust anything."""
    actor = actors.today(turn, entrant.actor)
    check, terms = groups.check_for(group, entrant), terms_for(turn, group, entrant)
    return attempts.prepare(turn, actor, check, terms, absent=not actors.is_caller(turn, actor))


def roll_at_once(turn: Turn, group: GroupRoll, entrants: Iterable[Entrant]) -> GroupRoll:
    for entrant in entrants:
        group, _ = enter(turn, group, entrant, prepare_for(turn, group, entrant))
    return group


def npcs(group: GroupRoll) -> list[Entrant]:
    return [entrant for entrant in group.awaited if entrant.actor.npc]
