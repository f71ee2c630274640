"""Drawing a result."""

from collections.abc import Iterator

import discord

from bot.play.cards import Card, Panel
from bot.play.secrecy import Seen, Sight
from bot.play.views import Action, Offer
from bot.store.rolls import UsedHelp, Veil
from bot.ui import buttons, results
from bot.ui.message import Message, embed
from bot.ui.text import clip, escape, name, percent
from rules.check import UNKNOWN
from rules.games import GAMES
from rules.numbers import signed
from rules.result import Hand, Result

ROOM = 5400
"""What a message's embeds may hold between them, less titles and footers."""


def draw_card(card: Card) -> Message:
    content = "\n".join(headline(panel.seen) for panel in card.panels)
    if time := card.time_together:
        content += f"\nBoth together take {time}."
    return Message(
        content=content,
        embeds=[_embed(panel, min(4096, ROOM // len(card.panels))) for panel in card.panels],
        buttons=list(_buttons(card)),
        private=card.private,
        subject_id=card.id,
    )


def headline(seen: Seen) -> str:
    """The whole result in a line, for those who have embeds switched off."""
    who = name(seen.actor)
    if seen.ally and seen.game and (helping := GAMES[seen.game].helping):
        who += f" {helping.verb.lower()}s {name(seen.ally)}"
    skill = escape(seen.skill or seen.formula or "") + " peril" * (seen.type == "peril")
    return f"{who} · {skill} · **{results.verdict(seen)}**"


def _buttons(card: Card) -> Iterator[list[Offer]]:
    """With two tasks on one card, each button says which it is for."""
    if len(card.panels) == 1:
        yield list(card.panels[0].offers)
        return
    skills = [panel.seen.skill for panel in card.panels]
    for task, panel in zip(
        skills if len(set(skills)) > 1 else ("first", "second"), card.panels, strict=True
    ):
        yield [offer._replace(label=f"{buttons.label(offer)}: {task}") for offer in panel.offers]


def _embed(panel: Panel, room: int) -> discord.Embed:
    seen, result = panel.seen, panel.seen.result
    footer = [GAMES[seen.game].title] if seen.game else []
    if seen.type in ("check", "peril"):
        footer.append(f"Attempt {seen.attempt}")
    if result and result.chance is not None:
        footer.append(f"Chance was {percent(result.chance)}")
    return embed(
        f"{results.icon(seen)} {results.verdict(seen)}",
        _lines(panel),
        footer=" · ".join(footer),
        colour=results.LOOKS[results.outcome(seen)][1],
        room=room,
    )


def _lines(panel: Panel) -> Iterator[str]:
    seen, result = panel.seen, panel.seen.result
    if seen.purpose:
        yield f"*{escape(seen.purpose)}*"
    if result is None:
        yield "Only the GM can see how it went."
    else:
        yield from _peril(seen, result, result.hand) if result.hand else _sum(seen, result)
        if result.time:
            yield f"⏱️ Takes {result.time}"
        yield from map(escape, (*result.spoilers, *result.notes))
    if seen.modifiers:
        yield f"✏️ Modifier corrected: {' → '.join(map(signed, seen.modifiers))}"
    if seen.rolled_by:
        yield f"Rolled for them by {name(seen.rolled_by)}."
    yield from map(escape, seen.notes)
    if result and any(part.source == UNKNOWN for part in result.parts):
        correctable = any(offer.action is Action.CORRECT for offer in panel.offers)
        advice = " Press Correct to give one." * correctable
        yield f"No modifier was given or on a sheet, so this used +0.{advice}"
    if seen.voided:
        yield "The GM has struck this roll out."
    yield from (_helper(seen, helper, used) for helper, used in panel.helpers)
    if panel.earlier:
        yield f"Earlier this scene: {'; '.join(map(_earlier, panel.earlier))}"


def _sum(seen: Seen, result: Result) -> Iterator[str]:
    total = f"Total **{results.number(results.shown_total(result))}**"
    if seen.sight < Sight.ALL:
        total += " before help" * bool(seen.helps)
        total += " against a secret number" * (seen.veil is Veil.DIFFICULTY)
    elif result.difficulty_parts and seen.game:
        target = GAMES[seen.game].difficulty_name
        total += f" against {target} {results.difficulty(result.difficulty_parts)}"
    yield total
    yield f"🎲 {results.working(result.parts)}"


def _peril(seen: Seen, result: Result, hand: Hand) -> Iterator[str]:
    if seen.type == "peril":
        yield from results.slots(hand.need, result.symbols)
    yield f"🎲 {results.dice_pool(result)}"
    yield f"Rolled {results.symbols(result.symbols[len(hand.start) + len(hand.burned) :])}"
    if hand.burned:
        yield f"Burned {results.symbols(hand.burned)}, each in place of a die"
    if hand.start:
        yield f"Started with {results.symbols(hand.start)}"


def _helper(ally: Seen, helper: Seen, used: UsedHelp) -> str:
    who = f"🤝 {name(helper.actor, 70)}"
    if used.over_limit:
        return f"{who} was one helper too many."
    if ally.sight < Sight.ALL:
        return f"{who} tried to help."
    rolled = f" ({results.number(results.shown_total(helper.result))})" if helper.result else ""
    return (
        f"{who} helped{rolled}: {signed(used.worth)}"
        if used.worth
        else f"{who} fell short{rolled}."
    )


def _earlier(look: Seen) -> str:
    purpose = f"“{clip(escape(look.purpose), 60)}”" if look.purpose else "no purpose"
    return f"{purpose} ({results.verdict(look).lower()})"
