"""Drawing one character's roll."""

from collections.abc import Iterator, Sequence
from typing import get_args

import discord

from bot.play.core.buttons import Button
from bot.play.core.secrecy import VisibleRoll
from bot.play.rolls.amendable import Amend
from bot.play.rolls.cards import Card, Panel
from bot.store.rolls import Injury, UsedHelp
from bot.ui import results, sums, symbols
from bot.ui.message import DESCRIPTION, Message, embed
from bot.ui.text import clip, dotted, escape, name, percent
from bot.ui.tones import colour_of
from rules.base.amendments import Correction
from rules.base.check import Role
from rules.base.result import SumResult, SymbolResult
from rules.frozen import replace
from rules.text import signed

ORDINALS = ("first", "second", "third", "fourth", "fifth")
COVERED = "The dice are shown once the defender has rolled."
ROOM = 5400
"""What a message's embeds may hold between them, less titles and footers."""


def draw_card(card: Card) -> Message:
    """Draw a card: a headline and an embed for each roll on it."""
    lines = [headline(panel) for panel in card.panels]
    if card.time_together:
        lines.append(f"Both together take {card.time_together}.")
    revealed_by = card.panels[0].roll.revealed_by
    if revealed_by:
        lines.append(f"🔓 Revealed by {name(revealed_by)}")
    room = min(DESCRIPTION, ROOM // len(card.panels))
    return Message(
        content="\n".join(lines),
        embeds=[_embed(panel, room) for panel in card.panels],
        buttons=[] if card.is_copy else _buttons(card),
        private=card.private,
        subject_id=None if card.is_copy else card.id,
    )


def injury_lines(roll: VisibleRoll) -> Iterator[str]:
    """Yield what a roll did to each side, and how they then stood."""
    for injury in roll.injuries:
        icon = "💥" if injury.is_harm else "💚" if roll.type == "healing" else "🛡️"
        yield f"{icon} {name(injury.actor, 70)} {harm_done(injury)}"
        yield from map(escape, injury.remarks)


def harm_done(injury: Injury) -> str:
    """Say what happened to someone, and then how they stood, unless that only repeats it."""
    if injury.standing in injury.what.split():
        return escape(injury.what)
    return dotted(escape(injury.what), escape(injury.standing))


def headline(panel: Panel) -> str:
    """Put the whole result in a line, as in `✅ Rina · Climb 11 vs 10 · Success`."""
    roll, helping = panel.roll, panel.game and panel.game.helping
    who = name(roll.actor)
    if roll.ally:
        who += f" {helping.DOES if helping else 'helps'} {name(roll.ally)}"
    what = escape(roll.skill or roll.formula or "")
    result = roll.result
    is_symbols = isinstance(result, SymbolResult)
    if roll.target and roll.skill:
        who += f" attacks {name(roll.target)}"
        what = results.score(roll)
    elif (
        roll.skill and roll.type not in get_args(Role) and roll.type != "roll"
    ):  # a game's own kind of check
        what += f" {roll.type}," if result else f" {roll.type}"
    if roll.target and not roll.skill:
        return dotted(f"{results.icon(roll)} {who}", f"{what} to {name(roll.target)}")
    if not roll.target and (is_symbols or (result and result.verdict and roll.skill)):
        what += f" {results.score(roll)}"
    if is_symbols and not (results.standing_verdict(roll) or roll.voided):
        return f"{results.icon(roll)} {who} · {what}"
    return dotted(f"{results.icon(roll)} {who}", what, f"**{results.verdict(roll)}**")


def _buttons(card: Card) -> list[Sequence[Button]]:
    """Return a row for each roll. With several on one card, each button says which it is for."""
    if len(card.panels) == 1:
        return [card.panels[0].buttons]
    tasks = [panel.roll.skill or panel.roll.formula for panel in card.panels]
    if len(set(tasks)) < len(tasks):
        tasks = list(ORDINALS[: len(tasks)])
    return [
        [replace(button, label=f"{button.text}: {task}") for button in panel.buttons]
        for task, panel in zip(tasks, card.panels, strict=True)
    ]


def _embed(panel: Panel, room: int) -> discord.Embed:
    roll = panel.roll
    footer = []
    if panel.game:
        footer.append(panel.game.title)
    if roll.attempt > 1:
        footer.append(f"Attempt {roll.attempt}")
    if roll.result and roll.result.chance:
        footer.append(f"Chance was {percent(roll.result.chance)}")
    return embed(
        "",
        _lines(panel),
        footer=dotted(*footer),
        colour=colour_of(results.standing_verdict(roll)),
        room=room,
    )


def _lines(panel: Panel) -> Iterator[str]:
    roll = panel.roll
    if roll.purpose:
        yield f"*{escape(roll.purpose)}*"
    if roll.skill or not roll.target:
        yield from _result_lines(roll)
    yield from injury_lines(roll)
    yield from asides(panel)


def asides(panel: Panel) -> Iterator[str]:
    """Yield what there is to say of a roll besides its result, which is usually nothing."""
    roll = panel.roll
    if roll.modifiers:
        yield f"✏️ Modifier corrected: {sums.corrections(roll)}"
    if roll.rolled_by:
        yield f"Rolled for them by {name(roll.rolled_by)}."
    yield from map(escape, roll.notes)
    if roll.result and any(part.is_guess for part in roll.result.parts):
        advice = " Press Correct to add a modifier." if _can_be_corrected(panel) else ""
        yield f"You entered no modifier and your sheet has none, so I used +0.{advice}"
    if roll.voided:
        yield "The GM voided this roll, so it does not count."
    if roll.actor.made_up:
        yield f"{name(roll.actor)} is an NPC made up on the spot."
    yield from _helpers(panel)
    if panel.earlier:
        yield f"Earlier this scene: {'; '.join(map(_earlier_try, panel.earlier))}"


def _can_be_corrected(panel: Panel) -> bool:
    return any(isinstance(one, Amend) and one.amendment == Correction.KEY for one in panel.buttons)


def _result_lines(roll: VisibleRoll) -> Iterator[str]:
    result = roll.result
    if result is None:
        is_covered = roll.is_covered and roll.target
        yield COVERED if is_covered else "Only the GM can see how it went."
        return
    if isinstance(result, SymbolResult):
        yield from symbols.lines(roll, result)
    else:
        yield from sums.lines(roll, result)
    yield from map(escape, (*result.spoilers, *result.notes))


def _helpers(panel: Panel) -> Iterator[str]:
    """The lines add up to what the working shows, even where help does not stack."""
    parts = panel.roll.result.parts if panel.roll.result else ()
    unexplained = sum(part.value for part in parts if part.is_help)
    all_count = unexplained == sum(used.worth for _, used in panel.helpers)
    for helper, used in panel.helpers:
        yield _helper(panel.roll, helper, used, counts=all_count or used.worth <= unexplained)
        unexplained -= used.worth


def _helper(ally: VisibleRoll, helper: VisibleRoll, used: UsedHelp, *, counts: bool) -> str:
    who = f"🤝 {name(helper.actor, 70)}"
    if used.over_limit:
        return f"{who}'s help doesn't count: the helper limit was already reached."
    if not ally.shows_help:
        return f"{who} tried to help."
    total = ""
    if isinstance(helper.result, SumResult) and helper.result.manner == "unrolled":
        return f"{who} helped: {signed(used.worth) if used.worth else 'advantage'}"
    if helper.result:
        total = f" ({sums.number(sums.shown_total(helper.result))})"
    if used.worth and not counts:
        return f"{who} also helped{total}, but extra helpers don't raise the bonus."
    if used.worth:
        return (
            f"{who} {'helped' if used.worth > 0 else 'got in the way'}{total}: {signed(used.worth)}"
        )
    return f"{who} fell short{total}."


def _earlier_try(roll: VisibleRoll) -> str:
    purpose = f"“{clip(escape(roll.purpose), 60)}”" if roll.purpose else "no purpose"
    return f"{purpose} ({results.verdict(roll).lower()})"
