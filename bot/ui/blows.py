"""Drawing a blow: an attack, damage or healing, with each target's defence and harm."""

from collections.abc import Iterator, Sequence

from bot.play.core.replies import COUNTERS, by_name
from bot.play.core.secrecy import VisibleRoll
from bot.play.fights.blow_cards import Blow, Exchange
from bot.store.rolls import Injury
from bot.ui import cards, results, sums, symbols
from bot.ui.message import CONTENT, DESCRIPTION, Message, embed
from bot.ui.text import clip, dotted, escape, fit_lines, length, name, percent, sentence
from bot.ui.tones import colour_of
from rules.base.check import Check
from rules.base.result import SumResult, SymbolResult
from rules.base.sum_check import SumCheck

NAME_WIDTH = 40
ROOM_FOR_THE_ROLL = 700
ROOM_FOR_A_HEADLINE = 800
ROOM_FOR_A_PURPOSE = 500
_SHORTER = {"🎲 ": "", ", sheet)": ")", " (sheet)": "", "vs a secret ": "vs "}
"""What a check's working can do without, so that a blow's fits on one line of a phone."""


def draw_blow(blow: Blow) -> Message:
    """Draw a blow. With one target it has its working, and with more it has a row for each."""
    first = blow.exchanges[0].blow.roll
    is_direct = first.skill is None
    pings = " ".join(f"<@{user}>" for user in blow.pings)
    if is_direct and not any(one.call or one.defence for one in blow.exchanges):
        text = fit_lines(_plain_harm(blow), CONTENT - length(pings) - 1)
        embeds = []
    elif len(blow.exchanges) == 1:
        text = dotted(
            _headline(blow) if is_direct else cards.headline(blow.exchanges[0].blow),
            _purpose(first),
        )
        chance = first.result.chance if first.result and not first.voided else None
        footer = f"Chance was {percent(chance)}" if chance else ""
        colour = colour_of(results.standing_verdict(first))
        embeds = [embed("", _in_full(blow.exchanges[0]), footer=footer, colour=colour)]
    else:
        text, embeds = dotted(_headline(blow), _purpose(first)), [embed("", _in_rows(blow))]
    return Message(
        content=" ".join(filter(None, [text, pings])),
        embeds=embeds,
        buttons=blow.rows,
        private=blow.private,
        pings=blow.pings,
        subject_id=blow.id,
        news_of=COUNTERS if not embeds else None,
        is_open=any(one.call and one.call.is_open for one in blow.exchanges),
    )


def _plain_harm(blow: Blow) -> Iterator[str]:
    """Yield the lines of damage or healing that nobody is seen to roll against."""
    rolls = [one.blow.roll for one in blow.exchanges]
    about = dotted(_purpose(rolls[0]), *(f"🎲 {escape(note)}" for note in rolls[0].notes))
    lines = []
    for roll in rolls:
        if roll.voided and roll.target:
            lines.append(f"🗑️ {name(roll.target, 70)} · {escape(roll.formula or '')} · Void")
        lines += cards.injury_lines(roll)
    if about:
        yield clip(about, ROOM_FOR_THE_ROLL // 2)
    yield from _sharing(lines, CONTENT - ROOM_FOR_THE_ROLL)


def _headline(blow: Blow) -> str:
    rolls = [one.blow.roll for one in blow.exchanges]
    targets = sentence(by_name(list(dict.fromkeys(roll.target for roll in rolls if roll.target))))
    attackers = list(dict.fromkeys(roll.actor for roll in rolls))
    if rolls[0].skill is None:
        damage = escape((rolls[0].formula or "").capitalize())
        is_resisted = any(one.call or one.defence for one in blow.exchanges)
        text = f"💥 {damage} {'threatens' if is_resisted else 'to'} {targets}"
    else:
        verb = "attacks" if len(attackers) == 1 else "attack"
        text = f"⚔️ {sentence(by_name(attackers))} {verb} {targets}"
    is_void = all(roll.voided for roll in rolls)
    return clip(dotted(text, "**Void**" if is_void else None), ROOM_FOR_A_HEADLINE)


# One target


def _in_full(exchange: Exchange) -> Iterator[str]:
    roll = exchange.blow.roll
    if rolled := _working(roll):
        yield rolled
    if isinstance(roll.result, SumResult):
        yield from map(escape, (*roll.result.spoilers, *roll.result.notes))
    if defence := _defence(exchange, in_full=True):
        yield defence
    yield from cards.injury_lines(roll)
    yield from cards.asides(exchange.blow)
    if exchange.defence:
        yield from cards.asides(exchange.defence)
    if roll.revealed_by:
        yield f"🔓 Revealed by {name(roll.revealed_by)}"


def _purpose(roll: VisibleRoll) -> str:
    return f"*{clip(escape(roll.purpose), ROOM_FOR_A_PURPOSE)}*" if roll.purpose else ""


def _working(roll: VisibleRoll, *, is_alone: bool = True) -> str:
    """Give a roll's dice on one line, with its goal if it `is_alone` under its own headline."""
    result = roll.result
    if roll.skill is None:
        return ""
    if result is None:
        return cards.COVERED
    if isinstance(result, SymbolResult):
        is_in_the_headline = is_alone and len(result.symbols_by_source) <= 1
        origins = None if is_in_the_headline else symbols.dice_row(result)
        working = dotted(symbols.dice_pool(result), origins, *map(escape, result.notes))
    else:
        working = sums.working_line(roll, result) if is_alone else sums.sum_of(result)
    for filler, shorter in _SHORTER.items():
        working = working.replace(filler, shorter)
    return working


def _defence(exchange: Exchange, *, in_full: bool) -> str:
    """Say how a hero's defence went, or that it is still owed."""
    target, call = exchange.blow.roll.target, exchange.call
    who = f"{name(target, NAME_WIDTH)} " if target and in_full else ""
    if call and call.is_open:
        return f"⏳ {who}must roll {escape(call.check.skill)}{_against(call.check)}"
    if call:
        return f"{who}did not roll {escape(call.check.skill)}"
    if exchange.defence is None:
        return ""
    roll = exchange.defence.roll
    rolled = f"{who}rolls {escape(roll.skill or '')}"
    if in_full and isinstance(roll.result, SumResult):
        goal = sums.number(roll.result.difficulty or 0)
        return f"Save: {_working(roll, is_alone=False)} vs **{goal}**"
    return dotted(f"{rolled}: {results.score(roll)}", _working(roll) if in_full else None)


def _against(check: Check) -> str:
    parts = check.difficulty_parts() if isinstance(check, SumCheck) else []
    return f" vs {sums.difficulty(parts)}" if parts else ""


# Several targets or attackers


def _in_rows(blow: Blow) -> list[str]:
    panels = [one.blow for one in blow.exchanges]
    first = next((one for one in panels if not one.roll.voided), panels[0])
    about = [_working(first.roll, is_alone=False)] if blow.is_one_roll else []
    for result in (one.roll.result for one in panels if blow.is_one_roll and not one.roll.voided):
        about += map(escape, result.notes) if isinstance(result, SumResult) else ()
    about += cards.asides(first) if blow.is_one_roll else ()
    heading = fit_lines(filter(None, dict.fromkeys(about)), ROOM_FOR_THE_ROLL)
    shared = first.roll if blow.is_one_roll else None
    above = [(), *(one.roll.injuries if shared else () for one in panels)]
    rows = [_row(one, shared, told) for one, told in zip(blow.exchanges, above, strict=False)]
    return [*filter(None, [heading]), *_sharing(rows, DESCRIPTION - ROOM_FOR_THE_ROLL)]


def _row(exchange: Exchange, shared: VisibleRoll | None, told: Sequence[Injury]) -> str:
    """Put one target's or attacker's part in a row. `told` has the injuries in the row above."""
    roll = exchange.blow.roll
    who = roll.target if shared and roll.target else roll.actor
    icon = results.icon(roll) if roll.voided or results.standing_verdict(roll) else "•"
    parts = [f"{icon} {name(who, NAME_WIDTH)}"]
    if roll.skill and roll.result:
        score = results.score(roll)
        is_news = not shared or score != results.score(shared) or " vs " in score
        parts.append(score if is_news else "")
    if roll.voided or results.standing_verdict(roll):
        parts.append(f"**{results.verdict(roll) if roll.skill else 'Void'}**")
    parts.append(_defence(exchange, in_full=not shared))
    below = []
    for injury in roll.injuries:
        if injury.actor == who:
            parts += [cards.harm_done(injury), *map(escape, injury.remarks)]
        elif injury not in told:
            below.append(f"{name(injury.actor, NAME_WIDTH)} {cards.harm_done(injury)}")
            below += map(escape, injury.remarks)
    if exchange.defence:
        parts += cards.asides(exchange.defence)
    if not shared and isinstance(roll.result, SumResult):
        below += [_working(roll, is_alone=False), *map(escape, roll.result.notes)]
    return f"{dotted(*parts)}\n↳ {dotted(*below)}" if below else dotted(*parts)


def _sharing(rows: Sequence[str], room: int) -> Sequence[str]:
    """Cut the longest rows short, if that is what it takes for them all to fit."""
    longest = max(map(length, rows), default=0)
    while sum(min(length(row), longest) + 1 for row in rows) > room:
        longest = longest * 9 // 10
    return [clip(row, longest) for row in rows]
