"""Drawing odds and statistics."""

from collections.abc import Iterator

from bot.play.log.stats import DEPTH, MOST_ROWS, Die, Stats
from bot.play.rolls.odds import Forecast
from bot.ui import results
from bot.ui.message import Message, embed
from bot.ui.text import bar, escape, percent
from rules.luck import UNUSUAL, Luck
from rules.symbols import Symbol
from rules.text import counted


def draw_forecast(forecast: Forecast) -> Message:
    """Draw a bar for each chance. The first of them is the headline."""
    odds = forecast.odds
    lines = []
    chances = []
    for heading, rows in odds.sections.items():
        lines.append(f"\n__{heading}__")
        for label, chance in rows.items():
            lines.append(f"{bar(chance)} **{percent(chance)}** · {label}")
            chances.append(f"{label}: **{percent(chance)}**")
    lines += map(escape, (*odds.notes, *forecast.notes))
    return Message(f"{odds.title} · {chances[0]}", [embed("Exact odds", lines)], private=True)


def draw_stats(stats: Stats) -> Message:
    """Draw the successes beside those expected, and then how each kind of die has fallen."""
    lines = list(_successes(stats.luck))
    for die in stats.dice:
        lines += _faces(die)
    footer = f"From {counted(stats.rolls, 'roll')} that you may see, among the latest {DEPTH:,}"
    drawn = embed("How the dice have fallen", lines, footer=footer)
    return Message(_summary(stats), [drawn], private=True)


def _summary(stats: Stats) -> str:
    luck = stats.luck
    lines = []
    if luck.checks:
        figures = f"{luck.successes:,} of {luck.checks:,} succeeded, and {luck.expected:.1f} should"
        lines.append(f"{figures}. {_judgement(luck.likelihood)}")
    for die in stats.dice:
        lines.append(f"{die.name}, {sum(die.counts.values()):,} rolled: {_judgement(die.evenness)}")
    if stats.kinds_left_out:
        lines.append(f"Not shown: {counted(stats.kinds_left_out, 'rarer kind')} of die.")
    return "\n".join(lines) or "No dice have been rolled."


def _successes(luck: Luck) -> Iterator[str]:
    if not luck.checks:
        return
    yield f"__{counted(luck.checks, 'rolled check')} with a known chance__"
    for label, count in (("succeeded", luck.successes), ("expected", luck.expected)):
        rate = count / luck.checks
        yield f"{bar(rate)} {percent(rate)} {label}"
    yield _judgement(luck.likelihood)


def _faces(die: Die) -> Iterator[str]:
    total = sum(die.counts.values())
    most = max(die.counts.values())
    yield f"\n__{die.name}: {total:,} rolled, {total / len(die.counts):.1f} of each expected__"
    if len(die.counts) <= MOST_ROWS:
        for face, count in die.counts.items():
            label = f"{results.PICTURES[face]} {face.title()}" if isinstance(face, Symbol) else face
            yield f"{bar(count / most)} **{label}** × {count:,}"
    yield _judgement(die.evenness)


def _judgement(likelihood: float | None) -> str:
    if likelihood is None:
        return "Too few rolls to call that unusual or not."
    word = "**Unusual**" if likelihood < UNUSUAL else "Nothing unusual"
    return f"{word}: fair dice stray this far {percent(likelihood)} of the time."
