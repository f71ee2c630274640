"""The `Roll` and `Adjust & roll` buttons of a group roll, and their forms."""

from collections.abc import Mapping

from bot.play import actors, cards, checks, groups, sheets, suggestions
from bot.play.requests import RollRequest
from bot.play.turn import Turn
from bot.play.views import Action, Form, Offer, View
from bot.store.people import Actor
from bot.store.rolls import GroupRoll
from rules.check import Check, Input
from rules.errors import Refusal
from rules.mello.peril import Peril

STAT_INPUT = Input("stat", "Stat", "Fight, Body, Wits or Spirit")


def press_roll(turn: Turn, group_id: str) -> View | None:
    group, actor, check = _answer(turn, group_id)
    number = check.INPUTS[0]
    if not check.skill:
        inputs = (STAT_INPUT._replace(required=True), number)
        return Form("Which stat do you roll?", Offer(Action.ROLL, (group.id,)), inputs)
    if not _has_number(turn, actor, check):
        number = number._replace(required=True, hint=f"{number.hint}. It is saved for next time")
        return Form(f"Your {check.skill}", Offer(Action.ROLL, (group.id,)), (number,))
    return checks.perform(turn, RollRequest(actor=actor, check=check, group_id=group.id))


def submit_number(turn: Turn, group_id: str, typed: Mapping[str, str]) -> View | None:
    """Roll with the number that was missing, and save it so that nobody is asked twice."""
    group, actor, check = _answer(turn, group_id)
    asked = check.adjusted(typed)
    if asked.modifier is not None and not _has_number(turn, actor, asked.but(modifier=None)):
        sheets.remember(turn, actor, asked)
        if _has_number(turn, actor, asked.but(modifier=None)):
            asked = asked.but(modifier=None)
    return checks.perform(turn, RollRequest(actor=actor, check=asked, group_id=group.id))


def press_adjust(turn: Turn, group_id: str) -> Form:
    group, _, check = _answer(turn, group_id)
    stat = (STAT_INPUT._replace(required=not check.skill),) if group.kind == "party" else ()
    title = f"Adjust & roll {check.skill}".strip()
    return Form(title, Offer(Action.ADJUST, (group.id,)), (*stat, *check.INPUTS))


def submit_adjusted(turn: Turn, group_id: str, typed: Mapping[str, str]) -> View | None:
    group, actor, check = _answer(turn, group_id)
    request = RollRequest(actor=actor, check=check.adjusted(typed), group_id=group.id)
    return checks.perform(turn, request)


def contribute(
    turn: Turn, typed: Mapping[str, object], party: str | None, character: str | None
) -> View:
    """The typed form of a party check's buttons. `typed` holds fields of a peril."""
    actor = actors.choose(turn, Peril.GAME, character, has_number=typed["modifier"] is not None)
    group = _party(turn, actor, party)
    check = groups.check_for(group, groups.require_place(group, actor)).retyped(**typed)
    if not check.skill and check.modifier is None:
        raise Refusal("This party check leaves the stat to you, so name one.", "stat: Wits")
    check = check.but(skill=check.skill or "Any stat")
    checks.perform(turn, RollRequest(actor=actor, check=check, group_id=group.id))
    rolled = groups.rolls(turn, groups.load(turn, group.id)).values()
    return cards.card(turn, next(r for r in rolled if r.actor.key == actor.key), turn.viewer())


def _party(turn: Turn, actor: Actor, typed: str | None) -> GroupRoll:
    parties = groups.open_at_table(turn, "party")
    if not parties:
        raise Refusal("No party check is open here.", "/mello party symbols: moon sword sun")
    if typed is None:
        parties = [party for party in parties if groups.place_for(party, actor)] or parties[:1]
    chosen = suggestions.pick(typed, [suggestions.for_group(p) for p in parties], "party")
    return groups.load_open(turn, chosen)


def _answer(turn: Turn, group_id: str) -> tuple[GroupRoll, Actor, Check]:
    """Whom the caller's press is for, and what they roll."""
    group = groups.load_open(turn, group_id)
    actor = actors.active(turn, turn.person, group.check.GAME)
    mine = [entrant for entrant in group.entrants if entrant.actor.user_id == turn.user]
    awaited = next((entrant for entrant in mine if entrant.awaited), None)
    if awaited and not (awaited.any_character and groups.place_for(group, actor) == awaited):
        actor = actors.today(turn, awaited.actor)
    elif not awaited and any(not entrant.actor.npc for entrant in mine):
        # Changing characters must not buy a second press.
        raise groups.no_place(group, actor)
    return group, actor, groups.check_for(group, groups.require_place(group, actor))


def _has_number(turn: Turn, actor: Actor, check: Check) -> bool:
    sheet = actors.sheet_of(turn, actor)
    skill = check.SKILLS.find(check.skill, sheet.values).name
    return check.modifier is not None or sheet.number(skill, check.SKILLS) is not None
