"""Gathering what the table knows that bears on a check: for rolls, hidden checks and odds alike."""

from collections import Counter

from bot.play.characters import counters, state
from bot.play.core import secrecy
from bot.play.core.context import Context
from bot.store.people import Actor
from bot.store.rolls import Visibility
from rules.base.check import C, Check, Situation, Source
from rules.base.effects import Effect, in_force
from rules.base.skills import base_skill
from rules.frozen import replace
from rules.reading.typed_skills import read_skill
from rules.text import signed


def situation_of(
    ctx: Context,
    actor: Actor,
    game: str,
    visibility: Visibility = Visibility.OPEN,
    *,
    alongside_id: str | None = None,
    boosts: tuple[Effect, ...] = (),
) -> Situation:
    """Return a character's situation now, without what the roll `alongside_id` has earned."""
    table = ctx.table
    carried = state.state_of(ctx, actor)
    effects = [*state.effects_of(ctx, actor), *boosts]
    if alongside_id:
        effects = [effect for effect in effects if effect.granted_by != alongside_id]
    uses = Counter([use.name for use in carried.uses])
    if secrecy.is_unannounced(visibility):
        effects = [effect for effect in effects if effect.counts_when_hidden]
        uses.clear()  # a hidden roll uses nothing up, and nothing that is used up stops it
    rules_on = [rule for rule, is_on in table.house_rules.items() if is_on]
    body = counters.of(ctx, actor, game).body(in_force(effects))
    return Situation(
        name=str(actor),
        sheet=body.sheet,
        skills=ctx.game(game).skills,
        effects=body.effects,
        uses=uses,
        counters=body.counters,
        switches={*rules_on, *table.scene_switches},
        difficulty_known=secrecy.is_public(visibility),
        blind=secrecy.verdict_is_withheld(visibility),
        discreet=actor.npc and not secrecy.verdict_is_withheld(visibility),
    )


def fill_in(
    ctx: Context,
    actor: Actor,
    check: C,
    visibility: Visibility = Visibility.OPEN,
    *,
    absent: bool = False,
    alongside_id: str | None = None,
    boosts: tuple[Effect, ...] = (),
    needs_skill: bool = True,
    was_asked_for: bool = False,
) -> tuple[C, tuple[str, ...]]:
    """Name a check's skill properly and find its numbers, or refuse it as the game would.

    Return the check, and notes on how its skill was read.
    """
    situation = situation_of(
        ctx, actor, check.game, visibility, alongside_id=alongside_id, boosts=boosts
    )
    notes = []
    if check.skill or (needs_skill and check.role != "party"):
        # A group roll's skill was read when it started, and its rollers need not have it.
        needs_no_sheet = check.modifier is not None or was_asked_for
        on_sheet = situation.sheet.numbers(ctx.game(check.game).skills)
        skill, note = read_skill(
            check.skill, ctx.game(check.game).skills, on_sheet, has_number=needs_no_sheet
        )
        check = replace(check, skill=skill)
        if note:
            notes.append(note)
    if absent and check.modifier is None:
        situation = replace(situation, last_modifier=_last_modifier(ctx, actor, check.skill))
    check = check.in_situation(situation)
    secrecy.check_as_players_know_it(check, visibility).require_allowed(situation)
    if ctx.caller.table.direct and check.modifier and check.modifier.source is Source.UNKNOWN:
        notes.append(
            "Sheets only work in the server where you made them, so I can't use yours in this DM."
        )
    if _bonus_repeats_the_sheet(check):
        notes.append(f"The bonus of {signed(check.bonus)} is on top of the sheet's own number.")
    if _attribute_goes_unused(ctx, check):
        notes.append(
            f"I used the {base_skill(check.skill)} number on your sheet without adding an "
            "attribute bonus."
        )
    return check, tuple(notes)


def _bonus_repeats_the_sheet(check: Check) -> bool:
    """Say whether a bare bonus may have been meant as the sheet's number, as in `climb +4`."""
    on_sheet = check.modifier is not None and check.modifier.source is Source.SHEET
    is_bare = check.bonus > 1 and not check.bonus_terms
    return (
        on_sheet and is_bare and check.modifier is not None and check.bonus == check.modifier.value
    )


def _attribute_goes_unused(ctx: Context, check: Check) -> bool:
    """Say whether an attribute in brackets is ignored, since the sheet has the skill itself."""
    names_one = check.skill.endswith(f"({ctx.game(check.game).skills.attribute(check.skill)})")
    return (
        names_one and check.modifier is not None and check.modifier.entry == base_skill(check.skill)
    )


def _last_modifier(ctx: Context, actor: Actor, skill: str) -> int | None:
    for record in state.rolls_with_skill(ctx, actor, skill):
        modifier = record.check.modifier if record.check else None
        if modifier and modifier.source is not Source.UNKNOWN:
            return modifier.value
    return None
