"""The `Roll` and `Adjust & roll` buttons of a group roll, and their forms."""

from collections.abc import Mapping
from dataclasses import replace

from bot.play.characters import actors, sheets
from bot.play.core.buttons import AdjustAndRoll, Roll
from bot.play.core.context import Context
from bot.play.core.replies import Form, Reply
from bot.play.groups import entering, lookup, places
from bot.play.groups.kinds import kind_of
from bot.play.rolls import situations
from bot.store.people import Actor
from bot.store.rolls import GroupRoll
from rules.check import Check
from rules.errors import Refusal
from rules.games import game_of
from rules.request import Box


def press_roll(ctx: Context, button: Roll) -> Reply | None:
    """Roll at once, or open a form if the skill or the character's number is not known."""
    group, actor, check = callers_entry(ctx, button.group_id)
    number_box = _games_form(check)[0]
    if not check.skill:
        boxes = kind_of(group).extra_boxes(check)
        return Form(f"Which {boxes[0].label.lower()} do you roll?", button, (*boxes, number_box))
    if not has_number(ctx, actor, check):
        hint = f"{number_box.hint}. It is saved for next time"
        return Form(f"Your {check.skill}", button, (number_box._replace(required=True, hint=hint),))
    return entering.enter_check(ctx, group, actor, check)


def submit_number(ctx: Context, button: Roll, boxes: Mapping[str, str]) -> Reply | None:
    """Roll with the number that was missing, and save it so that nobody is asked twice."""
    group, actor, check = callers_entry(ctx, button.group_id)
    check = _adjusted(check, boxes)
    if check.modifier is not None and not _is_on_sheet(ctx, actor, check):
        sheets.save_number(ctx, actor, check.GAME, check.skill, check.modifier.value)
        if _is_on_sheet(ctx, actor, check):
            check = replace(check, modifier=None)  # so that the working names the sheet
    return entering.enter_check(ctx, group, actor, check)


def press_adjust(ctx: Context, button: AdjustAndRoll) -> Form:
    """Open the form with everything that a roller may change."""
    group, _, check = callers_entry(ctx, button.group_id)
    boxes = (*kind_of(group).extra_boxes(check), *_games_form(check))
    return Form(f"Adjust & roll {check.skill}".strip(), button, boxes)


def submit_adjusted(ctx: Context, button: AdjustAndRoll, boxes: Mapping[str, str]) -> Reply | None:
    """Roll with what was typed in the form."""
    group, actor, check = callers_entry(ctx, button.group_id)
    return entering.enter_check(ctx, group, actor, _adjusted(check, boxes))


def callers_entry(ctx: Context, group_id: str) -> tuple[GroupRoll, Actor, Check]:
    """Return the group roll, whom the caller's press is for, and what they roll."""
    group = lookup.load_open(ctx, group_id)
    actor = _pressed_for(ctx, group)
    return group, actor, places.check_for(group, places.require_place(group, actor))


def waits_for(ctx: Context, group: GroupRoll, actor: Actor) -> bool:
    """Say whether a group roll waits for the caller to press `Roll`, for this character."""
    if not group.invited_only and (ctx.is_gm or not kind_of(group).IS_FOR_EVERYONE):
        return False
    try:
        return callers_entry(ctx, group.id)[1].key == actor.key
    except Refusal:
        return False


def _pressed_for(ctx: Context, group: GroupRoll) -> Actor:
    """A press is for the character that was asked, or else for the one being played."""
    playing = actors.played_by(ctx, ctx.person, group.check.GAME)
    callers = [entrant for entrant in group.entrants if entrant.actor.user_id == ctx.user]
    for entrant in callers:
        if not entrant.has_yet_to_roll:
            continue
        if entrant.any_character and places.place_for(group, playing) == entrant:
            return playing
        return actors.with_current_name(ctx, entrant.actor)
    if any(not entrant.actor.npc for entrant in callers):
        # Changing characters must not buy a second press.
        raise places.no_place(group, playing)
    return playing


def _games_form(check: Check) -> tuple[Box, ...]:
    return game_of(check).checks[type(check)].FORM


def _adjusted(check: Check, boxes: Mapping[str, str]) -> Check:
    request = game_of(check).checks[type(check)].from_form(boxes)
    adjusted: Check = request.laid_over(check)
    return adjusted


def has_number(ctx: Context, actor: Actor, check: Check) -> bool:
    """Say whether a roller's number is given, on the sheet, or found by the game's question."""
    if check.modifier is not None or _is_on_sheet(ctx, actor, check):
        return True
    situation = situations.situation_of(ctx, actor, check.GAME)
    return check.in_situation(situation).asks_for_attribute


def _is_on_sheet(ctx: Context, actor: Actor, check: Check) -> bool:
    sheet = actors.sheet_of(ctx, actor)
    skill = check.SKILLS.find(check.skill, sheet.values).name
    return sheet.number(skill, check.SKILLS) is not None
