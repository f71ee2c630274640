"""Drawing one character's roll."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import discord

from bot.play.core.buttons import Amend, Button
from bot.play.core.secrecy import VisibleRoll
from bot.play.rolls.cards import Card, Panel
from bot.store.rolls import UsedHelp
from bot.ui import results
from bot.ui.message import DESCRIPTION, Message, embed
from bot.ui.text import clip, dotted, escape, name, percent
from rules.amendments import Correction
from rules.games import GAMES
from rules.numbers import signed
from rules.result import Hand, Result

ROOM = 5400
"""What a message's embeds may hold between them, less titles and footers."""
ROOM_FOR_DICE = 3000
"""What the working of a free roll may take, which leaves room for its purpose and notes."""


def draw_card(card: Card) -> Message:
    """Draw a card: a headline and an embed for each roll on it."""
    lines = [headline(panel.roll) for panel in card.panels]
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


def headline(roll: VisibleRoll) -> str:
    """Put the whole result in a line, as in `✅ Rina · Climb 11 vs 10 · Success`."""
    who = name(roll.actor)
    helping = GAMES[roll.game].helping if roll.game else None
    if roll.ally and helping:
        who += f" {helping.VERB.lower()}s {name(roll.ally)}"
    what = escape(roll.skill or roll.formula or "")
    if roll.result and roll.result.hand and roll.type == "peril":
        what += f" peril, {results.score(roll)}"
    elif roll.type == "peril":
        what += " peril"
    elif roll.result and (roll.verdict or roll.result.hand):
        what += f" {results.score(roll)}"
    if roll.result and roll.result.hand and not (roll.verdict or roll.voided):
        return f"{results.icon(roll)} {who} · {what}"
    return f"{results.icon(roll)} {who} · {what} · **{results.verdict(roll)}**"


def _buttons(card: Card) -> list[Sequence[Button]]:
    """With two tasks on one card, each button says which it is for."""
    if len(card.panels) == 1:
        return [card.panels[0].buttons]
    tasks = [panel.roll.skill for panel in card.panels]
    if tasks[0] == tasks[1]:
        tasks = ["first", "second"]
    return [
        [replace(button, label=f"{button.text}: {task}") for button in panel.buttons]
        for task, panel in zip(tasks, card.panels, strict=True)
    ]


def _embed(panel: Panel, room: int) -> discord.Embed:
    roll = panel.roll
    footer = []
    if roll.game:
        footer.append(GAMES[roll.game].title)
    if roll.attempt > 1:
        footer.append(f"Attempt {roll.attempt}")
    if roll.result and roll.result.chance:
        footer.append(f"Chance was {percent(roll.result.chance)}")
    return embed(
        "",
        _lines(panel),
        footer=dotted(*footer),
        colour=results.COLOURS[results.outcome(roll)],
        room=room,
    )


def _lines(panel: Panel) -> Iterator[str]:
    roll = panel.roll
    if roll.purpose:
        yield f"*{escape(roll.purpose)}*"
    yield from _result_lines(roll)
    if roll.modifiers:
        yield f"✏️ Modifier corrected: {' → '.join(map(signed, roll.modifiers))}"
    if roll.rolled_by:
        yield f"Rolled for them by {name(roll.rolled_by)}."
    yield from map(escape, roll.notes)
    if roll.result and any(part.is_guess for part in roll.result.parts):
        advice = " Press Correct to give one." if _can_be_corrected(panel) else ""
        yield f"No modifier was given or on a sheet, so this used +0.{advice}"
    if roll.voided:
        yield "The GM has struck this roll out."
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
        yield "Only the GM can see how it went."
        return
    if result.hand:
        yield from _symbol_lines(roll, result, result.hand)
    elif roll.formula:
        yield from _free_roll_lines(result)
    else:
        yield _working_line(roll, result)
    if result.best_total is not None:
        yield f"No roll could have made it: the best total is {results.number(result.best_total)}."
    if result.time:
        yield f"⏱️ Takes {result.time}"
    yield from map(escape, (*result.spoilers, *result.notes))


def _free_roll_lines(result: Result) -> Iterator[str]:
    against = ""
    if result.difficulty is not None:
        against = f" vs **{results.number(result.difficulty)}**"
    if not result.repeats:
        working = clip(results.working(result.parts), ROOM_FOR_DICE)
        yield f"🎲 {working} = **{results.number(results.shown_total(result))}**{against}"
        return
    for repeat in result.repeats:
        line = f"{results.ICONS[repeat.outcome]} **{results.number(repeat.total)}**{against}"
        line += f" · {results.working(repeat.parts)}"
        yield clip(line, ROOM_FOR_DICE // len(result.repeats))


def _working_line(roll: VisibleRoll, result: Result) -> str:
    working = clip(results.working(result.parts), ROOM_FOR_DICE)
    line = f"🎲 {working} = **{results.number(results.shown_total(result))}**"
    if not roll.is_whole:
        if roll.helps:
            line += " before help"
        return f"{line} vs a secret number"
    if result.difficulty_parts and roll.game:
        difficulty_name = GAMES[roll.game].difficulty_name
        line += f" vs {difficulty_name} {results.difficulty(result.difficulty_parts)}"
    return line


def _symbol_lines(roll: VisibleRoll, result: Result, hand: Hand) -> Iterator[str]:
    if roll.type == "peril" and hand.need:
        yield results.need(hand.need, result.symbols)
    yield results.dice_row(result)
    yield f"🎲 {results.dice_pool(result)}"


def _helpers(panel: Panel) -> Iterator[str]:
    """The lines add up to what the working shows, even where help does not stack."""
    parts = panel.roll.result.parts if panel.roll.result else ()
    unexplained = sum(part.value for part in parts if part.is_help)
    for helper, used in panel.helpers:
        yield _helper(panel.roll, helper, used, counts=used.worth <= unexplained)
        unexplained -= used.worth


def _helper(ally: VisibleRoll, helper: VisibleRoll, used: UsedHelp, *, counts: bool) -> str:
    who = f"🤝 {name(helper.actor, 70)}"
    if used.over_limit:
        return f"{who} was one helper too many."
    if not ally.is_whole:
        return f"{who} tried to help."
    total = ""
    if helper.result:
        total = f" ({results.number(results.shown_total(helper.result))})"
    if used.worth and not counts:
        return f"{who} helped too{total}, but more helpers add no more."
    if used.worth:
        return f"{who} helped{total}: {signed(used.worth)}"
    return f"{who} fell short{total}."


def _earlier_try(roll: VisibleRoll) -> str:
    purpose = f"“{clip(escape(roll.purpose), 60)}”" if roll.purpose else "no purpose"
    return f"{purpose} ({results.verdict(roll).lower()})"
